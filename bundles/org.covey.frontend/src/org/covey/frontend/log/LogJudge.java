package org.covey.frontend.log;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.covey.core.monitor.LogMonitor;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.language.assembly.Lowered;
import org.covey.language.load.FreeNames;
import org.covey.language.load.SideFile;
import org.covey.language.spec.LogColumns;
import org.jspecify.annotations.Nullable;

/** Judges logs by a set of requirements. It reads a row at a time, so a log may have any length. */
public final class LogJudge {
  private static final int NANO_DIGITS = 9;

  /** A column, as an input of the monitors. */
  private record Feed(int column, boolean isCondition, FreeNames.@Nullable Use label) {}

  private record Monitors(LogMonitor monitor, List<Feed> feeds) {}

  /** A step's row. */
  private record Place(int line, String time) {}

  private final SideFile requirements;
  private final LogTiming timing;
  private final List<FreeNames.Use> uses;
  private final Set<String> names;
  private final Consumer<Problem> warnings;
  private final CancellationToken cancellation;
  private final Map<LogSignals, Monitors> built = new HashMap<>();

  public LogJudge(
      SideFile requirements,
      LogTiming timing,
      Consumer<Problem> warnings,
      CancellationToken cancellation) {
    this.requirements = requirements;
    this.timing = timing;
    this.warnings = warnings;
    this.cancellation = cancellation;
    uses = FreeNames.in(requirements);
    names = uses.stream().map(FreeNames.Use::name).collect(Collectors.toSet());
  }

  public LogVerdicts judge(Path file) {
    try (CsvInput csv = LogRows.open(file)) {
      LogRows rows = new LogRows(file, csv, names, timing);
      LogSignals signals = LogSignals.of(uses, rows.header(), rows.hasTimes());
      return new Pass(
              file, rows, built.computeIfAbsent(signals, this::monitorsFor), signals.labels())
          .run();
    }
  }

  private Monitors monitorsFor(LogSignals signals) {
    Machine columns = signals.machine();
    List<Port> inputs = columns.inputs();
    LogColumns log =
        new LogColumns(signals.hasTimes() ? inputs.get(inputs.size() - 1).variable() : null);
    Lowered lowered =
        requirements.and(new SideFile("", signals.declarations())).addTo(columns, log);
    Machine machine = lowered.orThrow();
    if (built.isEmpty()) {
      lowered.problems().forEach(warnings);
    }
    List<Feed> feeds = new ArrayList<>();
    signals
        .columns()
        .forEach(
            (name, elements) -> {
              boolean isCondition = log.isCondition(inputs.get(feeds.size()).variable());
              elements.forEach(
                  column -> feeds.add(new Feed(column, isCondition, signals.worded().get(name))));
            });
    return new Monitors(new LogMonitor(machine), feeds);
  }

  /** One reading of one log. An empty cell keeps the value above it. */
  private final class Pass {
    private final Path file;
    private final LogRows rows;
    private final LogMonitor monitor;
    private final List<Feed> feeds;
    private final Set<String> labels;
    private final Set<Integer> starred = new HashSet<>();
    private final long[] inputs;
    private final BitSet unknown = new BitSet();
    private final Map<Long, String> unseen = new LinkedHashMap<>();
    private long skipped;
    private long steps;

    Pass(Path file, LogRows rows, Monitors monitors, Set<String> labels) {
      labels.forEach(label -> unseen.put(LogCells.codeOf(label), label));
      this.labels = labels;
      this.file = file;
      this.rows = rows;
      monitor = monitors.monitor;
      feeds = monitors.feeds;
      inputs = new long[feeds.size() + 1];
      unknown.set(0, feeds.size());
    }

    LogVerdicts run() {
      monitor.start();
      long end = 0;
      for (RecordedLog.Sample sample = rows.next(), next; sample != null; sample = next) {
        read(sample);
        next = rows.next();
        inputs[feeds.size()] = next == null ? 1 : next.time() - sample.time();
        take(sample);
        end = sample.time();
      }
      if (steps == skipped) {
        throw unknown.isEmpty() || steps == 0
            ? FileErrors.of(file, "this log has no rows of values")
            : new InputException(
                rows.header().at(feeds.get(unknown.nextSetBit(0)).column), "this column is empty");
      }
      if (!unseen.isEmpty()) {
        String message =
            "the requirements compare with %s, which this log has neither as a column nor as a word";
        warnings.accept(
            Problem.warning(
                rows.header().at(0), message.formatted(String.join(", ", unseen.values()))));
      }
      List<RequirementResult> results = monitor.end();
      Map<Long, Place> places = placesOf(results);
      return new LogVerdicts(
          file.toString(),
          steps,
          rows.hasTimes() ? plain(BigDecimal.valueOf(end, NANO_DIGITS)) : null,
          results.stream().map(result -> entry(result, places)).toList());
    }

    private void take(RecordedLog.Sample sample) {
      if (!unknown.isEmpty()) {
        skipped += sample.repeat();
      } else if (skipped > 0 && steps == skipped) {
        warnings.accept(
            Problem.warning(
                Location.of(file.toString(), sample.row().line(), 1),
                "judging starts here, in the first row by which every signal has a value"));
      }
      for (long i = 0; unknown.isEmpty() && i < sample.repeat(); i++) {
        if (cancellation.isCancelled()) {
          throw FileErrors.of(file, "this was stopped before its end, and has no verdicts");
        }
        if (monitor.row(inputs) instanceof Outcome.Fault fault) {
          throw rows.refusal(
              sample.row(),
              0,
              "the requirement at %s cannot be judged: %s".formatted(fault.at(), fault.message()));
        }
      }
      steps += sample.repeat();
    }

    private void read(RecordedLog.Sample sample) {
      for (int i = 0; i < feeds.size(); i++) {
        Feed feed = feeds.get(i);
        String cell = sample.row().cell(feed.column);
        if (cell.isEmpty()) {
          continue;
        }
        if (!labels.contains(cell)) {
          rows.requireValue(sample.row(), feed.column, feed.label != null);
          if (rows.mayBeUnchecked(cell) && starred.add(feed.column)) {
            warnings.accept(
                Problem.warning(
                    Location.of(file.toString(), sample.row().line(), feed.column + 1),
                    "'*' is judged as a label; if this is a test that leaves the value unchecked, simulate it and judge what that writes"));
          }
        }
        try {
          inputs[i] = Type.F64.encode(valueOf(cell, feed, sample));
          unknown.clear(i);
        } catch (IllegalArgumentException e) {
          throw rows.refusal(sample.row(), feed.column, String.valueOf(e.getMessage()));
        }
      }
    }

    private double valueOf(String cell, Feed feed, RecordedLog.Sample sample) {
      FreeNames.Use label = feed.label;
      if (label != null) {
        if (LogCells.isDecimal(cell.replace(',', '.'))) {
          throw new InputException(
              label.at(),
              "'%s' is no column of %s, and no word in column %d, which has %s in line %d; correct it, or declare it with const"
                  .formatted(label.name(), file, feed.column + 1, cell, sample.row().line()));
        }
        long code = LogCells.codeOf(cell);
        if (feed.isCondition && code > 1) {
          throw new IllegalArgumentException(
              "the requirements use this column as a condition, and compare it with the word %s; write both in one way"
                  .formatted(label.name()));
        }
        unseen.remove(code);
        return (double) code;
      } else if (rows.isTime(feed.column) && cell.indexOf(':') >= 0) {
        return BigDecimal.valueOf(sample.time(), NANO_DIGITS).doubleValue();
      }
      return feed.isCondition
          ? LogCells.truth(cell, rows.style())
          : LogCells.number(cell, rows.style());
    }

    /** A trigger may lie far back, so the file is read again. A pipe cannot be. */
    private Map<Long, Place> placesOf(List<RequirementResult> results) {
      TreeSet<Long> wanted = new TreeSet<>();
      results.stream()
          .filter(result -> result.step() > 0)
          .forEach(result -> wanted.addAll(List.of(result.step(), result.triggerStep())));
      Map<Long, Place> places = new HashMap<>();
      if (wanted.isEmpty() || !Files.isRegularFile(file)) {
        return places;
      }
      try (CsvInput csv = CsvInput.open(file)) {
        LogRows again = new LogRows(file, csv, names, timing);
        long step = -skipped;
        for (RecordedLog.Sample sample; !wanted.isEmpty() && (sample = again.next()) != null; ) {
          for (step += sample.repeat(); !wanted.isEmpty() && wanted.first() <= step; ) {
            places.put(
                wanted.pollFirst(), new Place(sample.row().line(), again.timeText(sample.row())));
          }
        }
      }
      return places;
    }

    private LogVerdicts.Entry entry(RequirementResult result, Map<Long, Place> places) {
      boolean isViolated = result.step() > 0;
      boolean hasTrigger = isViolated && result.triggerStep() > 0;
      Place at = isViolated ? places.get(result.step()) : null;
      Place trigger = hasTrigger ? places.get(result.triggerStep()) : null;
      return new LogVerdicts.Entry(
          result.requirement().name(),
          result.status().name().toLowerCase(Locale.ROOT),
          isViolated ? result.step() + skipped : null,
          at == null ? null : at.line,
          at == null ? "" : at.time,
          hasTrigger ? result.triggerStep() + skipped : null,
          trigger == null ? null : trigger.line,
          trigger == null ? "" : trigger.time,
          result.pending());
    }
  }

  private static BigDecimal plain(BigDecimal number) {
    return new BigDecimal(number.stripTrailingZeros().toPlainString());
  }
}
