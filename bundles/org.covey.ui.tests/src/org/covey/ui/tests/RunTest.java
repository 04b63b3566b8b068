package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.Status;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.covey.ui.run.RunView;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.covey.ui.simulate.PlotView;
import org.covey.ui.simulate.SimulationView;
import org.covey.ui.suite.SuiteView;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Running a suite on its model, on C code and against a command, and exporting it. */
@ExtendWith(EditorCleanup.class)
class RunTest {
  private static final String LAMP =
      """
      input button: bool
      output lamp: bool
      chart Light (enterAtReset) {
        default -> Off
        state Off {
          entry: lamp = false
          -> On : [button]
        }
        state On { entry: lamp = true }
      }
      """;
  private static final String CODE =
      """
      int button, relay, fuse;
      void lamp_step(void) {
        if (button)
          relay = 1;
        if (relay > 1)
          fuse = 1;
      }
      """;

  private static CoveyEditor withSuite(String name) {
    CoveyEditor editor = Workbench.open(name, LAMP);
    GenerateRobot.generate(editor, GenerateRobot.criteria("transition"));
    return editor;
  }

  @Test
  void aReplayShowsTheChangedRuleAndTheFailedStepAndCanAcceptThem() {
    CoveyEditor editor = withSuite("regress.covey");
    editor.session().document().set(LAMP.replace("[button]", "[button && after(5, tick)]"));
    Workbench.awaitChecked(editor);
    Workbench.run("org.covey.ui.replay");
    Composite view = Widgets.view(RunView.ID);
    Widgets.awaitText(view, "1 failed; 1 rule changed");
    assertThat(Widgets.rows(view).get(0))
        .contains("changed", "Off -> On", "affects t1", "regress.covey:7");
    InputEvents.choose(view, "lamp is 0, expected 1");
    Widgets.awaitText(Widgets.view(SimulationView.ID), "t1: Step");
    Widgets.awaitText(
        Widgets.view(PlotView.ID),
        "t1 on the model against the expected values (dashed): lamp differs");

    InputEvents.follow(view, "Update the suite");
    Widgets.awaitText(view, "1 test passed");
    Workbench.await("a fresh suite", () -> !editor.session().coverage().get().stale());
  }

  @Test
  void aBindingIsCompletedAndTheCodesCoverageShown() {
    CoveyEditor chart = withSuite("porch.covey");
    Workbench.file("porch.c", CODE.getBytes(StandardCharsets.UTF_8));
    Workbench.answer(
        () ->
            GenerateRobot.accept(
                "export",
                "Export",
                "Export",
                dialog ->
                    InputEvents.press(
                        Widgets.button(dialog, "C harness, to run the tests on the target"))),
        "Binding",
        form -> {
          assertThat(Widgets.button(form, "Save and Export").isEnabled()).isFalse();
          InputEvents.press(Widgets.button(form, "Cancel"));
        });
    Workbench.answer(
        () -> GenerateRobot.accept("runOnCode", "Run on C Code", "Run", dialog -> {}),
        "Binding",
        form -> {
          assertThat(Widgets.rows(form)).anyMatch(row -> row.startsWith("✗ lamp | output"));
          Combo inC = Widgets.after(form, "In C:", Combo.class);
          inC.select(inC.indexOf("relay"));
          inC.notifyListeners(SWT.Modify, new Event());
          Widgets.awaitText(form, "porch.binding.json is complete");
          InputEvents.press(Widgets.button(form, "Save and Run"));
        });
    Composite view = Widgets.view(RunView.ID);
    Widgets.awaitText(view, "porch.suite on porch.c: 1 test passed\nCode coverage: statement ");

    InputEvents.follow(view, "Show the coverage in the code");
    Session code = Focus.session().orElseThrow();
    assertThat(code.coverage().get().verdicts().values())
        .filteredOn(
            verdict ->
                verdict.goal().criterion() == Criterion.STATEMENT
                    && verdict.status() != Status.COVERED)
        .extracting(verdict -> verdict.goal().at().line())
        .containsExactly(6);
    Workbench.await(
        "a folder of the code's own", () -> code.suiteFolder().path().endsWith("porch.c.suite"));

    Ui.page().activate(chart);
    assertThat(export("C harness", chart).resolve("porch-harness"))
        .isDirectoryContaining("glob:**.c");
  }

  @Test
  void aCommandThatAnswersWronglyFails() throws IOException {
    CoveyEditor editor = withSuite("outside.covey");
    Workbench.file(
        "dark.sh",
        "read header; echo lamp; while read line; do echo 0; done"
            .getBytes(StandardCharsets.UTF_8));
    GenerateRobot.accept(
        "runAgainst",
        "Run Against a Command",
        "Run",
        dialog -> Widgets.after(dialog, "Command:", Text.class).setText("sh dark.sh"));
    Composite view = Widgets.view(RunView.ID);
    Widgets.awaitText(view, "against the command: 0 tests passed, 1 failed");
    assertThat(Widgets.rows(view).get(0)).contains("lamp is 0, expected 1");
    InputEvents.choose(view, "lamp is 0, expected 1");
    Widgets.awaitText(
        Widgets.view(PlotView.ID),
        "t1 on the command against the expected values (dashed): lamp differs");
    Composite suite = Widgets.view(SuiteView.ID);
    Widgets.awaitText(suite, "✗ Against the command: ");
    assertThat(Widgets.grid(suite)).anyMatch(row -> row.get(row.size() - 1).equals("1 ✗"));

    Path test = editor.session().suiteFolder().path().resolve("t1.csv");
    Files.writeString(test, "\n", StandardOpenOption.APPEND);
    InputEvents.choose(Widgets.view(RunView.ID), "lamp is 0, expected 1");
    Widgets.awaitText(view, "t1.csv has changed since this run");
  }

  @Test
  void aSuiteIsExportedAndReported() {
    CoveyEditor editor = withSuite("out.covey");
    assertThat(export("The suite as", editor).resolve("out-tests.xlsx")).isNotEmptyFile();
    assertThat(export("The results", editor).resolve("out-results.xml"))
        .content()
        .contains("<testcase", "t1");
    assertThat(export("HTML", editor).resolve("out-report.html"))
        .content()
        .contains("<html", "Light");
    assertThat(export("C code", editor).resolve("out-c/out.c")).content().contains("run_Off");
    assertThat(export("Java", editor).resolve("out-java"))
        .isDirectoryRecursivelyContaining("glob:**Test.java");
  }

  /** Gives the model's folder. */
  private static Path export(String format, CoveyEditor editor) {
    Workbench.answer(
        () ->
            GenerateRobot.accept(
                "export",
                "Export",
                "Export",
                dialog ->
                    InputEvents.press(
                        Widgets.find(
                            dialog, Button.class, button -> button.getText().startsWith(format)))),
        "Exported",
        Shell::close);
    return editor.session().path().getParent();
  }
}
