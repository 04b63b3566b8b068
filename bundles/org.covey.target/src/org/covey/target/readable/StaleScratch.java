package org.covey.target.readable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;

/**
 * Finds the scratch variables that a step must zero first, as it may read them before it sets them.
 */
final class StaleScratch {
  private final EffectIndex effects;
  private final Set<Object> written = new HashSet<>();
  private final Set<Object> exposed = new HashSet<>();

  private StaleScratch(ProgramDraft draft) {
    effects = new EffectIndex(draft);
  }

  static List<Variable> among(List<Variable> variables, ProgramDraft draft) {
    StaleScratch search = new StaleScratch(draft);
    Stmt step = draft.body(draft.machine().step());
    Set<Object> everWritten = search.effects.of(step).writes();
    everWritten.addAll(search.effects.of(draft.body(draft.machine().reset())).writes());
    StatementLists.of(step).forEach(search::run);
    draft.machine().outputs().forEach(port -> search.read(port.variable()));
    return variables.stream()
        .filter(
            variable ->
                variable.role() == Variable.Role.SCRATCH
                    && search.exposed.contains(variable)
                    && everWritten.contains(variable))
        .toList();
  }

  private void read(Object holder) {
    if (!written.contains(holder)) {
      exposed.add(holder);
    }
  }

  /**
   * Gives the variable that the statement is the first to set. What a branch sets counts only in
   * it.
   */
  private Optional<Variable> run(Stmt stmt) {
    StatementLists.headOf(stmt).forEach(expr -> effects.of(expr).reads().forEach(this::read));
    for (Stmt part : StatementLists.partsOf(stmt)) {
      List<Variable> set = new ArrayList<>();
      StatementLists.of(part).forEach(each -> run(each).ifPresent(set::add));
      set.forEach(written::remove);
    }
    return stmt instanceof Stmt.Assign assign
            && assign.target() instanceof Expr.Load target
            && target.variable().length() == 1
            && written.add(target.variable())
        ? Optional.of(target.variable())
        : Optional.empty();
  }
}
