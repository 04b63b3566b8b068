package org.covey.ui.simulate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.core.feedback.GuardFeedback;
import org.covey.core.feedback.GuardReport;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.RecordedTrace;
import org.covey.suite.SheetRun;
import org.covey.suite.TestEntry;
import org.covey.suite.TestSheet;
import org.covey.ui.session.OpenSuite;
import org.jspecify.annotations.Nullable;

/** A run of a machine that can be wound to any of its steps, and continued from there. */
final class SimulatedRun {
  private static final int FIRST_SPACING = 256;
  private static final int MOST_SNAPSHOTS = 1024;
  private static final int MOST_PRINTED = 4000;

  private final Machine machine;
  private final Interpreter interpreter;
  private final long[] presets;
  private final GuardFeedback feedback;

  /** The inputs, by the first step that has them. */
  private final TreeMap<Long, long[]> inputs = new TreeMap<>();

  private final TreeMap<Long, long[]> snapshots = new TreeMap<>();
  private final LastStep last = new LastStep();
  private long spacing = FIRST_SPACING;
  private long length;
  private long step;
  private long explored;
  private Optional<ShownTest> test = Optional.empty();

  /** Null when the inputs have changed since it was put together. */
  private @Nullable Stimulus stimulus;

  private Outcome outcome;
  private long[] stateBefore = {};

  SimulatedRun(Machine machine, Stimulus stimulus) {
    this.machine = machine;
    interpreter = new Interpreter(machine);
    feedback = new GuardFeedback(machine);
    presets = stimulus.presetValues();
    stimulus.holds().forEach(this::append);
    outcome = interpreter.reset(presets, last);
    length = outcome.isRunning() ? length : 0;
  }

  /** The suite may have been made with other ranges or pinned state, from the command line. */
  static SimulatedRun ofTest(
      LoadedModel model, OpenSuite suite, TestEntry entry, CancellationToken cancellation) {
    ModelOptions options = suite.file().model().options();
    LoadedModel loaded =
        options.equals(model.options()) ? model : ModelLoader.load(model.source(), options);
    Machine machine = loaded.machine();
    TestSheet sheet =
        TestSheet.read(suite.folder().following(suite.file(), loaded), entry, machine);
    return ofTest(entry.name(), machine, SheetRun.of(sheet, machine, cancellation));
  }

  static SimulatedRun ofTest(String name, Machine machine, SheetRun ran) {
    SimulatedRun run = new SimulatedRun(machine, ran.stimulus());
    run.test = Optional.of(ShownTest.of(name, machine, ran));
    return run;
  }

  static SimulatedRun ofTrace(
      LoadedModel model, Map<String, Object> initial, List<Map<String, Object>> rows) {
    RecordedTrace trace = RecordedTrace.of(model.machine(), initial, rows);
    if (!trace.isExact()) {
      throw FileErrors.of(
          model.source().path(), "the trace was found with other inputs, ranges or initial values");
    }
    return new SimulatedRun(model.machine(), trace.runs().get(0));
  }

  static boolean takesSameValues(Machine first, Machine second) {
    Function<Machine, List<List<Object>>> ports =
        machine ->
            Stream.concat(machine.presets().stream(), machine.inputs().stream())
                .map(port -> List.<Object>of(port.name(), port.domain()))
                .toList();
    return first.presets().size() == second.presets().size()
        && ports.apply(first).equals(ports.apply(second));
  }

  private void append(Hold hold) {
    stimulus = null;
    inputs.put(length + 1, hold.inputs());
    length += hold.repeat();
  }

  long length() {
    return length;
  }

  long step() {
    return step;
  }

  Machine machine() {
    return machine;
  }

  /** Empty once the run has been continued by hand. */
  Optional<ShownTest> test() {
    return test;
  }

  /** Whether every step has run once, so that each is near a snapshot. */
  boolean isExplored() {
    return explored >= length;
  }

  /** Winds to a step, or as far as it gets until told to stop. */
  void seek(long wanted, CancellationToken cancellation) {
    long target = Math.min(wanted, length);
    if (target == step) {
      return;
    }
    // The target step itself always runs, as a snapshot does not hold what happened in it.
    Map.Entry<Long, long[]> nearest = snapshots.floorEntry(target - 1);
    if (step >= target || (nearest != null && nearest.getKey() > step)) {
      rewind(nearest);
    }
    while (step < Math.min(target, length) && !cancellation.isCancelled()) {
      next();
    }
  }

  private void rewind(Map.@Nullable Entry<Long, long[]> snapshot) {
    last.clear();
    outcome = interpreter.reset(presets, last);
    step = 0;
    if (snapshot != null) {
      interpreter.restore(snapshot.getValue());
      step = snapshot.getKey();
    }
  }

  /** Goes on to the end, or until told to stop, or until a step reaches one of the goals. */
  boolean playUntil(Set<String> breakpoints, CancellationToken cancellation) {
    BitSet wanted = new BitSet();
    machine.goals().stream()
        .filter(goal -> breakpoints.contains(goal.id()))
        .mapToInt(machine::indexOf)
        .forEach(wanted::set);
    while (step < length && !cancellation.isCancelled()) {
      next();
      if (last.seen.intersects(wanted)) {
        return true;
      }
    }
    return false;
  }

  /** Replaces all that would come after the present step. */
  void continueWith(Hold hold) {
    endHere();
    if (outcome.isRunning()) {
      append(hold);
    }
  }

  void endHere() {
    length = step;
    inputs.tailMap(step, false).clear();
    snapshots.tailMap(step, false).clear();
    explored = step;
    stimulus = null;
    test = Optional.empty();
  }

  private void next() {
    last.clear();
    stateBefore = interpreter.snapshot();
    outcome = interpreter.step(inputsAt(++step), last);
    if (!outcome.isRunning()) {
      stimulus = length == step ? stimulus : null;
      length = step;
    } else if (step % spacing == 0) {
      snapshots.put(step, interpreter.snapshot());
      if (snapshots.size() > MOST_SNAPSHOTS) {
        spacing *= 2;
        snapshots.keySet().removeIf(at -> at % spacing != 0);
      }
    }
    explored = Math.max(explored, step);
  }

  private long[] inputsAt(long at) {
    Map.Entry<Long, long[]> held = inputs.floorEntry(Math.max(1, at));
    return held == null ? simplest(machine.inputs()) : held.getValue();
  }

  static long[] simplest(List<Port> ports) {
    return ports.stream().mapToLong(port -> port.domain().simplest()).toArray();
  }

  /** The same object as long as the inputs are the same. */
  Stimulus stimulus() {
    if (stimulus != null) {
      return stimulus;
    }
    List<Hold> holds = new ArrayList<>();
    inputs
        .headMap(length, true)
        .forEach(
            (first, values) -> {
              long end =
                  Math.min(
                      length + 1, Objects.requireNonNullElse(inputs.higherKey(first), length + 1));
              holds.add(new Hold(values, end - first));
            });
    stimulus = Stimulus.of(presets, holds);
    return stimulus;
  }

  StepFrame frame() {
    return new StepFrame(
        machine,
        stimulus(),
        step,
        outcome,
        inputsAt(step),
        interpreter.outputs(),
        interpreter.snapshot(),
        List.copyOf(last.reached),
        guards(),
        last.printed.toString());
  }

  private List<GuardReport> guards() {
    List<GuardReport> atReset = feedback.reset(presets);
    if (step == 0) {
      return atReset;
    }
    feedback.restore(stateBefore);
    return feedback.step(inputsAt(step));
  }

  /** What happened in the latest step. */
  private final class LastStep implements Observer {
    private final BitSet seen = new BitSet();
    private final List<Goal> reached = new ArrayList<>();
    private final StringBuilder printed = new StringBuilder();

    @Override
    public void covered(int goal) {
      if (!seen.get(goal)) {
        seen.set(goal);
        reached.add(machine.goals().get(goal));
      }
    }

    @Override
    public void printed(String text) {
      if (printed.length() < MOST_PRINTED) {
        printed.append(text);
      }
    }

    void clear() {
      seen.clear();
      reached.clear();
      printed.setLength(0);
    }
  }
}
