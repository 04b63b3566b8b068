package org.covey.core.suite;

import java.util.List;
import org.covey.core.machine.Machine;

/** Tests for a machine, and a verdict for each of its goals, in the order of the goals. */
public record Suite(Machine machine, List<TestCase> tests, List<Verdict> verdicts) {
  public Suite {
    tests = List.copyOf(tests);
    verdicts = List.copyOf(verdicts);
  }

  /** The tests that cover the goal with this index: one row of the coverage matrix. */
  public List<TestCase> testsCovering(int goal) {
    return tests.stream().filter(test -> test.replay().firstSteps().containsKey(goal)).toList();
  }
}
