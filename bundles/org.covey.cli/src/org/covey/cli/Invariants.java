package org.covey.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.TestCase;
import org.covey.engine.Options;
import org.covey.engine.check.InvariantCheck;
import org.covey.exchange.model.LoadedModel;
import org.covey.exchange.spec.InvariantEntry;

/** Decides a model's invariants for a command, and prints the verdicts. */
final class Invariants {
  private final LoadedModel model;
  private final InvariantCheck check;
  private final List<InvariantVerdict> verdicts;
  private final Duration taken;

  /** Takes at most the options' budget, and no time if there are no invariants. */
  Invariants(LoadedModel model, Options options, Session session) {
    this.model = model;
    long started = System.nanoTime();
    check = new InvariantCheck(model.machine(), options, session::isCancelled);
    verdicts = check.decide();
    taken = Duration.ofNanos(System.nanoTime() - started);
  }

  /** What this left of a budget; at least half. */
  Duration leftOf(Duration budget) {
    return Collections.max(List.of(budget.minus(taken), budget.dividedBy(2)));
  }

  List<InvariantEntry> entries() {
    return entries(verdicts);
  }

  /** A test may break one that was left undecided. */
  List<InvariantEntry> entriesAfter(List<TestCase> tests) {
    return entries(check.afterRunning(tests.stream().map(TestCase::stimulus).toList()));
  }

  private List<InvariantEntry> entries(List<InvariantVerdict> all) {
    return all.stream().map(verdict -> InvariantEntry.of(verdict, model)).toList();
  }

  /** Those that are refuted are printed as findings. */
  static void printUnrefuted(List<InvariantEntry> entries, Path model, PrintWriter out) {
    for (InvariantEntry entry : entries) {
      if (entry.status() != InvariantVerdict.Result.REFUTED) {
        out.printf(
            "%s: %s invariant: %s%n    %s%n",
            entry.at(model), entry.status(), entry.name(), entry.reason());
      }
    }
  }

  /** A line like those of the criteria, if there are any. */
  static void printCounts(List<InvariantEntry> entries, PrintWriter out) {
    List<InvariantVerdict.Result> results = entries.stream().map(InvariantEntry::status).toList();
    if (!results.isEmpty()) {
      StringBuilder line = new StringBuilder();
      for (InvariantVerdict.Result result : InvariantVerdict.Result.values()) {
        int count = Collections.frequency(results, result);
        if (result == InvariantVerdict.Result.PROVED) {
          line.append(count + "/" + results.size() + " proved");
        } else if (count > 0) {
          line.append(", " + count + " " + result);
        }
      }
      out.printf("%-10s %s%n", "invariant", line);
    }
  }
}
