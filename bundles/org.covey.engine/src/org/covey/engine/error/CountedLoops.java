package org.covey.engine.error;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/** Finds the loops that constants alone bring to an end, such as one that copies an array. */
final class CountedLoops {
  private static final long UNKNOWN = Long.MAX_VALUE;

  /** A longer loop is left to the prover. */
  private static final long MOST_PASSES = 1 << 16;

  private final IdentityHashMap<Stmt.Loop, Long> passes = new IdentityHashMap<>();

  private CountedLoops() {}

  /** The most passes of each such loop, by identity. */
  static IdentityHashMap<Stmt.Loop, Long> in(Machine machine) {
    CountedLoops loops = new CountedLoops();
    machine.bodies().values().stream()
        .filter(body -> !Trees.find(body, Stmt.Loop.class).isEmpty())
        .forEach(body -> loops.follow(body, new HashMap<>()));
    loops.passes.values().removeIf(most -> most == UNKNOWN);
    return loops.passes;
  }

  /** Updates the locals whose values are known, from before the node to after it. */
  private void follow(Node node, Map<Local, Long> known) {
    List<? extends Node> parts = Trees.children(node);
    switch (node.behaviour()) {
      case BRANCH, SHORT_CIRCUIT -> {
        follow(parts.get(0), known);
        Map<Local, Long> before = Map.copyOf(known);
        for (Node arm : parts.subList(1, parts.size())) {
          Map<Local, Long> after = new HashMap<>(before);
          follow(arm, after);
          known.entrySet().retainAll(after.entrySet());
        }
      }
      case LOOP -> {
        passes.merge((Stmt.Loop) node, count((Stmt.Loop) node, new HashMap<>(known)), Math::max);
        known.keySet().removeAll(assignedIn(node));
        follow(parts.get(0), new HashMap<>(known));
      }
      case BLOCK -> {
        follow(parts.get(0), known);
        known.keySet().removeAll(assignedIn(node));
      }
      case ASSIGN -> {
        parts.forEach(part -> follow(part, known));
        known.keySet().removeAll(assignedIn(((Stmt.Assign) node).value()));
        assign((Stmt) node, known);
      }
      case PLAIN, GET, LOAD, CALL, PROBE, PRINT, EXIT, RETURN, FAIL, STOP ->
          parts.forEach(part -> follow(part, known));
    }
  }

  private static void assign(Stmt stmt, Map<Local, Long> known) {
    if (stmt instanceof Stmt.Assign assign && assign.target() instanceof Expr.Get target) {
      valueOf(assign.value(), known)
          .ifPresentOrElse(
              value -> known.put(target.local(), value), () -> known.remove(target.local()));
    }
  }

  /** Runs what is known of the statements that every pass comes to. */
  private static long count(Stmt.Loop loop, Map<Local, Long> known) {
    List<Stmt> spine = spineOf(loop.body());
    List<Set<Local>> spoiled =
        spine.stream()
            .map(stmt -> assignedIn(stmt instanceof Stmt.Assign assign ? assign.value() : stmt))
            .toList();
    Set<Local> counters =
        spine.stream()
            .filter(CountedLoops::isTest)
            .flatMap(test -> Trees.find(((Stmt.If) test).condition(), Expr.Get.class).stream())
            .map(Expr.Get::local)
            .filter(assignedIn(loop)::contains)
            .collect(Collectors.toSet());
    for (long pass = 1; pass <= MOST_PASSES; pass++) {
      Map<Local, Long> before = Map.copyOf(known);

      for (int i = 0; i < spine.size(); i++) {
        Stmt next = spine.get(i);
        known.keySet().removeAll(spoiled.get(i));
        assign(next, known);
        if (next instanceof Stmt.If test && isTest(test)) {
          next =
              valueOf(test.condition(), known)
                  .map(holds -> holds != 0 ? test.then() : test.otherwise())
                  .orElse(test);
        }
        if (leaves(next)) {
          return pass;
        }
      }
      if (Collections.disjoint(counters, known.keySet()) || known.equals(before)) {
        break;
      }
    }
    return UNKNOWN;
  }

  private static boolean isTest(Stmt stmt) {
    return stmt instanceof Stmt.If test && (leaves(test.then()) || leaves(test.otherwise()));
  }

  /** On the spine, every label is outside the loop. */
  private static boolean leaves(Stmt stmt) {
    return stmt instanceof Stmt.Exit || stmt instanceof Stmt.Return;
  }

  /** The statements that all run, in order, whenever this one comes to its end. */
  static List<Stmt> spineOf(Stmt stmt) {
    if (stmt instanceof Stmt.Sequence sequence) {
      return sequence.statements().stream().flatMap(part -> spineOf(part).stream()).toList();
    } else if (stmt instanceof Stmt.Block block
        && Trees.find(block, Stmt.Exit.class).stream()
            .noneMatch(exit -> exit.label().equals(block.label()))) {
      return spineOf(block.body());
    }
    return List.of(stmt);
  }

  private static Set<Local> assignedIn(Node code) {
    return Trees.find(code, Stmt.Assign.class).stream()
        .map(Stmt.Assign::target)
        .filter(Expr.Get.class::isInstance)
        .map(target -> ((Expr.Get) target).local())
        .collect(Collectors.toSet());
  }

  private static Optional<Long> valueOf(Expr expr, Map<Local, Long> known) {
    return switch (expr.kind()) {
      case CONST -> Optional.of(((Expr.Const) expr).value());
      case GET -> Optional.ofNullable(known.get(((Expr.Get) expr).local()));
      case DECISION, CONDITION -> valueOf(expr.operand(0), known);
      case CAST ->
          valueOf(expr.operand(0), known)
              .map(x -> Casts.apply(expr.operand(0).type(), expr.type(), x));
      case UNARY ->
          valueOf(expr.operand(0), known).map(x -> ((Expr.Unary) expr).op().apply(expr.type(), x));
      case BINARY ->
          ((Expr.Binary) expr).mayDivideByZero()
              ? Optional.empty()
              : ofBoth(expr, known, (a, b) -> ((Expr.Binary) expr).op().apply(expr.type(), a, b));
      case COMPARE ->
          ofBoth(
              expr,
              known,
              (a, b) ->
                  ((Expr.Compare) expr).relation().test(expr.operand(0).type(), a, b) ? 1 : 0);
      case LOGIC -> {
        Optional<Long> settled = Optional.of(((Expr.Logic) expr).isAnd() ? 0L : 1L);
        Optional<Long> left = valueOf(expr.operand(0), known);
        Optional<Long> right = valueOf(expr.operand(1), known);
        yield left.equals(settled) || right.equals(settled) ? settled : left.flatMap(any -> right);
      }
      case LOAD, CHOOSE, CALL, AFTER -> Optional.empty();
    };
  }

  private static Optional<Long> ofBoth(
      Expr expr, Map<Local, Long> known, LongBinaryOperator function) {
    return valueOf(expr.operand(0), known)
        .flatMap(a -> valueOf(expr.operand(1), known).map(b -> function.applyAsLong(a, b)));
  }
}
