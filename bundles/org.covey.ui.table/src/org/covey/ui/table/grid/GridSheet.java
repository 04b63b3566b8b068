package org.covey.ui.table.grid;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.source.Location;
import org.covey.language.edit.TagEdits;
import org.covey.language.model.Column;
import org.covey.language.model.Data;
import org.covey.language.model.GroupKind;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Table;
import org.covey.language.source.Source;
import org.covey.language.table.CellText;
import org.covey.language.table.edit.CellNames;
import org.covey.language.table.edit.VariableForm;
import org.covey.ui.table.grid.GridLine.Role;
import org.eclipse.emf.ecore.EObject;

/** A table laid out as the grid shows it. An editable one ends in a column that adds columns. */
public final class GridSheet {
  public static final String BULLET = "\u25cf";

  private final Source source;
  private final Table table;
  private final boolean editable;
  private final CellNames vocabulary;
  private final List<GridLine> lines = new ArrayList<>();
  private final Map<String, Integer> places = new HashMap<>();

  public GridSheet(Source source, Table table, boolean editable) {
    this.source = source;
    this.table = table;
    this.editable = editable;
    vocabulary = new CellNames(source);
    for (int i = 0; i < table.getColumns().size(); i++) {
      places.putIfAbsent(table.getColumns().get(i).getName(), i);
    }
    lines.add(GridLine.plain(Role.HEADER, table.getName(), "", GroupKind.WHEN, table));
    if (editable || table.getColumns().stream().anyMatch(column -> !column.getTags().isEmpty())) {
      lines.add(GridLine.plain(Role.TAGS, "Requirement", "", GroupKind.WHEN, null));
    }
    addSection("Inputs", GroupKind.WHEN, "Add input");
    addSection("Outputs", GroupKind.THEN, "Add output");
    addOtherVariables();
  }

  private void addSection(String title, GroupKind kind, String offer) {
    lines.add(GridLine.plain(Role.SECTION, title, "", kind, null));
    for (int i = 0; i < table.getGroups().size(); i++) {
      if ((table.getGroups().get(i).getKind() == GroupKind.WHEN) == (kind == GroupKind.WHEN)) {
        addGroup(table.getGroups().get(i), i);
      }
    }
    if (editable) {
      lines.add(GridLine.plain(Role.ADD_GROUP, offer, "", kind, null));
    }
  }

  private void addGroup(RowGroup group, int place) {
    GroupKind kind = group.getKind();
    String name = kind == GroupKind.CALL ? "Run sub-table" : group.getVariable();
    String detail = vocabulary.variable(group.getVariable()).map(this::summary).orElse("");
    lines.add(new GridLine(Role.GROUP, name, detail, kind, place, -1, new BitSet(), group));
    CellText cells = vocabulary.cells(kind, group.getVariable());
    for (int i = 0; i < group.getRows().size(); i++) {
      Row row = group.getRows().get(i);
      BitSet marks = new BitSet();
      row.getMarks().stream().filter(places::containsKey).map(places::get).forEach(marks::set);
      String text = cells.toCell(vocabulary.textOf(row));
      lines.add(new GridLine(Role.ROW, text, "", kind, place, i, marks, row));
    }
  }

  private void addOtherVariables() {
    Set<String> shown =
        table.getGroups().stream().map(RowGroup::getVariable).collect(Collectors.toSet());
    List<Data> others =
        vocabulary.variables().stream().filter(data -> !shown.contains(data.getName())).toList();
    if (editable || !others.isEmpty()) {
      lines.add(GridLine.plain(Role.SECTION, "Other variables", "", GroupKind.THEN, null));
    }
    for (Data data : others) {
      lines.add(GridLine.plain(Role.VARIABLE, data.getName(), summary(data), GroupKind.THEN, data));
    }
    if (editable) {
      lines.add(GridLine.plain(Role.ADD_VARIABLE, "Add variable", "", GroupKind.THEN, null));
    }
  }

  private String summary(Data data) {
    return VariableForm.of(source, data).summary();
  }

  /** This sheet with an empty line, in which to type a new row at a place in a group. */
  public GridSheet withBlankRow(int group, int place) {
    GridSheet sheet = new GridSheet(source, table, editable);
    GridCell head = find(line -> line.is(Role.GROUP) && line.group() == group).orElseThrow();
    sheet.lines.add(
        head.line() + 1 + place, GridLine.plain(Role.ROW, "", "", lineOf(head).kind(), null));
    return sheet;
  }

  public Source source() {
    return source;
  }

  public Table table() {
    return table;
  }

  public boolean isEditable() {
    return editable;
  }

  public List<GridLine> lines() {
    return lines;
  }

  public GridLine lineOf(GridCell cell) {
    return lines.get(cell.line());
  }

  /** Counts the labels and the column that adds. */
  public int width() {
    return table.getColumns().size() + (editable ? 2 : 1);
  }

  /** The table's column, if the cell lies in one. */
  public Optional<Column> columnOf(GridCell cell) {
    return cell.isLabel() || addsColumn(cell)
        ? Optional.empty()
        : Optional.of(table.getColumns().get(cell.column() - 1));
  }

  public Optional<GridCell> headerOf(String column) {
    return Optional.ofNullable(places.get(column)).map(place -> new GridCell(place + 1, 0));
  }

  public boolean addsColumn(GridCell cell) {
    return cell.column() > table.getColumns().size();
  }

  public boolean takesMark(GridCell cell) {
    return lineOf(cell).element() instanceof Row && columnOf(cell).isPresent();
  }

  public boolean takesTags(GridCell cell) {
    return lineOf(cell).is(Role.TAGS) && columnOf(cell).isPresent();
  }

  /** The cell above the marks that holds a column's tags, or else its header. */
  GridCell tagsOf(int column) {
    return new GridCell(column, lines.get(1).is(Role.TAGS) ? 1 : 0);
  }

  public boolean isMarked(GridCell cell) {
    return !cell.isLabel() && lineOf(cell).marks().get(cell.column() - 1);
  }

  public String textOf(GridCell cell) {
    if (cell.isLabel()) {
      return lineOf(cell).text();
    }
    if (cell.isHeader()) {
      return columnOf(cell).map(Column::getName).orElse("+");
    }
    if (takesTags(cell)) {
      return TagEdits.textOf(columnOf(cell).orElseThrow());
    }
    return isMarked(cell) ? BULLET : "";
  }

  /** The label of the last line that fits. */
  public Optional<GridCell> find(Predicate<GridLine> fits) {
    return IntStream.range(0, lines.size())
        .filter(i -> fits.test(lines.get(i)))
        .mapToObj(i -> new GridCell(0, i))
        .reduce((earlier, later) -> later);
  }

  /** The label of a variable's grey line. */
  public Optional<GridCell> groupOf(GroupKind kind, String variable) {
    return find(line -> line.is(Role.GROUP) && line.kind() == kind && line.text().equals(variable));
  }

  /** The header or the label of the innermost thing whose text holds the offset. */
  public Optional<GridCell> cellAt(int offset) {
    return table.getColumns().stream()
        .filter(column -> holds(column, offset))
        .findFirst()
        .flatMap(column -> headerOf(column.getName()))
        .or(() -> labelAt(offset));
  }

  public Optional<GridCell> labelAt(int offset) {
    return find(line -> line.element() != null && holds(line.element(), offset));
  }

  private boolean holds(EObject element, int offset) {
    Location at = source.locationOf(element);
    return at.offset() <= offset && offset <= at.offset() + at.length();
  }
}
