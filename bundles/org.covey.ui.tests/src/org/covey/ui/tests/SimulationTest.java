package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Highlight;
import org.covey.ui.simulate.PlotView;
import org.covey.ui.simulate.SimulationView;
import org.covey.ui.suite.SuiteView;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolItem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EditorCleanup.class)
class SimulationTest {
  private static final String TIMER =
      """
      input go: bool
      input step: 0..9
      output count: int64
      chart Timer (enterAtReset) {
        default -> Idle
        state Idle { -> Counting : [go] }
        state Counting {
          during: count += step
          -> Idle : [count >= 600]
        }
      }
      """;

  private CoveyEditor editor;
  private Composite view;
  private Table table;

  @BeforeEach
  void open(TestInfo test) {
    editor = Workbench.open(test.getTestMethod().orElseThrow().getName() + ".covey", TIMER);
    view = Widgets.view(SimulationView.ID);
    table = Widgets.find(view, Table.class);
    Widgets.awaitText(view, "After reset");
  }

  private TableItem row(String start) {
    return Stream.of(table.getItems())
        .filter(item -> item.getText().strip().startsWith(start))
        .findFirst()
        .orElseThrow();
  }

  private void edit(String name) {
    table.setSelection(row(name));
    InputEvents.key(table, SWT.NONE, SWT.SPACE);
  }

  private void set(String name, String value) {
    edit(name);
    Text field = Widgets.find(table, Text.class);
    field.setText(value);
    field.notifyListeners(SWT.DefaultSelection, new Event());
  }

  private void hold(int steps) {
    Widgets.find(view, Spinner.class).setSelection(steps);
    InputEvents.press(Widgets.button(view, "Hold for"));
  }

  @Test
  void stepsBreaksGoesBackAndSavesTheRun() throws IOException {
    edit("go");
    set("step", "12");
    Widgets.awaitText(view, "12 is outside 0..9");
    set("step", "2");
    InputEvents.press(Widgets.tool(view, "Step (F6)"));
    Widgets.awaitText(view, "Step 1");
    assertThat(editor.session().highlight().get())
        .isEqualTo(
            new Highlight(
                Set.of("state:Timer.Counting"), Set.of("transition:Timer.Idle->Timer.Counting")));

    editor.showSource();
    editor.source().selectAndReveal(TIMER.indexOf("count >= 600"), 0);
    Workbench.run("org.covey.ui.breakpoint");
    hold(1000);
    Widgets.awaitText(view, "Step 302, at a breakpoint");
    assertThat(row("count").getText(1)).isEqualTo("600");

    InputEvents.press(Widgets.tool(view, "Step back"));
    InputEvents.press(Widgets.tool(view, "Step back"));
    Widgets.awaitText(view, "Step 300 of 302");
    assertThat(row("count").getText(1)).isEqualTo("598");
    assertThat(row("T3|").getText()).contains("T3|F(4.0)|F");

    Workbench.answer(
        () -> InputEvents.press(Widgets.tool(view, "Save this run")),
        "Save as a Test",
        dialog -> InputEvents.press(Widgets.button(dialog, "OK")));
    Widgets.awaitText(Widgets.view(SuiteView.ID), "1 test, 300 steps");
    List<String> lines =
        Files.readAllLines(editor.session().suiteFolder().path().resolve("run1.csv"));
    assertThat(lines).startsWith("repeat,go,step,count", "1,1,2,0").endsWith("1,1,2,598");

    InputEvents.press(Widgets.find(Widgets.view(SuiteView.ID), Table.class));
    Widgets.awaitText(view, "run1: Step 1 of 300");
    Canvas plot = Widgets.find(Widgets.view(PlotView.ID), Canvas.class);
    Widgets.awaitText(Widgets.view(PlotView.ID), "no difference");
    InputEvents.click(plot, new Point(plot.getSize().x, 5));
    Widgets.awaitText(view, "run1: Step 300");

    InputEvents.press(Widgets.tool(view, "Step back"));
    Widgets.awaitText(view, "run1: Step 299");
    set("step", "3");
    hold(1);
    Composite plotView = Widgets.view(PlotView.ID);
    Widgets.awaitText(plotView, "the run by hand");
    Workbench.answer(
        () -> InputEvents.press(Widgets.find(Widgets.view(SuiteView.ID), Table.class)),
        "Unsaved Run",
        dialog -> InputEvents.press(Widgets.button(dialog, "Keep as the Baseline")));
    Widgets.awaitText(plotView, "2 signals differ, first step in step 300");
    InputEvents.key(plot, SWT.NONE, 'n');
    Widgets.awaitText(view, "run1: Step 300");
  }

  @Test
  void aRampIsDrawnIntoTheTestAndUndone() throws IOException {
    edit("go");
    hold(40);
    Widgets.awaitText(view, "Step 40");
    Workbench.answer(
        () -> InputEvents.press(Widgets.tool(view, "Save this run")),
        "Save as a Test",
        dialog -> InputEvents.press(Widgets.button(dialog, "OK")));
    Widgets.awaitText(Widgets.view(SuiteView.ID), "1 test, 40 steps");
    Path file = editor.session().suiteFolder().path().resolve("run1.csv");
    String saved = Files.readString(file);
    InputEvents.press(Widgets.find(Widgets.view(SuiteView.ID), Table.class));
    Composite plotView = Widgets.view(PlotView.ID);
    Widgets.awaitText(plotView, "no difference");

    Widgets.find(plotView, Text.class).setText("step");
    ToolItem pen = Widgets.tool(Ui.shell(), "Draw an input");
    Workbench.await("the pen", pen::isEnabled);
    InputEvents.press(pen);
    Canvas plot = Widgets.find(plotView, Canvas.class);
    int width = plot.getSize().x;
    InputEvents.drag(plot, new Point(width * 3 / 4, 2), new Point(width / 2, plot.getSize().y));
    Widgets.awaitText(plotView, "count differs");
    Workbench.await("the ramp", () -> file.toFile().length() > saved.length());
    assertThat(file).content().contains("0..9");

    Ui.activateView(PlotView.ID);
    Workbench.run("org.eclipse.ui.edit.undo");
    Widgets.awaitText(plotView, "no difference");
  }

  @Test
  void aLongHoldCanBePaused() {
    hold(1_000_000_000);
    Widgets.awaitText(view, " of 1,000,000,000");
    InputEvents.press(Widgets.tool(view, "Pause"));
    Workbench.await("the pause", () -> !Widgets.text(view).contains(" of 1,000,000,000"));
    InputEvents.press(Widgets.tool(view, "Reset"));
    Widgets.awaitText(view, "After reset");
  }

  @Test
  void theRunIsRepeatedOnAnEditedModel() {
    edit("go");
    set("step", "1");
    hold(11);
    Widgets.awaitText(view, "Step 11");
    editor.session().document().set(TIMER.replace("+= step", "+= 3 *"));
    Widgets.awaitText(view, "no errors");
    editor.session().document().set(TIMER.replace("+= step", "+= 3 * step"));
    Widgets.awaitText(view, "Step 11");
    assertThat(row("count").getText(1)).isEqualTo("30");
  }
}
