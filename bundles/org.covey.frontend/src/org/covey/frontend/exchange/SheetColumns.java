package org.covey.frontend.exchange;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.util.CellReference;
import org.covey.core.source.Problem;
import org.covey.frontend.sheet.SheetCell;

/** The header row of a list of requirements, and which column has what. */
record SheetColumns(List<SheetCell> header, Map<ColumnRole, Integer> roles) {
  /** Empty unless the row names a column of ids, and one of texts or of formulas. */
  static Optional<SheetColumns> of(List<SheetCell> row) {
    List<String> free = new ArrayList<>(row.stream().map(SheetCell::text).distinct().toList());
    Map<ColumnRole, Integer> roles = new EnumMap<>(ColumnRole.class);
    for (ColumnRole role : ColumnRole.values()) {
      List<String> names = new ArrayList<>(role.among(free));
      if (role == ColumnRole.ID && isCounter(names, free)) {
        names.removeIf(name -> !ColumnRole.isEither(name));
      }
      if (!names.isEmpty()) {
        free.remove(names.get(0));
        roles.put(role, Iterables.indexOf(row, cell -> cell.text().equals(names.get(0))));
      }
    }
    return roles.containsKey(ColumnRole.ID)
            && (roles.containsKey(ColumnRole.TEXT) || roles.containsKey(ColumnRole.FORMULA))
        ? Optional.of(new SheetColumns(row, roles))
        : Optional.empty();
  }

  /** Under "No, Requirement, Text" the first column only counts the rows. */
  private static boolean isCounter(List<String> ids, List<String> all) {
    return !ids.isEmpty()
        && !ColumnRole.ID.isSure(ids.get(0))
        && ids.stream().anyMatch(ColumnRole::isEither)
        && ColumnRole.TEXT.among(all).stream().anyMatch(ColumnRole.TEXT::isSure);
  }

  /** Refuses a name that two columns have, and says where another column could be the text. */
  List<Problem> doubts() {
    for (ColumnRole role : List.of(ColumnRole.ID, ColumnRole.TEXT, ColumnRole.FORMULA)) {
      Optional<SheetCell> taken = cell(header, role);
      for (SheetCell other : header) {
        if (taken
            .filter(it -> !it.equals(other) && it.text().equalsIgnoreCase(other.text()))
            .isPresent()) {
          throw other.error("two columns are named '%s'; rename one".formatted(other.text()));
        }
      }
    }
    List<String> others =
        ColumnRole.TEXT.among(
            IntStream.range(0, header.size())
                .filter(i -> !roles.containsValue(i))
                .mapToObj(i -> header.get(i).text())
                .filter(name -> ColumnRole.isEither(name) && !name.equalsIgnoreCase("name"))
                .toList());
    return cell(header, ColumnRole.TEXT)
        .filter(text -> !ColumnRole.TEXT.isSure(text.text()) && !others.isEmpty())
        .map(
            text ->
                text.problem(
                    Problem.Severity.WARNING,
                    "the texts are taken from '%s'; to take those of '%s', name that column Text"
                        .formatted(text.text(), others.get(0))))
        .stream()
        .toList();
  }

  Optional<SheetCell> cell(List<SheetCell> row, ColumnRole role) {
    return Optional.ofNullable(roles.get(role)).map(row::get);
  }

  String text(List<SheetCell> row, ColumnRole role) {
    return cell(row, role).map(cell -> cell.sound().text()).orElse("");
  }

  /** As at the top of each printed page. */
  boolean isRepeatedBy(List<SheetCell> row) {
    return roles.values().stream()
        .allMatch(i -> row.get(i).text().equalsIgnoreCase(header.get(i).text()));
  }

  /** The row's other values, by their columns' names; a column with none goes by its letter. */
  Map<String, String> attributes(List<SheetCell> row) {
    Set<Integer> taken =
        Stream.of(ColumnRole.ID, ColumnRole.TEXT, ColumnRole.FORMULA)
            .filter(roles::containsKey)
            .map(roles::get)
            .collect(Collectors.toSet());
    Map<String, String> values = new LinkedHashMap<>();
    for (int i = 0; i < row.size(); i++) {
      String name = header.get(i).text();
      boolean isMerged = i > 0 && row.get(i).equals(row.get(i - 1));
      if (!taken.contains(i)
          && !isMerged
          && !row.get(i).text().isEmpty()
          && !ColumnRole.isResult(name)) {
        values.merge(
            name.isEmpty() ? "Column " + CellReference.convertNumToColString(i) : name,
            row.get(i).text(),
            (first, second) -> first + ", " + second);
      }
    }
    return values;
  }
}
