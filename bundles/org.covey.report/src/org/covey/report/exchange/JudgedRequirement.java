package org.covey.report.exchange;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.Requirement;
import org.covey.frontend.exchange.ColumnRole;
import org.covey.frontend.exchange.ReqIfOrigin;

/**
 * A requirement with all that an export says of it.
 *
 * @param tests the names of those that trace to it
 * @param needsReview whether its text has changed since its links were made
 */
public record JudgedRequirement(
    Requirement stated, String verdict, String reason, List<String> tests, boolean needsReview) {
  /** The names of the {@link #results}. */
  static final List<String> RESULTS =
      Stream.of("verdict", "reason", "tests", "review")
          .map(ColumnRole.RESULT_PREFIX::concat)
          .toList();

  List<String> results() {
    return List.of(
        verdict, reason, String.join(", ", tests), needsReview ? "the text has changed" : "");
  }

  Optional<ReqIfOrigin> origin() {
    return ReqIfOrigin.of(stated.attributes(), stated.at());
  }
}
