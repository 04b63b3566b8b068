package org.covey.engine.auto;

import com.google.common.base.Suppliers;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.covey.core.analysis.Slice;
import org.covey.core.analysis.Slicer;
import org.covey.core.analysis.StateComparisons;
import org.covey.core.bytecode.Branches;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Layout;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Variable;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/** What is known of a machine before the search starts. It is never changed. */
final class SearchSpace {
  final Machine machine;
  final Branches branches;
  final Supplier<CompiledMachine> compiled;

  final GoalGuards guards;
  final InputSpace inputSpace;
  private final StateComparisons thresholds;
  private final Supplier<Slicer> slicer;
  private final @Nullable Slice focus;
  private final int nodes;

  private final int[][] knobsOfBranch;
  private final boolean[] isCase;

  /**
   * The knobs are those of the machine, or of one with the same variables and more or less checks.
   */
  SearchSpace(Machine machine, InputSpace inputSpace) {
    this.inputSpace = inputSpace;
    this.machine = machine;
    branches = new Branches(machine);
    compiled = Suppliers.memoize(branches::compile);
    focus = null;
    nodes = inputSpace.flow.nodes();

    guards = new GoalGuards(branches.marked());

    thresholds = new StateComparisons(branches.marked());
    slicer = Suppliers.memoize(() -> new Slicer(branches.marked()));
    knobsOfBranch = new int[branches.outcomeCount() / 2][];
    isCase = new boolean[knobsOfBranch.length];
    for (int i = 0; i < knobsOfBranch.length; i++) {
      knobsOfBranch[i] = inputSpace.flow.knobsBehind(branches.testOf(2 * i));
      isCase[i] = branches.testOf(2 * i) instanceof Expr.Const;
    }
  }

  /** The same machine, of which the search heeds only a slice. The slice is the slicer's. */
  SearchSpace(SearchSpace whole, Slice focus) {
    this.focus = focus;
    inputSpace = new InputSpace(focus.machine(new BitSet()));
    machine = whole.machine;
    nodes = whole.nodes;
    branches = whole.branches;
    compiled = whole.compiled;
    guards = whole.guards;
    thresholds = whole.thresholds;
    slicer = whole.slicer;
    knobsOfBranch = whole.knobsOfBranch;
    isCase = whole.isCase;
  }

  /** Slices the machine with its branches marked. */
  Slicer slicer() {
    return slicer.get();
  }

  int nodes() {
    return nodes;
  }

  /** The knobs whose values can reach the outcome's branch; none if there is no aim. */
  int[] knobsBehind(int outcome) {
    return outcome == ArchiveEntry.NO_AIM ? ValueSampler.ANY_KNOB : knobsOfBranch[outcome / 2];
  }

  /** How far a state is from the outcome, as far as that can be read off it. */
  ToDoubleFunction<long[]> distanceTo(int outcome) {
    return thresholds.distanceTo(branches.testOf(outcome), outcome % 2 == 1).orElse(state -> 0);
  }

  /** A case of a switch has no opposite outcome. */
  boolean isCase(int outcome) {
    return isCase[outcome / 2];
  }

  /** Whether the search heeds only what its goals depend on. */
  boolean isFocused() {
    return focus != null || branches.outcomeCount() > Tuning.FULLY_TRACED_OUTCOMES;
  }

  /** The work of a step, beyond what it reports. */
  long stepWork() {
    return 1L + (isFocused() ? 2L * nodes / Tuning.NODES_PER_UNIT : 0);
  }

  /** What the search heeds, if it is focused. */
  Slice sliceFor(BitSet goals) {
    return focus == null ? slicer().of(goals) : focus;
  }

  StateCells cellsFor(BitSet goals) {
    Layout layout = machine.layout();
    BitSet tested = new BitSet();
    for (Variable variable : layout.variables()) {
      int first = layout.slotOf(variable);
      tested.set(first, first + variable.length(), inputSpace.flow.isTested(variable));
    }
    return new StateCells(layout, isFocused() ? sliceFor(goals)::has : tested::get, thresholds);
  }
}
