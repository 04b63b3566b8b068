package org.covey.engine.sat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.covey.engine.formula.Work;

/** Asks whether literals of a {@link Circuit} can hold. A gate is loaded when it is first read. */
final class GateSolver {
  private static final int GATES_PER_UNIT = 24;

  private final Circuit circuit;
  private final Work work;
  private final Cdcl solver;
  private final IntStack facts = new IntStack();
  private final IntStack pending = new IntStack();
  private final IntStack unloaded = new IntStack();
  private final IntStack domain = new IntStack();

  /** By node: one more than its variable, or zero. */
  private int[] variables = new int[0];

  private int[] visits = new int[0];
  private int visit;
  private int asserted;

  GateSolver(Circuit circuit, Work work) {
    this.circuit = circuit;
    this.work = work;
    solver = new Cdcl(work);
  }

  void assume(int fact) {
    facts.push(fact);
  }

  boolean canHold(int[] conditions) {
    if (variables.length < circuit.size()) {
      variables = Arrays.copyOf(variables, circuit.size() * 5 / 4 + 1024);
      visits = Arrays.copyOf(visits, variables.length);
    }
    visit++;
    domain.size = 0;
    // The last conditions are the question proper, and deciding near them finds an answer soonest.
    for (int i = conditions.length - 1; i >= 0; i--) {
      enter(conditions[i]);
    }
    for (int i = 0; i < facts.size; i++) {
      enter(facts.items[i]);
    }
    int loaded = unloaded.size;
    while (unloaded.size > 0) {
      load(unloaded.pop());
    }
    for (; asserted < facts.size; asserted++) {
      solver.add(literalOf(facts.items[asserted]));
    }
    work.spend(loaded + domain.size / GATES_PER_UNIT);
    return solver.solve(IntStream.of(conditions).map(this::literalOf).toArray(), domain);
  }

  /** 1 or -1 for a literal that the last answer made true or false, and otherwise 0. */
  int valueOf(int literal) {
    int node = Circuit.nodeOf(literal);
    if (node == 0) {
      return literal == Circuit.TRUE ? 1 : -1;
    }
    return node < visits.length && visits[node] == visit ? solver.valueOf(literalOf(literal)) : 0;
  }

  boolean isInCore(int condition) {
    return solver.isInCore(literalOf(condition));
  }

  private void enter(int root) {
    for (reach(root); pending.size > 0; ) {
      int node = pending.pop();
      if (variables[node] == 0) {
        variables[node] = solver.newVariable() + 1;
        unloaded.push(node);
      }
      domain.push(variables[node] - 1);
      reach(circuit.operand(node, 2));
      reach(circuit.operand(node, 1));
      reach(circuit.operand(node, 0));
    }
  }

  private void reach(int literal) {
    if (literal != Circuit.ABSENT && visits[Circuit.nodeOf(literal)] != visit) {
      visits[Circuit.nodeOf(literal)] = visit;
      pending.push(Circuit.nodeOf(literal));
    }
  }

  private int literalOf(int literal) {
    return 2 * (variables[Circuit.nodeOf(literal)] - 1) + (literal & 1);
  }

  private void load(int node) {
    int out = literalOf(2 * node);
    if (node == 0) {
      solver.add(out ^ 1);
    } else if (circuit.operand(node, 1) == Circuit.ABSENT) {
      return;
    } else if (circuit.operand(node, 0) == Circuit.ABSENT) {
      solver.add(literalOf(circuit.operand(node, 1)));
    } else {
      define(out, node);
    }
  }

  private void define(int out, int node) {
    int a = literalOf(circuit.operand(node, 0));
    int b = literalOf(circuit.operand(node, 1));
    if (circuit.operand(node, 2) == Circuit.ABSENT) {
      solver.add(out ^ 1, a);
      solver.add(out ^ 1, b);
      solver.add(out, a ^ 1, b ^ 1);
      return;
    }
    int c = literalOf(circuit.operand(node, 2));
    solver.add(out, a ^ 1, b ^ 1);
    solver.add(out ^ 1, a ^ 1, b);
    solver.add(out, a, c ^ 1);
    solver.add(out ^ 1, a, c);
    if (b != (c ^ 1)) {
      // Implied, but they pass on a value that both sides agree on.
      solver.add(out, b ^ 1, c ^ 1);
      solver.add(out ^ 1, b, c);
    }
  }
}
