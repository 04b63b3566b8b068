package org.covey.suite;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.core.source.Problem;

/**
 * Whether a test passed, on a model or on an implementation.
 *
 * @param step where it failed; 0 if it passed, or failed before its first step
 */
public record TestVerdict(
    TestEntry entry, Optional<Problem> failure, long step, List<Problem> warnings) {
  /** Their names. */
  static Set<String> failedAmong(List<TestVerdict> tests) {
    return tests.stream()
        .filter(test -> test.failure.isPresent())
        .map(test -> test.entry.name())
        .collect(Collectors.toSet());
  }
}
