package org.covey.engine.auto;

import java.util.List;
import org.covey.core.bytecode.Branches;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;

/** What is known of a machine before the search starts. It is never changed. */
final class Terrain {
  final Machine machine;
  final Branches branches;
  final CompiledMachine compiled;
  final Flow flow;
  final Guards guards;
  final List<Port> knobs;
  final Dictionary dictionary;
  final Thresholds thresholds;

  private final int[][] knobsOfBranch;
  private final boolean[] isCase;

  Terrain(Machine machine) {
    this.machine = machine;
    branches = new Branches(machine);
    compiled = branches.compile();
    flow = new Flow(branches.marked());
    guards = new Guards(branches.marked());
    knobs = Flow.knobsOf(machine);
    dictionary = new Dictionary(branches.marked(), flow);
    thresholds = new Thresholds(branches.marked());
    knobsOfBranch = new int[branches.outcomeCount() / 2][];
    isCase = new boolean[knobsOfBranch.length];
    for (int i = 0; i < knobsOfBranch.length; i++) {
      knobsOfBranch[i] = flow.knobsBehind(branches.testOf(2 * i));
      isCase[i] = branches.testOf(2 * i) instanceof Expr.Const;
    }
  }

  /** The inputs and presets whose values can reach the outcome's branch. */
  int[] knobsBehind(int outcome) {
    return knobsOfBranch[outcome / 2];
  }

  /** A case of a switch has no opposite outcome. */
  boolean isCase(int outcome) {
    return isCase[outcome / 2];
  }
}
