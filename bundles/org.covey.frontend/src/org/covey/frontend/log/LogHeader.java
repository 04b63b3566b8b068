package org.covey.frontend.log;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.frontend.file.CsvInput;

/** The row of a log that names its columns. A name may be followed by a unit in brackets. */
record LogHeader(Path file, CsvInput.Row row) {
  private static final Pattern UNIT =
      Pattern.compile("(.*?) ?(?:\\[(?!\\d+])([^\\[\\]]*)]|\\(([^()]*)\\)| / ?(\\S+))");

  /** Without its unit, and without the sign that some programs put before a header. */
  String nameAt(int column) {
    String cell = StringUtils.stripStart(row.cell(column), column == 0 ? "#% " : "");
    Matcher unit = UNIT.matcher(cell);
    return unit.matches() ? unit.group(1) : cell;
  }

  /** Empty if it states none. */
  String unitAt(int column) {
    Matcher unit = UNIT.matcher(row.cell(column));
    return unit.matches()
        ? ObjectUtils.firstNonNull(unit.group(2), unit.group(3), unit.group(4)).strip()
        : "";
  }

  /** With its unit, which a row of units gives if the heading does not. */
  String headingAt(int column, CsvInput.Row units) {
    String heading = row.cell(column);
    String unit = units.cell(column).replaceFirst("^\\[(.*)]$|^\\((.*)\\)$", "$1$2").strip();
    if (heading.isEmpty() || unit.isEmpty() || !unitAt(column).isEmpty()) {
      return heading;
    }
    // A number in square brackets would be an index.
    return heading
        + (StringUtils.isNumeric(unit) ? " (%s)" : " [%s]")
            .formatted(unit.replaceAll("[\\[\\]]", ""));
  }

  /** Those with this very name, or else with it in another letter case or spacing. */
  List<Integer> columnsOf(String name) {
    List<Integer> exact = where(i -> row.cell(i).equals(name) || nameAt(i).equals(name));
    return exact.isEmpty() ? where(i -> loose(nameAt(i)).equals(loose(name))) : exact;
  }

  /** Of all columns, with their units and without. */
  Set<String> looseNames() {
    return IntStream.range(0, row.cells().size())
        .boxed()
        .flatMap(i -> Stream.of(row.cell(i), nameAt(i)))
        .map(LogHeader::loose)
        .collect(Collectors.toSet());
  }

  /** Refuses a name that two columns have. */
  OptionalInt columnOf(String name) {
    List<Integer> columns = columnsOf(name);
    if (columns.size() > 1) {
      throw new InputException(
          at(columns.get(1)),
          "column %d is called %s too; rename one".formatted(columns.get(0) + 1, name));
    }
    return columns.stream().mapToInt(Integer::intValue).findFirst();
  }

  List<Integer> where(IntPredicate test) {
    return IntStream.range(0, row.cells().size()).filter(test).boxed().toList();
  }

  Location at(int column) {
    return Location.of(file.toString(), row.line(), column + 1);
  }

  static String loose(String name) {
    return name.toLowerCase(Locale.ROOT).replace(" ", "").replace("_", "");
  }
}
