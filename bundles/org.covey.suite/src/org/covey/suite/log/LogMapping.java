package org.covey.suite.log;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.frontend.ValueText;
import org.covey.frontend.log.LogTiming;
import org.covey.frontend.log.RecordedLog;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.VersionedJson;
import org.jspecify.annotations.Nullable;

/**
 * How logs become tests of a model. A suite remembers it in {@code logs.json}.
 *
 * @param time the column with the times; empty for the one whose name says so
 * @param timeUnit empty for the one in its heading, or else seconds
 * @param period seconds per step, for a model that does not say
 * @param slack by how many steps the model may be early or late when a recorded output changes
 */
public record LogMapping(
    int format,
    String time,
    String timeUnit,
    @Nullable BigDecimal period,
    int slack,
    List<SignalSource> signals) {

  public static final String FILE = "logs.json";
  public static final LogMapping NONE = new LogMapping(LogTiming.USUAL, null, 0, List.of());

  public LogMapping(
      LogTiming timing, @Nullable BigDecimal period, int slack, List<SignalSource> signals) {
    this(SuiteFile.FORMAT, timing.column(), timing.unit(), period, slack, signals);
  }

  /** What the suite remembers; it need not exist. */
  public static LogMapping in(SuiteFolder folder) {
    Path file = folder.path().resolve(FILE);
    return Files.exists(file) ? VersionedJson.read(file, LogMapping.class) : NONE;
  }

  public LogTiming timing() {
    return new LogTiming(time, timeUnit);
  }

  public SignalSource sourceOf(String signal) {
    return find(signal).orElseGet(() -> SignalSource.none(signal));
  }

  Optional<SignalSource> find(String signal) {
    return signals.stream().filter(each -> each.signal().equals(signal)).findFirst();
  }

  public LogMapping withTiming(LogTiming timing) {
    return new LogMapping(timing, period, slack, signals);
  }

  /** With these in place of those for the same signals. */
  public LogMapping with(List<SignalSource> others) {
    Map<String, SignalSource> all = new LinkedHashMap<>();
    Stream.concat(signals.stream(), others.stream()).forEach(each -> all.put(each.signal(), each));
    return withOnly(List.copyOf(all.values()));
  }

  LogMapping withOnly(List<SignalSource> others) {
    return new LogMapping(timing(), period, slack, others);
  }

  /** Opens a log, whose header may have these columns or the machine's own names. */
  RecordedLog open(Path log, Machine machine) {
    Set<String> names = new HashSet<>(ValueText.names(LogProposal.portsOf(machine)));
    signals.forEach(each -> names.add(each.column()));
    names.add(time);
    names.addAll(names.stream().map(RecordedLog::nameOf).toList());
    names.remove("");
    return new RecordedLog(log, names, timing());
  }
}
