package org.covey.ui.trace;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.covey.suite.recording.SignalValue;
import org.jspecify.annotations.Nullable;

/** A run whose values are in memory. Nothing is added to its values once it is made. */
public record StoredRun(
    String title,
    List<TracedSignal> signals,
    List<SignalChanges> values,
    long length,
    Optional<BigDecimal> period)
    implements SignalRun {

  @Override
  public SignalRun titled(String other) {
    return new StoredRun(other, signals, values, length, period);
  }

  @Override
  public StepReader reader() {
    return new StepReader() {
      private final int[] places = new int[signals.size()];
      private long step;

      @Override
      public boolean moveTo(long wanted) {
        step = wanted;
        return step <= length;
      }

      @Override
      public @Nullable SignalValue value(int signal) {
        SignalChanges changes = values.get(signal);
        places[signal] = changes.placeOf(step, places[signal]);
        return changes.valueAt(places[signal]);
      }
    };
  }
}
