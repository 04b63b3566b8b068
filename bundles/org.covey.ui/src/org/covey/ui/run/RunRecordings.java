package org.covey.ui.run;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.RunResults;
import org.covey.suite.TestEntry;
import org.covey.suite.recording.RecordingFile;
import org.covey.ui.look.Background;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.session.Focus;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.ReportedFailure;
import org.covey.ui.simulate.ImplementationRun;
import org.covey.ui.simulate.PlotView;
import org.covey.ui.simulate.Simulator;
import org.eclipse.core.runtime.Platform;
import org.osgi.framework.FrameworkUtil;

/** Keeps the outputs that an implementation gave in the latest run, and plots a test's result. */
final class RunRecordings {
  private static long clicks;

  private RunRecordings() {}

  /** A place for the recordings of a new run. Those of earlier runs go, also from the plot. */
  static Path fresh(RunTarget trial) {
    clicks++;
    ReportedFailure.NOW.set(Optional.empty());
    Focus.sessionOf(trial.model())
        .ifPresent(session -> Simulator.of(session).otherRuns().dropImplementation());
    Path all =
        Platform.getStateLocation(FrameworkUtil.getBundle(RunRecordings.class))
            .toPath()
            .resolve("recordings");
    File[] earlier = all.toFile().listFiles();
    Background.run(
        "Clearing earlier runs",
        () ->
            Stream.ofNullable(earlier).flatMap(Stream::of).filter(FileUtils::deleteQuietly).count(),
        any -> {});
    return all.resolve(UUID.randomUUID().toString());
  }

  /** The Suite view then has the expected values, and the plot what the run's subject gave. */
  static void show(RunState.Finished run, RunResults.Test test) {
    RunTarget trial = run.trial();
    long click = ++clicks;
    if (Focus.session().filter(session -> session.path().equals(trial.model())).isEmpty()) {
      FileOpener.open(trial.model());
    }
    Optional<OpenSuite> suite =
        Focus.suite().get().filter(shown -> shown.folder().equals(trial.folder()));
    Optional<TestEntry> entry = suite.flatMap(shown -> shown.test(test.name()));
    if (suite.isEmpty() || entry.isEmpty()) {
      return;
    }
    String where =
        trial.kind() == RunTarget.Kind.CODE
            ? "On " + trial.subject().getFileName()
            : "Against the command";
    ReportedFailure.NOW.set(
        Optional.of(
                new ReportedFailure(
                    suite.get(),
                    test.name(),
                    test.step(),
                    test.column(),
                    where + ": " + test.failure().lines().findFirst().orElse("")))
            .filter(any -> trial.kind() != RunTarget.Kind.MODEL && !test.passed()));
    Focus.TestStep step = new Focus.TestStep(entry.get(), test.step(), trial);
    ModelSource subject = Focus.sourceOf(trial.subject());
    Background.run(
        "Reading the run's outputs",
        () ->
            trial.kind() == RunTarget.Kind.MODEL
                ? Optional.<ImplementationRun>empty()
                : Optional.of(outputs(run, test, suite.get(), subject)),
        code -> {
          if (click == clicks && Focus.suite().get().equals(suite)) {
            Focus.sessionOfSuite()
                .ifPresentOrElse(
                    session -> Simulator.of(session).showResult(step, code),
                    () -> Focus.step().set(Optional.of(step)));
            Ui.showView(PlotView.ID);
          }
        });
  }

  private static ImplementationRun outputs(
      RunState.Finished run, RunResults.Test test, OpenSuite suite, ModelSource subject) {
    boolean isCode = run.trial().kind() == RunTarget.Kind.CODE;
    String title = test.name() + " on " + (isCode ? subject.path().getFileName() : "the command");
    Path file = RecordingFile.of(run.recordings(), test.name());
    if (isCode && !suite.file().model().isImplementedBy(subject)) {
      return ImplementationRun.simulate(
          ModelLoader.load(subject, suite.file().model().optionsFor(subject)),
          suite,
          suite.test(test.name()).orElseThrow(),
          title);
    }
    return ImplementationRun.read(
        file, test.name(), title, test.failure().lines().findFirst().orElse(""));
  }
}
