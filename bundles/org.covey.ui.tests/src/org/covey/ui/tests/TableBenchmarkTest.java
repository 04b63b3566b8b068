package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.eclipse.core.resources.IFile;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.junit.jupiter.api.Test;

/** How long a table of 500 columns takes to open, and an edit of it to show. */
class TableBenchmarkTest {
  private static final int OPENINGS = 3;
  private static final int EDITS = 11;

  private String before = "";

  @Test
  void opensAndEditsAWideTable() throws IOException {
    assumeTrue(Boolean.getBoolean("covey.benchmark"));
    Path wide = Path.of(System.getProperty("covey.root"), "examples", "tables", "wide.csv");
    IFile file = Workbench.file("wide.csv", Files.readAllBytes(wide));
    Stopwatch.report(
        "open wide.csv",
        OPENINGS,
        Workbench::closeEditors,
        () -> Workbench.open(file),
        () -> true,
        NatTable.class);

    String text = ((CoveyEditor) Ui.page().getActiveEditor()).session().document().get();
    Workbench.closeEditors();
    CoveyEditor editor = Workbench.open("wide.covey", text);
    TableRobot table = new TableRobot(editor);
    assertThat(table.headers()).startsWith("wideTable", "c0", "c1");
    int row = table.labels().indexOf("sensor 0") + 1;
    time("toggle a bullet", editor, () -> {}, () -> table.click(table.middle(4, row)));
    time("undo it", editor, () -> {}, () -> Workbench.run(IWorkbenchCommandConstants.EDIT_UNDO));
    time(
        "insert a column",
        editor,
        () -> {},
        () -> table.choose(table.header("c0"), "Insert Column Right"));
    time(
        "drop a dragged row",
        editor,
        () -> InputEvents.carry(table.grid, table.middle(0, row), table.middle(0, row + 1)),
        () -> InputEvents.drop(table.grid, table.middle(0, row + 1)));
    Stopwatch.reportTyping(editor, "when 'sensor 5' {");
    Ui.page().zoomOut();
    Workbench.closeEditors();
  }

  private void time(String label, CoveyEditor editor, Runnable setUp, Runnable gesture) {
    Stopwatch.report(
        label,
        EDITS,
        () -> {
          setUp.run();
          Workbench.awaitChecked(editor);
          before = editor.session().parsed().get().text();
        },
        gesture,
        () -> !editor.session().parsed().get().text().equals(before),
        NatTable.class);
  }
}
