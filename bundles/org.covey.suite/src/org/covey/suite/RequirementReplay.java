package org.covey.suite;

import com.google.common.base.Suppliers;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Requirement;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.monitor.RequirementWatch;
import org.covey.core.source.NaturalOrder;
import org.covey.core.suite.Hold;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.TestCase;
import org.covey.frontend.LoadedModel;
import org.jspecify.annotations.Nullable;

/** Judges a model's requirements in its tests, and in the traces that once refuted them. */
final class RequirementReplay {
  private final LoadedModel model;
  private final List<Requirement> formal;
  private final Supplier<RequirementWatch> watch;
  private final RequirementLedger ledger = new RequirementLedger();

  /** The findings whose trace still ends with the response missing, by their requirements. */
  private final Map<String, FindingEntry> stillOwed = new HashMap<>();

  RequirementReplay(LoadedModel model) {
    this.model = model;
    formal =
        model.machine().specification().stated().stream().filter(Requirement::isFormal).toList();
    watch = Suppliers.memoize(() -> new RequirementWatch(model.machine(), formal));
  }

  void judge(TestCase test) {
    ledger.add(resultsOf(test.stimulus()), test.stimulus(), test.name());
  }

  /** Whether the run violates the requirement that the finding is about. */
  boolean confirms(FindingEntry suspect, Stimulus run) {
    List<RequirementResult> results = resultsOf(run);
    ledger.add(results, run, "");
    for (RequirementResult result : results) {
      String name = result.requirement().name();
      if (suspect.message().contains(RequirementEntry.refutation(name))) {
        if (result.owed()) {
          stillOwed.putIfAbsent(name, suspect);
        }
        return result.owed() || result.status() == RequirementResult.Status.VIOLATED;
      }
    }
    return false;
  }

  private List<RequirementResult> resultsOf(Stimulus run) {
    if (formal.isEmpty()) {
      return List.of();
    }
    RequirementWatch judge = watch.get();
    Outcome outcome = judge.reset(run.presetValues());
    long steps = 0;
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat() && outcome.isRunning(); i++, steps++) {
        outcome = judge.step(hold.inputs());
      }
    }
    long last = outcome.equals(Outcome.STOPPED) ? steps : 0;
    return judge.results().stream()
        .map(each -> last > 0 && each.owed() ? unpaid(each, last) : each)
        .toList();
  }

  /** Once the model has stopped, what it owes can never come. */
  private static RequirementResult unpaid(RequirementResult owed, long last) {
    return new RequirementResult(
        owed.requirement(),
        RequirementResult.Status.VIOLATED,
        last,
        owed.triggerStep(),
        owed.deadlineStep(),
        owed.firstTrigger(),
        false,
        false);
  }

  RequirementLedger ledger() {
    return ledger;
  }

  /** Each of the model's, in natural order. A violation outweighs what is known, even a proof. */
  List<RequirementEntry> entries(List<RequirementEntry> known) {
    Map<String, RequirementEntry> byName = new HashMap<>();
    known.forEach(each -> byName.putIfAbsent(each.name(), each));
    return model.machine().specification().stated().stream()
        .sorted(Comparator.comparing(Requirement::name, NaturalOrder.NAMES))
        .map(stated -> entry(stated, byName.get(stated.name())))
        .toList();
  }

  private RequirementEntry entry(Requirement stated, @Nullable RequirementEntry known) {
    Optional<RequirementLedger.Breach> breach = ledger.breachOf(stated.name());
    boolean fails = breach.isPresent() || stillOwed.containsKey(stated.name());
    if (known != null
        && (known.status() == RequirementVerdict.Result.REFUTED ? fails : breach.isEmpty())) {
      return known;
    } else if (breach.isPresent()) {
      return breach.get().entry("It is violated " + breach.get().when() + ".", model);
    }
    String doubt =
        fails
            ? "the trace that refuted it still ends without its response"
            : "no test of the suite violates it";
    return RequirementEntry.undecided(stated, doubt + "; generate again to decide it", model);
  }

  /** A finding for each that is refuted, with a test that violates it if one does. */
  List<FindingEntry> findings(List<RequirementEntry> entries) {
    return entries.stream()
        .filter(each -> each.status() == RequirementVerdict.Result.REFUTED)
        .map(
            each ->
                each.asFinding(
                    ledger.breachOf(each.name()).map(RequirementLedger.Breach::test).orElse("")))
        .toList();
  }

  /** The earlier refutations that a finite trace can neither confirm nor clear. */
  List<FindingEntry> inDoubt(List<RequirementEntry> entries) {
    return entries.stream()
        .filter(each -> each.status() == RequirementVerdict.Result.UNDECIDED)
        .map(each -> stillOwed.get(each.name()))
        .filter(Objects::nonNull)
        .toList();
  }
}
