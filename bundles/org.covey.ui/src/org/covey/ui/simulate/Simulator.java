package org.covey.ui.simulate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.RecordedTrace;
import org.covey.suite.RequirementEntry;
import org.covey.suite.TestEntry;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Highlight;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.eclipse.ui.IWorkbenchPage;

/**
 * One model's simulation: a run made by hand, or a test of its suite. It lives on the UI thread.
 */
public final class Simulator {
  private static final Map<Session, Simulator> ALL = new HashMap<>();

  private final Session session;
  private final Player player = new Player(this::show);
  private final ObservedValue<Optional<SimulationState>> scene =
      new ObservedValue<>(Optional.empty());
  private final ObservedValue<String> obstacle = new ObservedValue<>("Checking the model…");
  private final ObservedValue<Optional<ShownViolation>> violation =
      new ObservedValue<>(Optional.empty());
  private Optional<StepFrame> byHand = Optional.empty();
  private Optional<TestEntry> test = Optional.empty();
  private long[] inputs = {};
  private long testStep;
  private boolean highlighting;

  private Simulator(Session session) {
    this.session = session;
    session.checked().watch(checked -> restart());
    session.suite().watch(suite -> test.ifPresent(outdated -> leaveTest()));
    session.onDispose(
        () -> {
          ALL.remove(session);
          player.close();
        });
  }

  public static Simulator of(Session session) {
    return ALL.computeIfAbsent(session, Simulator::new);
  }

  /** Keeps the focus on the page's editor, and simulates each step that is chosen in a view. */
  public static void follow(IWorkbenchPage page) {
    if (Focus.follow(page)) {
      Focus.step()
          .watch(
              page.getWorkbenchWindow().getShell(), step -> step.ifPresent(Simulator::showChosen));
    }
  }

  private static void showChosen(Focus.TestStep chosen) {
    Focus.sessionOfSuite().ifPresent(session -> of(session).showTest(chosen));
  }

  public ObservedValue<Optional<SimulationState>> scene() {
    return scene;
  }

  /**
   * Present while the run is the trace that violates a requirement, on the model that it was found
   * on.
   */
  public ObservedValue<Optional<ShownViolation>> violation() {
    return violation;
  }

  /** Why there is no scene. */
  ObservedValue<String> obstacle() {
    return obstacle;
  }

  /** The inputs of the next step that is made by hand. */
  long[] inputs() {
    return inputs.clone();
  }

  void setInput(int index, long value) {
    inputs[index] = value;
  }

  public void advance(long steps) {
    if (scene.get().isPresent()) {
      highlighting = true;
      dropTest();
      player.advance(new Hold(inputs(), steps), session.breakpoints().get());
    }
  }

  /** The next step of the test that is shown, or a new one past its end or with changed inputs. */
  public void step() {
    if (test.isPresent()
        && scene
            .get()
            .filter(
                shown ->
                    shown.frame().step() < shown.length()
                        && Arrays.equals(shown.frame().inputs(), inputs))
            .isPresent()) {
      shift(1);
    } else {
      advance(1);
    }
  }

  public void shift(long steps) {
    highlighting = true;
    player.shift(steps);
  }

  void seek(long step) {
    highlighting = true;
    player.seek(step);
  }

  void play() {
    highlighting = true;
    player.play(session.breakpoints().get());
  }

  void stop() {
    player.stop();
  }

  /** Starts a new run by hand. */
  void reset(List<Long> presets) {
    scene
        .get()
        .map(shown -> shown.frame().machine())
        .ifPresent(
            machine -> {
              highlighting = true;
              dropTest();
              player.load(
                  "",
                  () -> new SimulatedRun(machine, new Stimulus(presets, List.of())),
                  0,
                  this::refuse);
            });
  }

  /** Shows the last step of a finding's trace, as a run by hand that the user can go on with. */
  public void showTrace(Map<String, Object> initial, List<Map<String, Object>> trace) {
    session
        .checked()
        .get()
        .model()
        .ifPresent(
            model -> {
              highlighting = true;
              dropTest();
              // Else the trace could pass for more steps by hand, which keep the inputs that are
              // set.
              refuse("Replaying the trace…");
              player.load(
                  "",
                  () -> new SimulatedRun(model.machine(), stimulusOf(model, initial, trace)),
                  Long.MAX_VALUE,
                  this::refuse);
            });
  }

  /** Shows the trace of a refuted requirement, here and in the plot. */
  public void showViolation(RequirementEntry refuted) {
    Ui.showView(PlotView.ID);
    Ui.showView(SimulationView.ID);
    showTrace(refuted.initial(), refuted.trace());
    violation.set(Optional.of(ShownViolation.of(refuted)));
  }

  private static Stimulus stimulusOf(
      LoadedModel model, Map<String, Object> initial, List<Map<String, Object>> rows) {
    RecordedTrace trace = RecordedTrace.of(model.machine(), initial, rows);
    if (!trace.isExact()) {
      throw FileErrors.of(
          model.source().path(), "the trace was found with other inputs, ranges or initial values");
    }
    return trace.runs().get(0);
  }

  /** Takes the highlights away, and goes back to the run that was made by hand. */
  void leaveTest() {
    highlighting = false;
    dropTest();
    restart();
  }

  private void dropTest() {
    violation.set(Optional.empty());
    test = Optional.empty();
    // So that choosing the same step again is news.
    if (Focus.sessionOfSuite().equals(Optional.of(session))) {
      Focus.step().set(Optional.empty());
    }
  }

  private void showTest(Focus.TestStep chosen) {
    if (chosen.origin() == this) {
      return;
    }
    highlighting = true;
    if (test.filter(shown -> shown == chosen.test()).isPresent() && scene.get().isPresent()) {
      player.seek(chosen.step());
    } else {
      test = Optional.of(chosen.test());
      testStep = chosen.step();
      restart();
    }
  }

  private void restart() {
    violation.set(Optional.empty());
    Optional<LoadedModel> model = session.checked().get().model();
    Optional<OpenSuite> suite = session.suite().get();
    if (model.isEmpty()) {
      player.stop();
      refuse(
          session.isChecked()
              ? "The model can be simulated once it has no errors."
              : "Checking the model…");
    } else if (test.isPresent() && suite.isPresent()) {
      TestEntry entry = test.get();
      player.load(
          entry.name(), () -> replay(model.get(), suite.get(), entry), testStep, this::refuse);
    } else {
      Machine machine = model.get().machine();
      Optional<StepFrame> kept = byHand.filter(frame -> takesSameValues(frame.machine(), machine));
      Stimulus stimulus =
          kept.map(StepFrame::stimulus)
              .orElse(Stimulus.of(SimulatedRun.simplest(machine.presets()), List.of()));
      player.load(
          "",
          () -> new SimulatedRun(machine, stimulus),
          kept.map(StepFrame::step).orElse(0L),
          this::refuse);
    }
  }

  /** The suite may have been made with other ranges or pinned state, from the command line. */
  private static SimulatedRun replay(LoadedModel model, OpenSuite suite, TestEntry entry) {
    ModelOptions options = suite.file().model().options();
    LoadedModel loaded =
        options.equals(model.options()) ? model : ModelLoader.load(model.source(), options);
    return new SimulatedRun(
        loaded.machine(),
        suite.folder().following(suite.file(), loaded).stimulus(entry, loaded.machine()));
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

  private void refuse(String reason) {
    obstacle.set(reason);
    scene.set(Optional.empty());
    session.highlight().set(Highlight.NONE);
  }

  private void show(SimulationState next) {
    StepFrame frame = next.frame();
    if (session.checked().get().model().isEmpty()) {
      return;
    }
    // Steps made by hand keep the inputs that the user may have changed meanwhile.
    if (scene.get().filter(shown -> leadsTo(shown, next)).isEmpty()) {
      inputs = frame.inputs().clone();
    }
    if (next.test().isEmpty()) {
      byHand = Optional.of(frame);
    } else {
      testStep = frame.step();
    }
    scene.set(Optional.of(next));
    session.highlight().set(highlighting ? highlightOf(frame) : Highlight.NONE);
    test.filter(
            entry ->
                entry.name().equals(next.test())
                    && Focus.sessionOfSuite().equals(Optional.of(session)))
        .ifPresent(
            entry -> Focus.step().set(Optional.of(new Focus.TestStep(entry, frame.step(), this))));
  }

  private static boolean leadsTo(SimulationState shown, SimulationState next) {
    return shown.frame() == next.frame()
        || (next.test().isEmpty()
            && shown.frame().machine() == next.frame().machine()
            && next.length() > shown.length());
  }

  private static Highlight highlightOf(StepFrame frame) {
    return new Highlight(
        frame.active().stream().map(mode -> mode.goal().id()).collect(Collectors.toSet()),
        frame.fired().stream().map(Goal::id).collect(Collectors.toSet()));
  }
}
