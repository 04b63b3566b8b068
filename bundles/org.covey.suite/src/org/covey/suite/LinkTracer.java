package org.covey.suite;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.covey.core.criteria.TaggedElements;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.frontend.LoadedModel;
import org.jspecify.annotations.Nullable;

/**
 * Links each requirement to the tests that trigger it, take an element with its tag, or name it.
 */
final class LinkTracer {
  private final LoadedModel model;
  private final Suite suite;
  private final RequirementLedger ledger;
  private final TaggedElements tagged;
  private final List<String> names;
  private final SetMultimap<String, String> linked = HashMultimap.create();
  private final Map<String, List<String>> takers = new HashMap<>();

  /** The entries have the links that the user gave, which count for the suite's own tests. */
  LinkTracer(LoadedModel model, Suite suite, List<TestEntry> entries, RequirementLedger ledger) {
    entries.forEach(test -> test.links().forEach(name -> linked.put(name, test.name())));
    this.model = model;
    this.suite = suite;
    this.ledger = ledger;
    tagged = TaggedElements.of(model.machine());
    names = RequirementLinks.namesIn(model.machine());
    names.forEach(
        name -> tagged.of(name).forEach(goal -> takers.put(goal.id(), new ArrayList<>())));
    findTakers();
  }

  /** The tests are run again only if the suite's criteria leave an element out. */
  private void findTakers() {
    boolean isMeasured =
        suite.machine().goals().stream().filter(goal -> takers.containsKey(goal.id())).count()
            == takers.size();
    Machine machine = isMeasured ? suite.machine() : tagged.machine();
    Supplier<Interpreter> interpreter = Suppliers.memoize(() -> new Interpreter(machine));
    for (TestCase test : takers.isEmpty() ? List.<TestCase>of() : suite.tests()) {
      Replay replay = isMeasured ? test.replay() : Replay.of(interpreter.get(), test.stimulus());
      replay.firstSteps().keySet().stream()
          .map(goal -> takers.get(machine.goals().get(goal).id()))
          .filter(Objects::nonNull)
          .forEach(tests -> tests.add(test.name()));
    }
  }

  /** The earlier links, of any version of the model, tell which wording has been reviewed. */
  List<RequirementLinks> links(List<RequirementLinks> earlier) {
    Map<String, Requirement> stated = new HashMap<>();
    model.machine().specification().stated().forEach(each -> stated.put(each.name(), each));
    Map<String, List<RequirementLinks>> before =
        earlier.stream().collect(Collectors.groupingBy(RequirementLinks::name));
    return names.stream()
        .map(name -> marked(linksOf(name), stated.get(name), before.getOrDefault(name, List.of())))
        .toList();
  }

  private RequirementLinks linksOf(String name) {
    List<ElementEntry> elements =
        tagged.of(name).stream()
            .map(
                goal ->
                    ElementEntry.of(
                        goal, model.source().path(), takers.getOrDefault(goal.id(), List.of())))
            .toList();
    Set<String> traced = new HashSet<>(ledger.triggeredBy(name));
    traced.addAll(linked.get(name));
    elements.forEach(element -> traced.addAll(element.tests()));
    return new RequirementLinks(
        name,
        "",
        false,
        suite.tests().stream().map(TestCase::name).filter(traced::contains).toList(),
        ledger.triggeredBy(name),
        ledger.violatedBy(name),
        elements);
  }

  /** Only a review, or the old wording, takes a mark away. */
  private static RequirementLinks marked(
      RequirementLinks links, @Nullable Requirement stated, List<RequirementLinks> earlier) {
    String text = stated == null ? "" : stated.text();
    String formula = stated == null ? "" : stated.formula();
    String now = RequirementLinks.digestOf(text, formula);
    for (RequirementLinks old : earlier) {
      if (old.needsReviewFor(text, formula)) {
        return links.with(old.digest(), true);
      }
    }
    // The text may be in a file that this command was not given.
    return links.with(now.isEmpty() && !earlier.isEmpty() ? earlier.get(0).digest() : now, false);
  }
}
