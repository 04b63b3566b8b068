package org.covey.language.table.edit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.source.Location;
import org.covey.language.edit.Change;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.EditDraft;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.Fragments;
import org.covey.language.edit.InsertionPoint;
import org.covey.language.model.Column;
import org.covey.language.model.Row;
import org.covey.language.model.Table;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.covey.language.table.edit.MarkEdits.Mark;
import org.eclipse.xtext.nodemodel.INode;

/** Operations on a table's columns. Places count from 0. */
public final class ColumnEdits {
  private ColumnEdits() {}

  public static List<String> namesOf(Table table) {
    return table.getColumns().stream().map(Column::getName).toList();
  }

  /** Names that the table does not have: numbers if its columns are numbered, else the stem's. */
  static List<String> freshNames(Table table, String stem, int count) {
    Set<String> taken = new HashSet<>(namesOf(table));
    boolean numbered = taken.stream().allMatch(name -> name.matches("[0-9]+"));
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> (numbered ? "" : stem) + n)
        .filter(name -> !taken.contains(name))
        .limit(count)
        .toList();
  }

  /** Adds so many without marks. */
  public static Change add(Source source, Table table, int place, int count) {
    return add(source, table, place, freshNames(table, "rule", count));
  }

  static Change add(Source source, Table table, int place, List<String> added) {
    List<String> names = new ArrayList<>(namesOf(table));
    names.addAll(place, added);
    return list(source, table, names).finish();
  }

  /** Adds one with the same marks on its right. */
  public static Change duplicate(Source source, Column column) {
    Table table = (Table) column.eContainer();
    String name = freshNames(table, "rule", 1).get(0);
    Change added = add(source, table, table.getColumns().indexOf(column) + 1, List.of(name));
    List<Mark> marks =
        RowEdits.all(added.counterpart(table, Table.class)).stream()
            .filter(row -> row.getMarks().contains(column.getName()))
            .map(row -> new Mark(row, name, true))
            .toList();
    return added.then(MarkEdits.set(added.result(), marks));
  }

  public static Change rename(Source source, Column column, String typed) {
    return DeclarationEdits.rename(source, column, Fragments.name(typed));
  }

  /** Moves it so that it ends up at the place. Marks go by name, so they stay as they are. */
  public static Change move(Source source, Column column, int place) {
    Table table = (Table) column.eContainer();
    List<String> names = new ArrayList<>(namesOf(table));
    names.add(place, names.remove(table.getColumns().indexOf(column)));
    return list(source, table, names).finish();
  }

  /** Deletes them and their marks. */
  public static Change delete(Source source, Table table, Collection<Column> columns) {
    List<String> names =
        table.getColumns().stream().filter(c -> !columns.contains(c)).map(Column::getName).toList();
    Set<String> gone = new HashSet<>(namesOf(table));
    names.forEach(gone::remove);
    EditDraft draft = list(source, table, names);
    for (Row row : RowEdits.all(table)) {
      List<String> kept = row.getMarks().stream().filter(mark -> !gone.contains(mark)).toList();
      if (kept.size() < row.getMarks().size()) {
        MarkEdits.add(draft, MarkEdits.rewrite(source, row, kept));
      }
    }
    return draft.finish();
  }

  /** Gives the columns these names, in order, and their marks with them. */
  public static Change renameAll(Source source, Table table, List<String> names) {
    names.forEach(Fragments::checkName);
    List<String> old = namesOf(table);
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new EditRefusal("Two columns would be called " + Spelling.quoteColumn(name) + ".");
      }
    }
    EditDraft draft = list(source, table, names, IntUnaryOperator.identity());
    for (Row row : RowEdits.all(table)) {
      List<String> marks =
          row.getMarks().stream()
              .map(m -> old.contains(m) ? names.get(old.indexOf(m)) : m)
              .toList();
      MarkEdits.add(draft, MarkEdits.rewrite(source, row, marks));
    }
    return draft.finish();
  }

  private static EditDraft list(Source source, Table table, List<String> names) {
    List<String> old = namesOf(table);
    Map<String, Integer> places = new HashMap<>();
    IntStream.range(0, old.size()).forEach(place -> places.putIfAbsent(old.get(place), place));
    return list(source, table, names, place -> places.getOrDefault(names.get(place), -1));
  }

  /** The function gives the old place of each column, whose tags it keeps; a new one has none. */
  private static EditDraft list(
      Source source, Table table, List<String> names, IntUnaryOperator origin) {
    EditDraft draft = new EditDraft(source);
    if (names.equals(namesOf(table))) {
      return draft;
    }
    if (table.getColumns().isEmpty()) {
      InsertionPoint first =
          table.getGroups().isEmpty()
              ? InsertionPoint.last(table)
              : InsertionPoint.before(table.getGroups().get(0));
      return draft.insert(
          first,
          names.stream()
              .map(Spelling::quoteColumn)
              .collect(Collectors.joining(", ", "columns ", "")));
    }
    List<INode> words = TableTokens.columns(table);
    if (names.isEmpty()) {
      int start = words.get(0).getOffset();
      int brace = TableTokens.openingBrace(table).getEndOffset();
      start = source.text().substring(brace, start).isBlank() ? brace : start;
      return draft.replace(start, words.get(words.size() - 1).getEndOffset() - start, "");
    }
    List<String> items =
        IntStream.range(0, names.size())
            .mapToObj(
                place ->
                    Spelling.quoteColumn(names.get(place))
                        + tagsOf(source, table, origin.applyAsInt(place)))
            .toList();
    return MarkEdits.add(
        draft, new NameList(source.text(), words.subList(1, words.size())).respell(items));
  }

  /** As they are written after the name. */
  private static String tagsOf(Source source, Table table, int place) {
    if (place < 0 || place >= table.getColumns().size()) {
      return "";
    }
    Column column = table.getColumns().get(place);
    if (column.getTags().isEmpty()) {
      return "";
    }
    Location whole = source.locationOf(column);
    return source
        .text()
        .substring(
            whole.offset() + source.locationOfName(column).length(),
            whole.offset() + whole.length());
  }
}
