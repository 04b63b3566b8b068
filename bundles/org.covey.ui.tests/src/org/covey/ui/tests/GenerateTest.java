package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.covey.language.edit.TextEdit;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.experiment.ExperimentView;
import org.covey.ui.generate.GenerationView;
import org.covey.ui.look.Perspective;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.ModelsView;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Focus;
import org.covey.ui.simulate.Simulator;
import org.covey.ui.suite.MatrixView;
import org.covey.ui.suite.SuiteView;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.navigator.CommonViewer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(EditorCleanup.class)
class GenerateTest {
  private static final int FIRST_TEST_COLUMN = 2;
  private static final String LOCK =
      """
      input code: int32
      chart Lock {
        default -> Shut
        state Shut { -> Open : after(1000000000, tick) }
        state Open
      }
      """;

  private static void doubleClickInModels(IResource resource) {
    Tree tree = Widgets.find(Widgets.view(ModelsView.ID), Tree.class);
    CommonViewer viewer = ((ModelsView) Ui.page().findView(ModelsView.ID)).getCommonViewer();
    Ui.page().activate(Ui.page().findView(ModelsView.ID));
    Workbench.await(
        resource.getName(),
        () -> {
          viewer.setSelection(new StructuredSelection(resource), true);
          return resource.equals(viewer.getStructuredSelection().getFirstElement());
        });
    Event event = new Event();
    event.item = tree.getSelection()[0];
    tree.notifyListeners(SWT.DefaultSelection, event);
    Workbench.await("an editor", () -> Ui.page().getActiveEditor() instanceof CoveyEditor);
  }

  @Test
  void aNewUserCoversTheStopwatchAndLooksAtATest() throws IOException {
    Workbench.closeEditors();
    IProject examples = ResourcesPlugin.getWorkspace().getRoot().getProject("Examples");
    doubleClickInModels(examples.getFile("stopwatch.covey"));
    CoveyEditor editor = (CoveyEditor) Ui.page().getActiveEditor();
    GenerateRobot.generate(editor, GenerateRobot.criteria("transition"));
    Composite suite = Widgets.view(SuiteView.ID);
    Widgets.awaitText(suite, "transition 15/15");
    assertThat(Perspective.inFront(Ui.page())).contains(Perspective.TESTING);

    Composite matrix = Widgets.view(MatrixView.ID);
    Widgets.find(matrix, Text.class).setText("secs == 60");
    List<List<String>> rows = Widgets.grid(matrix);
    assertThat(rows).hasSize(2);
    int column = rows.get(1).indexOf("●");
    String test = rows.get(0).get(column);
    NatTable cells = Widgets.find(matrix, NatTable.class);
    InputEvents.click(cells, Widgets.cell(cells, 1, column));

    assertThat(Widgets.find(suite, Table.class).getSelection()[0].getText()).isEqualTo(test);
    assertThat(Widgets.grid(suite).get(1))
        .startsWith("Step", "Time (s)", "Repeat", "START", "LAP", "TIC", "shown_min");
    Path folder = editor.session().suiteFolder().path();
    List<String> lines = Files.readAllLines(folder.resolve(test + ".csv"));
    List<String> lastShown = Widgets.grid(suite).get(Widgets.grid(suite).size() - 2);
    assertThat(lines).anyMatch(line -> line.startsWith(String.join(",", lastShown.subList(2, 7))));
    Workbench.await(
        "the transition to fire",
        () ->
            editor
                .session()
                .highlight()
                .get()
                .fired()
                .contains(editor.session().selection().get().goal()));
    assertThat(Simulator.of(editor.session()).scene().get().orElseThrow().frame().step())
        .isGreaterThanOrEqualTo(2000);

    InputEvents.doubleClick(cells, Widgets.cell(cells, 1, FIRST_TEST_COLUMN - 1));
    assertThat(((ITextSelection) editor.source().getSelectionProvider().getSelection()).getText())
        .contains("[secs == 60]");
    Widgets.find(matrix, Text.class).setText("");

    editor.session().apply(List.of(new TextEdit(0, 0, "input more: bool\n")));
    Widgets.awaitText(suite, "Stale");
    Workbench.closeEditors();
    Widgets.awaitText(suite, "No suite yet");

    doubleClickInModels(examples.getFolder("stopwatch.suite"));
    Widgets.awaitText(suite, "transition 15/15");
    assertThat(Widgets.text(suite)).doesNotContain("Stale");
  }

  @Test
  void cancelKeepsWhatWasFoundInTheUnsavedText() {
    CoveyEditor editor = Workbench.open("lock.covey", "");
    editor.session().document().set(LOCK);
    GenerateRobot.start(
        editor,
        GenerateRobot.criteria("state")
            .andThen(
                dialog -> {
                  Widgets.after(dialog, "Engine:", Combo.class).select(3);
                  Widgets.after(dialog, "Time limit (s):", Spinner.class).setSelection(3600);
                }));
    Composite progress = Widgets.view(GenerationView.ID);
    Widgets.awaitText(progress, "1 of 2 goals covered");
    InputEvents.press(Widgets.button(progress, "Cancel"));
    Widgets.awaitText(progress, "cancelled");
    assertThat(editor.session().coverage().get().statusOf("state:Lock.Shut"))
        .contains(Status.COVERED);
    assertThat(editor.session().coverage().get().statusOf("state:Lock.Open"))
        .contains(Status.UNDECIDED);
    assertThat(editor.session().coverage().get().stale()).isFalse();
  }

  @Test
  void aModelWithErrorsIsRefusedWithTheirLines() {
    Workbench.open("broken.covey", "\noutput x: nothing");
    Workbench.answer(
        () -> Workbench.run("org.covey.ui.generate"),
        "Cannot generate",
        dialog -> {
          assertThat(Widgets.text(dialog)).contains("Line 2").contains("nothing");
          dialog.close();
        });
  }

  @Test
  void aSpreadsheetIsCoveredAndCanBeImported() {
    CoveyEditor editor =
        Workbench.open(
            "fan.csv",
            """
            Fan,,hot,cool
            Variables
            heat,0..99
            fan,off | on,off
            Inputs
            heat
            ,> 50,x
            ,<= 50,,x
            Outputs
            fan
            ,on,x
            ,off,,x
            """);
    Coverage coverage = GenerateRobot.generate(editor, GenerateRobot.criteria("column"));
    assertThat(coverage.verdicts().values())
        .extracting(Verdict::status)
        .containsExactly(Status.COVERED, Status.COVERED);
    assertThat(coverage.stale()).isFalse();

    Workbench.answer(
        () -> InputEvents.follow(Ui.shell(), "import it as a model"),
        "Import Model",
        dialog -> InputEvents.press(Widgets.button(dialog, "Finish")));
    Workbench.await("the model", () -> Ui.page().getActiveEditor().getTitle().equals("fan.covey"));
    assertThat(Focus.session().orElseThrow().document().get())
        .isEqualTo(editor.session().document().get());
  }

  @Test
  void aThousandTestsByTenThousandGoalsOpenWithoutTheirModel(@TempDir Path folder)
      throws IOException {
    Workbench.closeEditors();
    Suites.open(LargeSuites.write(folder, 1000, 10_000, 1, 1));
    Composite matrix = Widgets.view(MatrixView.ID);
    Widgets.awaitText(matrix, "not found");
    Widgets.awaitText(Widgets.view(SuiteView.ID), "state 10000/10000");
    Widgets.find(matrix, Text.class).setText("goal 9001.");
    assertThat(Widgets.grid(matrix).get(1)).startsWith("✓", "goal 9001.", "", "●", "");
    Widgets.find(matrix, Text.class).setText("");
  }

  @Test
  void anExperimentTabulatesItsEngines() {
    Workbench.open(
        "toggle.covey", "input x: bool chart C { default -> A state A { -> B : [x] } state B }");
    Workbench.answer(
        () -> Workbench.run("org.covey.ui.experiment"),
        "Compare Engines",
        dialog -> {
          InputEvents.press(Widgets.button(dialog, "auto"));
          Widgets.after(dialog, "Runs of each engine:", Spinner.class).setSelection(2);
          GenerateRobot.criteria("state").accept(dialog);
          InputEvents.press(Widgets.button(dialog, "Run"));
        });
    Composite view = Widgets.view(ExperimentView.ID);
    Widgets.awaitText(view, "4 of 4 runs done");
    List<List<String>> engines = Widgets.grid(view);
    assertThat(engines.get(1)).startsWith("mga", "2", "100.0%");
    assertThat(engines.get(2)).startsWith("random", "2", "100.0%");
    Ui.page().hideView(Ui.page().findView(ExperimentView.ID));
  }
}
