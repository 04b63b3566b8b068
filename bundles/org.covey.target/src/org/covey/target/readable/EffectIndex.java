package org.covey.target.readable;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/**
 * What code touches, with all that it calls: it tells whether two pieces may run in either order.
 */
final class EffectIndex {
  /** Whatever prints or can fault counts as writing this. */
  private static final Object OUTSIDE = new Object();

  /** Variables and locals. */
  record Touched(Set<Object> reads, Set<Object> writes) {
    Touched() {
      this(new HashSet<>(), new HashSet<>());
    }

    void add(Touched other) {
      reads.addAll(other.reads);
      writes.addAll(other.writes);
    }

    boolean conflictsWith(Touched other) {
      return !(Collections.disjoint(other.reads, writes)
          && Collections.disjoint(other.writes, writes)
          && Collections.disjoint(other.writes, reads));
    }
  }

  private final Map<Procedure, Stmt> bodies;
  private final HelperCalls helpers;
  private final Map<Procedure, Touched> own = new HashMap<>();
  private final Map<Procedure, Touched> whole = new HashMap<>();

  /** It stays true while passes only move code and take some away. */
  EffectIndex(ProgramDraft draft) {
    bodies = new HashMap<>(draft.bodies());
    helpers = draft.helpers();
  }

  Touched of(Node code) {
    Touched touched = new Touched();
    addDirect(code, touched);
    for (Procedure callee : new HashSet<>(Trees.calleesOf(code))) {
      if (bodies.containsKey(callee)) {
        touched.add(whole.computeIfAbsent(callee, this::ofCall));
      }
    }
    return touched;
  }

  private Touched ofCall(Procedure procedure) {
    Set<Procedure> all = Trees.calledFrom(Objects.requireNonNull(bodies.get(procedure)), bodies);
    all.add(procedure);
    all.retainAll(bodies.keySet());
    Touched touched = new Touched();
    all.forEach(each -> touched.add(own.computeIfAbsent(each, this::ofBody)));
    return touched;
  }

  private Touched ofBody(Procedure procedure) {
    Touched touched = new Touched();
    addDirect(Objects.requireNonNull(bodies.get(procedure)), touched);
    touched.reads.removeIf(Local.class::isInstance);
    touched.writes.removeIf(Local.class::isInstance);
    return touched;
  }

  private void addDirect(Node node, Touched touched) {
    List<? extends Node> parts = Trees.children(node);
    switch (node.behaviour()) {
      case GET, LOAD -> touched.reads.add(holderOf((Expr.Place) node));
      case ASSIGN -> {
        touched.writes.add(holderOf(((Stmt.Assign) node).target()));
        parts = StatementLists.headOf((Stmt) node);
      }
      case PRINT, FAIL, STOP -> touched.writes.add(OUTSIDE);
      case CALL ->
          helpers
              .helperOf(node)
              .filter(Helper::isCheck)
              .ifPresent(check -> touched.writes.add(OUTSIDE));
      case PLAIN, BRANCH, SHORT_CIRCUIT, BLOCK, EXIT, LOOP, RETURN, PROBE -> {}
    }
    parts.forEach(part -> addDirect(part, touched));
  }

  private static Object holderOf(Expr.Place place) {
    return place instanceof Expr.Load load ? load.variable() : ((Expr.Get) place).local();
  }
}
