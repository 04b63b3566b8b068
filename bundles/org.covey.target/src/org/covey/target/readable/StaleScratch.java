package org.covey.target.readable;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/**
 * Finds the scratch variables that a step must zero first, as it may read them before it sets them.
 */
final class StaleScratch {
  private final ProgramDraft draft;
  private final EffectIndex effects;

  /** What a call of each procedure may read before it sets it. */
  private final Map<Procedure, Set<Variable>> exposedBy = new HashMap<>();

  private StaleScratch(ProgramDraft draft) {
    this.draft = draft;
    effects = new EffectIndex(draft);
  }

  static List<Variable> among(List<Variable> variables, ProgramDraft draft) {
    StaleScratch search = new StaleScratch(draft);
    Set<Object> everWritten = new HashSet<>();
    draft
        .entries()
        .forEach(entry -> everWritten.addAll(search.effects.of(draft.body(entry)).writes()));
    Pass step = search.new Pass();
    StatementLists.of(draft.body(draft.machine().step())).forEach(step::run);
    draft.machine().outputs().forEach(port -> step.read(port.variable()));
    return variables.stream()
        .filter(variable -> step.exposed.contains(variable) && everWritten.contains(variable))
        .toList();
  }

  private Set<Variable> exposedBy(Procedure procedure) {
    Set<Variable> known = exposedBy.get(procedure);
    if (known != null || !draft.bodies().containsKey(procedure)) {
      return known == null ? Set.of() : known;
    }
    Pass call = new Pass();
    if (draft.recursive().contains(procedure)) {
      Iterables.filter(effects.of(draft.body(procedure)).reads(), Variable.class)
          .forEach(call::read);
    } else {
      StatementLists.of(draft.body(procedure)).forEach(call::run);
    }
    exposedBy.put(procedure, call.exposed);
    return call.exposed;
  }

  /** One pass over one body. */
  private final class Pass {
    private final SetMultimap<Variable, Integer> written = HashMultimap.create();
    private final Set<Variable> exposed = new HashSet<>();

    void read(Variable variable) {
      if (variable.role() == Variable.Role.SCRATCH
          && written.get(variable).size() < variable.length()) {
        exposed.add(variable);
      }
    }

    /**
     * Gives the element that the statement is the first to set. What a branch sets counts only in
     * it.
     */
    Optional<Expr.Load> run(Stmt stmt) {
      for (Expr expr : StatementLists.headOf(stmt)) {
        Trees.find(expr, Expr.Load.class).forEach(load -> read(load.variable()));
        Trees.calleesOf(expr).forEach(callee -> exposedBy(callee).forEach(this::read));
      }
      for (Stmt part : StatementLists.partsOf(stmt)) {
        List<Expr.Load> set = new ArrayList<>();
        StatementLists.of(part).forEach(each -> run(each).ifPresent(set::add));
        set.forEach(element -> written.remove(element.variable(), element.fixedElement()));
      }
      return stmt instanceof Stmt.Assign assign
              && assign.target() instanceof Expr.Load target
              && target.fixedElement() >= 0
              && written.put(target.variable(), target.fixedElement())
          ? Optional.of(target)
          : Optional.empty();
    }
  }
}
