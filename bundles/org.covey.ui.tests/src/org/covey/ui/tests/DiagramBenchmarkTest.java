package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import org.covey.ui.diagram.view.Viewport;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.eclipse.core.resources.IFile;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.junit.jupiter.api.Test;

/** How long a chart of 300 states takes to open, and an edit of it to show. */
class DiagramBenchmarkTest {
  private static final int OPENINGS = 3;
  private static final int EDITS = 15;

  private Object before = "";
  private int count;

  @Test
  void opensAndEditsALargeChart() {
    assumeTrue(Boolean.getBoolean("covey.benchmark"));
    open("flat", "chart Flat {\n" + states("s", 300, "") + "}\n");
    StringBuilder nested = new StringBuilder("chart Nested {\ndefault -> m0\n");
    for (int i = 0; i < 30; i++) {
      nested.append("state m" + i + " {\n" + states("m" + i + "s", 9, "m" + (i + 1) % 30) + "}\n");
    }
    DiagramRobot diagram = new DiagramRobot(open("nested", nested + "}\n"));
    Ui.page().toggleZoom(Ui.page().getActivePartReference());
    Workbench.settle();
    assertThat(diagram.scene().nodes()).hasSize(300);
    diagram.view.look(new Viewport(diagram.rect("m3.m3s4").corner().plus(-400, -250), 1));
    diagram.click(diagram.grip("m3.m3s4"));

    time(
        "move a state",
        diagram,
        () -> {},
        () -> diagram.key(count++ % 2 == 0 ? SWT.ARROW_RIGHT : SWT.ARROW_LEFT));
    time("rename it", diagram, () -> diagram.key(SWT.F2), () -> diagram.enter("n" + count++));
    time("undo that", diagram, () -> {}, () -> Workbench.run(IWorkbenchCommandConstants.EDIT_UNDO));
    time(
        "add a state",
        diagram,
        () -> diagram.click(diagram.grip("m3.m3s4")),
        () -> diagram.choose("Duplicate"));
    diagram.view.fit();
    time(
        "move a state, with all in sight",
        diagram,
        () -> {},
        () -> diagram.key(count++ % 2 == 0 ? SWT.ARROW_RIGHT : SWT.ARROW_LEFT));
    Stopwatch.reportTyping(diagram.editor, "state m9s4 {");
    Ui.page().zoomOut();
    Workbench.closeEditors();
  }

  private static CoveyEditor open(String name, String chart) {
    String text = "input x: int32\noutput y: int32\n" + chart;
    IFile file = Workbench.file(name + ".covey", text.getBytes(StandardCharsets.UTF_8));
    Stopwatch.report(
        "open 300 states, " + name,
        OPENINGS,
        Workbench::closeEditors,
        () -> Workbench.open(file),
        () -> true,
        Canvas.class);
    return (CoveyEditor) Ui.page().getActiveEditor();
  }

  /** A tree of states, each of which also leads back to its parent. */
  private static String states(String stem, int number, String exit) {
    StringBuilder text = new StringBuilder("default -> " + stem + "0\n");
    for (int i = 0; i < number; i++) {
      text.append("state " + stem + i + " {\n  entry: y = " + i + "\n");
      for (int child = 2 * i + 1; child <= 2 * i + 2 && child < number; child++) {
        text.append("  -> " + stem + child + " : [x == " + child + "]\n");
      }
      text.append(i > 0 ? "  -> " + stem + (i - 1) / 2 + " : [x < 0]\n" : "");
      text.append(i == number - 1 && !exit.isEmpty() ? "  -> " + exit + " : [x > 9]\n}\n" : "}\n");
    }
    return text.toString();
  }

  private void time(String label, DiagramRobot diagram, Runnable setUp, Runnable gesture) {
    Stopwatch.report(
        label,
        EDITS,
        () -> {
          setUp.run();
          Workbench.awaitChecked(diagram.editor);
          before = diagram.scene();
        },
        gesture,
        () -> !diagram.scene().equals(before),
        Canvas.class);
  }
}
