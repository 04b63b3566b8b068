package org.covey.core.machine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The variables that some code, with all that it calls, may read and write. */
public record Footprint(Set<Variable> reads, Set<Variable> writes) {
  public static Footprint of(Node code, Map<Procedure, Stmt> bodies) {
    Footprint footprint = new Footprint(new LinkedHashSet<>(), new LinkedHashSet<>());
    Set<Procedure> called = new HashSet<>();
    Deque<Node> pending = new ArrayDeque<>(Set.of(code));
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (node instanceof Stmt.Assign assign && assign.target() instanceof Expr.Load target) {
        footprint.writes.add(target.variable());
        pending.add(target.index());
        pending.add(assign.value());
        continue;
      }
      if (node instanceof Expr.Load load) {
        footprint.reads.add(load.variable());
      } else if (node instanceof Expr.Call call
          && bodies.containsKey(call.procedure())
          && called.add(call.procedure())) {
        pending.add(bodies.get(call.procedure()));
      }
      pending.addAll(Trees.children(node));
    }
    return footprint;
  }
}
