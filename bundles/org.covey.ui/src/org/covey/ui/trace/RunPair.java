package org.covey.ui.trace;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.suite.Tolerance;
import org.covey.suite.recording.SignalValue;
import org.covey.ui.trace.TracedSignal.Kind;
import org.jspecify.annotations.Nullable;

/** A run, and any that it is compared with: signals matched by name, steps by number or by time. */
public final class RunPair {
  private final SignalRun run;
  private final Optional<SignalRun> reference;
  private final Rules rules;
  private final List<Lane> lanes = new ArrayList<>();

  /**
   * How two runs are compared.
   *
   * @param isTest whether the reference is what the run's test expects
   * @param byTime whether steps are aligned by their time, where the periods differ
   * @param tolerance around each number of the reference, in place of any that it has
   * @param variables the names of the internal variables that get lanes
   */
  public record Rules(boolean isTest, boolean byTime, Tolerance tolerance, Set<String> variables) {}

  /** A state may have the name of a signal. */
  private record LaneKey(String name, boolean isState) {
    static LaneKey of(TracedSignal signal) {
      return new LaneKey(signal.name(), signal.kind() == Kind.STATE);
    }
  }

  public RunPair(SignalRun run, Optional<SignalRun> reference, Rules rules) {
    this.run = run;
    this.reference = reference;
    this.rules = rules;
    List<TracedSignal> others = reference.map(SignalRun::signals).orElse(List.of());
    Map<LaneKey, Integer> unmatched = new LinkedHashMap<>();
    for (int i = 0; i < others.size(); i++) {
      unmatched.putIfAbsent(LaneKey.of(others.get(i)), i);
    }
    for (int i = 0; i < run.signals().size(); i++) {
      TracedSignal signal = run.signals().get(i);
      Integer match = unmatched.remove(LaneKey.of(signal));
      add(
          signal,
          i,
          match == null ? signal : others.get(match),
          match == null ? Lane.ABSENT : match);
    }
    unmatched.values().forEach(i -> add(others.get(i), Lane.ABSENT, others.get(i), i));
  }

  private void add(TracedSignal signal, int index, TracedSignal other, int otherIndex) {
    if (signal.kind() != Kind.VARIABLE || rules.variables.contains(signal.name())) {
      lanes.add(new Lane(signal, index, other, otherIndex, rules.tolerance));
    }
  }

  public SignalRun run() {
    return run;
  }

  public Optional<SignalRun> reference() {
    return reference;
  }

  public Rules rules() {
    return rules;
  }

  public List<Lane> lanes() {
    return lanes;
  }

  /** Whether aligning by time is not the same as aligning by step. */
  public boolean hasTwoPeriods() {
    return run.period()
        .flatMap(own -> reference.flatMap(SignalRun::period).filter(it -> it.compareTo(own) != 0))
        .isPresent();
  }

  /** Of the longer of the two, in the run's steps. */
  public long length() {
    return Math.max(run.length(), referenceLength());
  }

  /** In the run's steps. */
  public long referenceLength() {
    long steps = reference.map(SignalRun::length).orElse(0L);
    return rules.byTime && hasTwoPeriods()
        ? scaled(steps, reference.orElseThrow(), run, RoundingMode.CEILING)
        : steps;
  }

  private static long scaled(long steps, SignalRun from, SignalRun to, RoundingMode rounding) {
    return BigDecimal.valueOf(steps)
        .multiply(from.period().orElseThrow())
        .divide(to.period().orElseThrow(), 0, rounding)
        .min(BigDecimal.valueOf(Long.MAX_VALUE / 2))
        .longValue();
  }

  /** Whether what was found in the first steps of the other pair holds for this one. */
  boolean startsLike(RunPair other, long steps) {
    return rules.equals(other.rules)
        && reference.equals(other.reference)
        && run.startsLike(other.run, steps);
  }

  /** Goes through both runs at once. */
  final class PairReader {
    private final SignalRun.StepReader own = run.reader();
    private final SignalRun.@Nullable StepReader other =
        reference.map(SignalRun::reader).orElse(null);
    private final boolean isScaled = rules.byTime && hasTwoPeriods();
    private boolean hasOwn;
    private boolean hasOther;

    /** False if neither run has that step. The reference holds its value until its next step. */
    boolean moveTo(long step) {
      hasOwn = own.moveTo(step);
      hasOther =
          other != null
              && other.moveTo(
                  isScaled
                      ? 1 + scaled(step - 1, run, reference.orElseThrow(), RoundingMode.FLOOR)
                      : step);
      return hasOwn || hasOther;
    }

    @Nullable SignalValue value(Lane lane) {
      return hasOwn && lane.index() != Lane.ABSENT ? own.value(lane.index()) : null;
    }

    @Nullable SignalValue reference(Lane lane) {
      return other != null && hasOther && lane.otherIndex() != Lane.ABSENT
          ? other.value(lane.otherIndex())
          : null;
    }

    boolean differs(Lane lane) {
      return lane.differs(value(lane), reference(lane), rules.isTest);
    }

    String ending() {
      return hasOwn ? own.ending() : "";
    }

    String referenceEnding() {
      return other != null && hasOther ? other.ending() : "";
    }
  }
}
