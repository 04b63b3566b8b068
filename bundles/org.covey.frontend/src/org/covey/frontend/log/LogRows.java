package org.covey.frontend.log;

import com.google.common.primitives.Longs;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.source.InputException;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.NumberStyle;
import org.covey.frontend.log.RecordedLog.Sample;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a log that hold values, past titles, comments and a row of units. */
final class LogRows {
  private static final Pattern PULSE = Pattern.compile("(?i).* for \\d.* then .*");
  private static final Pattern TEST_SPELLING =
      Pattern.compile("\\*|.*(\\d ?\\.\\. ?-?\\d|±|\\+/?-).*|" + PULSE.pattern());
  private static final String NEEDS_MODEL =
      "; only its model can tell the steps of this test, so simulate it and judge what that writes";
  private static final long MOST_REPEATS = 1_000_000_000;

  private final CsvInput csv;
  private final Deque<CsvInput.Row> ahead = new ArrayDeque<>();
  private final LogHeader header;
  private final @Nullable TimeColumn time;
  private final int repeat;
  private final List<String> headings;
  private @Nullable Sample last;

  static CsvInput open(Path file) {
    if (Set.of("xlsx", "xls", "ods", "mat", "mf4").contains(ModelSource.of(file).extension())) {
      throw FileErrors.of(file, "a log is text with a row for each sample; save this as CSV");
    }
    return CsvInput.open(file);
  }

  /** The header is the row that has most of the names. */
  LogRows(Path file, CsvInput csv, Set<String> names, LogTiming timing) {
    this.csv = csv;
    Stream.generate(csv::next)
        .takeWhile(Objects::nonNull)
        .limit(RecordedLog.MOST_TITLE_ROWS)
        .forEach(ahead::add);
    header = headerAmong(file, names);
    ahead.removeIf(row -> row.line() <= header.row().line());
    List<String> cells = header.row().cells();
    CsvInput.Row below = ahead.isEmpty() ? new CsvInput.Row(0, List.of()) : ahead.element();
    List<String> withUnits =
        IntStream.range(0, cells.size()).mapToObj(i -> header.headingAt(i, below)).toList();
    int named = timing.column().isEmpty() ? -1 : withUnits.indexOf(timing.column());
    time =
        TimeColumn.find(header, named < 0 ? timing : new LogTiming(cells.get(named), timing.unit()))
            .orElse(null);
    repeat = time == null && !names.contains("repeat") ? header.columnOf("repeat").orElse(-1) : -1;
    boolean hasUnits = !ahead.isEmpty() && isUnits(below);
    headings = hasUnits ? withUnits : cells;
    if (hasUnits) {
      ahead.remove();
    }
  }

  private LogHeader headerAmong(Path file, Set<String> names) {
    LogHeader best = null;
    long most = -1;
    List<String> wanted = names.stream().map(LogHeader::loose).toList();
    for (CsvInput.Row row : ahead) {
      if (most >= Integer.MAX_VALUE && hasValues(row)) {
        break;
      }
      LogHeader header = new LogHeader(file, row);
      Set<String> here = header.looseNames();
      long known =
          wanted.stream()
              .filter(name -> here.contains(name) || here.contains(name + "[0]"))
              .count();
      long words = header.where(i -> !row.cell(i).isEmpty() && !isValue(row.cell(i))).size();
      long score = known * Integer.MAX_VALUE + words;
      best = score > most ? header : best;
      most = Math.max(most, score);
    }
    if (best == null) {
      throw FileErrors.of(file, "this log is empty; it needs a row of names, and rows of values");
    }
    return best;
  }

  private boolean isUnits(CsvInput.Row row) {
    return time == null
        ? row.cells().stream().allMatch(cell -> cell.matches("|-|\\[.*]|\\(.*\\)"))
        : time.takesUnit(row.cell(time.index()));
  }

  private boolean hasValues(CsvInput.Row row) {
    return row.cells().stream().anyMatch(this::isValue);
  }

  private boolean isValue(String cell) {
    return LogCells.isValue(cell, style());
  }

  LogHeader header() {
    return header;
  }

  /** With their units, even those of a row of units. */
  List<String> headings() {
    return headings;
  }

  boolean hasTimes() {
    return time != null;
  }

  boolean isTime(int column) {
    return time != null && time.index() == column;
  }

  NumberStyle style() {
    return csv.numberStyle();
  }

  /** Null at the end. */
  @Nullable Sample next() {
    CsvInput.Row row;
    do {
      row = ahead.isEmpty() ? csv.next() : ahead.remove();
    } while (row != null && isRemark(row));
    if (row == null) {
      return null;
    }
    for (int i = header.row().cells().size(); i < row.cells().size(); i++) {
      if (!row.cell(i).isEmpty()) {
        throw refusal(
            row, i, "this row has more cells than the header; is a decimal comma unquoted?");
      }
    }
    last = new Sample(row, timeOf(row), repeatOf(row));
    return last;
  }

  /** Logs that were joined have their header again. A spreadsheet's error is no comment. */
  private boolean isRemark(CsvInput.Row row) {
    String first = row.cell(0);
    return (first.startsWith("#") && !first.matches("#(N/A|[A-Z/0]+[!?]|#+)"))
        || first.startsWith("//")
        || row.cells().equals(header.row().cells());
  }

  private long timeOf(CsvInput.Row row) {
    if (time == null) {
      return 0;
    }
    String cell = row.cell(time.index());
    try {
      long now = time.read(cell, style());
      if (last != null && now < last.time()) {
        throw new IllegalArgumentException(
            "the time goes back from %s to %s; sort the rows, or split the log"
                .formatted(last.row().cell(time.index()), cell));
      }
      return now;
    } catch (IllegalArgumentException e) {
      throw refusal(row, time.index(), String.valueOf(e.getMessage()));
    }
  }

  private long repeatOf(CsvInput.Row row) {
    if (repeat < 0 || row.cell(repeat).isEmpty()) {
      return 1;
    }
    Long count = Longs.tryParse(row.cell(repeat));
    if (count == null || count < 1 || count > MOST_REPEATS) {
      throw refusal(
          row,
          repeat,
          "repeat is a whole number from 1 to "
              + MOST_REPEATS
              + (row.cell(repeat).matches("(?i)until .*|.*\\d ?\\p{L}+") ? NEEDS_MODEL : ""));
    }
    return count;
  }

  /** A test's pulse must not pass for a label. Its other spellings may well be labels. */
  void requireValue(CsvInput.Row row, int column, boolean hasLabels) {
    if (repeat >= 0 && (hasLabels ? PULSE : TEST_SPELLING).matcher(row.cell(column)).matches()) {
      throw refusal(row, column, "'" + row.cell(column) + "' is not one value" + NEEDS_MODEL);
    }
  }

  /** Whether a test would mean by this cell that nothing is checked. */
  boolean mayBeUnchecked(String cell) {
    return repeat >= 0 && cell.equals("*");
  }

  /** As it is written; empty if the log has no times. */
  String timeText(CsvInput.Row row) {
    return time == null ? "" : row.cell(time.index());
  }

  InputException refusal(CsvInput.Row row, int column, String message) {
    return new InputException(csv.at(row, column), message);
  }
}
