package org.covey.ui.trace;

/**
 * The part of the time axis that is in sight. Step n lies between n - 1 and n, so that the axis
 * times the period is the time.
 */
public record StepWindow(double from, double to) {
  private static final double NARROWEST = 4;

  public static StepWindow whole(long length) {
    return new StepWindow(0, (double) Math.max(1, length));
  }

  public double span() {
    return to - from;
  }

  public long firstStep() {
    return (long) Math.floor(from) + 1;
  }

  public long lastStep() {
    return (long) Math.ceil(to);
  }

  /** The point stays where it is on the screen. A factor above 1 zooms in. */
  public StepWindow zoomed(double factor, double point) {
    double span = Math.max(Math.min(NARROWEST, span()), span() / factor);
    double start = point - (point - from) * span / span();
    return new StepWindow(start, start + span);
  }

  public StepWindow moved(double steps) {
    return new StepWindow(from + steps, to + steps);
  }

  /** Moved, and narrowed if need be, to lie in a run of so many steps. */
  public StepWindow within(long length) {
    StepWindow whole = whole(length);
    double span = Math.min(whole.to, Math.max(NARROWEST, span()));
    double start = Math.max(0, Math.min(from, whole.to - span));
    return new StepWindow(start, start + span);
  }

  /** Centred on the step if that is out of sight. */
  public StepWindow showing(long step) {
    double middle = step - 0.5;
    return middle >= from && middle <= to ? this : moved(middle - (from + to) / 2);
  }
}
