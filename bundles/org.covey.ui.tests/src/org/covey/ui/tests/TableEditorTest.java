package org.covey.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.eclipse.ui.IWorkbenchCommandConstants.EDIT_COPY;
import static org.eclipse.ui.IWorkbenchCommandConstants.EDIT_DELETE;
import static org.eclipse.ui.IWorkbenchCommandConstants.EDIT_PASTE;
import static org.eclipse.ui.IWorkbenchCommandConstants.EDIT_SELECT_ALL;
import static org.eclipse.ui.IWorkbenchCommandConstants.EDIT_UNDO;

import java.util.List;
import java.util.Set;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Highlight;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(EditorCleanup.class)
class TableEditorTest {
  private static final String PUMP =
      """
      input level: 0..100
      output pump: {idle, 'running fast'} = idle

      table Pump {
        columns fill, rest // in this order

        when level {
          < 20: fill // low
          >= 20: rest
        }

        then pump {
          idle: rest
          'running fast': fill
        }
      }
      """;

  @AfterEach
  void restoreViews() {
    Ui.page().zoomOut();
  }

  private static String textOf(CoveyEditor editor) {
    return editor.session().document().get();
  }

  @Test
  void fillsATableFromAnEmptyFileGeneratesAndUndoes() {
    CoveyEditor editor = Workbench.open("heater.covey", "");
    editor.showPage("Table");
    InputEvents.press(Widgets.button(Ui.shell(), "New Table"));
    TableRobot table = new TableRobot(editor);
    table.rename(table.label("Table1"), "Heater");
    table.add("input", "room temperature", "-10..40", "");
    table.enter("< 18");
    table.enter("≥ 18");
    table.escape();
    table.add("input", "window", "closed | wide open", "");
    table.add("output", "power", "0..100", "0");
    table.enter("0");
    table.enter("90 − Room Temperature");
    table.enter("");
    table.click(table.header("+"));
    table.rename(table.header("1"), "heat up");
    table.rename(table.header("3"), "airing");
    for (String[] mark :
        new String[][] {
          {"< 18", "heat up"},
          {"closed", "heat up"},
          {"90 - room temperature", "heat up"},
          {">= 18", "2"},
          {"0", "2"},
          {"0", "airing"},
          {"closed", "2"}
        }) {
      table.click(table.cell(mark[0], mark[1]));
    }
    table.key(SWT.NONE, SWT.ARROW_RIGHT);
    table.key(SWT.NONE, SWT.ARROW_DOWN);
    table.key(SWT.NONE, SWT.SPACE);
    assertThat(textOf(editor))
        .isEqualTo(
            """
            input 'room temperature': -10..40
            input window: {closed, 'wide open'}

            output power: 0..100 = 0

            table Heater {
              columns 'heat up', 2, airing

              when 'room temperature' {
                < 18: 'heat up'
                >= 18: 2
              }

              when window {
                closed: 'heat up', 2
                'wide open': airing
              }

              then power {
                0: 2, airing
                90 - 'room temperature': 'heat up'
              }
            }
            """);
    assertThat(table.findings()).isEmpty();
    assertThat(table.status()).startsWith("No gaps");

    Coverage coverage = GenerateRobot.generate(editor);
    assertThat(coverage.verdicts()).containsKeys("column:Heater.heat up", "column:Heater.airing");
    assertThat(coverage.verdicts().values())
        .extracting(Verdict::status)
        .containsOnly(Status.COVERED);
    Workbench.run("org.covey.ui.modelling");
    assertThat(new TableRobot(editor).tip(table.header("airing"))).startsWith("airing: covered");

    Ui.page().activate(editor);
    int gestures = 20;
    for (int i = 0; i < gestures; i++) {
      assertThat(textOf(editor)).isNotEmpty();
      Workbench.run(EDIT_UNDO);
    }
    assertThat(textOf(editor)).isEmpty();
    assertThat(table.grid.isVisible()).isFalse();
  }

  @Test
  void movesAndDeletesColumnsRowsAndVariables() {
    CoveyEditor editor = Workbench.open("moves.covey", PUMP);
    TableRobot table = new TableRobot(editor);
    InputEvents.drag(table.grid, table.header("fill"), table.header("rest"));
    InputEvents.drag(table.grid, table.label("< 20"), table.label(">= 20"));
    table.click(table.label("running fast"));
    table.key(SWT.MOD3, SWT.ARROW_UP);
    assertThat(textOf(editor))
        .contains("columns rest, fill // in this order", ">= 20: rest\n    < 20: fill // low")
        .contains("'running fast': fill\n    idle: rest");

    Workbench.answer(
        () -> InputEvents.doubleClick(table.grid, table.label("pump")),
        "Edit Variable",
        TableRobot.describing("motor", "idle | fast | slow", "slow"));
    assertThat(table.labels()).containsSequence("motor", "fast", "idle", "slow");
    table.click(table.header("rest"));
    Workbench.run(EDIT_DELETE);
    table.choose(table.label("level"), "Remove from Table");
    table.choose(table.label("level"), "Delete Variable");
    assertThat(textOf(editor))
        .doesNotContain("rest", "level")
        .contains("// low", "output motor: {idle, fast, slow} = slow");
  }

  @Test
  void refusesACellAndKeepsItOpen() {
    CoveyEditor editor = Workbench.open("refusal.covey", PUMP);
    TableRobot table = new TableRobot(editor);
    table.rename(table.label("< 20"), "< depth");
    assertThat(table.status()).contains("depth");
    assertThat(textOf(editor)).isEqualTo(PUMP);
    table.enter("< 25");
    assertThat(Widgets.all(table.grid, Text.class)).isEmpty();
    assertThat(textOf(editor)).isEqualTo(PUMP.replace("< 20", "< 25"));

    editor.session().document().set(PUMP + "}");
    table.click(table.cell("idle", "fill"));
    assertThat(table.status()).contains("line 17");
    assertThat(textOf(editor)).isEqualTo(PUMP + "}");
  }

  @Test
  void exchangesCellsAndWholeTablesWithASpreadsheet() {
    CoveyEditor editor = Workbench.open("copy.covey", PUMP);
    TableRobot table = new TableRobot(editor);
    table.click(table.label("< 20"));
    InputEvents.click(table.grid, table.cell(">= 20", "rest"), SWT.SHIFT);
    Workbench.run(EDIT_COPY);
    assertThat(clipboard().lines()).containsExactly("< 20\tx\t", ">= 20\t\tx");

    paste("≥20\t\t\tX\r\n= 50\t●\t1\t\r\n");
    assertThat(textOf(editor))
        .contains("< 20: fill // low\n    >= 20: rule1\n    == 50: fill, rest\n");
    Workbench.run(EDIT_UNDO);
    assertThat(textOf(editor)).isEqualTo(PUMP);
    table.click(table.label("Pump"));
    InputEvents.click(table.grid, table.cell("running fast", "rest"), SWT.SHIFT);
    Workbench.run(EDIT_COPY);
    paste(clipboard().replace("fill\trest", "rest\tfill"));
    assertThat(textOf(editor)).contains("columns rest, fill", "< 20: rest", "'running fast': rest");
    Workbench.run(EDIT_UNDO);
    assertThat(textOf(editor)).isEqualTo(PUMP);
    table.select(table.cell("idle", "fill"));
    paste("maybe");
    assertThat(table.status()).contains("maybe");

    Workbench.run(EDIT_SELECT_ALL);
    Workbench.run(EDIT_COPY);
    CoveyEditor other = Workbench.open("pasted.covey", "");
    other.showPage("Table");
    Workbench.run(EDIT_PASTE);
    assertThat(textOf(other).replaceAll("//.*", ""))
        .isEqualToIgnoringWhitespace(PUMP.replaceAll("//.*", ""));
  }

  @Test
  void keepsSeveralTablesAndFollowsTheSelection() {
    CoveyEditor editor = Workbench.open("several.covey", PUMP);
    TableRobot table = new TableRobot(editor);
    TableRobot.choose(table.tabs().getMenu(), List.of("New Table"));
    table.choose(table.header("2"), "Add Sub-table", "Pump");
    table.click(table.cell("Pump", "2"));
    assertThat(textOf(editor)).contains("call {\n    Pump: 2\n  }");
    assertThat(editor.session().selection().get().goal()).isEqualTo("column:Table1.2");

    editor.session().selectGoal("column:Pump.rest", this);
    assertThat(table.tabs().getSelection().getText()).isEqualTo("Pump");
    editor.session().highlight().set(new Highlight(Set.of(), Set.of("column:Table1.2")));
    assertThat(table.tabs().getItems())
        .extracting(CTabItem::getText)
        .containsExactly("Pump", "Table1 ▼");
    table.key(SWT.NONE, SWT.F2);
    table.enter("pause");
    TableRobot.choose(table.tabs().getMenu(), List.of("Run Later"));
    assertThat(textOf(editor)).containsSubsequence("table Table1", "table Pump", "fill, pause");
    TableRobot.choose(table.tabs().getMenu(), List.of("Delete Table"));
    assertThat(table.status()).contains("Pump is still used");
  }

  private static String clipboard() {
    Clipboard clipboard = new Clipboard(Ui.shell().getDisplay());
    String text = (String) clipboard.getContents(TextTransfer.getInstance());
    clipboard.dispose();
    return text;
  }

  private static void paste(String text) {
    Clipboard clipboard = new Clipboard(Ui.shell().getDisplay());
    clipboard.setContents(new Object[] {text}, new Transfer[] {TextTransfer.getInstance()});
    clipboard.dispose();
    Workbench.run(EDIT_PASTE);
  }
}
