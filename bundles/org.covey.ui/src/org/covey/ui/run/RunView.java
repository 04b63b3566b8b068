package org.covey.ui.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.ReportPhrases;
import org.covey.suite.SavedProofs;
import org.covey.suite.SuiteVerdict;
import org.covey.target.binding.BindingFile;
import org.covey.ui.look.ActionLinks.Offer;
import org.covey.ui.look.DetailList;
import org.covey.ui.look.ListingView;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.ProblemsView;
import org.covey.ui.session.CoverageText;
import org.covey.ui.session.Focus;
import org.eclipse.swt.widgets.Composite;

/** The latest run of a suite: the rules that have changed, and the tests that fail. */
public final class RunView extends ListingView {
  public static final String ID = "org.covey.ui.run";

  @Override
  public void createPartControl(Composite parent) {

    createPanel(
        parent,
        new DetailList.Column("Result", 2),
        new DetailList.Column("Test, rule or finding", 8),
        new DetailList.Column("Place", 4));
    show(
        "The results of Replay Suite, Run on C Code and Run Against a Command appear here.",
        List.of(),
        List.of());
    SuiteRuns.LATEST.watch(parent, state -> state.ifPresent(this::show));
  }

  private void show(RunState state) {
    if (state instanceof RunState.Running running) {
      show(state, "running…", List.of(new Offer("Cancel", running.job()::cancel)), List.of());
    } else if (state instanceof RunState.Refused refused) {
      show(
          state,
          refused.reason(),
          offersFor(refused),
          refused.problems().stream().map(ProblemsView::rowOf).toList());
    } else if (state instanceof RunState.Finished run) {
      show(state, describe(run), offersFor(run), RunRows.of(run, this::showDetail));
    }
  }

  private void show(RunState state, String text, List<Offer> next, List<DetailList.Row> rows) {
    show(state.trial().title() + ": " + text, next, rows);
  }

  /** Lines that stand before the count of tests, if that count alone would mislead. */
  private static String lead(SuiteVerdict verdict) {
    return (verdict.isToldByTests() ? "" : verdict.outcome() + "\n")
        + (verdict.deadNotice().isEmpty() ? "" : verdict.deadNotice() + "\n");
  }

  private static String describe(RunState.Finished run) {
    return lead(run.verdict())
        + ReportPhrases.count(run.results().tests().size() - run.failed(), "test")
        + " passed"
        + (run.failed() == 0 ? "" : ", " + run.failed() + " failed")
        + (run.changes().isEmpty()
            ? ""
            : "; " + ReportPhrases.count(run.changes().size(), "rule") + " changed")
        + (run.results().goals().isEmpty()
            ? ""
            : "\n"
                + (run.trial().kind() == RunTarget.Kind.CODE ? "Code coverage: " : "")
                + CoverageText.coverage(run.results().goals()));
  }

  private static List<Offer> usualOffers(RunTarget trial) {
    List<Offer> usual = new ArrayList<>();
    usual.add(new Offer("Run again", () -> SuiteRuns.start(trial, null)));
    Path binding = BindingFile.beside(trial.subject());
    if (trial.kind() == RunTarget.Kind.CODE && Files.exists(binding)) {
      usual.add(new Offer("Edit the binding", () -> SuiteRuns.editBinding(trial, null)));
    }
    return usual;
  }

  private static List<Offer> offersFor(RunState.Refused run) {
    RunTarget trial = run.trial();
    List<Offer> next = usualOffers(trial);
    boolean lacksATest =
        run.problems().stream()
            .map(problem -> Path.of(problem.at().file()))
            .anyMatch(
                file ->
                    file.startsWith(trial.folder().path())
                        && ModelSource.of(file).extension().equals("csv")
                        && Files.notExists(file));
    if (trial.kind() == RunTarget.Kind.MODEL && lacksATest) {
      next.add(0, new Offer("Update the suite", () -> SuiteRuns.update(trial)));
    }
    return next;
  }

  private static List<Offer> offersFor(RunState.Finished run) {
    RunTarget trial = run.trial();
    List<Offer> next = usualOffers(trial);
    boolean isStale =
        Focus.sessionOf(trial.model()).filter(session -> session.isSuiteStale()).isPresent();
    if (trial.kind() == RunTarget.Kind.CODE) {
      next.add(0, new Offer("Show the coverage in the code", () -> SuiteRuns.showCoverage(run)));
    } else if (trial.kind() == RunTarget.Kind.MODEL
        && (run.failed() > 0 || !run.changes().isEmpty() || isStale)) {
      next.add(0, new Offer("Update the suite", () -> SuiteRuns.update(trial)));
    } else if (trial.kind() == RunTarget.Kind.MODEL && hasDoubtedProofs(trial)) {
      next.add(0, new Offer("Save the new proofs", () -> SuiteRuns.update(trial)));
    }
    next.add(new Offer("Save as JUnit XML…", () -> saveResults(trial)));
    return next;
  }

  private static boolean hasDoubtedProofs(RunTarget trial) {
    return Focus.sessionOf(trial.model())
        .flatMap(session -> session.suite().get())
        .filter(suite -> SavedProofs.hasDoubted(suite.file()))
        .isPresent();
  }

  private static void saveResults(RunTarget trial) {
    Ui.chooseNewFile(
            trial.model().resolveSibling(ModelSource.of(trial.model()).baseName() + "-results.xml"),
            "*.xml")
        .ifPresent(file -> SuiteRuns.start(trial, file));
  }
}
