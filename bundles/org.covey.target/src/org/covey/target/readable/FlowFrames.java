package org.covey.target.readable;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/**
 * A graphical function keeps its parameters in variables, and puts back their values in case the
 * call was a recursive one. This drops that where it is not, and nothing else reads them.
 */
final class FlowFrames {
  private FlowFrames() {}

  static void dropIn(ProgramDraft draft) {
    SetMultimap<Variable, String> users = HashMultimap.create();
    draft
        .bodies()
        .forEach(
            (procedure, body) ->
                Trees.find(body, Expr.Load.class)
                    .forEach(
                        load ->
                            users.put(
                                load.variable(),
                                procedure.duty() == Procedure.Duty.SEARCH
                                    ? procedure.subject()
                                    : procedure.name())));
    Set<String> searched =
        draft.bodies().keySet().stream()
            .filter(each -> each.duty() == Procedure.Duty.SEARCH)
            .map(Procedure::subject)
            .collect(Collectors.toSet());
    draft.rewrite(
        (procedure, body) ->
            procedure.duty() == Procedure.Duty.OTHER
                    && searched.contains(procedure.name())
                    && !draft.recursive().contains(procedure)
                ? withoutRestores(
                    body, variable -> users.get(variable).equals(Set.of(procedure.name())))
                : body);
  }

  /** The saving is then a store that nothing reads. */
  private static Stmt withoutRestores(Stmt body, Predicate<Variable> isOwn) {
    List<Stmt> steps = StatementLists.of(body);
    steps.removeIf(
        step ->
            step instanceof Stmt.Assign restore
                && restore.target() instanceof Expr.Load target
                && target.variable().role() == Variable.Role.SCRATCH
                && isOwn.test(target.variable())
                && restore.value() instanceof Expr.Get saved
                && saved.local().name().equals(target.variable().name()));
    return new Code(body.at()).sequence(steps);
  }
}
