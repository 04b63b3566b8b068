package org.covey.engine.auto;

import java.util.BitSet;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.covey.core.analysis.Slicer;
import org.covey.core.analysis.StateComparisons;
import org.covey.core.bytecode.Branches;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Variable;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/** What is known of a machine before the search starts. It is never changed. */
final class SearchSpace {
  final Machine machine;
  final Branches branches;
  final CompiledMachine compiled;

  final GoalGuards guards;
  final InputSpace inputSpace;
  private final StateComparisons thresholds;
  private final @Nullable Slicer slicer;

  private final int[][] knobsOfBranch;
  private final boolean[] isCase;

  /**
   * The knobs are those of the machine, or of one with the same variables and more or less checks.
   */
  SearchSpace(Machine machine, InputSpace inputSpace) {
    this.inputSpace = inputSpace;
    this.machine = machine;
    branches = new Branches(machine);
    compiled = branches.compile();

    guards = new GoalGuards(branches.marked());

    thresholds = new StateComparisons(branches.marked());
    slicer =
        branches.outcomeCount() > Tuning.FULLY_TRACED_OUTCOMES
            ? new Slicer(branches.marked())
            : null;
    knobsOfBranch = new int[branches.outcomeCount() / 2][];
    isCase = new boolean[knobsOfBranch.length];
    for (int i = 0; i < knobsOfBranch.length; i++) {
      knobsOfBranch[i] = inputSpace.flow.knobsBehind(branches.testOf(2 * i));
      isCase[i] = branches.testOf(2 * i) instanceof Expr.Const;
    }
  }

  /** The knobs whose values can reach the outcome's branch; none if there is no aim. */
  int[] knobsBehind(int outcome) {
    return outcome == ArchiveEntry.NO_AIM ? ValueSampler.ANY_KNOB : knobsOfBranch[outcome / 2];
  }

  /** A case of a switch has no opposite outcome. */
  boolean isCase(int outcome) {
    return isCase[outcome / 2];
  }

  /** Whether tracing every branch would cost too much. */
  boolean isLarge() {
    return slicer != null;
  }

  /** The work of a step, beyond what it reports. */
  long stepWork() {
    return 1L + (isLarge() ? 3L * inputSpace.flow.nodes() / Tuning.NODES_PER_UNIT : 0);
  }

  /** The branches of a large machine that the goals depend on, and the cases of its switches. */
  BitSet branchesBehind(BitSet goals) {
    BitSet numbers = new BitSet();
    for (String id : Objects.requireNonNull(slicer).of(goals).decisions()) {
      numbers.set(Branches.numberOf(id));
    }
    IntStream.range(0, isCase.length).filter(branch -> isCase[branch]).forEach(numbers::set);
    return numbers;
  }

  StateCells cellsFor(BitSet goals) {
    Predicate<Variable> mattering =
        slicer == null ? inputSpace.flow::isTested : slicer.of(goals).variables()::contains;
    return new StateCells(machine.layout(), mattering, thresholds);
  }
}
