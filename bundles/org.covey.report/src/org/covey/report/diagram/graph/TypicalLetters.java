package org.covey.report.diagram.graph;

/**
 * Measures text without a toolkit, by the rough widths of a sans-serif font. A picture in SVG fits
 * each line to its measure, so the reader's font need not agree.
 */
public final class TypicalLetters implements TextMetrics {
  private static final double PIXELS_PER_POINT = 4.0 / 3;
  private static final double BOLD = 1.08;

  @Override
  public double width(String line, TextStyle style) {
    double ems = line.codePoints().mapToDouble(TypicalLetters::ems).sum();
    return ems * style.points() * PIXELS_PER_POINT * (style.isBold() ? BOLD : 1);
  }

  private static double ems(int letter) {
    if (Character.isIdeographic(letter) || "@WM".indexOf(letter) >= 0) {
      return 1;
    } else if (" !'(),./:;I[]fijlrt|{}-".indexOf(letter) >= 0) {
      return 0.34;
    } else if ("mw%".indexOf(letter) >= 0) {
      return 0.88;
    }
    return Character.isUpperCase(letter) || "&<=>+".indexOf(letter) >= 0 || letter > '\u2000'
        ? 0.72
        : 0.6;
  }
}
