package org.covey.sirius.services;

import static org.assertj.core.api.Assertions.assertThat;

import org.covey.language.model.Column;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Table;
import org.junit.jupiter.api.Test;

class TableToolsTest {
  private static final String TEXT =
      """
      input speed: 0..99
      input mode: {off, 'full power'}
      output y: 0..9

      table T {
        columns slow, fast

        when speed {
          < 50: slow // In town.
          >= 50: fast
        }
      }
      """;

  private final Editor editor = new Editor(TEXT);
  private final TableTools tools = new TableTools(editor);
  private final Table table = editor.named(Table.class, "T");
  private final Column slow = editor.named(Column.class, "slow");
  private final Column fast = editor.named(Column.class, "fast");
  private final Row first = editor.all(Row.class).get(0);

  @Test
  void marksAreSetAndCleared() {
    tools.setMark(first, fast, " X");
    assertThat(tools.markLabel(first, fast)).isEqualTo("●");
    tools.setMark(first, slow, "");
    assertThat(tools.markLabel(first, slow)).isEmpty();
    assertThat(editor.resource.text()).isEqualTo(TEXT.replace("< 50: slow", "< 50: fast"));
  }

  @Test
  void otherTextInACellIsRefused() {
    tools.setMark(first, fast, "no");
    assertThat(editor.refusals).hasSize(1);
    assertThat(editor.resource.text()).isEqualTo(TEXT);
  }

  @Test
  void columnsAreAddedRenamedAndDeleted() {
    tools.addColumn(slow);
    editor.willType("town");
    tools.askColumnName(slow);
    tools.deleteColumn(fast);
    assertThat(tools.columnsOf(first)).extracting(Column::getName).containsExactly("town", "rule1");
    assertThat(tools.markLabel(first, slow)).isEqualTo("●");
  }

  @Test
  void rowsAreAddedEditedAndDeleted() {
    editor.willType("0");
    tools.askRow(first);
    editor.willType("1..49");
    tools.askRowText(first);
    tools.deleteLine(editor.all(Row.class).get(2));
    assertThat(editor.all(Row.class).stream().map(tools::rowLabel)).containsExactly("1..49", "0");
    assertThat(editor.resource.text()).contains("1..49: slow // In town.");
  }

  @Test
  void ofSeveralSelectedRowsJustThoseAreDeleted() {
    editor.willType("99");
    tools.askRow(editor.all(Row.class).get(1));
    editor.all(Row.class).subList(0, 2).forEach(tools::deleteLine);
    assertThat(editor.all(Row.class).stream().map(tools::rowLabel)).containsExactly("99");
  }

  @Test
  void aRowKeepsItsObjectWhenOneIsAddedAboveIt() {
    Row last = editor.all(Row.class).get(1);
    editor.willType("0");
    tools.askRow(first);
    assertThat(tools.rowLabel(last)).isEqualTo(">= 50");
  }

  @Test
  void aRowThatMakesNoSenseCannotBeConfirmed() {
    editor.willType("> nowhere");
    tools.askRowText(first);
    assertThat(editor.refusals).hasSize(1);
    assertThat(editor.resource.text()).isEqualTo(TEXT);
  }

  @Test
  void variablesGetTheirGroups() {
    editor.willType("mode");
    tools.askConditions(table);
    editor.willType("y");
    tools.askUpdates(table);
    assertThat(editor.all(RowGroup.class).stream().map(tools::groupLabel))
        .containsExactly("when speed", "when mode", "then y");
    assertThat(editor.all(Row.class).stream().map(tools::rowLabel)).contains("full power");
  }
}
