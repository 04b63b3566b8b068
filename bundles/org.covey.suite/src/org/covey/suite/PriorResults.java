package org.covey.suite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.Status;
import org.covey.core.suite.Suite;
import org.covey.core.suite.Verdict;
import org.covey.frontend.LoadedModel;

/** What earlier suites proved and found. A proof holds only for the same model and options. */
public final class PriorResults {
  private final List<SuiteFile> all;
  private final List<SuiteFile> earlier;
  private final List<FindingEntry> suspects = new ArrayList<>();
  private final Map<String, GoalEntry> open = new HashMap<>();

  public PriorResults(List<SuiteFile> suites, LoadedModel model, SuiteFile.Settings settings) {
    suites.forEach(suite -> suspects.addAll(FindingReplay.suspectsOf(suite, model)));
    all = suites.stream().filter(suite -> !suite.model().isCounterpartOf(model.source())).toList();
    earlier = suites.stream().filter(suite -> suite.model().isSameAs(model)).toList();
    for (SuiteFile suite : earlier) {
      // The two kinds of MC/DC, and the ways of a pair, ask different things under the same ids.
      boolean sameMcdc =
          suite.settings().uniqueCause() == settings.uniqueCause()
              && suite.settings().ways().equals(settings.ways());
      suite.goals().stream()
          .filter(goal -> goal.status() == Status.UNREACHABLE || goal.status() == Status.UNDECIDED)
          .filter(goal -> sameMcdc || goal.criterion() != Criterion.MCDC)
          .forEach(
              goal ->
                  open.merge(goal.id(), goal, (a, b) -> a.status() == Status.UNREACHABLE ? a : b));
    }
  }

  /** The suite, with the earlier proof of each goal that it leaves undecided. */
  public Suite withProofs(Suite suite) {
    return inherit(suite, Set.of(Status.UNREACHABLE));
  }

  /** For a suite that no engine has worked on: what was tried before is inherited too. */
  public Suite withVerdicts(Suite suite) {
    return inherit(suite, Set.of(Status.UNREACHABLE, Status.UNDECIDED));
  }

  private Suite inherit(Suite suite, Set<Status> kinds) {
    List<Verdict> verdicts = new ArrayList<>();
    for (Verdict verdict : suite.verdicts()) {
      GoalEntry before = open.get(verdict.goal().id());
      if (before == null || !kinds.contains(before.status())) {
        verdicts.add(verdict);
      } else if (verdict.status() == Status.COVERED && before.status() == Status.UNREACHABLE) {
        throw new IllegalStateException(
            "a test covers '" + before.label() + "', which its suite.json calls unreachable");
      } else if (verdict.status() == Status.UNDECIDED) {
        verdicts.add(
            new Verdict(
                verdict.goal(),
                before.status(),
                before.reason(),
                Optional.ofNullable(before.proof())));
      } else {
        verdicts.add(verdict);
      }
    }
    return new Suite(suite.machine(), suite.tests(), verdicts);
  }

  /** The remarks on a suite, with the earlier findings and the verdicts that they lack. */
  public SuiteRemarks addTo(SuiteRemarks remarks) {
    Map<String, InvariantEntry> invariants = new LinkedHashMap<>();
    Stream.concat(
            remarks.invariants().stream(),
            earlier.stream().flatMap(each -> each.invariants().stream()))
        .forEach(
            each ->
                invariants.merge(
                    each.name(), each, (a, b) -> isDecided(a) || !isDecided(b) ? a : b));
    Map<String, RequirementEntry> requirements = new LinkedHashMap<>();
    Stream.concat(
            remarks.requirements().stream(),
            earlier.stream().flatMap(each -> each.requirements().stream()))
        .forEach(
            each ->
                requirements.merge(
                    each.name(), each, (a, b) -> isDecided(a) || !isDecided(b) ? a : b));
    SuiteRemarks joined =
        new SuiteRemarks(
            remarks.suspects(),
            List.copyOf(invariants.values()),
            List.copyOf(requirements.values()),
            remarks.earlierLinks(),
            remarks.reduction());
    for (SuiteFile suite : all) {
      joined = joined.succeeding(suite);
    }
    return joined.suspecting(suspects);
  }

  private static boolean isDecided(InvariantEntry invariant) {
    return invariant.status() != InvariantVerdict.Result.UNDECIDED;
  }

  private static boolean isDecided(RequirementEntry requirement) {
    return requirement.status() != RequirementVerdict.Result.UNDECIDED;
  }
}
