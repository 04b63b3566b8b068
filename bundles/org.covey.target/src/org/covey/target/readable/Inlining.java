package org.covey.target.readable;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/**
 * Moves a chart's lesser procedures into their one caller, so that a state's transitions stand in
 * the function that runs it. One that would need a jump there stays a function.
 */
final class Inlining {
  private static final Set<Procedure.Duty> LESSER =
      Set.of(
          Procedure.Duty.SEARCH,
          Procedure.Duty.ENTER_CHILDREN,
          Procedure.Duty.EXIT_CHILDREN,
          Procedure.Duty.WAKE);

  private final ProgramDraft draft;
  private final Multiset<Procedure> calls = HashMultiset.create();
  private final Set<Procedure> done = new HashSet<>();

  private Inlining(ProgramDraft draft) {
    this.draft = draft;
    draft.bodies().values().forEach(body -> calls.addAll(Trees.calleesOf(body)));
  }

  static void in(ProgramDraft draft) {
    draft.entries().forEach(new Inlining(draft)::visit);
  }

  /** Callees first. */
  private void visit(Procedure procedure) {
    if (draft.bodies().containsKey(procedure) && done.add(procedure)) {
      Trees.calleesOf(draft.body(procedure)).forEach(this::visit);
      draft.bodies().put(procedure, within(draft.body(procedure), procedure));
    }
  }

  private Stmt within(Stmt whole, Procedure caller) {
    List<Stmt> steps = StatementLists.of(whole);
    List<Stmt> result = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      // In a loop, the callee's locals would not start at zero.
      Stmt stmt =
          steps.get(i) instanceof Stmt.Loop
              ? steps.get(i)
              : StatementLists.mapParts(steps.get(i), part -> within(part, caller));
      Optional<Stmt> merged = Optional.empty();
      if (stmt instanceof Stmt.Assign assign
          && assign.value() instanceof Expr.Call call
          && isLesser(call.procedure())) {
        if (assign.target() instanceof Expr.Get held
            && i + 1 < steps.size()
            && isOnlyUse(held.local(), steps.get(i + 1), caller)) {
          merged = inlined(call, held.local(), steps.get(i + 1), caller);
          i += merged.isPresent() ? 1 : 0;
        }
      } else {
        merged = inlinedInHead(stmt, caller);
      }
      result.add(merged.orElse(stmt));
    }
    return new Code(whole.at()).sequence(result);
  }

  private boolean isOnlyUse(Local local, Stmt user, Procedure caller) {
    return StatementLists.localsIn(draft.body(caller)).count(local)
        == StatementLists.localsReadIn(user).count(local) + 1;
  }

  private boolean isLesser(Procedure procedure) {
    return LESSER.contains(procedure.duty())
        && !draft.recursive().contains(procedure)
        && (calls.count(procedure) == 1 || draft.body(procedure) instanceof Stmt.Evaluate);
  }

  private Optional<Stmt> inlinedInHead(Stmt stmt, Procedure caller) {
    List<Expr> head = StatementLists.headOf(stmt);
    Optional<Expr.Call> found =
        head.stream()
            .flatMap(expr -> Trees.find(expr, Expr.Call.class).stream())
            .filter(call -> isLesser(call.procedure()))
            .findFirst();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Expr.Call call = found.get();
    Local result = new Local("result", call.type());
    Rewriter holding =
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            return expr.equals(call) ? new Expr.Get(result, call.at()) : super.expr(expr);
          }
        };
    Stmt user = StatementLists.mapHead(stmt, holding::expr);
    return StatementLists.localsIn(user).count(result) == 1
            && HeldValues.comeFirst(List.of(result), StatementLists.headOf(user))
        ? inlined(call, result, user, caller)
        : Optional.empty();
  }

  /** Each return of the callee becomes what the user of its result does with that constant. */
  private Optional<Stmt> inlined(Expr.Call call, Local result, Stmt user, Procedure caller) {
    Code code = new Code(call.at());
    Stmt body =
        code.sequence(draft.body(call.procedure()), code.giveBack(code.constant(call.type(), 0)));
    boolean isUnused = user instanceof Stmt.Evaluate run && run.value() instanceof Expr.Get;
    if (!isUnused
        && !(Trees.find(body, Stmt.Return.class).stream()
                .allMatch(last -> last.value() instanceof Expr.Const)
            && isShort(user))) {
      return Optional.empty();
    }
    List<Stmt> steps = new ArrayList<>();
    Map<Local, Expr> same = new HashMap<>();
    Multiset<Local> assigned = StatementLists.localsAssignedIn(body);
    for (int i = 0; i < call.arguments().size(); i++) {
      Local parameter = call.procedure().parameters().get(i);
      Expr argument = call.operand(i);
      if (!assigned.contains(parameter)
          && (argument instanceof Expr.Const || argument instanceof Expr.Get)) {
        same.put(parameter, argument);
      } else {
        steps.add(code.assign(parameter, argument));
      }
    }
    Label end = new Label("end");
    Stmt continued =
        StatementLists.mapSimple(
            StatementLists.substituting(same).stmt(body),
            each ->
                each instanceof Stmt.Return last
                    ? code.sequence(
                        StatementLists.substituting(Map.of(result, last.value())).stmt(user),
                        code.exit(end))
                    : each);
    steps.add(code.block(end, continued));
    Stmt merged = code.sequence(steps);
    Stmt tidied =
        new Tidying(
                draft.helpers(),
                new ExprBounds(draft, caller, code.sequence(draft.body(caller), merged)))
            .stmt(merged);
    return StatementLists.exitsTo(end, tidied) == 0 ? Optional.of(tidied) : Optional.empty();
  }

  /** It may be copied, as it only returns or fails. */
  private static boolean isShort(Stmt user) {
    return StatementLists.partsOf(user).stream()
        .allMatch(
            part ->
                StatementLists.isEmpty(part)
                    || part instanceof Stmt.Return
                    || part instanceof Stmt.Fail);
  }
}
