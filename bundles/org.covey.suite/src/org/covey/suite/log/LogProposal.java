package org.covey.suite.log;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.log.LogTiming;
import org.covey.frontend.log.RecordedLog;
import org.covey.suite.SuiteFolder;

/**
 * What a log's columns are taken for: what was said before, and else the signals of their names.
 *
 * @param headings of all that have one
 * @param timeHeading empty if the log has no times
 * @param mapping with a source for each input and output, which may give nothing
 * @param guesses for some of those, a free column whose name is much like theirs
 * @param warnings of what was said before and does not fit this log
 */
public record LogProposal(
    List<String> headings,
    String timeHeading,
    LogMapping mapping,
    Map<String, String> guesses,
    List<Problem> warnings) {

  private static final int SHORTEST_GUESS = 3;

  /** By what the suite remembers. */
  public static LogProposal of(Path log, Machine machine, SuiteFolder folder) {
    return of(log, machine, LogMapping.in(folder));
  }

  /** The same for a user who can choose otherwise, so that a doubt about the times is a warning. */
  public static LogProposal toReview(Path log, Machine machine, SuiteFolder folder) {
    LogMapping known = LogMapping.in(folder);
    try {
      return of(log, machine, known);
    } catch (InputException doubt) {
      String time =
          firstHeading(log, cell -> RecordedLog.mayHoldTimes(cell, false)).orElseThrow(() -> doubt);
      String unit = RecordedLog.unitOf(time);
      boolean isUnknown = !unit.isEmpty() && !RecordedLog.isUnitOfTime(unit);
      LogProposal first =
          of(log, machine, known.withTiming(new LogTiming(time, isUnknown ? "s" : "")));
      return new LogProposal(
          first.headings, first.timeHeading, first.mapping, first.guesses, doubt.problems());
    }
  }

  public static LogProposal of(Path file, Machine machine, LogMapping known) {
    LogMapping timed = known.withTiming(timingIn(file, machine, known));
    try (RecordedLog log = timed.open(file, machine)) {
      List<Problem> warnings = new ArrayList<>();
      if (timed.time().isEmpty() && !known.time().isEmpty()) {
        warnings.add(
            Problem.warning(
                log.at(0), "this log has no column '" + known.time() + "' for its times"));
      }
      List<SignalSource> sources =
          portsOf(machine).stream()
              .map(port -> sourceOf(port.name(), log, known, warnings))
              .toList();
      String time = log.timeColumn().stream().mapToObj(log.headings()::get).findFirst().orElse("");
      List<String> headings =
          log.headings().stream().filter(each -> !each.isEmpty()).distinct().toList();
      List<String> free = new ArrayList<>(headings);
      free.remove(time);
      sources.forEach(each -> free.remove(each.column()));
      List<String> open =
          sources.stream()
              .filter(each -> !each.isGiven() && known.find(each.signal()).isEmpty())
              .map(SignalSource::signal)
              .toList();
      return new LogProposal(
          headings, time, timed.withOnly(sources), guesses(open, free), warnings);
    }
  }

  /** A unit that was given for one heading does not outweigh the one that another states. */
  private static LogTiming timingIn(Path file, Machine machine, LogMapping mapping) {
    LogTiming known = mapping.timing();
    if (known.column().isEmpty()) {
      return known;
    }
    String name = RecordedLog.looseNameOf(known.column());
    return firstHeading(file, known.column()::equals)
        .or(() -> firstHeading(file, cell -> RecordedLog.looseNameOf(cell).equals(name)))
        .map(
            cell -> {
              // Any unit will do to see the heading, whose own may be unknown.
              try (RecordedLog log =
                  mapping.withTiming(new LogTiming(cell, "s")).open(file, machine)) {
                String heading = log.headings().get(log.timeColumn().orElseThrow());
                boolean isSame =
                    heading.equals(known.column()) || RecordedLog.unitOf(heading).isEmpty();
                return new LogTiming(cell, isSame ? known.unit() : "");
              }
            })
        .orElse(LogTiming.USUAL);
  }

  private static Optional<String> firstHeading(Path file, Predicate<String> test) {
    try (CsvInput csv = CsvInput.open(file)) {
      return Stream.generate(csv::next)
          .takeWhile(Objects::nonNull)
          .limit(RecordedLog.MOST_TITLE_ROWS)
          .flatMap(row -> row.cells().stream())
          .filter(test)
          .findFirst();
    }
  }

  /** The inputs, and then the outputs. */
  public static List<Port> portsOf(Machine machine) {
    return Stream.concat(machine.inputs().stream(), machine.outputs().stream()).toList();
  }

  private static SignalSource sourceOf(
      String signal, RecordedLog log, LogMapping known, List<Problem> warnings) {
    Optional<SignalSource> said = known.find(signal);
    SignalSource source = said.orElseGet(() -> SignalSource.none(signal));
    if (!source.column().isEmpty()) {
      OptionalInt column = log.columnOf(source.column());
      String heading = column.isPresent() ? log.headings().get(column.getAsInt()) : "";
      if (column.isPresent() && hasSameUnit(source.column(), heading)) {
        return source.from(heading);
      } else if (column.isPresent()) {
        warnings.add(
            Problem.warning(
                log.at(column.getAsInt()),
                "%s was mapped to '%s', and this column has another unit; map it anew"
                    .formatted(signal, source.column())));
        return SignalSource.none(signal).within(source.tolerance());
      }
      warnings.add(
          Problem.warning(
              log.at(0), "this log has no column '%s' for %s".formatted(source.column(), signal)));
    } else if (said.isPresent() && !source.isGiven()) {
      return source;
    }
    OptionalInt own = log.columnOf(signal);
    return own.isPresent()
        ? source.from(log.headings().get(own.getAsInt())).convertedBy("")
        : source.column().isEmpty() ? source : source.from("").convertedBy("");
  }

  /** A heading without a unit goes with any. */
  static boolean hasSameUnit(String one, String other) {
    String unit = RecordedLog.unitOf(one);
    String otherUnit = RecordedLog.unitOf(other);
    return unit.isEmpty() || otherUnit.isEmpty() || unit.equalsIgnoreCase(otherUnit);
  }

  /** One name lies within the other, and neither has a second such partner. */
  private static Map<String, String> guesses(List<String> signals, List<String> headings) {
    Map<String, String> names = Maps.toMap(headings, RecordedLog::looseNameOf);
    ListMultimap<String, String> byHeading = ArrayListMultimap.create();
    Map<String, String> guesses = new HashMap<>();
    for (String signal : signals) {
      String own = RecordedLog.loose(signal);
      List<String> alike =
          headings.stream()
              .filter(each -> overlap(own, names.getOrDefault(each, "")) || hasWord(each, own))
              .toList();
      alike.forEach(heading -> byHeading.put(heading, signal));
      if (alike.size() == 1) {
        guesses.put(signal, alike.get(0));
      }
    }
    guesses.values().removeIf(heading -> byHeading.get(heading).size() > 1);
    return guesses;
  }

  private static boolean hasWord(String heading, String word) {
    return Splitter.onPattern("[ _.]").splitToStream(heading).anyMatch(word::equalsIgnoreCase);
  }

  private static boolean overlap(String one, String other) {
    return Math.min(one.length(), other.length()) >= SHORTEST_GUESS
        && (one.contains(other) || other.contains(one));
  }

  /** Also guesses the free column that bears the label of a port such as {@code In1}. */
  public LogProposal withLabels(Map<String, String> labels) {
    List<String> free = new ArrayList<>(headings);
    free.remove(timeHeading);
    mapping.signals().forEach(each -> free.remove(each.column()));
    ListMultimap<String, String> byName = Multimaps.index(free, RecordedLog::looseNameOf);
    Map<String, String> all = new HashMap<>(guesses);
    labels.forEach(
        (port, label) -> {
          List<String> alike = byName.get(RecordedLog.loose(label));
          if (alike.size() == 1 && !mapping.sourceOf(port).isGiven()) {
            all.values().remove(alike.get(0));
            all.put(port, alike.get(0));
          }
        });
    return new LogProposal(headings, timeHeading, mapping, all, warnings);
  }

  /** For a user who is going to check them. */
  public LogMapping withGuesses() {
    return mapping.with(
        guesses.entrySet().stream()
            .map(each -> mapping.sourceOf(each.getKey()).from(each.getValue()))
            .toList());
  }
}
