package org.covey.ui.run;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.covey.core.source.Location;
import org.covey.core.suite.RequirementVerdict;
import org.covey.suite.FindingEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RunResults;
import org.covey.suite.TraceEntry;
import org.covey.suite.Trial;
import org.covey.suite.rules.RuleChange;
import org.covey.ui.check.FindingRows;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DetailList;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.navigation.ProblemsView;
import org.covey.ui.session.Focus;

/**
 * The rows of a finished run: defects, changed rules, failed tests, warnings, then the tests that
 * passed and the requirements that they met.
 */
final class RunRows {
  private RunRows() {}

  /** A test that is outdated is not shown when it is chosen; the reason is said instead. */
  static List<DetailList.Row> of(RunState.Finished run, Consumer<String> say) {
    List<RunResults.Test> tests = run.results().tests();
    return Streams.concat(
            run.verdict().defects().stream().map(finding -> rowOf(run.trial(), finding)),
            run.changes().stream().map(RunRows::rowOf),
            tests.stream().filter(test -> !test.passed()).map(test -> rowOf(run, test, say)),
            run.results().requirements().stream()
                .filter(RunRows::lacksSomething)
                .map(RunRows::rowOf),
            run.verdict().findings().stream()
                .filter(FindingEntry::isWarning)
                .map(finding -> rowOf(run.trial(), finding)),
            run.warnings().stream().map(ProblemsView::rowOf),
            tests.stream().filter(RunResults.Test::passed).map(test -> rowOf(run, test, say)),
            run.results().requirements().stream()
                .filter(
                    each ->
                        each.trial() == Trial.MET
                            && each.status() != RequirementVerdict.Result.REFUTED
                            && !each.needsReview())
                .map(RunRows::rowOf))
        .toList();
  }

  /** One that is violated, or is not judged, has a row as a finding. */
  private static boolean lacksSomething(TraceEntry requirement) {
    return requirement.trial() == Trial.UNTRIGGERED || requirement.needsReview();
  }

  private static DetailList.Row rowOf(TraceEntry requirement) {
    String state = "✓ met";
    String text = "triggered by " + ReportPhrases.firstOf(requirement.triggeredBy());
    if (requirement.needsReview()) {
      state = "review";
      text = "its wording has changed since its links were checked";
    } else if (requirement.trial() == Trial.UNTRIGGERED) {
      state = "untriggered";
      text = "no test triggers it";
    }
    return new DetailList.Row(
        List.of(state, requirement.name() + ": " + text, ""),
        lacksSomething(requirement) ? Colour.UNDECIDED : Colour.COVERED,
        requirement.text().isEmpty() ? requirement.formula() : requirement.text(),
        () -> {},
        () -> {});
  }

  private static DetailList.Row rowOf(RunTarget trial, FindingEntry finding) {
    return FindingRows.rowOf(finding, trial.subject(), Focus.sessionOf(trial.model()));
  }

  private static DetailList.Row rowOf(RuleChange change) {
    String effects =
        (change.tests().isEmpty()
                ? "no test runs it"
                : "affects " + String.join(", ", change.tests()))
            + change.justifications().stream()
                .map(goal -> "; review the justification of " + goal)
                .collect(Collectors.joining());
    return Navigation.row(
        change.change().toString(),
        Colour.UNDECIDED,
        change.kind() + " " + change.label() + " — " + effects,
        change.summary() + " — " + effects,
        change.at());
  }

  private static DetailList.Row rowOf(
      RunState.Finished run, RunResults.Test test, Consumer<String> say) {
    Location at = Location.of(test.file(), test.line(), 1);
    String text =
        test.name()
            + ": "
            + (test.passed() ? ReportPhrases.count(test.steps(), "step") : test.failure());
    return new DetailList.Row(
        List.of(
            test.passed() ? "✓ passed" : "✗ failed",
            text,
            Navigation.name(Location.of(test.file(), test.line(), test.column()))),
        test.passed() ? Colour.COVERED : Colour.ERROR,
        test.passed() ? "" : text,
        () ->
            run.changedFileOf(test)
                .ifPresentOrElse(
                    file ->
                        say.accept(
                            file.getName()
                                + " has changed since this run. Run again to see the test."),
                    () -> RunRecordings.show(run, test)),
        () -> Navigation.open(at));
  }
}
