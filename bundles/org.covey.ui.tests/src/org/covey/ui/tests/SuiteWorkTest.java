package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.core.suite.Status;
import org.covey.suite.Justifications;
import org.covey.suite.SuiteFile;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.generate.GenerationView;
import org.covey.ui.mutate.MutantsView;
import org.covey.ui.session.Coverage;
import org.covey.ui.suite.MatrixView;
import org.covey.ui.suite.SuiteView;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Making a suite smaller, stronger and complete. */
@ExtendWith(EditorCleanup.class)
class SuiteWorkTest {
  private static final String HEATER =
      """
      input heat: 0..99
      output on: bool
      chart Heater (enterAtReset) {
        default -> Off
        state Off @REQ-1 {
          entry: on = false
          -> On : [heat < 18]
          -> Broken : [heat > 200]
        }
        state On @REQ-2 {
          entry: on = true
          -> Off : [heat > 22]
        }
        state Broken
      }
      """;

  private static SuiteFile suiteOf(CoveyEditor editor) {
    return editor.session().suite().get().orElseThrow().file();
  }

  private static Consumer<Shell> reduce(String how) {
    return dialog -> {
      Combo combo = Widgets.after(dialog, "Reduce:", Combo.class);
      combo.select(
          (int) Stream.of(combo.getItems()).takeWhile(item -> !item.startsWith(how)).count());
    };
  }

  @Test
  void aMinimumSuiteSaysSoAndItsTestsSayWhatTheyAreFor() {
    CoveyEditor editor = Workbench.open("least.covey", HEATER);
    GenerateRobot.generate(
        editor, GenerateRobot.criteria("state", "transition").andThen(reduce("minimum")));
    Composite suite = Widgets.view(SuiteView.ID);
    Widgets.awaitText(suite, "Requirements: REQ-1, REQ-2");
    assertThat(suiteOf(editor).tests()).hasSize(1);
    assertThat(suiteOf(editor).tests().get(0).purpose()).isNotEmpty();
    assertThat(Widgets.text(suite))
        .contains("proved least", suiteOf(editor).tests().get(0).purpose());

    Composite matrix = Widgets.view(MatrixView.ID);
    InputEvents.pick(Widgets.tool(matrix, "Requirement"), "REQ-2");
    assertThat(Widgets.grid(matrix))
        .extracting(row -> row.get(1))
        .anyMatch(goal -> goal.endsWith("On"))
        .noneMatch(goal -> goal.contains("Broken"));
    InputEvents.pick(Widgets.tool(matrix, "Requirement"), "Any");
  }

  @Test
  void aGoalIsJustifiedInTheMatrixAndTheReasonCanBeTakenBack() {
    CoveyEditor editor = Workbench.open("excused.covey", HEATER);
    GenerateRobot.generate(editor, GenerateRobot.criteria("state"));
    Composite matrix = Widgets.view(MatrixView.ID);
    editor.session().selectGoal("state:Heater.Broken", this);
    Workbench.answer(
        () -> InputEvents.follow(matrix, "Justify…"),
        "Justify",
        dialog -> {
          Widgets.find(dialog, Text.class).setText("-- for another sensor");
          InputEvents.press(Widgets.button(dialog, "OK"));
        });
    Widgets.awaitText(matrix, "justified: -- for another sensor");
    assertThat(Widgets.text(Widgets.view(SuiteView.ID))).contains("state 2/3 (1 justified)");
    InputEvents.follow(matrix, "Remove the justification");
    Widgets.awaitText(matrix, "Justify…");
    assertThat(Justifications.read(editor.session().path()).entries()).isEmpty();
  }

  @Test
  void survivorsAreShownAtTheirPlacesAndThenKilled() {
    CoveyEditor editor = Workbench.open("weak.covey", HEATER);
    GenerateRobot.generate(editor, GenerateRobot.criteria("state"));
    Workbench.run("org.covey.ui.mutate");
    Composite view = Widgets.view(MutantsView.ID);
    Widgets.awaitText(view, "Reduced suite: ");
    InputEvents.open(view, "survived | heat > 22");
    assertThat(
            ((ITextSelection) editor.source().getSelectionProvider().getSelection()).getStartLine())
        .isEqualTo(11);
    assertThat(Widgets.text(view)).doesNotContain("100%");

    Workbench.answer(
        () -> InputEvents.follow(view, "Generate tests that kill the survivors…"),
        "Kill the Survivors",
        dialog -> InputEvents.press(Widgets.button(dialog, "Generate")));
    Widgets.awaitText(view, "killed (100%)");
    assertThat(Widgets.rows(view)).isNotEmpty().noneMatch(row -> row.contains("survived"));
  }

  @Test
  void suitesAreMergedAndThenExtended() throws IOException {
    CoveyEditor editor = Workbench.open("parts.covey", HEATER);
    GenerateRobot.generate(editor, GenerateRobot.criteria("transition"));
    Path folder = editor.session().suiteFolder().path();
    Files.move(folder, folder.resolveSibling("parts-night.suite"));
    GenerateRobot.start(
        editor,
        dialog ->
            Widgets.after(dialog, "Longest test (0: no limit):", Spinner.class).setSelection(1));
    Composite progress = Widgets.view(GenerationView.ID);
    Widgets.awaitText(progress, "2 of 4 goals covered");
    InputEvents.press(Widgets.button(progress, "Cancel"));
    Composite suite = Widgets.view(SuiteView.ID);
    Widgets.awaitText(suite, "transition 2/4");

    GenerateRobot.accept(
        "reduce",
        "Reduce and Merge",
        "Reduce",
        dialog -> InputEvents.press(Widgets.button(dialog, "parts-night.suite")));
    Widgets.awaitText(suite, "transition 3/4");
    assertThat(suiteOf(editor).tests()).hasSize(1);

    Path kept = folder.resolve(suiteOf(editor).tests().get(0).file());
    String steps = Files.readString(kept);
    GenerateRobot.generate(
        editor,
        GenerateRobot.criteria("boundary")
            .andThen(
                dialog -> {
                  Widgets.after(dialog, "Longest test (0: no limit):", Spinner.class)
                      .setSelection(0);
                  InputEvents.press(
                      Widgets.find(
                          dialog, Button.class, box -> box.getText().contains("Keep the suite")));
                }));
    assertThat(suiteOf(editor).tests()).hasSizeGreaterThan(1);
    assertThat(kept).hasContent(steps);

    editor.session().document().set(HEATER.replace("on = true", "on = false"));
    Workbench.answer(
        () -> GenerateRobot.start(editor, dialog -> {}),
        "No suite was written",
        dialog -> {
          assertThat(Widgets.text(dialog)).contains("on is 0, expected 1");
          InputEvents.press(Widgets.button(dialog, "Close"));
        });
  }

  @Test
  void aWorkerThatIsKilledLeavesTheSuiteWholeAndAnotherTakesOver() throws IOException {
    CoveyEditor editor = Workbench.open("killed.covey", HEATER);
    GenerateRobot.generate(editor, GenerateRobot.criteria("state"));
    Path file = editor.session().suiteFolder().suiteFile();
    String before = Files.readString(file);
    GenerateRobot.start(
        editor,
        dialog -> {
          Widgets.after(dialog, "Engine:", Combo.class).select(3);
          Widgets.after(dialog, "Time limit (s):", Spinner.class).setSelection(3600);
        });
    Widgets.awaitText(Widgets.view(GenerationView.ID), "goals covered");
    Workbench.answer(
        () -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly),
        "No suite was written",
        dialog -> {
          assertThat(Widgets.text(dialog)).contains("died");
          dialog.close();
        });
    assertThat(file).hasContent(before);
    Coverage again =
        GenerateRobot.generate(
            editor, dialog -> Widgets.after(dialog, "Engine:", Combo.class).select(0));
    assertThat(again.statusOf("state:Heater.Broken")).contains(Status.UNREACHABLE);
  }
}
