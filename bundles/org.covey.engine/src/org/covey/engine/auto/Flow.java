package org.covey.engine.auto;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/**
 * Which values flow where, whatever the order of the code. It only guides the search. A holder is a
 * variable, a local or a procedure's result; a knob is an input or, after those, a preset.
 */
final class Flow {
  private final Map<Object, List<Object>> readers = new HashMap<>();
  private final Map<Object, List<Object>> sources = new HashMap<>();
  private final Map<Object, BitSet> knobs = new HashMap<>();
  private final Set<Object> tested = new HashSet<>();
  private final Deque<Object> pending = new ArrayDeque<>();
  private int nodes;

  Flow(Machine machine) {
    machine.bodies().forEach((owner, body) -> Trees.forEach(body, node -> connect(owner, node)));
    while (!pending.isEmpty()) {
      sources.getOrDefault(pending.pop(), List.of()).forEach(this::markTested);
    }
    List<Port> ports = knobsOf(machine);
    for (int i = 0; i < ports.size(); i++) {
      knobs.computeIfAbsent(ports.get(i).variable(), key -> new BitSet()).set(i);
    }
    pending.addAll(knobs.keySet());
    while (!pending.isEmpty()) {
      spread(pending.remove());
    }
  }

  static List<Port> knobsOf(Machine machine) {
    List<Port> ports = new ArrayList<>(machine.inputs());
    ports.addAll(machine.presets());
    return ports;
  }

  private void connect(Procedure owner, Node node) {
    nodes++;
    if (node instanceof Stmt.Assign s) {
      flow(s.value(), holderOf(s.target()));
    } else if (node instanceof Stmt.Return s) {
      flow(s.value(), owner);
    } else if (node instanceof Expr.Call call) {
      for (int i = 0; i < call.arguments().size(); i++) {
        flow(call.arguments().get(i), call.procedure().parameters().get(i));
      }
    } else if (node instanceof Expr.Compare e) {
      forEachHolder(e, this::markTested);
    } else if (node instanceof Expr.Logic e) {
      markFlag(e.left());
      markFlag(e.right());
    } else if (node instanceof Expr.Choose e) {
      markFlag(e.condition());
    } else if (node instanceof Stmt.If s) {
      markFlag(s.condition());
    } else if (node instanceof Stmt.Switch s) {
      forEachHolder(s.value(), this::markTested);
    }
  }

  /** The operands of a long conjunction are each marked on their own. */
  private void markFlag(Expr test) {
    if (!(test instanceof Expr.Logic)) {
      forEachHolder(test, this::markTested);
    }
  }

  private void flow(Expr value, Object target) {
    forEachHolder(
        value,
        source -> {
          readers.computeIfAbsent(source, key -> new ArrayList<>()).add(target);
          sources.computeIfAbsent(target, key -> new ArrayList<>()).add(source);
        });
  }

  private void markTested(Object holder) {
    if (tested.add(holder)) {
      pending.push(holder);
    }
  }

  private void spread(Object holder) {
    for (Object reader : readers.getOrDefault(holder, List.of())) {
      BitSet reached = knobs.computeIfAbsent(reader, key -> new BitSet());
      int before = reached.cardinality();
      reached.or(knobs.get(holder));
      if (reached.cardinality() > before) {
        pending.add(reader);
      }
    }
  }

  private static Object holderOf(Expr.Place place) {
    return place instanceof Expr.Get get ? get.local() : ((Expr.Load) place).variable();
  }

  private static void forEachHolder(Expr expr, Consumer<Object> action) {
    if (expr instanceof Expr.Call call) {
      action.accept(call.procedure());
      return;
    } else if (expr instanceof Expr.Place place) {
      action.accept(holderOf(place));
    }
    for (Node child : Trees.children(expr)) {
      if (child instanceof Expr operand) {
        forEachHolder(operand, action);
      }
    }
  }

  /** The size of the code. */
  int nodes() {
    return nodes;
  }

  /** Whether its value can reach a branch. */
  boolean isTested(Variable variable) {
    return tested.contains(variable);
  }

  /** The knobs whose values can reach the expression. */
  int[] knobsBehind(Expr expr) {
    BitSet all = new BitSet();
    forEachHolder(expr, holder -> all.or(knobs.getOrDefault(holder, new BitSet())));
    return all.stream().toArray();
  }
}
