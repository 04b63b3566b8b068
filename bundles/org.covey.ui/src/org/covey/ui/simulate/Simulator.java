package org.covey.ui.simulate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.LoadedModel;
import org.covey.suite.RequirementEntry;
import org.covey.suite.TestEntry;
import org.covey.ui.look.Ui;
import org.covey.ui.plot.ShownViolation;
import org.covey.ui.session.EditedTest;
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

  static final String BY_HAND = "the run by hand";

  private final Session session;
  private final Player player = new Player(this::show);
  private final ObservedValue<Optional<SimulationState>> scene =
      new ObservedValue<>(Optional.empty());
  private final ObservedValue<String> obstacle = new ObservedValue<>("Checking the model…");
  private final ObservedValue<Optional<ShownViolation>> violation =
      new ObservedValue<>(Optional.empty());
  private final OtherRuns otherRuns = new OtherRuns();
  private final Baselines baselines = new Baselines();
  private final UnsavedRun unsaved;
  private String handTitle = BY_HAND;
  private Optional<StepFrame> byHand = Optional.empty();
  private Optional<TestEntry> test = Optional.empty();
  private long[] inputs = {};
  private long testStep;
  private boolean highlighting;

  private Simulator(Session session) {
    this.session = session;
    unsaved = new UnsavedRun(session);
    session.onOutdated(player::stop);
    session.checked().watch(checked -> restart());
    session.suite().watch(this::followSuite);
    Runnable stop = EditedTest.NOW.watch(any -> followDraft());
    session.onDispose(
        () -> {
          ALL.remove(session);
          stop.run();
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

  public OtherRuns otherRuns() {
    return otherRuns;
  }

  private void turnToModel() {
    highlighting = true;
    otherRuns.dropLog();
  }

  /** Empty unless it is of the test in the scene. */
  Optional<ImplementationRun> implementationShown() {
    return otherRuns.implementation().get().filter(run -> isShown(run.test()));
  }

  private Optional<ShownTest> shownTest() {
    return scene.get().flatMap(SimulationState::test);
  }

  private boolean isShown(String name) {
    return shownTest().filter(shown -> shown.name().equals(name)).isPresent();
  }

  Baselines baselines() {
    return baselines;
  }

  /** Of the model's run in the scene. */
  String title() {
    return shownTest().map(shown -> shown.name() + " on the model").orElse(handTitle);
  }

  /** The chosen test as the editor has it, if it is the one being edited. */
  Optional<EditedTest> draft() {
    return EditedTest.NOW
        .get()
        .filter(edited -> isChosen(edited.name()))
        .filter(edited -> Focus.sessionOfSuite().equals(Optional.of(session)));
  }

  private boolean isChosen(String name) {
    return test.filter(entry -> entry.name().equals(name)).isPresent();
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
      turnToModel();
      dropTest();
      handTitle = BY_HAND;
      unsaved.set(true);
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
    turnToModel();
    player.shift(steps);
  }

  void seek(long step) {
    testStep = step;
    turnToModel();
    player.seek(step);
  }

  void play() {
    turnToModel();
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
              turnToModel();
              dropTest();
              handTitle = BY_HAND;
              unsaved.set(false);
              player.load(
                  any -> new SimulatedRun(machine, new Stimulus(presets, List.of())),
                  0,
                  this::refuse);
            });
  }

  /** Saves the steps up to the present one as a test. */
  void save() {
    scene.get().map(SimulationState::frame).ifPresent(unsaved::save);
  }

  /** Shows the last step of a finding's trace, as a run by hand that the user can go on with. */
  public void showTrace(Map<String, Object> initial, List<Map<String, Object>> trace) {
    unsaved.replace(byHand, () -> loadTrace(initial, trace), () -> {});
  }

  private void loadTrace(Map<String, Object> initial, List<Map<String, Object>> trace) {
    session
        .checked()
        .get()
        .model()
        .ifPresent(
            model -> {
              turnToModel();
              dropTest();
              handTitle = "the counterexample";
              // Else the trace could pass for more steps by hand, which keep the inputs that are
              // set.
              refuse("Replaying the trace…");
              player.load(
                  any -> SimulatedRun.ofTrace(model, initial, trace), Long.MAX_VALUE, this::refuse);
            });
  }

  /** Shows the trace of a refuted requirement, here and in the plot. */
  public void showViolation(RequirementEntry refuted) {
    Ui.showView(PlotView.ID);
    Ui.showView(SimulationView.ID);
    unsaved.replace(
        byHand,
        () -> {
          loadTrace(refuted.initial(), refuted.trace());
          violation.set(Optional.of(ShownViolation.of(refuted)));
        },
        () -> {});
  }

  /**
   * Shows a step of a test that was run, and plots it against what it expects.
   *
   * @param code empty if it ran on the model
   */
  public void showResult(Focus.TestStep step, Optional<ImplementationRun> code) {
    baselines.chosen().set(Optional.empty());
    otherRuns.implementation().set(code);
    Focus.step().set(Optional.of(step));
  }

  /** Takes the highlights away, and goes back to the run that was made by hand. */
  void leaveTest() {
    highlighting = false;
    dropTest();
    restart();
  }

  private void dropTest() {
    violation.set(Optional.empty());
    otherRuns.dropImplementation();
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
    turnToModel();
    if (isChosen(chosen.test().name()) && scene.get().isPresent()) {
      seek(chosen.step());
    } else {
      unsaved.replace(byHand, () -> takeUp(chosen), this::dropTest);
    }
  }

  /** Saving the run by hand may have replaced the suite since the test was chosen. */
  private void takeUp(Focus.TestStep chosen) {
    String name = chosen.test().name();
    otherRuns.keepImplementationOf(name);
    test = session.suite().get().flatMap(suite -> suite.test(name));
    testStep = chosen.step();
    restart();
  }

  /** Each edit of a test replaces the suite, and its draft is here already. */
  private void followSuite(Optional<OpenSuite> suite) {
    if (test.isPresent()) {
      String name = test.get().name();
      test = suite.flatMap(each -> each.test(name));
      otherRuns.dropImplementation();
      if (test.isEmpty()) {
        leaveTest();
      } else if (draft().isEmpty()) {
        restart();
      }
    }
  }

  /** Takes up the test that is being edited, unless the user has begun on something else. */
  void showDraftIfIdle() {
    if (test.isEmpty() && !highlighting && byHand.filter(frame -> frame.step() > 0).isEmpty()) {
      test =
          EditedTest.NOW
              .get()
              .flatMap(edited -> session.suite().get().flatMap(suite -> suite.test(edited.name())));
      testStep = 0;
      followDraft();
    }
  }

  private void followDraft() {
    if (draft().isPresent()) {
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
    } else if (draft().isPresent()) {
      EditedTest edited = draft().get();
      player.load(
          any -> SimulatedRun.ofTest(edited.name(), edited.machine(), edited.run()),
          testStep,
          this::refuse);
    } else if (test.isPresent() && suite.isPresent()) {
      TestEntry entry = test.get();
      player.load(
          cancel -> SimulatedRun.ofTest(model.get(), suite.get(), entry, cancel),
          testStep,
          this::refuse);
    } else {
      Machine machine = model.get().machine();
      Optional<StepFrame> kept =
          byHand.filter(frame -> SimulatedRun.takesSameValues(frame.machine(), machine));
      Stimulus stimulus =
          kept.map(StepFrame::stimulus)
              .orElse(Stimulus.of(SimulatedRun.simplest(machine.presets()), List.of()));
      player.load(
          any -> new SimulatedRun(machine, stimulus),
          kept.map(StepFrame::step).orElse(0L),
          this::refuse);
    }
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
    if (scene.get().filter(shown -> shown.leadsTo(next)).isEmpty()) {
      inputs = frame.inputs().clone();
    }
    if (next.test().isEmpty()) {
      byHand = Optional.of(frame);
    } else if (!next.moving()) {
      testStep = frame.step();
    }
    scene.set(Optional.of(next));
    session.highlight().set(highlighting ? frame.highlight() : Highlight.NONE);
    test.filter(
            entry -> isShown(entry.name()) && Focus.sessionOfSuite().equals(Optional.of(session)))
        .ifPresent(
            entry -> Focus.step().set(Optional.of(new Focus.TestStep(entry, frame.step(), this))));
  }
}
