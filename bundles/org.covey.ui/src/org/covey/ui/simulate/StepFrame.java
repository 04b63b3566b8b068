package org.covey.ui.simulate;

import java.util.List;
import java.util.stream.Collectors;
import org.covey.core.feedback.GuardReport;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Structure;
import org.covey.core.suite.Stimulus;
import org.covey.ui.session.Highlight;

/**
 * A run as it stands after one of its steps.
 *
 * @param inputs of that step; after reset, those of the first
 * @param state the interpreter's snapshot
 * @param reached the goals that the step ran through, in order
 * @param guards those that the step evaluated, in order
 */
public record StepFrame(
    Machine machine,
    Stimulus stimulus,
    long step,
    Outcome outcome,
    long[] inputs,
    long[] outputs,
    long[] state,
    List<Goal> reached,
    List<GuardReport> guards,
    String printed) {

  public List<Structure.Mode> active() {
    return machine.structure().modes().stream()
        .filter(mode -> state[machine.layout().slotOf(mode.variable())] == mode.value())
        .toList();
  }

  Highlight highlight() {
    return new Highlight(
        active().stream().map(mode -> mode.goal().id()).collect(Collectors.toSet()),
        fired().stream().map(Goal::id).collect(Collectors.toSet()));
  }

  /** What the step reached, apart from the states that it entered. */
  public List<Goal> fired() {
    return reached.stream().filter(goal -> goal.criterion() != Criterion.STATE).toList();
  }
}
