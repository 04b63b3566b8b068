package org.covey.suite;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.source.NaturalOrder;

/** A model's requirements and tags, in natural order, each with its verdict, tests and elements. */
public record Traceability(List<TracedRequirement> requirements) {
  public static final Traceability NONE = new Traceability(List.of());

  /** As the suite's file records it. */
  public static Traceability of(SuiteFile suite) {
    return of(suite, Set.of());
  }

  /** For a suite that was just measured, of whose tests those with these names failed. */
  public static Traceability of(SuiteFile suite, Set<String> failedTests) {
    ListMultimap<String, RequirementEntry> stated =
        byTag(suite.requirements(), each -> List.of(each.name()));
    ListMultimap<String, GoalEntry> tagged = byTag(suite.goals(), GoalEntry::requirements);
    ListMultimap<String, InvariantEntry> claimed =
        byTag(suite.invariants(), InvariantEntry::requirements);
    ListMultimap<String, ClaimEntry> assumed = byTag(suite.assumptions(), ClaimEntry::requirements);
    List<TracedRequirement> traced = new ArrayList<>();
    for (RequirementLinks links :
        suite.traceability().isEmpty() ? linksOf(tagged) : suite.traceability()) {
      RequirementEntry verdict = stated.get(links.name()).stream().findFirst().orElse(null);
      traced.add(
          new TracedRequirement(
              links,
              verdict,
              verdict == null || verdict.formula().isEmpty()
                  ? Trial.INFORMAL
                  : Trial.of(links.triggeredBy(), !links.violatedBy().isEmpty()),
              false,
              List.copyOf(tagged.get(links.name())),
              List.copyOf(claimed.get(links.name())),
              assumed.get(links.name()).stream().map(ClaimEntry::name).toList(),
              links.tests().stream().filter(failedTests::contains).toList(),
              List.of()));
    }
    return new Traceability(traced);
  }

  /** A suite from before links were recorded tells them by the tagged elements among its goals. */
  private static List<RequirementLinks> linksOf(ListMultimap<String, GoalEntry> tagged) {
    Set<Criterion> elements =
        EnumSet.of(Criterion.STATE, Criterion.TRANSITION, Criterion.COLUMN, Criterion.BLOCK);
    List<RequirementLinks> links = new ArrayList<>();
    for (String tag : tagged.keySet().stream().sorted(NaturalOrder.NAMES).toList()) {
      List<String> tests =
          tagged.get(tag).stream()
              .filter(goal -> elements.contains(goal.criterion()))
              .flatMap(goal -> goal.tests().stream())
              .distinct()
              .sorted(NaturalOrder.NAMES)
              .toList();
      links.add(new RequirementLinks(tag, "", false, tests, List.of(), List.of(), List.of()));
    }
    return links;
  }

  /** With what other tests show of the same requirements, or of further ones. */
  public Traceability and(Traceability other) {
    Map<String, TracedRequirement> byName = new TreeMap<>(NaturalOrder.NAMES);
    Stream.concat(requirements.stream(), other.requirements.stream())
        .forEach(each -> byName.merge(each.name(), each, TracedRequirement::and));
    return new Traceability(List.copyOf(byName.values()));
  }

  /** The same, with other names for the tests. */
  public Traceability renamed(UnaryOperator<String> naming) {
    return new Traceability(requirements.stream().map(each -> each.renamed(naming)).toList());
  }

  private static <T> ListMultimap<String, T> byTag(List<T> items, Function<T, List<String>> tags) {
    ListMultimap<String, T> found = ArrayListMultimap.create();
    items.forEach(item -> tags.apply(item).forEach(tag -> found.put(tag, item)));
    return found;
  }

  public Optional<TracedRequirement> named(String name) {
    return requirements.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /** For each test that has any, the requirements that it traces to. */
  public Map<String, List<String>> byTest() {
    return byTest(requirements.stream().map(TracedRequirement::links).toList());
  }

  static Map<String, List<String>> byTest(List<RequirementLinks> links) {
    Map<String, List<String>> names = new HashMap<>();
    links.forEach(
        each ->
            each.tests()
                .forEach(
                    test ->
                        names.computeIfAbsent(test, any -> new ArrayList<>()).add(each.name())));
    return names;
  }
}
