package org.covey.ui.simulate;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.core.suite.Stimulus;
import org.covey.suite.Tolerance;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.plot.ShownViolation;
import org.covey.ui.trace.ModelRun;
import org.covey.ui.trace.RunPair;
import org.covey.ui.trace.SignalRun;
import org.covey.ui.trace.TracedSignal;
import org.covey.ui.trace.TracedSignal.Kind;
import org.jspecify.annotations.Nullable;

/** Works out which runs the plot shows, from the simulator's state and the user's choices. */
final class PlottedRuns {
  private final Runnable changed;
  private final Set<Kind> kinds = EnumSet.of(Kind.INPUT, Kind.STATE, Kind.OUTPUT);
  private Tolerance tolerance = Tolerance.NONE;
  private String failure = "";
  private boolean byTime = true;
  private Optional<RunPair> pair = Optional.empty();
  private @Nullable ModelRun simulated;

  /** The listener hears of the user's choices. */
  PlottedRuns(Runnable changed) {
    this.changed = changed;
  }

  /** As of the last {@link #update}. It is the same object as long as the runs are the same. */
  Optional<RunPair> pair() {
    return pair;
  }

  /** Why the plotted test fails, or empty. Wrong values may be left to speak for themselves. */
  String failure() {
    return failure;
  }

  void update(Optional<Simulator> simulator, SignalFilter filter) {
    Optional<ShownLog> log = simulator.flatMap(each -> each.otherRuns().log().get());
    if (log.isPresent()) {
      failure = "";
      show(simulator.orElseThrow(), log.get().run(), Optional.empty(), filter);
      return;
    }
    Optional<SimulationState> scene =
        simulator.flatMap(each -> each.scene().get()).filter(shown -> shown.length() > 0);
    if (simulator.isEmpty() || scene.isEmpty()) {
      pair = Optional.empty();
      return;
    }
    Optional<ShownTest> test = scene.get().test();
    Optional<ImplementationRun> code = simulator.get().implementationShown();
    failure =
        code.map(ImplementationRun::failure).or(() -> test.map(ShownTest::failure)).orElse("");
    SignalRun run =
        code.isPresent() ? code.get().actual() : simulated(scene.get(), simulator.get().title());
    show(
        simulator.get(),
        run,
        code.map(ImplementationRun::expected).or(() -> test.map(ShownTest::expected)),
        filter);
  }

  private void show(
      Simulator simulator, SignalRun run, Optional<SignalRun> expected, SignalFilter filter) {
    Optional<SignalRun> baseline = simulator.baselines().chosen().get();
    Optional<SignalRun> reference = baseline.or(() -> expected);
    RunPair.Rules rules =
        new RunPair.Rules(
            baseline.isEmpty(),
            byTime,
            baseline.isEmpty() ? Tolerance.NONE : tolerance,
            variables(run, filter, simulator.violation().get()));
    if (pair.filter(
            old ->
                old.run().equals(run)
                    && old.reference().equals(reference)
                    && old.rules().equals(rules))
        .isEmpty()) {
      pair = Optional.of(new RunPair(run, reference, rules));
    }
  }

  /** All of them if their kind is chosen, and else those that are asked for by name. */
  private Set<String> variables(
      SignalRun run, SignalFilter filter, Optional<ShownViolation> violation) {
    List<TracedSignal> all =
        run.signals().stream().filter(signal -> signal.kind() == Kind.VARIABLE).toList();
    Set<TracedSignal> typed =
        Set.copyOf(
            filter.text().isBlank()
                ? List.of()
                : filter.apply(all, TracedSignal::name, any -> true));
    return all.stream()
        .filter(
            signal ->
                kinds.contains(Kind.VARIABLE)
                    || typed.contains(signal)
                    || filter.isPinned(signal.name())
                    || violation.filter(shown -> shown.reads(signal)).isPresent())
        .map(TracedSignal::name)
        .collect(Collectors.toSet());
  }

  /** A long hold may be paused, so it is plotted only as far as it has come. */
  private ModelRun simulated(SimulationState scene, String title) {
    StepFrame frame = scene.frame();
    Stimulus stimulus = scene.isGrowing() ? frame.stimulus().cutTo(frame.step()) : frame.stimulus();
    if (simulated == null) {
      simulated = new ModelRun(title, frame.machine(), stimulus);
    } else if (!simulated.isOf(frame.machine(), stimulus) || !simulated.title().equals(title)) {
      simulated = new ModelRun(title, frame.machine(), stimulus).after(simulated);
    }
    return simulated;
  }

  Set<Kind> kinds() {
    return kinds;
  }

  void toggle(Kind kind) {
    if (!kinds.remove(kind)) {
      kinds.add(kind);
    }
    changed.run();
  }

  Tolerance tolerance() {
    return tolerance;
  }

  void setTolerance(Tolerance next) {
    tolerance = next;
    changed.run();
  }

  boolean isByTime() {
    return byTime;
  }

  void setByTime(boolean next) {
    byTime = next;
    changed.run();
  }
}
