package org.covey.core.source;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A part of a model that its author changes on its own.
 *
 * @param group names the rules among which its order counts; empty if that does not
 * @param content equal for equal meaning, whatever the comments, white space and place
 * @param goals the ids of the goals of which a test covers one if it runs the rule; nothing if the
 *     rule bears on every test
 */
public record Rule(
    Kind kind,
    String label,
    String group,
    String content,
    Location at,
    Optional<List<String>> goals) {

  /** What a rule is to the user. */
  public enum Kind {
    CHART,
    STATE,
    TRANSITION,
    TABLE,
    COLUMN,
    FUNCTION,
    STATEMENT,
    DECLARATION,
    /** A file that the model reads, such as its settings. */
    FILE;

    /** Whether its label is a name, which outlasts edits of the rule. */
    public boolean isNamed() {
      return this != TRANSITION && this != STATEMENT;
    }

    /** The name in files. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
