package org.covey.suite;

import java.nio.file.Path;
import java.util.List;
import org.covey.core.criteria.TaggedElements;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.source.Location;
import org.covey.frontend.LoadedModel;

/**
 * A state, transition, column, statement or block of a model, as traceability records it.
 *
 * @param id of the goal that a test covers by taking it
 * @param tests those that take it, whatever the suite's criteria
 */
public record ElementEntry(
    String id,
    Criterion criterion,
    String label,
    String source,
    int line,
    int character,
    int offset,
    int length,
    String block,
    List<String> tests)
    implements PlaceEntry {

  static ElementEntry of(Goal goal, Path model, List<String> tests) {
    Location at = goal.at();
    return new ElementEntry(
        goal.id(),
        goal.criterion(),
        goal.label(),
        PlaceEntry.sourceOf(at, model),
        at.line(),
        at.column(),
        at.offset(),
        at.length(),
        at.block(),
        tests);
  }

  /** Those that bear no tag. A model that has no requirements at all has none. */
  public static List<ElementEntry> unlinkedIn(LoadedModel model) {
    return RequirementLinks.namesIn(model.machine()).isEmpty()
        ? List.of()
        : TaggedElements.of(model.machine()).unlinked().stream()
            .map(goal -> of(goal, model.source().path(), List.of()))
            .toList();
  }

  ElementEntry withTests(List<String> others) {
    return new ElementEntry(
        id, criterion, label, source, line, character, offset, length, block, others);
  }
}
