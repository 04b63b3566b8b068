package org.covey.suite.rules;

import java.util.List;
import java.util.Locale;
import org.covey.core.source.Location;
import org.covey.core.source.Rule;

/**
 * A rule that differs from the one that a suite was made from.
 *
 * @param was its earlier label, if that differs; otherwise empty
 * @param at for a removed rule, where it stood in the earlier text
 * @param tests those that ran it then, or run it now
 * @param justifications the labels of the justified goals that lie in it, or in a rule that uses it
 */
public record RuleChange(
    Change change,
    Rule.Kind kind,
    String label,
    String was,
    Location at,
    List<String> tests,
    List<String> justifications) {

  /** What happened to a rule. */
  public enum Change {
    ADDED,
    REMOVED,
    CHANGED,
    /** It is tried or run at another turn among its fellows. */
    REORDERED;

    String of(Rule.Kind kind, String label, String was) {
      return this + " " + kind + ": " + label + (was.isEmpty() ? "" : " (was: " + was + ")");
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** For example {@code changed transition: Idle -> Running}. */
  public String summary() {
    return change.of(kind, label, was);
  }
}
