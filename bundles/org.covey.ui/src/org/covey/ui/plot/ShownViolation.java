package org.covey.ui.plot;

import com.google.common.base.CharMatcher;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RequirementEntry;
import org.covey.ui.trace.TracedSignal;

/**
 * What the plot marks in the trace that violates a requirement. Steps count from 1.
 *
 * @param trigger the step in which the broken obligation began, or 0
 * @param deadline the step in which it fell due, or 0
 * @param words the names in its formula
 */
public record ShownViolation(String requirement, long trigger, long deadline, Set<String> words) {
  private static final Pattern NAME = Pattern.compile("'([^']+)'|([\\p{L}_][\\p{L}\\d_]*)");

  public static ShownViolation of(RequirementEntry refuted) {
    return new ShownViolation(
        refuted.name(),
        Objects.requireNonNullElse(refuted.triggerStep(), 0L),
        Objects.requireNonNullElse(refuted.deadlineStep(), 0L),
        NAME.matcher(refuted.formula())
            .results()
            .map(name -> Objects.requireNonNullElse(name.group(1), name.group(2)))
            .collect(Collectors.toSet()));
  }

  /** Whether the formula names the signal, or one of its states. */
  public boolean reads(TracedSignal signal) {
    return signal.kind() == TracedSignal.Kind.STATE
        ? signal.domain().labels().stream().anyMatch(words::contains)
        : words.contains(signal.name())
            || words.contains(CharMatcher.anyOf("[]0123456789").trimTrailingFrom(signal.name()));
  }

  /** For a trace of that many steps. */
  public String summary(long length) {
    return requirement
        + " is violated in step "
        + ReportPhrases.number(length)
        + (trigger > 0 && trigger != length
            ? ", triggered in " + ReportPhrases.number(trigger)
            : "")
        + (deadline > 0 && deadline != length ? ", due in " + ReportPhrases.number(deadline) : "");
  }
}
