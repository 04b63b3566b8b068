package org.covey.frontend.log;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.frontend.file.CsvInput;
import org.jspecify.annotations.Nullable;

/** Streams a log's rows with their times, for a caller that gives the columns their meaning. */
public final class RecordedLog implements AutoCloseable {
  /** The header is among so many first rows. */
  public static final int MOST_TITLE_ROWS = 200;

  private final CsvInput csv;
  private final LogRows rows;
  private final LogHeader header;

  /**
   * A row with values.
   *
   * @param time in nanoseconds from the first row, or 0
   * @param repeat the steps that it stands for in a log without times
   */
  public record Sample(CsvInput.Row row, long time, long repeat) {}

  /** The header is the row that has most of the names. */
  public RecordedLog(Path file, Set<String> names, LogTiming timing) {
    csv = LogRows.open(file);
    try {
      rows = new LogRows(file, csv, names, timing);
    } catch (InputException e) {
      csv.close();
      throw e;
    }
    header = rows.header();
  }

  /** With their units, which may stand in the row below. */
  public List<String> headings() {
    return rows.headings();
  }

  public OptionalInt timeColumn() {
    return header.where(rows::isTime).stream().mapToInt(Integer::intValue).findFirst();
  }

  /** The column with this heading or name, in any letter case or spacing, and with any unit. */
  public OptionalInt columnOf(String name) {
    int first = headings().indexOf(name);
    if (first >= 0 && first == headings().lastIndexOf(name)) {
      return OptionalInt.of(first);
    }
    OptionalInt found = header.columnOf(name);
    return found.isPresent() ? found : header.columnOf(nameOf(name));
  }

  /** By its heading. A name as short as t counts only in the first column. */
  public static boolean mayHoldTimes(String heading, boolean isFirst) {
    return TimeColumn.isNamed(alone(heading), isFirst);
  }

  public static boolean isUnitOfTime(String unit) {
    return TimeColumn.secondsOf(unit).isPresent();
  }

  /** Empty if the heading states none. */
  public static String unitOf(String heading) {
    return alone(heading).unitAt(0);
  }

  /** Without its unit. */
  public static String nameOf(String heading) {
    return alone(heading).nameAt(0);
  }

  /** The same, as names and labels are compared. */
  public static String looseNameOf(String heading) {
    return loose(nameOf(heading));
  }

  /** Letter case, spaces and underscores do not count. */
  public static String loose(String word) {
    return LogHeader.loose(word);
  }

  private static LogHeader alone(String heading) {
    return new LogHeader(Path.of(""), new CsvInput.Row(0, List.of(heading)));
  }

  /** Null at the end. */
  public @Nullable Sample next() {
    return rows.next();
  }

  /**
   * A number with all its digits, or a word for true or false. Empty for NaN and the infinities.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public Optional<BigDecimal> decimal(String cell) {
    String text = rows.style().normalise(cell);
    if (LogCells.isDecimal(text)) {
      return Optional.of(new BigDecimal(text));
    }
    double number = number(cell);
    return Double.isFinite(number)
        ? Optional.of(BigDecimal.valueOf((long) number))
        : Optional.empty();
  }

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  public double number(String cell) {
    return LogCells.number(cell, rows.style());
  }

  public Location at(CsvInput.Row row, int column) {
    return csv.at(row, column);
  }

  /** Of a heading. */
  public Location at(int column) {
    return header.at(column);
  }

  @Override
  public void close() {
    csv.close();
  }
}
