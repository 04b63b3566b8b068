package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.covey.ui.check.ErrorsView;
import org.covey.ui.check.FindingsView;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.ProblemsView;
import org.covey.ui.run.RunView;
import org.covey.ui.session.Focus;
import org.covey.ui.simulate.SimulationView;
import org.covey.ui.suite.SuiteView;
import org.covey.ui.text.PlainEditor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.swt.widgets.Composite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EditorCleanup.class)
class InvariantTest {
  @Test
  void aRefutingTraceOpensInTheSimulator() {
    Workbench.open(
        "claims.covey",
        """
        input add: 0..9
        output sum: 0..50
        chart C (enterAtReset) { default -> A state A { during: sum = min(50, sum + add) } }
        assume small: add <= 2
        invariant natural @REQ-1: sum >= 0
        invariant low: sum < 7
        """);
    Workbench.run("org.covey.ui.check");
    Composite view = Widgets.view(FindingsView.ID);
    Widgets.awaitText(view, "1 invariant proved, 1 invariant refuted");
    assertThat(Widgets.rows(view))
        .contains(
            "✓ proved | natural @REQ-1: sum >= 0 | claims.covey:5",
            "assumed | small: add <= 2 | claims.covey:4");
    InputEvents.choose(view, "refuted");
    Composite simulation = Widgets.view(SimulationView.ID);
    Workbench.await(
        "the last step",
        () -> Widgets.rows(simulation).stream().anyMatch(row -> row.matches("\\s*sum \\| [78]")));
    assertThat(Widgets.rows(simulation)).anyMatch(row -> row.matches("\\s*add \\| [12]"));
  }

  @Test
  void aRunTimeErrorIsListedAndItsTraceOpensInTheSimulator() {
    Workbench.open("share.covey", "input n: uint8\noutput block part: int32 = 90 / (n - 4)");

    Workbench.run("org.covey.ui.checkErrors");

    Composite view = Widgets.view(ErrorsView.ID);
    Widgets.awaitText(view, "1 refuted, 1 proved");
    assertThat(Widgets.rows(view).get(0))
        .isEqualTo("✗ refuted | division | 90 / (n - 4) | share.covey:2");
    InputEvents.choose(view, "refuted");
    Composite simulation = Widgets.view(SimulationView.ID);
    Workbench.await(
        "the last step",
        () -> Widgets.rows(simulation).stream().anyMatch(row -> row.matches("\\s*n \\| 4")));
  }

  @Test
  void anInvariantThatATestBreaksLeadsTheRunAndTheSuite() {
    String lamp =
        """
        input button: bool
        output lamp: bool
        chart Light { default -> Off  state Off { -> On : [button] }  state On { entry: lamp = true } }
        """;
    CoveyEditor editor = Workbench.open("later.covey", lamp);
    GenerateRobot.generate(editor, GenerateRobot.criteria("transition"));
    editor.session().document().set(lamp + "invariant dark: !lamp");
    Workbench.awaitChecked(editor);
    Workbench.run("org.covey.ui.replay");
    Composite run = Widgets.view(RunView.ID);
    Widgets.awaitText(run, "Failed: 1 invariant refuted\n1 test passed");
    assertThat(Widgets.rows(run).get(0)).contains("'dark' is refuted", "later.covey:4");

    InputEvents.follow(run, "Update the suite");
    Workbench.await("a fresh suite", () -> !editor.session().coverage().get().stale());
    Widgets.awaitText(Widgets.view(SuiteView.ID), "later.covey:4: The invariant 'dark' is refuted");
  }

  @Test
  void aControllersInvariantsAreWrittenBesideIt() {
    Workbench.file(
        "half.covey.json", "{\"format\": 1, \"step\": \"half\"}".getBytes(StandardCharsets.UTF_8));
    CoveyEditor model = Workbench.open("half.c", "int half(unsigned char x) { return x / 2; }");
    Workbench.run("org.covey.ui.requirements");
    Workbench.await("the file", () -> Ui.page().getActiveEditor() instanceof PlainEditor);
    PlainEditor editor = (PlainEditor) Ui.page().getActiveEditor();
    assertThat(Focus.session()).contains(model.session());

    editor.document().set("invariant small: reslut < 128");
    editor.doSave(new NullProgressMonitor());
    Composite problems = Widgets.view(ProblemsView.ID);
    Widgets.awaitRows(problems, "half.c.requirements:1", 1);
    assertThat(Widgets.rows(problems)).anyMatch(row -> row.contains("reslut"));

    editor.document().set("invariant small: result < 128");
    editor.doSave(new NullProgressMonitor());
    Widgets.awaitRows(problems, "half.c", 0);
    Workbench.run("org.covey.ui.check");
    Widgets.awaitText(Widgets.view(FindingsView.ID), "1 invariant proved");
  }
}
