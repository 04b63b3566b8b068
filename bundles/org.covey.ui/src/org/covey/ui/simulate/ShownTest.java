package org.covey.ui.simulate;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.suite.SheetRun;
import org.covey.suite.recording.SignalValue;
import org.covey.ui.trace.SignalChanges;
import org.covey.ui.trace.SignalRun;
import org.covey.ui.trace.StoredRun;
import org.covey.ui.trace.TracedSignal;

/**
 * The test that a simulated run plays.
 *
 * @param failure why it fails apart from its wrong values, or empty
 */
record ShownTest(String name, SignalRun expected, String failure) {
  static final String EXPECTED = "the expected values";

  static ShownTest of(String name, Machine machine, SheetRun run) {
    List<TracedSignal> signals = new ArrayList<>();
    List<SignalChanges> values = new ArrayList<>();
    for (int output = 0; output < machine.outputs().size(); output++) {
      SignalChanges changes = new SignalChanges();
      for (SheetRun.Expected each : run.expected(output)) {
        changes.set(each.firstStep(), SignalValue.within(each.value(), each.band()));
        changes.set(each.firstStep() + each.steps(), null);
      }
      signals.add(TracedSignal.of(machine.outputs().get(output), TracedSignal.Kind.OUTPUT));
      values.add(changes);
    }
    return new ShownTest(
        name,
        new StoredRun(EXPECTED, signals, values, run.steps(), machine.period()),
        run.failure().map(SheetRun.Failure::message).orElse(""));
  }
}
