package org.covey.ui.trace;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.covey.suite.recording.SignalValue;
import org.jspecify.annotations.Nullable;

/** Signals over steps that count from 1: a simulation, a test's expected values, or a recording. */
public interface SignalRun {
  /** For the legend. */
  String title();

  SignalRun titled(String other);

  List<TracedSignal> signals();

  /** A simulation may end sooner. */
  long length();

  /** The seconds of a step. */
  Optional<BigDecimal> period();

  StepReader reader();

  /** Whether its first steps are those of the other run. */
  default boolean startsLike(SignalRun other, long steps) {
    return equals(other);
  }

  /** Goes through a run. It is for one thread, and quickest forwards. */
  interface StepReader {
    /** False if the run has no such step. */
    boolean moveTo(long step);

    /** Null if the signal has no value in this step. */
    @Nullable SignalValue value(int signal);

    /** Why this step is the last of a run that should have gone on, or empty. */
    default String ending() {
      return "";
    }
  }
}
