package org.covey.suite.log;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Variable;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.core.suite.Hold;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.log.RecordedLog;
import org.covey.suite.Tolerance;
import org.jspecify.annotations.Nullable;

/**
 * Streams a log as steps of a model. An input holds until its next value. An output is known only
 * in the step that first takes its row, since nothing was recorded in between, and an input event
 * fires in that step alone.
 */
public final class LogSteps implements AutoCloseable {
  /** More than a double has would only show its rounding. */
  private static final int MOST_DECIMALS = 9;

  private static final long MOST_STEPS = 1_000_000_000;

  private final Path file;
  private final Machine machine;
  private final RecordedLog log;
  private final Optional<BigDecimal> period;
  private final List<Port> ports;
  private final int inputs;
  private final int[] columns;
  private final List<SignalConversion> conversions = new ArrayList<>();
  private final List<Tolerance> tolerances = new ArrayList<>();
  private final List<Problem> warnings = new ArrayList<>();
  private final Deque<Stretch> ready = new ArrayDeque<>();
  private final long[] values;
  private final BitSet unknown = new BitSet();
  private final BitSet events = new BitSet();
  private BitSet recorded = new BitSet();
  private RecordedLog.@Nullable Sample ahead;
  private @Nullable StepClock clock;
  private long step;

  /**
   * Steps that are alike. An input that is not mapped is nearest to zero.
   *
   * @param recorded the outputs whose values are known
   */
  @SuppressWarnings("ArrayRecordComponent") // As in a hold, the array is never changed.
  public record Stretch(Hold hold, long[] outputs, BitSet recorded) {}

  private LogSteps(Path file, Machine machine, LogMapping mapping, RecordedLog log) {
    this.file = file;
    this.machine = machine;
    this.log = log;
    period = log.timeColumn().isEmpty() ? Optional.empty() : Optional.of(periodOf(mapping));
    ports = LogProposal.portsOf(machine);
    inputs = machine.inputs().size();
    columns = new int[ports.size()];
    values = new long[ports.size()];
    for (int i = 0; i < columns.length; i++) {
      map(i, mapping.sourceOf(ports.get(i).name()));
    }
    findTolerances(mapping);
    start();
  }

  public static LogSteps open(Path file, Machine machine, LogMapping mapping) {
    RecordedLog log = mapping.open(file, machine);
    try {
      return new LogSteps(file, machine, mapping, log);
    } catch (InputException e) {
      log.close();
      throw e;
    }
  }

  private BigDecimal periodOf(LogMapping mapping) {
    return machine
        .period()
        .or(() -> Optional.ofNullable(mapping.period()).filter(given -> given.signum() > 0))
        .orElseThrow(
            () ->
                new InputException(
                    log.at(log.timeColumn().orElse(0)),
                    "this log has times, but the model has no period; give the seconds per step with "
                        + Setting.PERIOD));
  }

  private void map(int port, SignalSource source) {
    boolean isInput = port < inputs;
    columns[port] =
        source.column().isEmpty()
            ? -1
            : log.columnOf(source.column()).stream()
                .filter(
                    column -> LogProposal.hasSameUnit(source.column(), log.headings().get(column)))
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            log.at(0),
                            "this log has no column '%s' for %s"
                                .formatted(source.column(), source.signal())));
    Optional<String> problem = SignalConversion.problemOf(ports.get(port), isInput, source);
    if (problem.isPresent()) {
      throw new InputException(log.at(Math.max(0, columns[port])), problem.get());
    }
    conversions.add(new SignalConversion(ports.get(port), isInput, source));
    values[port] = conversions.get(port).held();
    if (isInput && columns[port] >= 0) {
      (ports.get(port).variable().role() == Variable.Role.EVENT ? events : unknown).set(port);
    }
  }

  private void findTolerances(LogMapping mapping) {
    int[] decimals = new int[ports.size()];
    int[] open =
        IntStream.range(inputs, columns.length)
            .filter(i -> columns[i] >= 0 && conversions.get(i).takesLogsPrecision())
            .toArray();
    if (open.length > 0) {
      try (RecordedLog all = mapping.open(file, machine)) {
        for (RecordedLog.Sample sample = all.next(); sample != null; sample = all.next()) {
          for (int port : open) {
            decimals[port] = Math.max(decimals[port], decimalsOf(sample.row().cell(columns[port])));
          }
        }
      }
    }
    for (int i = inputs; i < columns.length; i++) {
      tolerances.add(conversions.get(i).tolerance(Math.min(decimals[i], MOST_DECIMALS)));
    }
  }

  private int decimalsOf(String cell) {
    try {
      return cell.isEmpty() ? 0 : log.decimal(cell).map(BigDecimal::scale).orElse(0);
    } catch (IllegalArgumentException reportedWhenItsRowIsReached) {
      return 0;
    }
  }

  /** Reads up to the first row by which every input has a value. */
  private void start() {
    int skipped = 0;
    for (ahead = log.next(); ahead != null; ahead = log.next(), skipped++) {
      CsvInput.Row row = ahead.row();
      if (unknown.stream().allMatch(port -> !row.cell(columns[port]).isEmpty())) {
        long time = ahead.time();
        clock = period.map(seconds -> new StepClock(seconds, time)).orElse(null);
        if (skipped > 0) {
          warnings.add(
              Problem.warning(
                  log.at(row, 0),
                  "the steps start here, in the first row by which every input has a value"));
        }
        return;
      }
      take(row);
      recorded = new BitSet();
      events.stream().forEach(port -> values[port] = 0);
    }
    throw skipped == 0
        ? FileErrors.of(file, "this log has no rows of values")
        : new InputException(log.at(columns[unknown.nextSetBit(0)]), "this column is empty");
  }

  /** Seconds per step; empty if the log has no times, so that a row is a step. */
  public Optional<BigDecimal> period() {
    return period;
  }

  public Tolerance tolerance(int output) {
    return tolerances.get(output);
  }

  /** Complete once the last steps are read. */
  public List<Problem> warnings() {
    return List.copyOf(warnings);
  }

  /** Null at the end. With times, a stretch that records any output is one step. */
  public @Nullable Stretch next() {
    RecordedLog.Sample sample = ahead;
    if (!ready.isEmpty() || sample == null) {
      return ready.poll();
    } else if (clock == null) {
      take(sample.row());
      ahead = log.next();
      return stretch(sample.repeat());
    }
    long nextStep = step;
    while (sample != null && nextStep == step) {
      take(sample.row());
      sample = log.next();
      nextStep = sample == null ? step + 1 : clock.stepOf(sample.time());
    }
    if (sample != null && nextStep >= MOST_STEPS) {
      throw new InputException(
          log.at(sample.row(), log.timeColumn().orElse(0)),
          "this is over %s steps from the first row; state the unit with %s"
              .formatted(MOST_STEPS, Setting.TIME_UNIT));
    }
    ahead = sample;
    Stretch first = stretch(1);
    if (nextStep > step + 1) {
      ready.add(stretch(nextStep - step - 1));
    }
    step = nextStep;
    return first;
  }

  /** What was recorded, and the events, count once. */
  private Stretch stretch(long steps) {
    Stretch stretch =
        new Stretch(
            new Hold(Arrays.copyOf(values, inputs), steps),
            Arrays.copyOfRange(values, inputs, values.length),
            recorded);
    recorded = new BitSet();
    events.stream().forEach(port -> values[port] = 0);
    return stretch;
  }

  private void take(CsvInput.Row row) {
    for (int port = 0; port < columns.length; port++) {
      String cell = columns[port] < 0 ? "" : row.cell(columns[port]);
      if (!cell.isEmpty()) {
        long value = valueOf(row, port, cell);
        values[port] = events.get(port) ? values[port] | value : value;
        unknown.clear(port);
        if (port >= inputs) {
          recorded.set(port - inputs);
        }
      }
    }
  }

  private long valueOf(CsvInput.Row row, int port, String cell) {
    SignalConversion conversion = conversions.get(port);
    String name = ports.get(port).name();
    boolean hadRounded = conversion.hasRounded();
    try {
      long value = conversion.valueOf(cell, log);
      if (conversion.hasRounded() && !hadRounded) {
        warnings.add(
            Problem.warning(
                log.at(row, columns[port]),
                name + " holds whole numbers, so this value and others are rounded"));
      }
      return value;
    } catch (IllegalArgumentException e) {
      throw new InputException(log.at(row, columns[port]), name + ": " + e.getMessage());
    }
  }

  @Override
  public void close() {
    log.close();
  }
}
