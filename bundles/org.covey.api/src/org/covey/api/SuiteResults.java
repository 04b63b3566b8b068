package org.covey.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.covey.api.request.CoverageSummary;
import org.covey.api.request.Result;
import org.covey.core.machine.Criterion;
import org.covey.suite.RequirementEntry;
import org.covey.suite.RunResults;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.Tally;

/** Puts the results of use cases in the public terms. */
final class SuiteResults {
  private SuiteResults() {}

  static SuiteResult of(Result result, Path model) {
    if (result instanceof Result.SuiteWritten written) {
      CoverageSummary coverage = written.coverage();
      return new SuiteResult(
          result.passed(),
          written.tests().size(),
          failures(written.failing(), result.verdict(), model),
          counts(coverage.tallies()));
    } else if (result instanceof Result.Replayed replayed && replayed.coverage() != null) {
      CoverageSummary coverage = replayed.coverage();
      List<RunResults.Test> tests = replayed.run().tests();
      return new SuiteResult(
          result.passed(),
          tests.size(),
          failures(tests, result.verdict(), coverage.subject()),
          counts(coverage.tallies()));
    } else if (result instanceof Result.Reported report) {
      return new SuiteResult(
          result.passed(),
          report.tests().size(),
          failures(report.tests(), result.verdict(), report.subject()),
          counts(report.tallies()));
    } else if (result instanceof Result.Cancelled cancelled) {
      return new SuiteResult(false, 0, List.of(cancelled.outcome()), Map.of());
    }
    throw new IllegalArgumentException("no public form for " + result.getClass());
  }

  static CheckResult ofCheck(Result result, Path model) {
    if (!(result instanceof Result.Checked checked)) {
      throw new IllegalArgumentException("no public form for " + result.getClass());
    }
    Map<String, RequirementOutcome> requirements = new LinkedHashMap<>();
    for (RequirementEntry entry : checked.requirements()) {
      Double robustness = entry.robustness();
      requirements.put(
          entry.name(),
          new RequirementOutcome(
              entry.status().toString(),
              entry.reason(),
              entry.initial(),
              entry.trace(),
              robustness == null ? OptionalDouble.empty() : OptionalDouble.of(robustness),
              entry.contradicts()));
    }
    return new CheckResult(
        result.passed(),
        failures(List.of(), result.verdict(), model),
        Collections.unmodifiableMap(requirements));
  }

  private static List<String> failures(
      List<RunResults.Test> tests, SuiteVerdict verdict, Path model) {
    return Stream.of(
            RunResults.failures(tests).stream()
                .map(test -> test.at() + ": " + test.name() + " failed: " + test.failure()),
            verdict.defects().stream().map(each -> each.at(model) + ": " + each.message()),
            verdict.shortfalls().stream())
        .flatMap(lines -> lines)
        .toList();
  }

  private static Map<String, GoalCounts> counts(Map<Criterion, Tally> tallies) {
    Map<String, GoalCounts> counts = new LinkedHashMap<>();
    tallies.forEach(
        (criterion, tally) ->
            counts.put(
                criterion.toString(),
                new GoalCounts(
                    tally.covered(), tally.unreachable(), tally.justified(), tally.undecided())));
    return Collections.unmodifiableMap(counts);
  }
}
