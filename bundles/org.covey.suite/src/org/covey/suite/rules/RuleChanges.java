package org.covey.suite.rules;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.covey.core.interpret.Interpreter;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Rule;
import org.covey.core.suite.Replay;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.GoalEntry;
import org.covey.suite.Justifications;
import org.covey.suite.RuleEntry;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.rules.RuleAlignment.Difference;
import org.covey.suite.rules.RuleChange.Change;

/** Compares a model with the one that a suite was made from, rule by rule. */
public final class RuleChanges {
  private final SuiteFile recorded;
  private final Path path;
  private final List<Rule> rules;
  private final List<RuleEntry> entries;
  private final List<GoalEntry> justified;

  private RuleChanges(SuiteFolder folder, SuiteFile recorded, LoadedModel model) {
    this.recorded = recorded;
    path = model.source().path();
    rules = model.rules().get();
    entries =
        RuleEntry.of(rules, path, model.machine(), runs(folder.following(recorded, model), model));
    Set<String> reasons = new HashSet<>();
    Justifications.read(path).entries().forEach(entry -> reasons.add(entry.goal()));
    justified = recorded.goals().stream().filter(goal -> reasons.contains(goal.id())).toList();
  }

  /**
   * In the order of their places. This replays the suite if the model's files have changed. There
   * are none unless the suite {@linkplain #canTell can tell}.
   */
  public static List<RuleChange> of(SuiteFolder folder, SuiteFile recorded, LoadedModel model) {
    if (!canTell(recorded, model) || recorded.model().hasFilesOf(model)) {
      return List.of();
    }
    RuleChanges changes = new RuleChanges(folder, recorded, model);
    return Stream.concat(
            RuleAlignment.listed(recorded.rules(), changes.entries).stream().map(changes::describe),
            changes.ofFiles(model))
        .sorted(
            Comparator.comparing(
                RuleChange::at,
                Comparator.comparing(Location::file)
                    .thenComparingInt(Location::line)
                    .thenComparingInt(Location::column)))
        .toList();
  }

  /** An older suite records no rules, and a chart's rules are not those of its implementation. */
  public static boolean canTell(SuiteFile recorded, LoadedModel model) {
    return !recorded.rules().isEmpty() && !recorded.model().isCounterpartOf(model.source());
  }

  private Map<String, BitSet> runs(SuiteFolder folder, LoadedModel model) {
    Interpreter interpreter = new Interpreter(model.machine());
    Map<String, BitSet> runs = new LinkedHashMap<>();
    for (TestEntry test : recorded.tests()) {
      try {
        runs.put(
            test.name(), Replay.of(interpreter, folder.stimulus(test, model.machine())).covered());
      } catch (InputException e) {
        // The change may be the very reason, such as a narrower range; running the test says more.
        runs.put(test.name(), new BitSet());
      }
    }
    return runs;
  }

  private RuleChange describe(Difference difference) {
    RuleEntry rule = difference.latest(recorded.rules(), entries);
    boolean isNew = difference.before() == Difference.NONE;
    RuleEntry origin = isNew ? rule : recorded.rules().get(difference.before());
    Set<String> tests = new HashSet<>(rule.tests());
    tests.addAll(origin.tests());
    List<String> users =
        difference.now() == Difference.NONE
            ? List.of()
            : rules.get(difference.now()).goals().orElse(List.of());
    return new RuleChange(
        difference.change(),
        rule.kind(),
        rule.label(),
        origin.label().equals(rule.label()) ? "" : origin.label(),
        rule.at(path),
        recorded.tests().stream().map(TestEntry::name).filter(tests::contains).toList(),
        justified.stream()
            .filter(
                goal ->
                    (!isNew && origin.holds(goal))
                        || users.stream().anyMatch(goal.verdict(path).goal()::isOf))
            .map(GoalEntry::label)
            .toList());
  }

  /** Settings and the like, which hold no rules. */
  private Stream<RuleChange> ofFiles(LoadedModel model) {
    Map<String, String> before = recorded.model().others();
    return model.others().entrySet().stream()
        .filter(file -> entries.stream().noneMatch(rule -> rule.source().equals(file.getKey())))
        .filter(file -> !FilenameUtils.isExtension(file.getKey(), "c", "h"))
        .filter(file -> !before.getOrDefault(file.getKey(), "absent").equals(file.getValue()))
        .map(
            file ->
                new RuleChange(
                    Change.CHANGED,
                    Rule.Kind.FILE,
                    file.getKey(),
                    "",
                    FileErrors.start(path.resolveSibling(file.getKey())),
                    recorded.tests().stream().map(TestEntry::name).toList(),
                    List.of()));
  }
}
