package org.covey.suite;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Monitor;
import org.covey.core.source.InputException;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.InvariantWatch;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.TestCase;
import org.covey.core.suite.Violation;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.FileErrors;

/**
 * Works out a suite's faults, refuted invariants and violated requirements on the model as it is
 * now: from its tests, and from the traces of what was found before. No record of a defect is taken
 * on trust, and none is dropped while its trace fails.
 */
public final class FindingReplay {
  private static final String UNSETTLED = "an earlier finding may still stand, as ";

  private final LoadedModel model;
  private final List<Monitor> monitors;
  private final Supplier<Interpreter> interpreter;
  private final Supplier<InvariantWatch> watch;
  private final RequirementReplay requirements;
  private final Map<List<Object>, FindingEntry> faults = new LinkedHashMap<>();
  private final Map<Claim, Breach> breaches = new HashMap<>();
  private final Set<FindingEntry> unsettled = new LinkedHashSet<>();

  /** The shortest run that breaks an invariant, and the test that it starts, if any. */
  private record Breach(Violation violation, Stimulus run, String test) {}

  public FindingReplay(LoadedModel model, List<TestCase> tests, List<FindingEntry> suspects) {
    this.model = model;
    monitors = model.machine().specification().monitors();
    interpreter = Suppliers.memoize(() -> new Interpreter(Criteria.indexed(model.machine())));
    watch = Suppliers.memoize(() -> new InvariantWatch(model.machine(), monitors));
    requirements = new RequirementReplay(model);
    FindingEntry.of(tests, model).forEach(this::add);
    suspects.stream().distinct().forEach(this::replay);
    tests.forEach(test -> watch(test.stimulus(), test.name()));
    tests.forEach(requirements::judge);
  }

  /** What a suite recorded that is worth replaying on the model. */
  public static List<FindingEntry> suspectsOf(SuiteFile suite, LoadedModel model) {
    return suite.model().isCounterpartOf(model.source())
        ? List.of()
        : Streams.concat(
                InvariantEntry.findingsOf(suite.invariants()).stream(),
                RequirementEntry.findingsOf(suite.requirements()).stream(),
                suite.findings().stream().filter(FindingReplay::isReplayable))
            .toList();
  }

  /** The same for a suite that is to be replaced, with its tests where they are the only trace. */
  static List<FindingEntry> suspectsIn(SuiteFolder folder, LoadedModel model) {
    if (!folder.exists()) {
      return List.of();
    }
    SuiteFile suite = folder.read();
    List<FindingEntry> suspects = new ArrayList<>(suspectsOf(suite, model));
    // A new search is the only answer to a trace that has stopped fitting.
    suspects.removeIf(
        each ->
            each.isWarning()
                && !RecordedTrace.of(model.machine(), each.initial(), each.trace()).isExact());
    for (TestEntry test :
        suite.model().isCounterpartOf(model.source()) ? List.<TestEntry>of() : suite.tests()) {
      suite.findings().stream()
          .filter(
              each -> each.isFault() && each.trace().isEmpty() && each.test().equals(test.name()))
          .forEach(each -> suspects.add(withTraceOf(each, folder, test, model)));
    }
    return suspects;
  }

  private static FindingEntry withTraceOf(
      FindingEntry fault, SuiteFolder folder, TestEntry test, LoadedModel model) {
    try {
      return fault.withTrace(model, folder.stimulus(test, model.machine()));
    } catch (InputException unreadable) {
      return unsettled(fault, "its test no longer fits the model", model);
    }
  }

  private static boolean isReplayable(FindingEntry finding) {
    boolean hasTrace = !finding.trace().isEmpty();
    return finding.isFault()
        ? hasTrace || finding.test().isEmpty()
        : hasTrace && finding.kind().equals(FindingEntry.UNCHECKED);
  }

  private void replay(FindingEntry suspect) {
    if (suspect.kind().equals(FindingEntry.UNCHECKED) && suspect.trace().isEmpty()) {
      unsettled.add(suspect);
      return;
    }
    RecordedTrace trace = RecordedTrace.of(model.machine(), suspect.initial(), suspect.trace());
    boolean shown = false;
    Stimulus masked = null;
    for (Stimulus run : trace.runs()) {
      Replay replay = Replay.of(interpreter.get(), run);
      if (replay.outcome() instanceof Outcome.Fault fault) {
        add(FindingEntry.of(fault, run.cutTo(replay.steps()), "", model));
        shown |= suspect.message().contains(fault.message());
        masked = run;
      }
      shown |= requirements.confirms(suspect, run);
      shown |=
          watch(run, "").stream()
              .anyMatch(
                  each ->
                      suspect
                          .message()
                          .contains(InvariantEntry.refutation(each.invariant().name())));
    }
    if (!shown && masked != null) {
      // It keeps its trace, which is replayed again once the other fault is mended.
      unsettled.add(
          unsettled(suspect, "its trace now ends in another fault", model)
              .withTrace(model, masked));
    } else if (!shown && !trace.isExact()) {
      unsettled.add(
          unsettled(suspect, "its trace does not fit the model's inputs", model)
              .withTrace(suspect.initial(), suspect.trace()));
    }
  }

  /** Its old place may be any other line by now, so it is given none. */
  private static FindingEntry unsettled(FindingEntry suspect, String reason, LoadedModel model) {
    String message =
        suspect.message().startsWith(UNSETTLED)
            ? suspect.message()
            : UNSETTLED + reason + ": " + suspect.message();
    Path path = model.source().path();
    return FindingEntry.at(FileErrors.start(path), FindingEntry.UNCHECKED, message, path);
  }

  private void add(FindingEntry fault) {
    faults.putIfAbsent(List.of(fault.message(), fault.at(model.source().path())), fault);
  }

  private List<Violation> watch(Stimulus run, String test) {
    List<Violation> violations = monitors.isEmpty() ? List.of() : watch.get().violationsIn(run);
    for (Violation each : violations) {
      breaches.merge(
          each.invariant(),
          new Breach(each, run.cutTo(each.step()), test),
          (known, next) ->
              next.run().steps() < known.run().steps()
                      || (known.test().isEmpty() && next.run().equals(known.run()))
                  ? next
                  : known);
    }
    return violations;
  }

  /** Faults and overflows, refuted invariants and requirements, and what could not be settled. */
  public List<FindingEntry> findings() {
    return findings(requirements.entries(List.of()));
  }

  RequirementReplay requirements() {
    return requirements;
  }

  List<FindingEntry> findings(List<RequirementEntry> verdicts) {
    Stream<FindingEntry> refuted =
        monitors.stream()
            .map(monitor -> breaches.get(monitor.invariant()))
            .filter(Objects::nonNull)
            .map(breach -> entry(breach).asFinding(breach.test()));
    return Streams.concat(
            faults.values().stream(),
            refuted,
            requirements.findings(verdicts).stream(),
            requirements.inDoubt(verdicts).stream()
                .map(
                    each ->
                        unsettled(each, "its trace still ends without the response", model)
                            .withTrace(each.initial(), each.trace())),
            unsettled.stream())
        .toList();
  }

  /** Each of the model's. A breach outweighs what is known, even a proof. */
  List<InvariantEntry> invariants(List<InvariantEntry> known) {
    List<InvariantEntry> entries = new ArrayList<>();
    for (Claim claim : model.machine().specification().invariants()) {
      Breach breach = breaches.get(claim);
      entries.add(
          breach != null
              ? entry(breach)
              : known.stream()
                  .filter(each -> each.name().equals(claim.name()))
                  .filter(each -> each.status() != InvariantVerdict.Result.REFUTED)
                  .findFirst()
                  .orElseGet(() -> undecided(claim)));
    }
    return entries;
  }

  private InvariantEntry entry(Breach breach) {
    return InvariantEntry.of(breach.violation().refuting(breach.run()), model);
  }

  private InvariantEntry undecided(Claim claim) {
    String reason = "no test of the suite breaks it; generate again to decide it";
    return InvariantEntry.of(
        new InvariantVerdict(claim, InvariantVerdict.Result.UNDECIDED, reason, Optional.empty()),
        model);
  }
}
