package org.covey.ui.session;

import java.util.Map;
import java.util.Optional;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;

/**
 * What the model's suite says of each goal, by id.
 *
 * @param stale whether the suite was made for another text
 */
public record Coverage(Map<String, Verdict> verdicts, boolean stale) {
  public static final Coverage NONE = new Coverage(Map.of(), false);

  /** Empty for a goal that the suite does not know. */
  public Optional<Status> statusOf(String goal) {
    return Optional.ofNullable(verdicts.get(goal)).map(Verdict::status);
  }
}
