package org.covey.core.machine;

import java.util.List;
import java.util.stream.Stream;
import org.covey.core.source.NaturalOrder;

/**
 * What the user says about a model, beyond what it does. The checks of the assumptions are in the
 * machine's code: see {@link Assumptions}.
 *
 * @param stated the requirements that are written out, in the order of their files
 */
public record Specification(
    List<Claim> assumptions, List<Monitor> monitors, List<Tag> tags, List<Requirement> stated) {
  public static final Specification NONE =
      new Specification(List.of(), List.of(), List.of(), List.of());

  public Specification {
    assumptions = List.copyOf(assumptions);
    monitors = List.copyOf(monitors);
    tags = List.copyOf(tags);
    stated = List.copyOf(stated);
  }

  public List<Claim> invariants() {
    return monitors.stream().map(Monitor::invariant).toList();
  }

  /**
   * The tags of the elements that the goal stems from, sorted, or the requirement that it is of.
   */
  public List<String> requirementsOf(Goal goal) {
    if (goal.criterion() == Criterion.REQUIREMENT) {
      return stated.stream()
          .filter(each -> each.at().equals(goal.at()) && goal.isOf(each.name()))
          .map(Requirement::name)
          .toList();
    }
    return sorted(tags.stream().filter(tag -> tag.reaches(goal)).map(Tag::requirements));
  }

  /** Every tag in the model, sorted. */
  public List<String> requirements() {
    return sorted(
        Stream.concat(
            tags.stream().map(Tag::requirements),
            Stream.concat(assumptions.stream(), invariants().stream()).map(Claim::requirements)));
  }

  private static List<String> sorted(Stream<List<String>> lists) {
    return lists.flatMap(List::stream).distinct().sorted(NaturalOrder.NAMES).toList();
  }

  /** For a machine whose variables the rewriter replaces. */
  public Specification rewrittenBy(Rewriter rewriter) {
    return new Specification(
        assumptions,
        monitors.stream().map(monitor -> monitor.rewrittenBy(rewriter)).toList(),
        tags,
        stated.stream().map(requirement -> requirement.rewrittenBy(rewriter)).toList());
  }
}
