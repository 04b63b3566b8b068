package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.look.SuiteQueue;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ShownSignals;
import org.covey.ui.suite.SuiteView;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test written in the Suite view's grid. */
@ExtendWith(EditorCleanup.class)
class WritingTestsTest {
  private static final String TANK =
      """
      period 0.5
      input level: 0..100
      output pump: bool
      chart Tank (enterAtReset) {
        default -> Low
        state Low { entry: pump = false
          -> High : [level > 50] }
        state High { entry: pump = true
          -> Low : [level < 20] }
      }
      """;

  @Test
  void aRampWithAWrongExpectationFailsAtItsCellIsMendedAndStaysThroughGenerate()
      throws IOException {
    CoveyEditor editor = Workbench.open("tank.covey", TANK);
    Composite view = Widgets.view(SuiteView.ID);
    Workbench.answer(
        () -> Workbench.run("org.covey.ui.newTest"),
        "New Test",
        dialog -> {
          Widgets.find(dialog, Text.class).setText("filling");
          InputEvents.press(Widgets.button(dialog, "OK"));
        });
    Widgets.awaitText(view, "expects nothing yet");
    NatTable grid = Widgets.find(view, NatTable.class);
    InputEvents.key(grid, SWT.NONE, SWT.ARROW_RIGHT);
    Workbench.answer(
        () -> Workbench.run("org.covey.ui.ramp"),
        "Ramp: level",
        dialog -> {
          Widgets.after(dialog, "To:", Text.class).setText("400");
          assertThat(Widgets.button(dialog, "OK").isEnabled()).isFalse();
          Widgets.after(dialog, "To:", Text.class).setText("40");
          Widgets.after(dialog, "The row lasts:", Text.class).setText("5");
          InputEvents.press(Widgets.button(dialog, "OK"));
        });
    InputEvents.key(grid, SWT.NONE, SWT.TAB);
    type(grid, "0", "2", "60", "0");

    Widgets.awaitText(view, "pump is 1, expected 0");
    assertThat(Widgets.grid(view).subList(1, 4))
        .containsExactly(
            List.of("Step", "Time (s)", "Repeat", "level", "pump"),
            List.of("1", "0", "5", "0..40", "0"),
            List.of("6", "2.5", "2", "60", "0 ✗ is 1"));
    Workbench.await("the mark", () -> Widgets.rows(view).get(0).startsWith("✗ filling"));

    ShownSignals.choose(SignalFilter.USUAL.withText("level"));
    assertThat(Widgets.grid(view).get(1)).endsWith("Repeat", "level");
    Workbench.run("org.covey.ui.nextDifference");
    assertThat(Widgets.grid(view).get(1)).endsWith("level", "pump");
    ShownSignals.choose(SignalFilter.USUAL);
    assertThat(Focus.step().get().orElseThrow().step()).isEqualTo(6);
    type(grid, "1");
    Widgets.awaitText(view, "Passes on the model in 7 steps");
    Workbench.run(IWorkbenchCommandConstants.EDIT_UNDO);
    Widgets.awaitText(view, "pump is 1, expected 0");
    Workbench.run(IWorkbenchCommandConstants.EDIT_REDO);
    Widgets.awaitText(view, "Passes on the model in 7 steps");
    Workbench.await("the coverage", () -> statusOfHigh(editor).equals(Optional.of(Status.COVERED)));

    GenerateRobot.generate(editor, GenerateRobot.criteria("transition"));
    Widgets.awaitText(view, "transition 3/3");
    Path file = editor.session().suiteFolder().path().resolve("filling.csv");
    String written = "repeat,level,pump\n5,0..40,0\n2,60,1\n";
    assertThat(file).hasContent(written);
    assertThat(Widgets.rows(view)).anyMatch(row -> row.startsWith("filling | 7"));

    Files.writeString(file, "repeat,level,pump\n3,0,0\n");
    Suites.adoptBeside(editor.session());
    Widgets.awaitText(view, "Undo brings your version back");
    Ui.page().activate(Ui.page().findView(SuiteView.ID));
    Workbench.run(IWorkbenchCommandConstants.EDIT_UNDO);
    SuiteQueue.finish();
    assertThat(file).hasContent(written);

    // Another suite of the model has a test of the same name.
    Path other = file.resolveSibling("../other.suite").normalize();
    Files.createDirectory(other);
    for (TestEntry test : editor.session().suiteFolder().read().tests()) {
      Files.copy(file.resolveSibling(test.file()), other.resolve(test.file()));
    }
    Files.copy(editor.session().suiteFolder().suiteFile(), new SuiteFolder(other).suiteFile());
    Files.writeString(other.resolve("filling.csv"), "repeat,level,pump\n11,0,0\n");
    Suites.open(new SuiteFolder(other));
    Workbench.await("the other suite", () -> editor.session().suiteFolder().path().equals(other));
    TestEntry namesake = Focus.suite().get().orElseThrow().test("filling").orElseThrow();
    Focus.step().set(Optional.of(new Focus.TestStep(namesake, 1, this)));
    Widgets.awaitText(view, "Passes on the model in 11 steps");

    editor.session().document().set(editor.session().document().get() + "}");
    Widgets.awaitText(view, "The model has errors");
  }

  private static Optional<Status> statusOfHigh(CoveyEditor editor) {
    return editor.session().coverage().get().verdicts().values().stream()
        .filter(verdict -> verdict.goal().label().startsWith("Low -> High"))
        .map(Verdict::status)
        .findFirst();
  }

  /** Into the cursor's cell and those after it. */
  private static void type(NatTable grid, String... cells) {
    for (String cell : cells) {
      InputEvents.key(grid, SWT.NONE, cell.charAt(0));
      Text field = Widgets.find(grid, Text.class);
      field.append(cell.substring(1));
      InputEvents.key(field, SWT.NONE, SWT.TAB);
    }
  }
}
