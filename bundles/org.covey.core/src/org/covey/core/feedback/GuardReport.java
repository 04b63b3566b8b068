package org.covey.core.feedback;

import java.util.List;
import java.util.stream.Collectors;

/** One evaluation of a guard: its terms from left to right, and its result. */
public record GuardReport(Guard guard, List<Term> terms, boolean result) {
  /** A term's value and its branch distance, which falls as the term comes closer to holding. */
  public record Term(boolean value, double distance) {
    @Override
    public String toString() {
      // Adding zero turns a negative zero into a plain one.
      return letter(value) + "(" + (distance + 0.0) + ")";
    }
  }

  public GuardReport {
    terms = List.copyOf(terms);
  }

  private static String letter(boolean value) {
    return value ? "T" : "F";
  }

  /** For example {@code T1|T(-3.0)F(2.0)|T}. */
  @Override
  public String toString() {
    String middle = terms.stream().map(Term::toString).collect(Collectors.joining());
    return guard.name() + "|" + middle + "|" + letter(result);
  }
}
