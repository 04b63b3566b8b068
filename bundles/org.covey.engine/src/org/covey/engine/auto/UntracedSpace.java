package org.covey.engine.auto;

import org.covey.core.analysis.Slicer;
import org.covey.core.analysis.StateComparisons;
import org.covey.core.machine.Machine;
import org.covey.engine.run.DefectMachine;
import org.covey.engine.tuning.Tuning;

/** What the searches that trace nothing know of the compiled machine. It is never changed. */
record UntracedSpace(Machine machine, Slicer slicer, StateComparisons thresholds, int nodes) {
  static UntracedSpace of(DefectMachine defectMachine) {
    Machine machine = defectMachine.newRunner().machine();
    return new UntracedSpace(
        machine, new Slicer(machine), new StateComparisons(machine), defectMachine.nodeCount());
  }

  long stepWork() {
    return 1L + nodes / Tuning.NODES_PER_UNIT;
  }

  long slicingWork() {
    return nodes / 2;
  }
}
