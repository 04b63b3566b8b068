package org.covey.ui.requirements;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.source.WrittenRequirement;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.Status;
import org.covey.suite.RequirementEntry;
import org.covey.ui.look.Colour;
import org.covey.ui.look.StatusLook;

/**
 * All that the view shows of one requirement.
 *
 * @param written with no text and no formula for a tag that no {@code requirement} line states
 * @param verdict the latest on this formula
 * @param isCurrent whether that verdict is on the model as it is now
 * @param error what is wrong in its formula, or empty
 * @param tests the suite's tests that trace to it
 * @param invariants the names of the invariants and assumptions with its tag
 */
record RequirementRow(
    WrittenRequirement written,
    Optional<RequirementEntry> verdict,
    boolean isCurrent,
    String error,
    List<String> tests,
    List<Goal> elements,
    List<String> invariants,
    boolean needsReview) {
  String name() {
    return written.name();
  }

  /** A column's own label may be a bare number. */
  static String labelOf(Goal element) {
    return element.criterion() == Criterion.COLUMN ? "column " + element.label() : element.label();
  }

  RequirementRow outdated() {
    return new RequirementRow(
        written, verdict, false, error, tests, elements, invariants, needsReview);
  }

  boolean isFormal() {
    return !written.formula().isEmpty();
  }

  /** What stands for it in a list. */
  String wording() {
    return written.text().isEmpty() ? written.formula() : written.text();
  }

  /** One word or two, by which the heading counts. */
  String standing() {
    if (!error.isEmpty()) {
      return "in error";
    } else if (!isFormal()) {
      return "informal";
    }
    return verdict
        .filter(any -> isCurrent)
        .map(entry -> entry.status().toString())
        .orElse("not checked");
  }

  StatusLook look() {
    StatusLook wrong = new StatusLook("✗", Colour.ERROR, Colour.ERROR_FILL);
    StatusLook silent = new StatusLook("", Colour.MUTED, Colour.PANEL);
    if (!error.isEmpty()) {
      return wrong;
    }
    return switch (verdict
        .filter(any -> isCurrent)
        .map(RequirementEntry::status)
        .orElse(RequirementVerdict.Result.INFORMAL)) {
      case PROVED -> StatusLook.of(Status.COVERED);
      case REFUTED -> wrong;
      case VACUOUS -> new StatusLook("⚠", Colour.UNDECIDED, Colour.UNDECIDED_FILL);
      case UNDECIDED -> StatusLook.of(Status.UNDECIDED);
      case INFORMAL -> silent;
    };
  }

  /** An earlier verdict still helps to find the rows to look at after an edit. */
  String verdictCell() {
    return error.isEmpty() && !isCurrent && verdict.isPresent()
        ? "was " + verdict.get().status()
        : (look().symbol() + " " + standing()).strip();
  }

  Optional<RequirementEntry> violation() {
    return verdict.filter(
        entry ->
            isCurrent
                && entry.status() == RequirementVerdict.Result.REFUTED
                && !entry.trace().isEmpty());
  }

  boolean matches(String filter) {
    return Stream.concat(
            Stream.of(name(), written.text(), written.formula(), verdictCell()),
            written.attributes().values().stream())
        .anyMatch(
            text ->
                text.toLowerCase(Locale.ROOT).contains(filter.strip().toLowerCase(Locale.ROOT)));
  }
}
