package org.covey.frontend.exchange;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.WrittenRequirement;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.sheet.Sheet;
import org.covey.frontend.sheet.SheetCell;
import org.jspecify.annotations.Nullable;

/** Reads requirements from every sheet that has a header for them, a row each. */
final class SheetRequirements {
  private final List<WrittenRequirement> found = new ArrayList<>();
  private final List<Problem> warnings = new ArrayList<>();
  private String section = "";
  private @Nullable WrittenRequirement rowAbove;

  private SheetRequirements() {}

  static RequirementDocument read(ModelSource source) {
    SheetRequirements reader = new SheetRequirements();
    List<Sheet> unread = new ArrayList<>();
    List<Sheet> sheets = Sheet.read(source);
    for (Sheet sheet : sheets) {
      if (!reader.read(sheet.rows())) {
        unread.add(sheet);
      }
    }
    if (unread.size() == sheets.size()) {
      throw FileErrors.of(
          source.path(),
          "no row is the header of a list of requirements; name a column ID, and one Text or Formula");
    }
    for (Sheet sheet : unread) {
      reader.warn(
          sheet.rows().get(0).get(0),
          "the sheet '%s' is left out, since no row names the columns ID and Text"
              .formatted(sheet.name()));
    }
    return new RequirementDocument(source.path(), reader.found, Map.of(), reader.warnings);
  }

  /** False if no row is a header. What stands above it is a title. */
  private boolean read(List<List<SheetCell>> rows) {
    section = "";
    for (int top = 0; top < rows.size(); top++) {
      Optional<SheetColumns> columns = SheetColumns.of(rows.get(top));
      if (columns.isPresent()) {
        warnings.addAll(columns.get().doubts());
        rows.subList(top + 1, rows.size()).stream()
            .filter(row -> !columns.get().isRepeatedBy(row))
            .forEach(row -> read(columns.get(), row));
        return true;
      }
    }
    return false;
  }

  private void read(SheetColumns columns, List<SheetCell> row) {
    List<SheetCell> filled = row.stream().filter(cell -> !cell.isEmpty()).distinct().toList();
    SheetCell id = columns.cell(row, ColumnRole.ID).orElseThrow();
    String text = columns.text(row, ColumnRole.TEXT);
    String formula = columns.text(row, ColumnRole.FORMULA);
    String heading = columns.cell(row, ColumnRole.HEADING).map(SheetCell::text).orElse("");
    String kind = columns.cell(row, ColumnRole.KIND).map(SheetCell::text).orElse("");
    if (filled.size() == 1 && Collections.frequency(row, filled.get(0)) > 1) {
      section = filled.get(0).text();
    } else if (formula.isEmpty()
        && (ColumnRole.isProse(kind) || (text.isEmpty() && !heading.isEmpty()))) {
      ColumnRole.doubtOf(kind, text).ifPresent(doubt -> warn(id, doubt));
      section = !heading.isEmpty() ? heading : ColumnRole.isHeading(kind) ? text : section;
    } else if (id.sound().isEmpty() && !formula.isEmpty()) {
      throw id.error("this row has a formula but no id; give it one");
    } else if (id.isEmpty()) {
      warn(id, "this row has no id, and is left out");
    } else if (text.isEmpty() && formula.isEmpty()) {
      warn(id, "'%s' has no text and no formula, and is left out".formatted(id.text()));
    } else {
      add(columns, row, id, text, formula);
    }
  }

  private void add(
      SheetColumns columns, List<SheetCell> row, SheetCell id, String text, String formula) {
    Map<String, String> attributes = columns.attributes(row);
    if (!section.isEmpty()) {
      attributes.putIfAbsent(RequirementDocument.SECTION, section);
    }
    Location formulaAt = columns.cell(row, ColumnRole.FORMULA).orElse(id).at();
    WrittenRequirement next =
        new WrittenRequirement(id.text(), text, formula, attributes, id.at(), formulaAt);
    int last = found.size() - 1;
    // An id that is merged over several rows is one cell, at one place.
    if (rowAbove != null
        && rowAbove.at().equals(id.at())
        && rowAbove.name().equals(id.text())
        && row.stream().anyMatch(cell -> cell.row() > id.row())) {
      found.set(last, joined(found.get(last), rowAbove, next));
    } else {
      found.add(next);
    }
    rowAbove = next;
  }

  /** A value that the row above has too, as a merged cell gives it, counts once. */
  private static WrittenRequirement joined(
      WrittenRequirement first, WrittenRequirement above, WrittenRequirement more) {
    if (!more.formula().isEmpty()
        && !first.formula().isEmpty()
        && !more.formula().equals(first.formula())) {
      throw new InputException(
          more.formulaAt(),
          "'%s' has a formula already; give this one an id of its own".formatted(first.name()));
    }
    Map<String, String> attributes = new LinkedHashMap<>(first.attributes());
    Maps.filterEntries(
            more.attributes(),
            each -> !each.getValue().equals(above.attributes().get(each.getKey())))
        .forEach((name, value) -> attributes.merge(name, value, SheetRequirements::joined));
    WrittenRequirement formal = first.formula().isEmpty() ? more : first;
    return new WrittenRequirement(
        first.name(),
        more.text().equals(above.text()) ? first.text() : joined(first.text(), more.text()),
        formal.formula(),
        attributes,
        first.at(),
        formal.formulaAt());
  }

  private static String joined(String first, String more) {
    return (first + " " + more).strip();
  }

  private void warn(SheetCell cell, String message) {
    warnings.add(cell.problem(Problem.Severity.WARNING, message));
  }
}
