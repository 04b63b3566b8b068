package org.covey.suite;

import java.util.List;
import org.covey.core.suite.RequirementVerdict;

/**
 * A requirement's row of the traceability matrix, as commands give it.
 *
 * @param status its verdict on the model
 * @param trial what the tests showed, on whatever they ran on
 * @param remarks why it does not stand as covered
 * @param elements the ids of their goals
 */
public record TraceEntry(
    String name,
    String text,
    String formula,
    RequirementVerdict.Result status,
    Trial trial,
    Standing standing,
    List<String> remarks,
    boolean needsReview,
    List<String> tests,
    List<String> triggeredBy,
    List<String> violatedBy,
    List<String> elements) {

  public static List<TraceEntry> of(Traceability traceability) {
    return traceability.requirements().stream().map(TraceEntry::of).toList();
  }

  private static TraceEntry of(TracedRequirement traced) {
    RequirementLinks links = traced.links();
    return new TraceEntry(
        traced.name(),
        traced.text(),
        traced.formula(),
        traced.status(),
        traced.trial(),
        traced.standing(),
        traced.remarks(),
        links.needsReview(),
        links.tests(),
        links.triggeredBy(),
        links.violatedBy(),
        links.elements().stream().map(ElementEntry::id).toList());
  }
}
