package org.covey.ui.testedit;

import java.util.List;
import java.util.Optional;
import org.covey.suite.ReportPhrases;
import org.covey.suite.SheetRun;
import org.covey.ui.look.Colour;
import org.covey.ui.session.Focus;
import org.covey.ui.testdraft.SheetDraft;
import org.covey.ui.testdraft.SheetSurvey;

/** The line under the grid: what is wrong with the cursor's cell, or else how the test does. */
public record StepStatus(String text, Colour ink) {
  public static final StepStatus NONE = new StepStatus("", Colour.TEXT);

  static StepStatus of(SheetDraft draft, StepCells cells, int row, int column) {
    Optional<String> problem = cells.problem(row, column);
    if (problem.isPresent()) {
      return new StepStatus("⚠ " + problem.get(), Colour.UNDECIDED);
    } else if (cells.reported().isPresent()) {
      return new StepStatus("✗ " + cells.reported().get().text(), Colour.ERROR);
    } else if (!draft.obstacle().isEmpty()) {
      return new StepStatus(draft.obstacle(), Colour.MUTED);
    }
    return cells
        .survey()
        .run()
        .filter(any -> draft.run().isPresent())
        .map(
            run ->
                run.passes()
                    ? passed(run, cells.survey())
                    : failed(run, cells, cells.complaint(row, column)))
        .orElse(new StepStatus("Running…", Colour.MUTED));
  }

  private static StepStatus passed(SheetRun run, SheetSurvey survey) {
    if (survey.sheet().rowCount() == 0) {
      return new StepStatus("This test has no steps: reset alone covers its goals.", Colour.MUTED);
    }

    String steps = ReportPhrases.count(run.steps(), "step");
    boolean isBroken =
        Focus.sessionOfSuite()
            .filter(session -> session.checked().get().model().isEmpty())
            .isPresent();
    if (isBroken && survey.expectsAnything()) {
      return new StepStatus(
          "The model has errors. The test passes on its last version without any.", Colour.MUTED);
    }
    return survey.expectsAnything()
        ? new StepStatus("✓ Passes on the model in " + steps, Colour.COVERED)
        : new StepStatus(
            "Runs for "
                + steps
                + " and expects nothing yet. Type values, or fill in the model's outputs.",
            Colour.MUTED);
  }

  private static StepStatus failed(SheetRun run, StepCells cells, Optional<String> here) {
    List<SheetRun.Difference> wrong = cells.survey().differences();
    String first =
        wrong.isEmpty()
            ? run.failure()
                .map(failure -> cells.withLabel(failure.column(), failure.message()))
                .orElse("")
            : cells.inWords(wrong.get(0));
    String count =
        wrong.size() > 1 ? ". " + ReportPhrases.count(wrong.size(), "wrong cell") + " in all" : "";
    return new StepStatus("✗ " + here.orElse(first) + count, Colour.ERROR);
  }
}
