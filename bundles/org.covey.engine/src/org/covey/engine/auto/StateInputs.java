package org.covey.engine.auto;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;

/**
 * For each state of a chart, the values of inputs that its own code tests for, and those beside
 * them.
 */
final class StateInputs {
  private final Machine machine;
  private final Map<Port, Integer> inputs = new HashMap<>();
  private final Map<String, Map<Integer, Set<Long>>> byState = new HashMap<>();

  StateInputs(Machine machine) {
    this.machine = machine;
    machine.inputs().forEach(port -> inputs.put(port, inputs.size()));
    machine
        .bodies()
        .forEach(
            (procedure, body) -> {
              if (!procedure.subject().isEmpty()) {
                collect(body, byState.computeIfAbsent(procedure.subject(), any -> new HashMap<>()));
              }
            });
  }

  private void collect(Stmt body, Map<Integer, Set<Long>> values) {
    Map<Local, Expr> held = new HashMap<>();
    Trees.forEach(
        body,
        node -> {
          if (node instanceof Stmt.Assign assign && assign.target() instanceof Expr.Get get) {
            held.put(get.local(), origin(assign.value(), held));
          } else if (node instanceof Expr.Load load && load.type() == Type.BOOL) {
            add(load, new Code(load.at()).bool(true), values);
          } else if (node instanceof Expr.Compare compare) {
            Expr left = origin(compare.left(), held);
            Expr right = origin(compare.right(), held);
            add(left, right, values);
            add(right, left, values);
          }
        });
  }

  /** Probes keep the sides of a comparison in locals. */
  private static Expr origin(Expr expr, Map<Local, Expr> held) {
    if (expr instanceof Expr.Cast cast) {
      return origin(cast.operand(), held);
    }
    return expr instanceof Expr.Get get ? held.getOrDefault(get.local(), expr) : expr;
  }

  private void add(Expr subject, Expr limit, Map<Integer, Set<Long>> values) {
    if (subject instanceof Expr.Load load
        && load.variable().role().isInput()
        && load.fixedElement() >= 0
        && limit instanceof Expr.Const known) {
      Port port = Port.of(load.variable()).get(load.fixedElement());
      Type type = load.type();
      long value = Casts.apply(known.type(), type, known.value());
      LongStream.of(-1, 0, 1)
          .map(offset -> type.isFloat() ? type.encode(type.decode(value) + offset) : value + offset)
          .filter(port.domain()::contains)
          .forEach(
              near -> values.computeIfAbsent(inputs.get(port), any -> new HashSet<>()).add(near));
    }
  }

  /** Every combination of the active states' values, or so many of them at random. */
  List<long[]> worthTrying(long[] state, int most, SplittableRandom random) {
    List<Set<Long>> choices =
        machine.inputs().stream()
            .<Set<Long>>map(port -> new TreeSet<>(Set.of(port.domain().simplest())))
            .toList();
    for (Structure.Mode mode : machine.structure().modes()) {
      if (state[machine.layout().slotOf(mode.variable())] == mode.value()) {
        byState
            .getOrDefault(mode.path(), Map.of())
            .forEach((input, values) -> choices.get(input).addAll(values));
      }
    }
    List<List<Long>> lists = choices.stream().map(List::copyOf).toList();
    Stream<List<Long>> rows =
        lists.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b) <= most
            ? Lists.cartesianProduct(lists).stream()
            : Stream.generate(
                    () ->
                        lists.stream()
                            .map(values -> values.get(random.nextInt(values.size())))
                            .toList())
                .limit(most);
    return rows.map(Longs::toArray).toList();
  }
}
