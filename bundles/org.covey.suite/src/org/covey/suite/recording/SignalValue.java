package org.covey.suite.recording;

import java.util.OptionalLong;
import org.covey.core.machine.Relation;
import org.covey.suite.ToleranceBand;
import org.jspecify.annotations.Nullable;

/**
 * A signal at one step.
 *
 * @param band of an expected value: the values that pass as it, or null if only itself does
 * @param ruling of an implementation's output: what the run of its test made of it
 */
public record SignalValue(long raw, @Nullable ToleranceBand band, Ruling ruling) {
  /** Whether a value has been judged already, by the rules of its run. */
  public enum Ruling {
    NONE,
    PASSED,
    FAILED,
    /** It failed as no value of the signal at all, so the raw one means nothing. */
    UNREADABLE,
    /** A row of a log has it in this step. */
    LOGGED,
    /** It only lasts from an earlier row of a log, so there is nothing to judge. */
    HELD
  }

  /** An expected value. A band of one value or none is left out. */
  public static SignalValue within(long raw, ToleranceBand band) {
    boolean isWide = Relation.LT.test(band.type(), band.low(), band.high());
    return new SignalValue(raw, isWide ? band : null, Ruling.NONE);
  }

  /** An implementation's value, which is empty if it gave none that the signal has. */
  public static @Nullable SignalValue given(OptionalLong raw, boolean isChecked, boolean passes) {
    if (raw.isEmpty()) {
      return isChecked ? new SignalValue(0, null, Ruling.UNREADABLE) : null;
    }
    return new SignalValue(
        raw.getAsLong(), null, isChecked ? passes ? Ruling.PASSED : Ruling.FAILED : Ruling.NONE);
  }

  public SignalValue logged() {
    return new SignalValue(raw, band, Ruling.LOGGED);
  }

  public boolean isReadable() {
    return ruling != Ruling.UNREADABLE;
  }

  public static SignalValue of(long raw) {
    return new SignalValue(raw, null, Ruling.NONE);
  }
}
