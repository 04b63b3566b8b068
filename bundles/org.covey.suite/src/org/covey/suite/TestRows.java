package org.covey.suite;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.NumberStyle;
import org.jspecify.annotations.Nullable;

/** Finds the header of a test's CSV, matches its columns by name, and streams the rows below. */
final class TestRows implements AutoCloseable {
  static final String REPEAT = "repeat";
  static final String NOTES = "notes";
  static final int ABSENT = -1;
  static final String NO_HEADING =
      "this cell has no column in the header; in a file separated by commas, write decimals with a point";

  private final CsvInput csv;
  private final CsvInput.Row header;
  private final int[] columns;
  private final int repeatColumn;
  private int count;

  /**
   * The header is the first row that has one of the names; rows above it are a title. A name that
   * has no column takes that of its former name.
   */
  TestRows(Path file, List<String> modelNames, Map<String, String> formerNames) {
    this(CsvInput.open(file), modelNames, formerNames);
  }

  /** Takes over the input, and closes it. */
  TestRows(CsvInput csv, List<String> modelNames, Map<String, String> formerNames) {
    List<String> names = modelNames.stream().map(CsvInput::tidy).toList();
    this.csv = csv;
    try {
      header =
          findHeader(csv.file(), names, formerNames.values().stream().map(CsvInput::tidy).toList());
      List<String> unmatched = new ArrayList<>(header.cells());
      // A model's own variable may be called repeat; the count then comes first.
      boolean counted = count(unmatched, REPEAT) > count(names, REPEAT);
      repeatColumn = counted ? take(unmatched, REPEAT::equalsIgnoreCase) : ABSENT;
      columns = names.stream().mapToInt(name -> take(unmatched, name::equals)).toArray();
      for (int i = 0; i < columns.length; i++) {
        if (columns[i] == ABSENT) {
          columns[i] = take(unmatched, names.get(i)::equalsIgnoreCase);
        }
      }
      for (int i = 0; i < columns.length; i++) {
        String former = formerNames.get(modelNames.get(i));
        if (columns[i] == ABSENT && former != null) {
          columns[i] = take(unmatched, CsvInput.tidy(former)::equalsIgnoreCase);
        }
      }
      int twice = take(unmatched, cell -> isKnown(cell, names));
      if (twice != ABSENT) {
        throw new InputException(
            at(header, twice), "column '" + header.cell(twice) + "' appears twice; remove one");
      }
    } catch (InputException e) {
      csv.close();
      throw e;
    }
  }

  private CsvInput.Row findHeader(Path file, List<String> names, List<String> formerNames) {
    for (CsvInput.Row row = csv.next(); row != null; row = csv.next()) {
      if (names.isEmpty()
          || row.cells().stream()
              .anyMatch(cell -> isKnown(cell, names) || isKnown(cell, formerNames))) {
        return row;
      }
    }
    throw FileErrors.of(
        file,
        "no row names the columns; start with the line " + REPEAT + "," + String.join(",", names));
  }

  private static boolean isKnown(String cell, List<String> names) {
    return cell.equalsIgnoreCase(REPEAT) || count(names, cell) > 0;
  }

  private static long count(List<String> cells, String name) {
    return cells.stream().filter(name::equalsIgnoreCase).count();
  }

  private static int take(List<String> unmatched, Predicate<String> matches) {
    for (int i = 0; i < unmatched.size(); i++) {
      if (matches.test(unmatched.get(i))) {
        unmatched.set(i, "");
        return i;
      }
    }
    return ABSENT;
  }

  CsvInput.Row header() {
    return header;
  }

  /** Where the count of steps stands, or {@link #ABSENT}. */
  int repeatColumn() {
    return repeatColumn;
  }

  NumberStyle numberStyle() {
    return csv.numberStyle();
  }

  /** Where the name with this index stands, or {@link #ABSENT}. */
  int columnOf(int name) {
    return columns[name];
  }

  /** The columns that have a heading but no meaning to the model. */
  List<Integer> otherColumns() {
    return IntStream.range(0, header.cells().size())
        .filter(
            i ->
                i != repeatColumn
                    && !header.cell(i).isEmpty()
                    && Arrays.stream(columns).noneMatch(c -> c == i))
        .boxed()
        .toList();
  }

  CsvInput.@Nullable Row next() {
    CsvInput.Row row = csv.next();
    count += row == null ? 0 : 1;
    for (int i = header.cells().size(); row != null && i < row.cells().size(); i++) {
      if (!row.cell(i).isEmpty()) {
        throw new InputException(at(row, i), NO_HEADING);
      }
    }
    return row;
  }

  /** How many rows below the header have been read. */
  int rowsRead() {
    return count;
  }

  Path file() {
    return csv.file();
  }

  CsvInput again() {
    return csv.again();
  }

  RowLength lengthOf(CsvInput.Row row, Optional<BigDecimal> period) {
    try {
      return RowLength.parse(
          repeatColumn == ABSENT ? "" : row.cell(repeatColumn), period, numberStyle());
    } catch (IllegalArgumentException e) {
      throw refusal(row, repeatColumn, e);
    }
  }

  List<String> withoutRepeat(CsvInput.Row row) {
    return IntStream.range(0, header.cells().size())
        .filter(i -> i != repeatColumn)
        .mapToObj(row::cell)
        .toList();
  }

  InputException refusal(CsvInput.Row row, int column, IllegalArgumentException cause) {
    return new InputException(at(row, column), header.cell(column) + ": " + cause.getMessage());
  }

  Location at(CsvInput.Row row, int column) {
    return csv.at(row, column);
  }

  @Override
  public void close() {
    csv.close();
  }
}
