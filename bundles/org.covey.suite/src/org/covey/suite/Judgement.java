package org.covey.suite;

import com.google.common.collect.Iterables;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.covey.core.source.NaturalOrder;
import org.covey.frontend.file.FileErrors;

/**
 * What holding code or a command to its model's invariants and requirements has shown.
 *
 * @param findings what it breaks, and a warning of what could not be judged on it
 * @param broken the invariants that it breaks
 * @param stated the model's requirements, without verdicts
 * @param unjudged the names of those of them that have a formula, and could not be judged
 */
public record Judgement(
    List<FindingEntry> findings,
    List<InvariantEntry> broken,
    List<RequirementEntry> stated,
    Set<String> unjudged,
    RequirementLedger ledger) {
  public static final Judgement NONE =
      new Judgement(List.of(), List.of(), List.of(), Set.of(), new RequirementLedger());

  /** For code that runs a model's tests with no binding, and so tells nothing of its signals. */
  static Judgement ofUnbound(SuiteFile suite, Path code) {
    String reason = "the code has no binding";
    List<String> formal =
        suite.requirements().stream()
            .filter(each -> !each.formula().isEmpty())
            .map(RequirementEntry::name)
            .toList();
    return new Judgement(
        Stream.concat(
                suite.invariants().stream()
                    .map(
                        each ->
                            unjudged(InvariantEntry.KIND, each.name(), "this code", reason, code)),
                formal.stream()
                    .map(name -> unjudged(RequirementEntry.KIND, name, "this code", reason, code)))
            .toList(),
        List.of(),
        suite.requirements().stream().map(RequirementEntry::withoutVerdict).toList(),
        Set.copyOf(formal),
        new RequirementLedger());
  }

  /**
   * Says why an invariant or a requirement of a model could not be judged on what implements it.
   */
  public static FindingEntry unjudged(
      String kind, String name, String subject, String reason, Path file) {
    String message =
        "the model's %s '%s' is not judged on %s, as %s".formatted(kind, name, subject, reason);
    return FindingEntry.at(FileErrors.start(file), FindingEntry.UNCHECKED, message, file);
  }

  /** With those of the model that do not say the same of a requirement again. */
  public List<FindingEntry> besides(List<FindingEntry> ofTheModel) {
    List<String> told =
        stated.stream()
            .map(RequirementEntry::name)
            .filter(name -> ledger.breachOf(name).isPresent())
            .toList();
    return Stream.concat(
            ofTheModel.stream()
                .filter(
                    each ->
                        told.stream().noneMatch(name -> RequirementEntry.isRefutedBy(each, name))),
            findings.stream())
        .toList();
  }

  /**
   * The model's requirements, with what was proved of the model and what this run showed.
   *
   * @param ofTheModel what is known to hold for the model as it is now
   * @param run all the tests, in order
   */
  public Traceability traced(Traceability ofTheModel, List<TestVerdict> run) {
    List<String> tests = run.stream().map(test -> test.entry().name()).toList();
    Set<String> failed = TestVerdict.failedAmong(run);
    Map<String, TracedRequirement> known = new TreeMap<>(NaturalOrder.NAMES);
    stated.forEach(each -> known.put(each.name(), TracedRequirement.unlinked(each.name(), each)));
    broken.forEach(
        each ->
            each.requirements()
                .forEach(tag -> known.putIfAbsent(tag, TracedRequirement.unlinked(tag, null))));
    // A file that only this run was given may say something else under the same name.
    ofTheModel
        .requirements()
        .forEach(
            each ->
                known.merge(
                    each.name(),
                    each,
                    (now, then) -> now.formula().equals(then.formula()) ? then : now));
    return new Traceability(
        known.values().stream().map(each -> traced(each, tests, failed)).toList());
  }

  private TracedRequirement traced(TracedRequirement model, List<String> all, Set<String> failed) {
    String name = model.name();
    List<String> triggers = ledger.triggeredBy(name);
    Set<String> linked = new HashSet<>(model.links().tests());
    linked.addAll(triggers);
    List<String> tests = all.stream().filter(linked::contains).toList();
    Trial trial =
        model.formula().isEmpty()
            ? Trial.INFORMAL
            : unjudged.contains(name)
                ? Trial.UNJUDGED
                : Trial.of(triggers, ledger.breachOf(name).isPresent());
    // The model's elements and goals are no part of what ran.
    return new TracedRequirement(
        new RequirementLinks(
            name,
            model.links().digest(),
            model.links().needsReview(),
            tests,
            triggers,
            ledger.violatedBy(name),
            List.of()),
        model.verdict(),
        trial,
        true,
        List.of(),
        InvariantEntry.strongest(
            Iterables.concat(
                model.invariants(),
                broken.stream().filter(each -> each.requirements().contains(name)).toList())),
        model.assumptions(),
        tests.stream().filter(failed::contains).toList(),
        model.coverageGaps().stream().map(gap -> gap + " on the model").toList());
  }
}
