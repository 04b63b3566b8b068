package org.covey.language.formula;

/** The first syntax error of a formula. Its offset counts in the text that holds the formula. */
public final class FormulaFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int offset;
  private final int length;

  FormulaFault(int offset, int length, String message) {
    super(message, null, false, false);
    this.offset = offset;
    this.length = length;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
