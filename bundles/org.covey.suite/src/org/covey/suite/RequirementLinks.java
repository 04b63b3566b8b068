package org.covey.suite;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Specification;
import org.covey.core.source.NaturalOrder;

/**
 * What a suite links to one requirement, or to one bare tag.
 *
 * @param digest of the wording that the links were made or last reviewed for; empty if it had none
 * @param needsReview whether the wording has changed since
 * @param tests those that trigger it, take one of its elements or are linked to it by the user, in
 *     the suite's order
 * @param triggeredBy those in which its formula is put to the test
 * @param violatedBy those in which its formula is violated
 * @param elements those that bear its tag
 */
public record RequirementLinks(
    String name,
    String digest,
    boolean needsReview,
    List<String> tests,
    List<String> triggeredBy,
    List<String> violatedBy,
    List<ElementEntry> elements) {

  /** Of the model's requirements and tags, in natural order. */
  static List<String> namesIn(Machine machine) {
    Specification stated = machine.specification();
    return Stream.concat(
            stated.stated().stream().map(Requirement::name), stated.requirements().stream())
        .distinct()
        .sorted(NaturalOrder.NAMES)
        .toList();
  }

  /** A requirement's wording is its text, or else its formula. Its spacing does not count. */
  static String digestOf(String text, String formula) {
    String wording = StringUtils.normalizeSpace(text.isBlank() ? formula : text);
    return wording.isEmpty() ? "" : TestChecksum.ofText(wording);
  }

  /** Whether the links would need a review if the requirement read so. */
  public boolean needsReviewFor(String text, String formula) {
    String now = digestOf(text, formula);
    return now.isEmpty() ? needsReview : !digest.isEmpty() && !digest.equals(now);
  }

  RequirementLinks with(String other, boolean isMarked) {
    return new RequirementLinks(name, other, isMarked, tests, triggeredBy, violatedBy, elements);
  }

  /** The same, with other names for its tests. */
  RequirementLinks renamed(UnaryOperator<String> naming) {
    return withTests(names -> names.stream().map(naming).toList());
  }

  /** The same, with each list of tests changed. */
  RequirementLinks withTests(UnaryOperator<List<String>> all) {
    return new RequirementLinks(
        name,
        digest,
        needsReview,
        all.apply(tests),
        all.apply(triggeredBy),
        all.apply(violatedBy),
        elements.stream().map(each -> each.withTests(all.apply(each.tests()))).toList());
  }

  /** With the links of other tests. A mark in either stays. */
  RequirementLinks and(RequirementLinks other) {
    Map<String, ElementEntry> byId = new LinkedHashMap<>();
    Stream.concat(elements.stream(), other.elements.stream())
        .forEach(
            each ->
                byId.merge(each.id(), each, (a, b) -> a.withTests(joined(a.tests(), b.tests()))));
    return new RequirementLinks(
        name,
        needsReview ? digest : other.digest,
        needsReview || other.needsReview,
        joined(tests, other.tests),
        joined(triggeredBy, other.triggeredBy),
        joined(violatedBy, other.violatedBy),
        List.copyOf(byId.values()));
  }

  private static List<String> joined(List<String> a, List<String> b) {
    return Stream.concat(a.stream(), b.stream()).distinct().toList();
  }
}
