package org.covey.frontend.log;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.InputException;
import org.covey.core.source.Setting;
import org.covey.frontend.file.NumberStyle;
import org.covey.language.syntax.FormulaWords;
import org.jspecify.annotations.Nullable;

/** Reads the times of a log's rows: numbers in some unit, times of day, or dates with times. */
final class TimeColumn {
  private static final Pattern NAME =
      Pattern.compile(
          "(?:time|timestamps?|datetime|elapsed|elapsedtime|simtime)(?:in)?(ns|us|ms|msec|s|sec|seconds|min)?");
  private static final Pattern SHORT_NAME = Pattern.compile("t(ns|us|ms|s)?|(seconds)|date");
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(.*?\\d)[T ])?(\\d{1,9}):(\\d\\d):(\\d\\d(?:[.,]\\d{1,18})?) ?([AP]M)? ?(Z|UTC|[+-]\\d\\d:?\\d\\d)?",
          Pattern.CASE_INSENSITIVE);
  private static final List<DateTimeFormatter> DATES =
      Stream.of("uuuu-M-d", "uuuu/M/d", "d.M.uuuu").map(DateTimeFormatter::ofPattern).toList();
  private static final int NANO_DIGITS = 9;
  private static final BigDecimal LONGEST = new BigDecimal("3e9");

  /** No log has so many seconds, but a computer's clock has in a smaller unit. */
  private static final BigDecimal SUSPECT = new BigDecimal("1e11");

  private final int index;
  private @Nullable BigDecimal unit;
  private @Nullable BigDecimal start;
  private @Nullable String unreadDate;

  private TimeColumn(int index, @Nullable BigDecimal unit) {
    this.index = index;
    this.unit = unit;
  }

  /** A name as short as t counts only in the first column. */
  static Optional<TimeColumn> find(LogHeader header, LogTiming timing) {
    List<Integer> named = header.where(i -> nameOf(header, i, NAME).matches());
    if (!timing.column().isEmpty()) {
      named = header.columnsOf(timing.column());
      if (named.isEmpty()) {
        throw new InputException(
            header.at(0),
            Setting.TIME + " names '" + timing.column() + "', which is no column here");
      }
    } else if (named.isEmpty() && nameOf(header, 0, SHORT_NAME).matches()) {
      named = List.of(0);
    }
    if (named.size() > 1) {
      throw new InputException(
          header.at(named.get(1)),
          "this and column %d could both hold the time; choose one with %s"
              .formatted(named.get(0) + 1, Setting.TIME));
    }
    return named.stream().findFirst().map(i -> new TimeColumn(i, unitOf(header, i, timing)));
  }

  /** Of the header's first column, which need not be the log's. */
  static boolean isNamed(LogHeader header, boolean isFirst) {
    return nameOf(header, 0, NAME).matches()
        || (isFirst && nameOf(header, 0, SHORT_NAME).matches());
  }

  private static Matcher nameOf(LogHeader header, int column, Pattern pattern) {
    return pattern.matcher(LogHeader.loose(header.nameAt(column)).replace("/", ""));
  }

  private static @Nullable BigDecimal unitOf(LogHeader header, int column, LogTiming timing) {
    String suffix =
        Stream.of(NAME, SHORT_NAME)
            .map(pattern -> nameOf(header, column, pattern))
            .filter(name -> name.matches() && name.group(1) != null)
            .map(name -> name.group(1))
            .findFirst()
            .orElse("");
    String unit = StringUtils.firstNonEmpty(timing.unit(), header.unitAt(column), suffix);
    if (unit == null || unit.contains(":") || unit.equalsIgnoreCase("UTC")) {
      return null;
    }
    return secondsOf(unit)
        .orElseThrow(
            () ->
                new InputException(
                    header.at(column),
                    "'%s' is no unit of time; give ns, us, ms, s, min or h with %s"
                        .formatted(unit, Setting.TIME_UNIT)));
  }

  static Optional<BigDecimal> secondsOf(String unit) {
    return unit.equalsIgnoreCase("ns")
        ? Optional.of(BigDecimal.ONE.movePointLeft(NANO_DIGITS))
        : FormulaWords.secondsOf(unit.replaceAll("[µμ]", "u"));
  }

  int index() {
    return index;
  }

  /** Whether the cell, under the header, is a unit. It counts unless one is known. */
  boolean takesUnit(String cell) {
    Optional<BigDecimal> stated = secondsOf(StringUtils.strip(cell, "[]() "));
    unit = unit == null ? stated.orElse(null) : unit;
    return stated.isPresent();
  }

  /**
   * Nanoseconds since the first cell that it was given.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  long read(String cell, NumberStyle style) {
    BigDecimal seconds = cell.indexOf(':') < 0 ? number(cell, style) : clock(cell);
    start = start == null ? seconds : start;
    BigDecimal since = seconds.subtract(start);
    if (since.abs().compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "this is over 90 years from the first row; state the unit with " + Setting.TIME_UNIT);
    }
    return since.movePointRight(NANO_DIGITS).setScale(0, RoundingMode.HALF_UP).longValueExact();
  }

  private BigDecimal number(String cell, NumberStyle style) {
    String text = style.normalise(cell);
    if (!LogCells.isDecimal(text)) {
      throw new IllegalArgumentException(
          (cell.isEmpty() ? "this row has no time" : "'" + cell + "' is no time")
              + "; write a number, 12:30:05.25, or a date and such a time");
    }
    BigDecimal number = new BigDecimal(text);
    if (unit == null && number.compareTo(SUSPECT) > 0) {
      throw new IllegalArgumentException(
          cell + " is too much for seconds; state the unit with " + Setting.TIME_UNIT);
    }
    return unit == null ? number : number.multiply(unit);
  }

  private BigDecimal clock(String cell) {
    Matcher clock = CLOCK.matcher(cell);
    if (!clock.matches()) {
      throw new IllegalArgumentException(
          "'" + cell + "' is no time; write hours, minutes and seconds, as in 12:30:05.25");
    }
    long hours = Long.parseLong(clock.group(2));
    if (clock.group(5) != null) {
      hours = hours % 12 + (clock.group(5).equalsIgnoreCase("PM") ? 12 : 0);
    }
    Duration whole =
        Duration.ofDays(clock.group(1) == null ? 0 : day(clock.group(1)))
            .plusHours(hours)
            .plusMinutes(Long.parseLong(clock.group(3)))
            .minusSeconds(offsetOf(clock.group(6)));
    return new BigDecimal(clock.group(4).replace(',', '.'))
        .add(BigDecimal.valueOf(whole.toSeconds()));
  }

  private static int offsetOf(@Nullable String zone) {
    try {
      return zone == null || Character.isLetter(zone.charAt(0))
          ? 0
          : ZoneOffset.of(zone).getTotalSeconds();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(zone + " is no time zone", e);
    }
  }

  /** A date such as 01/02/2024 has two readings, which matter only if the log has another. */
  private long day(String date) {
    for (DateTimeFormatter format : DATES) {
      ParsePosition position = new ParsePosition(0);
      if (format.parseUnresolved(date, position) != null && position.getIndex() == date.length()) {
        try {
          return LocalDate.parse(date, format).toEpochDay();
        } catch (DateTimeException e) {
          throw new IllegalArgumentException(date + " is no date", e);
        }
      }
    }
    if (start != null && !date.equals(unreadDate)) {
      throw new IllegalArgumentException(
          "in '"
              + date
              + "' the day and the month could be either way round; write dates as 2024-02-01");
    }
    unreadDate = date;
    return 0;
  }
}
