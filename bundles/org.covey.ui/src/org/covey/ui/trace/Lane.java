package org.covey.ui.trace;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.core.machine.Domain;
import org.covey.suite.Tolerance;
import org.covey.suite.ToleranceBand;
import org.covey.suite.recording.SignalValue;
import org.jspecify.annotations.Nullable;

/**
 * A signal of a run, and its namesake in the run that it is compared with. Either may be missing.
 */
public final class Lane {
  static final int ABSENT = -1;

  private final TracedSignal signal;
  private final TracedSignal other;
  private final int index;
  private final int otherIndex;
  private final Tolerance tolerance;
  private final List<String> labels;
  private final int[] otherLevels;

  /** The indices are places among the signals of the two runs. */
  Lane(TracedSignal signal, int index, TracedSignal other, int otherIndex, Tolerance tolerance) {
    this.signal = signal;
    this.other = other;
    this.index = index;
    this.otherIndex = otherIndex;
    this.tolerance = signal.isNumber() && other.isNumber() ? tolerance : Tolerance.NONE;
    // An edit of the model may have added labels, or changed their order.
    labels = new ArrayList<>(signal.domain().labels());
    if (!labels.isEmpty() && !other.equals(signal)) {
      other.domain().labels().stream().filter(each -> !labels.contains(each)).forEach(labels::add);
    }
    otherLevels = other.domain().labels().stream().mapToInt(labels::indexOf).toArray();
  }

  public TracedSignal signal() {
    return signal;
  }

  public String name() {
    return signal.name();
  }

  /** Whether both runs have the signal. */
  public boolean isMatched() {
    return index != ABSENT && otherIndex != ABSENT;
  }

  int index() {
    return index;
  }

  int otherIndex() {
    return otherIndex;
  }

  /** The names of the levels 0, 1, 2 and so on, or none for a number. */
  public List<String> labels() {
    return labels;
  }

  /** The height at which a value of the run is drawn; not a number if it is not drawn. */
  public double level(long raw) {
    if (signal.kind() == TracedSignal.Kind.STATE && raw == TracedSignal.INACTIVE) {
      return Double.NaN;
    }
    return signal.number(raw) - (labels.isEmpty() ? 0 : (double) signal.domain().low());
  }

  double otherLevel(long raw) {
    if (labels.isEmpty()) {
      return other.number(raw);
    }
    return other.isLabel(raw) ? otherLevels[(int) (raw - other.domain().low())] : level(raw);
  }

  /** The values that pass as this one of the other run, if there are more than itself. */
  @Nullable ToleranceBand bandOf(SignalValue reference) {
    return tolerance.isNone()
        ? reference.band()
        : tolerance.window(other.domain().type(), reference.raw());
  }

  /** Where a run has no value, nothing differs. */
  boolean differs(
      @Nullable SignalValue value, @Nullable SignalValue reference, boolean heedsRulings) {
    if (value != null && heedsRulings && value.ruling() != SignalValue.Ruling.NONE) {
      return value.ruling() != SignalValue.Ruling.PASSED;
    } else if (value == null || reference == null || !areComparable(value, reference)) {
      return false;
    } else if (!value.isReadable() || !reference.isReadable()) {
      return true;
    } else if (isSame(value.raw(), reference.raw())) {
      return false;
    }
    ToleranceBand band = bandOf(reference);
    if (band == null) {
      return true;
    } else if (signal.domain().type() == other.domain().type()) {
      return !band.contains(value.raw());
    }
    double number = signal.number(value.raw());
    return !(band.type().decode(band.low()) <= number && number <= band.type().decode(band.high()));
  }

  /**
   * A log says nothing of the steps between its rows. But two logs may never have a row in the same
   * step, so there the latest value is held to each row of the reference.
   */
  private static boolean areComparable(SignalValue value, SignalValue reference) {
    return reference.ruling() == SignalValue.Ruling.LOGGED
        || (reference.ruling() != SignalValue.Ruling.HELD
            && value.ruling() != SignalValue.Ruling.HELD);
  }

  private boolean isSame(long raw, long otherRaw) {
    if (signal.domain().isEnumeration() && other.domain().isEnumeration()) {
      return signal.text(raw).equals(other.text(otherRaw));
    } else if (!signal.domain().type().isFloat() && !other.domain().type().isFloat()) {
      return raw == otherRaw && (raw >= 0 || (signal.number(raw) < 0) == (other.number(raw) < 0));
    }
    double number = signal.number(raw);
    double reference = other.number(otherRaw);
    return number == reference || (Double.isNaN(number) && Double.isNaN(reference));
  }

  LaneReadout readout(
      @Nullable SignalValue value, @Nullable SignalValue reference, boolean differs) {
    return new LaneReadout(
        text(signal, value),
        text(other, reference),
        value == null || reference == null || !value.isReadable() || !reference.isReadable()
            ? ""
            : difference(value.raw(), reference.raw()),
        Optional.ofNullable(reference).map(this::bandOf).map(Lane::text).orElse(""),
        differs);
  }

  private static String text(TracedSignal of, @Nullable SignalValue value) {
    return value == null ? "" : value.isReadable() ? of.text(value.raw()) : "no such value";
  }

  private static String text(ToleranceBand band) {
    Domain numbers = Domain.of(band.type());
    return numbers.format(band.low()) + ".." + numbers.format(band.high());
  }

  /** Of the values as they are written, so that 0.3 less 0.1 is 0.2. */
  private String difference(long raw, long otherRaw) {
    if (!signal.isNumber()
        || !other.isNumber()
        || isSame(raw, otherRaw)
        || !Double.isFinite(signal.number(raw))
        || !Double.isFinite(other.number(otherRaw))) {
      return "";
    }
    BigDecimal by =
        Tolerance.decimal(signal.domain().type(), raw)
            .subtract(Tolerance.decimal(other.domain().type(), otherRaw));
    return (by.signum() > 0 ? "+" : "") + BriefNumbers.brief(by);
  }
}
