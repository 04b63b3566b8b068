package org.covey.language.chart;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;
import org.covey.language.model.Composite;
import org.covey.language.model.State;
import org.covey.language.names.Hierarchy;
import org.covey.language.names.Paths;
import org.covey.language.syntax.Spelling;

/** The code that walks up and down the hierarchy, leaving and entering states. */
final class ExitEntryCode {
  private final ChartContext chart;
  private final Set<Composite> enteredUnaimed = new HashSet<>();
  private final Map<Composite, Procedure> childExits = new HashMap<>();

  ExitEntryCode(ChartContext chart) {
    this.chart = chart;
  }

  /**
   * Leaves the active children, parallel ones last first; returns the value if that is cut short.
   */
  Stmt exitChildren(Composite parent, Expr ifInterrupted) {
    Code code = chart.lowering().code(parent);
    List<State> children = Lists.reverse(Hierarchy.children(parent));
    if (children.isEmpty()) {
      return code.nothing();
    }
    Procedure procedure =
        childExits.computeIfAbsent(
            parent,
            key -> {
              String name = Paths.qualified(key);
              Procedure shared =
                  new Procedure("exit the children of " + name)
                      .serving(Procedure.Duty.EXIT_CHILDREN, name);
              Stmt each =
                  eachActive(
                      key,
                      children,
                      child -> leave(chart.proceduresOf(child).exit(), code.bool(false)));
              chart.lowering().define(shared, code.sequence(each, code.giveBack(code.bool(true))));
              return shared;
            });
    return leave(procedure, ifInterrupted);
  }

  /**
   * As {@link #exitChildren}, given an active state, which tells which child of the scope is
   * active.
   */
  Stmt exitScope(Composite scope, Composite active, Expr ifInterrupted) {
    return scope.isParallel() || scope.equals(active)
        ? exitChildren(scope, ifInterrupted)
        : leave(chart.proceduresOf(Hierarchy.descent(scope, active).get(0)).exit(), ifInterrupted);
  }

  private Stmt leave(Procedure exit, Expr ifInterrupted) {
    Code code = new Code(ifInterrupted.at());
    Expr left = code.call(exit);
    return chart.broadcasts().exist()
        ? code.when(code.not(left), code.giveBack(ifInterrupted))
        : code.evaluate(left);
  }

  Stmt runChildren(Composite parent) {
    Code code = chart.lowering().code(parent);
    return eachActive(
        parent, Hierarchy.children(parent), child -> code.run(chart.proceduresOf(child).run()));
  }

  private Stmt eachActive(Composite parent, List<State> children, Function<State, Stmt> action) {
    Code code = chart.lowering().code(parent);
    if (parent.isParallel() || children.isEmpty()) {
      return code.sequence(
          children.stream().map(c -> code.when(chart.isActive(c), action.apply(c))).toList());
    }
    return select(chart.activity().activeChild(parent), parent, action, code.nothing());
  }

  /** Acts on the child whose number the variable has. */
  Stmt select(Variable number, Composite parent, Function<State, Stmt> action, Stmt otherwise) {
    SortedMap<Integer, Stmt> cases = new TreeMap<>();
    for (State child : Hierarchy.children(parent)) {
      cases.put(chart.activity().markOf(child).value(), action.apply(child));
    }
    Code code = chart.lowering().code(parent);
    return new Stmt.Switch(code.load(number), cases, otherwise, code.at());
  }

  /** Enters from the scope, which is active and has no active child, down to the target. */
  Stmt enterTarget(Composite scope, Composite target) {
    List<State> descent = Hierarchy.descent(scope, target);
    Composite parent = scope;
    for (State aimed : descent) {
      if (parent.isParallel()) {
        Hierarchy.children(parent).stream()
            .filter(c -> !c.equals(aimed))
            .forEach(this::requireDefault);
      }
      parent = aimed;
    }
    requireDefault(target);
    return enterBelow(scope, descent);
  }

  /** Enters a state and, unaimed, its children. */
  Stmt enter(Composite state) {
    return enter(state, List.of());
  }

  private Stmt enter(Composite state, List<State> aim) {
    Code code = chart.lowering().code(state);
    Expr opened = code.call(chart.proceduresOf(state).open());
    return chart.broadcasts().exist()
        ? code.when(opened, enterBelow(state, aim))
        : code.sequence(code.evaluate(opened), enterBelow(state, aim));
  }

  private Stmt enterBelow(Composite parent, List<State> aim) {
    Code code = chart.lowering().code(parent);
    if (aim.isEmpty()) {
      return isEmpty(parent) ? code.nothing() : code.run(chart.proceduresOf(parent).fill());
    }
    return parent.isParallel()
        ? enterRegions(parent, aim)
        : chart.ifStill(
            code.not(chart.hasActiveChild(parent)), enter(aim.get(0), aim.subList(1, aim.size())));
  }

  Stmt enterRegions(Composite parent, List<State> aim) {
    Code code = chart.lowering().code(parent);
    List<Stmt> steps = new ArrayList<>();
    for (State region : Hierarchy.children(parent)) {
      boolean isAimed = !aim.isEmpty() && aim.get(0).equals(region);
      steps.add(
          chart.ifStill(
              code.and(chart.isActive(parent), chart.isInactive(region)),
              enter(region, isAimed ? aim.subList(1, aim.size()) : List.of())));
    }
    return code.sequence(steps);
  }

  static boolean isEmpty(Composite state) {
    return Hierarchy.children(state).isEmpty() && !Hierarchy.hasDefault(state);
  }

  /** A state that is only ever entered through a child needs no default transition. */
  void requireDefault(Composite state) {
    if (!enteredUnaimed.add(state)) {
      return;
    }
    List<State> children = Hierarchy.children(state);
    boolean hasDefault = Hierarchy.hasDefault(state);
    if (!state.isParallel() && !hasDefault && children.size() > 1) {
      chart
          .lowering()
          .error(
              state,
              "%s has no default transition; add 'default -> %s' to say which state comes first"
                  .formatted(state.getName(), Spelling.quote(children.get(0).getName())));
    }
    if (state.isParallel()
        || Hierarchy.hasHistory(state)
        || (!hasDefault && children.size() == 1)) {
      children.forEach(this::requireDefault);
    }
  }
}
