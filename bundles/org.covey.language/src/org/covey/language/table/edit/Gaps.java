package org.covey.language.table.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.language.Source;
import org.covey.language.edit.Change;
import org.covey.language.model.GroupKind;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Table;
import org.covey.language.table.edit.Marks.Mark;

/** Closes a gap with a new column, which changes nothing until its outputs are marked. */
public final class Gaps {
  private Gaps() {}

  /**
   * Adds a last column that holds exactly in the box, and any rows that it needs.
   *
   * @param box for each variable, cells of which one must hold
   */
  public static Change fill(Source source, Table table, Map<String, List<String>> box) {
    String column = Columns.freshNames(table, "gap", 1).get(0);
    Change change = Columns.add(source, table, table.getColumns().size(), List.of(column));
    for (Map.Entry<String, List<String>> side : box.entrySet()) {
      Table now = change.counterpart(table, Table.class);
      change = change.then(addMissing(change.result(), now, side.getKey(), side.getValue()));
    }
    Source result = change.result();
    Table filled = change.counterpart(table, Table.class);
    List<Mark> marks = new ArrayList<>();
    box.forEach(
        (variable, cells) ->
            cells.forEach(
                cell ->
                    marks.add(
                        new Mark(
                            rowFor(result, filled, variable, cell).orElseThrow(), column, true))));
    return change.then(Marks.set(result, marks));
  }

  /** The variable's condition that says what the cell does, if the table has one. */
  public static Optional<Row> rowFor(Source source, Table table, String variable, String cell) {
    Vocabulary vocabulary = new Vocabulary(source);
    String wanted = essence(vocabulary.cells(GroupKind.WHEN, variable).toSource(cell));
    return Rows.group(table, GroupKind.WHEN, variable).stream()
        .flatMap(group -> group.getRows().stream())
        .filter(row -> essence(vocabulary.textOf(row)).equals(wanted))
        .findFirst();
  }

  /** Without the spaces between words and the equals sign that a row may leave out. */
  private static String essence(String row) {
    return row.replaceAll("('(?:\\\\.|[^\\\\'])++')|\\s+|^==", "$1");
  }

  private static Change addMissing(
      Source source, Table table, String variable, List<String> cells) {
    Change change =
        Rows.group(table, GroupKind.WHEN, variable).isPresent()
            ? Change.none(source)
            : Rows.addGroup(source, table, GroupKind.WHEN, variable);
    Table now = change.counterpart(table, Table.class);
    RowGroup group = Rows.group(now, GroupKind.WHEN, variable).orElseThrow();
    List<String> missing =
        cells.stream()
            .filter(cell -> rowFor(change.result(), now, variable, cell).isEmpty())
            .toList();
    return change.then(Rows.add(change.result(), group, group.getRows().size(), missing));
  }
}
