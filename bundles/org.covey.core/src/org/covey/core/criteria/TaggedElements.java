package org.covey.core.criteria;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Tag;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a model that bear each requirement's tag. An element is given as the goal that a
 * run covers by taking it, so a guard that is merely tried does not count.
 */
public final class TaggedElements {
  private static final Set<Criterion> DRAWN =
      Set.of(
          Criterion.STATE,
          Criterion.TRANSITION,
          Criterion.COLUMN,
          Criterion.STATEMENT,
          Criterion.BLOCK,
          Criterion.LOOKUP);
  private static final Pattern GUARD = Pattern.compile("(if|while)\\b");

  private final Machine lowered;
  private final Map<String, Set<Goal>> elements = new HashMap<>();
  private final Set<Goal> linked = new HashSet<>();
  private @Nullable Machine withDecisions;

  private TaggedElements(Machine lowered) {
    this.lowered = lowered;
    for (Tag tag : lowered.specification().tags()) {
      List<Goal> own = lowered.goals().stream().filter(tag::reaches).toList();
      linked.addAll(own);
      List<Goal> taken = takenAs(tag, own.stream().filter(TaggedElements::isElement).toList());
      tag.requirements()
          .forEach(
              name -> elements.computeIfAbsent(name, any -> new LinkedHashSet<>()).addAll(taken));
    }
  }

  /** The machine is as its front end made it. */
  public static TaggedElements of(Machine lowered) {
    return new TaggedElements(lowered);
  }

  private static boolean isElement(Goal goal) {
    return DRAWN.contains(goal.criterion());
  }

  private List<Goal> takenAs(Tag tag, List<Goal> own) {
    if (own.isEmpty()) {
      // A function or a task has no goal of its own, but has run if it has decided anything.
      return decisions().filter(tag::reaches).toList();
    }
    return own.stream().allMatch(TaggedElements::isGuard)
        ? own.stream().map(this::entered).toList()
        : own;
  }

  private static boolean isGuard(Goal goal) {
    return goal.criterion() == Criterion.STATEMENT && GUARD.matcher(goal.label()).lookingAt();
  }

  /** An {@code if} is run whenever it is reached, but taken only when its condition holds. */
  private Goal entered(Goal statement) {
    Tag head = new Tag(List.of(), List.of(), List.of(statement.at()));
    return decisions()
        .filter(goal -> goal.id().endsWith(":true") && head.reaches(goal))
        .max(Comparator.comparingInt(goal -> goal.at().length()))
        .orElse(statement);
  }

  private Stream<Goal> decisions() {
    if (withDecisions == null) {
      Set<Criterion> wanted = EnumSet.of(Criterion.DECISION);
      wanted.addAll(DRAWN);
      withDecisions = Criteria.apply(lowered, wanted);
    }
    return withDecisions.goals().stream().filter(goal -> goal.criterion() == Criterion.DECISION);
  }

  /** A machine that runs as the model does, and has the goals of all these elements. */
  public Machine machine() {
    return withDecisions == null ? lowered : withDecisions;
  }

  /** In the order of the tags. */
  public List<Goal> of(String requirement) {
    return List.copyOf(elements.getOrDefault(requirement, Set.of()));
  }

  /**
   * The states, transitions, columns, statements and blocks with no tag. A block is listed once.
   */
  public List<Goal> unlinked() {
    Set<String> blocks = new HashSet<>();
    return lowered.goals().stream()
        .filter(goal -> isElement(goal) && !linked.contains(goal))
        .filter(goal -> !isOfBlock(goal) || blocks.add(blockOf(goal)))
        .map(
            goal ->
                isOfBlock(goal)
                    ? new Goal(goal.id(), Criterion.BLOCK, blockOf(goal), goal.at())
                    : goal)
        .toList();
  }

  private static boolean isOfBlock(Goal goal) {
    return goal.criterion() == Criterion.BLOCK || goal.criterion() == Criterion.LOOKUP;
  }

  private static String blockOf(Goal goal) {
    int end = goal.label().lastIndexOf(": ");
    return end < 0 ? goal.label() : goal.label().substring(0, end);
  }
}
