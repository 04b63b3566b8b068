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
 * @param standing how far the evidence for it goes
 * @param remarks what is missing, such as a test or a review of its links
 */
public record JudgedRequirement(
    Requirement stated,
    String verdict,
    String reason,
    List<String> tests,
    String standing,
    String remarks) {
  /** The names of the {@link #results}. */
  static final List<String> RESULTS =
      Stream.of("verdict", "reason", "tests", "standing", "remarks")
          .map(ColumnRole.RESULT_PREFIX::concat)
          .toList();

  List<String> results() {
    return List.of(verdict, reason, String.join(", ", tests), standing, remarks);
  }

  Optional<ReqIfOrigin> origin() {
    return ReqIfOrigin.of(stated.attributes(), stated.at());
  }
}
