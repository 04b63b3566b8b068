package org.covey.core.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Walks code. */
public final class Trees {
  private Trees() {}

  /**
   * Visits the node and all below it, parents first and in the order of execution. Calls are not
   * followed.
   */
  public static void forEach(Node node, Consumer<Node> visitor) {
    visitor.accept(node);
    for (Node child : children(node)) {
      forEach(child, visitor);
    }
  }

  /** The nodes of one kind, in the order of {@link #forEach}. */
  public static <T extends Node> List<T> find(Node code, Class<T> kind) {
    List<T> found = new ArrayList<>();
    forEach(
        code,
        node -> {
          if (kind.isInstance(node)) {
            found.add(kind.cast(node));
          }
        });
    return found;
  }

  /** The same for every procedure of a machine. */
  public static <T extends Node> List<T> find(Machine machine, Class<T> kind) {
    return machine.bodies().values().stream().flatMap(body -> find(body, kind).stream()).toList();
  }

  /** The procedures that the code calls, directly or not. */
  public static Set<Procedure> calledFrom(Node code, Map<Procedure, Stmt> bodies) {
    Set<Procedure> called = new LinkedHashSet<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(code));
    while (!pending.isEmpty()) {
      forEach(
          pending.remove(),
          node -> {
            if (node instanceof Expr.Call call
                && called.add(call.procedure())
                && bodies.containsKey(call.procedure())) {
              pending.add(bodies.get(call.procedure()));
            }
          });
    }
    return called;
  }

  public static List<? extends Node> children(Node node) {
    return node instanceof Expr expr ? operands(expr) : parts((Stmt) node);
  }

  /** Whether evaluating it once more, or where the model would not, changes nothing. */
  public static boolean isHarmless(Node node) {
    boolean mayFault =
        (node instanceof Expr.Load load
                && !(load.index() instanceof Expr.Const index
                    && index.value() >= 0
                    && index.value() < load.variable().length()))
            || (node instanceof Expr.Binary binary
                && binary.op().needsNonZero(binary.type())
                && !(binary.right() instanceof Expr.Const divisor && divisor.value() != 0));
    return !mayFault
        && !(node instanceof Stmt || node instanceof Expr.Call)
        && children(node).stream().allMatch(Trees::isHarmless);
  }

  private static List<? extends Node> operands(Expr expr) {
    if (expr instanceof Expr.Load e) {
      return List.of(e.index());
    } else if (expr instanceof Expr.Unary e) {
      return List.of(e.operand());
    } else if (expr instanceof Expr.Binary e) {
      return List.of(e.left(), e.right());
    } else if (expr instanceof Expr.Compare e) {
      return List.of(e.left(), e.right());
    } else if (expr instanceof Expr.Logic e) {
      return List.of(e.left(), e.right());
    } else if (expr instanceof Expr.Choose e) {
      return List.of(e.condition(), e.ifTrue(), e.ifFalse());
    } else if (expr instanceof Expr.Cast e) {
      return List.of(e.operand());
    } else if (expr instanceof Expr.Call e) {
      return e.arguments();
    } else if (expr instanceof Expr.After e) {
      return List.of(e.effect(), e.value());
    } else if (expr instanceof Expr.Decision e) {
      return List.of(e.condition());
    } else if (expr instanceof Expr.Condition e) {
      return List.of(e.code());
    }
    return List.of();
  }

  private static List<? extends Node> parts(Stmt stmt) {
    if (stmt instanceof Stmt.Assign s) {
      return List.of(s.target(), s.value());
    } else if (stmt instanceof Stmt.Evaluate s) {
      return List.of(s.value());
    } else if (stmt instanceof Stmt.Sequence s) {
      return s.statements();
    } else if (stmt instanceof Stmt.If s) {
      return List.of(s.condition(), s.then(), s.otherwise());
    } else if (stmt instanceof Stmt.Switch s) {
      List<Node> parts = new ArrayList<>(List.of(s.value()));
      parts.addAll(s.cases().values());
      parts.add(s.otherwise());
      return parts;
    } else if (stmt instanceof Stmt.Block s) {
      return List.of(s.body());
    } else if (stmt instanceof Stmt.Loop s) {
      return List.of(s.body());
    } else if (stmt instanceof Stmt.Return s) {
      return List.of(s.value());
    } else if (stmt instanceof Stmt.Print s) {
      return s.values();
    }
    return List.of();
  }
}
