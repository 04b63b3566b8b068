package org.covey.report;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.covey.core.machine.Criterion;
import org.covey.core.source.Problem;
import org.covey.frontend.LoadedModel;
import org.covey.suite.ElementEntry;
import org.covey.suite.ErrorEntry;
import org.covey.suite.FindingEntry;
import org.covey.suite.GoalEntry;
import org.covey.suite.InvariantEntry;
import org.covey.suite.Justifications;
import org.covey.suite.MergedTests;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRunner;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.Tally;
import org.covey.suite.TraceEntry;
import org.covey.suite.Traceability;

/** What replaying one or more suites on a model shows. Reports and workbooks only present it. */
public final class Evidence {
  private final ReplayTarget subject;
  private final LoadedModel model;
  private final SuiteFile.Settings settings;
  private final List<ReplayedSuite> suites = new ArrayList<>();
  private final List<ReplayedTest> tests = new ArrayList<>();
  private final List<GoalResult> goals = new ArrayList<>();
  private final Map<List<Object>, Found> findings = new LinkedHashMap<>();
  private Optional<List<ErrorEntry>> errors = Optional.empty();
  private final Traceability traceability;
  private final Map<String, List<String>> traced;

  /** A finding, and the test that shows it if one does. */
  public record Found(FindingEntry finding, Optional<ReplayedTest> test) {}

  private Evidence(
      ReplayTarget subject, Map<SuiteFolder, SuiteFile> recorded, SuiteFile.Settings settings) {
    this.subject = subject;
    model = subject.model();
    this.settings = settings;
    recorded.forEach(
        (folder, file) -> suites.add(ReplayedSuite.of(folder, file, subject, settings)));
    Map<String, List<GoalResult.Share>> shares = new LinkedHashMap<>();
    Traceability joined = Traceability.NONE;
    for (ReplayedSuite suite : suites) {
      Map<String, ReplayedTest> named = addTests(suite);
      BiConsumer<GoalEntry, Boolean> share =
          (goal, replayed) ->
              shares
                  .computeIfAbsent(goal.id(), id -> new ArrayList<>())
                  .add(new GoalResult.Share(goal, named, replayed));
      suite.measured().goals().forEach(goal -> share.accept(goal, true));
      suite.unmeasuredGoals(settings).forEach(goal -> share.accept(goal, false));
      suite.measured().findings().forEach(finding -> add(finding, named));
      suite.confirmation().findings().forEach(finding -> add(finding, named));
      joined = joined.and(suite.traceability().renamed(test -> nameOf(suite, test)));
    }
    shares.values().forEach(each -> goals.add(new GoalResult(goals.size(), each)));
    traceability = joined;
    traced = joined.byTest();
  }

  /** Replays the suites with the criteria of them all, as the function changes those. */
  public static Evidence of(
      ReplayTarget subject,
      Map<SuiteFolder, SuiteFile> suites,
      UnaryOperator<SuiteFile.Settings> choice) {
    List<SuiteFile> recorded = List.copyOf(suites.values());
    return new Evidence(
        subject, suites, choice.apply(MergedTests.unitedSettings(recorded, subject.model())));
  }

  private Map<String, ReplayedTest> addTests(ReplayedSuite suite) {
    Map<String, ReplayedTest> named = new HashMap<>();
    for (SuiteRunner.TestResult result : suite.results()) {
      String name = result.entry().name();
      ReplayedTest test =
          new ReplayedTest(tests.size(), nameOf(suite, name), suite.folder(), result);
      tests.add(test);
      named.put(name, test);
    }
    return named;
  }

  private String nameOf(ReplayedSuite suite, String test) {
    return suites.size() == 1 ? test : suite.name() + "/" + test;
  }

  private void add(FindingEntry finding, Map<String, ReplayedTest> named) {
    findings.putIfAbsent(
        // Each suite may break a claim at a step of its own, and claims may share a place.
        List.of(
            finding.claim().isEmpty() ? finding.message() : finding.claim(),
            finding.at(model.source().path())),
        new Found(finding, Optional.ofNullable(named.get(finding.test()))));
  }

  public ReplayTarget subject() {
    return subject;
  }

  public LoadedModel model() {
    return model;
  }

  /** The model's, without its folder. */
  public String fileName() {
    return String.valueOf(model.source().path().getFileName());
  }

  public SuiteFile.Settings settings() {
    return settings;
  }

  public List<ReplayedSuite> suites() {
    return Collections.unmodifiableList(suites);
  }

  public List<ReplayedTest> tests() {
    return Collections.unmodifiableList(tests);
  }

  public List<GoalResult> goals() {
    return Collections.unmodifiableList(goals);
  }

  public Map<Criterion, List<GoalResult>> goalsByCriterion() {
    return goals.stream()
        .collect(
            Collectors.groupingBy(
                goal -> goal.entry().criterion(), TreeMap::new, Collectors.toList()));
  }

  /** Adds the verdicts on the model's run-time errors. Each refuted one is a finding too. */
  public void addErrors(List<ErrorEntry> decided) {
    errors = Optional.of(List.copyOf(decided));
    ErrorEntry.findingsOf(decided).forEach(finding -> add(finding, Map.of()));
  }

  /** Empty if they were not looked for. */
  public Optional<List<ErrorEntry>> errors() {
    return errors;
  }

  /** Without the causes of dead code, which are the {@link #verdict}'s to tell. */
  public List<Found> findings() {
    return findings.values().stream().filter(found -> !found.finding().isToldApart()).toList();
  }

  /** Its tests are named as in {@link #tests}. */
  public Traceability traceability() {
    return traceability;
  }

  /** For each stated requirement, the further columns of its file. */
  public Map<String, Map<String, String>> attributes() {
    Map<String, Map<String, String>> byName = new LinkedHashMap<>();
    subject
        .spoken()
        .specification()
        .stated()
        .forEach(each -> byName.put(each.name(), each.attributes()));
    return byName;
  }

  /** Those that the test triggers, or whose tagged elements it takes. */
  public List<String> requirementsOf(ReplayedTest test) {
    return traced.getOrDefault(test.name(), List.of());
  }

  /** The elements of what ran that bear no tag, if it has any requirements. */
  public List<ElementEntry> unlinked() {
    return ElementEntry.unlinkedIn(model);
  }

  public List<InvariantEntry> invariants() {
    return InvariantEntry.strongest(
        suites.stream().flatMap(suite -> suite.measured().invariants().stream()).toList());
  }

  /** A warning for each justification whose goal is gone, has changed or is covered. */
  public List<Problem> lapsedJustifications() {
    Path path = model.source().path();
    return Justifications.read(path)
        .review(model, goals.stream().map(goal -> goal.entry().verdict(path)).toList())
        .problems();
  }

  public Map<Criterion, Tally> tallies() {
    return Tally.byCriterion(goals.stream().map(GoalResult::entry).toList());
  }

  public SuiteVerdict verdict(BigDecimal leastPercent) {
    return SuiteVerdict.ofRun(
            findings.values().stream().map(Found::finding).toList(),
            tests.size(),
            tests.stream().filter(test -> !test.passed()).count(),
            tallies(),
            leastPercent)
        .withInvariants(invariants())
        .withRequirements(TraceEntry.of(traceability));
  }
}
