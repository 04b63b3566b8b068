package org.covey.api.usecase;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.Requirement;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.TestCase;
import org.covey.engine.Generation;
import org.covey.engine.check.InvariantCheck;
import org.covey.engine.requirement.RequirementCheck;
import org.covey.frontend.LoadedModel;
import org.covey.suite.InvariantEntry;
import org.covey.suite.RequirementEntry;

/** Decides a model's invariants and requirements, for a check and for a suite. */
record ClaimDecision(ModelContext context, LoadedModel model) {
  /** Both kinds of claim. */
  record Verdicts(List<InvariantEntry> invariants, List<RequirementEntry> requirements) {}

  /**
   * With one budget, and the help of some runs. What the invariants leave of their part is not
   * lost.
   */
  Verdicts all(List<Stimulus> known, SearchOptions options) {
    long started = System.nanoTime();
    Duration part = options.budget().dividedBy(hasFormalRequirements(model) ? 3 : 1);
    List<InvariantEntry> invariants = invariants(known, options.withBudget(part));
    Duration left = options.budget().minusNanos(System.nanoTime() - started);
    List<Requirement> stated = model.machine().specification().stated();
    return new Verdicts(invariants, requirements(stated, known, options.withBudget(left)));
  }

  /** With the time that the generation has left of the budget, and the help of its tests. */
  Verdicts after(Generation generation, SearchOptions options) {
    Duration left = options.budget().minusMillis((long) (generation.end().seconds() * 1e3));
    List<Stimulus> tests = generation.suite().tests().stream().map(TestCase::stimulus).toList();
    return all(tests, options.withBudget(left));
  }

  /** The options for a search that leaves a third of its budget to the claims, if there are any. */
  SearchOptions leavingTime(SearchOptions options) {
    return model.machine().specification().monitors().isEmpty() && !hasFormalRequirements(model)
        ? options
        : options.withBudget(options.budget().multipliedBy(2).dividedBy(3));
  }

  List<InvariantEntry> invariants(List<Stimulus> known, SearchOptions options) {
    return InvariantCheck.decide(model.machine(), known, options, context.cancellation()).stream()
        .map(verdict -> InvariantEntry.of(verdict, model))
        .toList();
  }

  List<RequirementEntry> requirements(
      List<Requirement> wanted, List<Stimulus> known, SearchOptions options) {
    List<RequirementVerdict> verdicts =
        RequirementCheck.decide(model.machine(), wanted, known, options, context.cancellation());
    List<RequirementEntry> entries = new ArrayList<>();
    for (Requirement each : wanted) {
      RequirementVerdict verdict = verdicts.get(entries.size());
      entries.add(RequirementEntry.of(verdict, each.text(), each.formula(), each.at(), model));
    }
    return entries;
  }

  private static boolean hasFormalRequirements(LoadedModel model) {
    return model.machine().specification().stated().stream().anyMatch(Requirement::isFormal);
  }
}
