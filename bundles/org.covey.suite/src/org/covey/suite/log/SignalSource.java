package org.covey.suite.log;

/**
 * Where a model's input or output comes from in a log. What is not given is empty.
 *
 * @param column its heading, with its unit
 * @param value at which an input without a column is held
 * @param conversion for a number a factor and an offset, as in {@code 1.8 + 32}; otherwise what the
 *     log's words or numbers stand for, as in {@code 0: off, 1: on}
 * @param tolerance of an output; without one, a float may differ by the log's rounding
 */
public record SignalSource(
    String signal, String column, String value, String conversion, String tolerance) {

  public static SignalSource none(String signal) {
    return new SignalSource(signal, "", "", "", "");
  }

  public SignalSource from(String heading) {
    return new SignalSource(signal, heading, "", conversion, tolerance);
  }

  public SignalSource heldAt(String held) {
    return new SignalSource(signal, "", held, "", "");
  }

  public SignalSource convertedBy(String rule) {
    return new SignalSource(signal, column, value, rule, tolerance);
  }

  public SignalSource within(String allowed) {
    return new SignalSource(signal, column, value, conversion, allowed);
  }

  public boolean isGiven() {
    return !column.isEmpty() || !value.isEmpty();
  }

  /** As in {@code Speed [m/s], converted by 3.6, within 0.5}. */
  public String describe() {
    if (column.isEmpty()) {
      return value.isEmpty() ? "no column" : "held at " + value;
    }
    return column
        + (conversion.isEmpty() ? "" : ", converted by " + conversion)
        + (tolerance.isEmpty() ? "" : ", within " + tolerance);
  }
}
