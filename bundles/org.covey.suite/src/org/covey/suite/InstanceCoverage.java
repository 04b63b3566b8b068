package org.covey.suite;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.covey.core.suite.Status;

/**
 * The goals of one instance of a component, or of all its instances together.
 *
 * @param instance its path, or empty for all
 * @param source the component's file, as a goal names it
 * @param goals as the component alone would have them
 */
public record InstanceCoverage(String instance, String source, List<GoalEntry> goals) {
  /** Together, a goal is as its best instance has it. */
  private static final List<Status> BEST_FIRST =
      List.of(Status.COVERED, Status.UNDECIDED, Status.JUSTIFIED, Status.UNREACHABLE);

  /** For each component, its instances and then, if they are several, all of them together. */
  public static List<InstanceCoverage> of(SuiteFile suite) {
    return of(suite.model().instances(), suite.goals());
  }

  /** The same, given {@link SuiteFile.Model#instances}. */
  public static List<InstanceCoverage> of(Map<String, String> sources, List<GoalEntry> goals) {
    Map<String, List<InstanceCoverage>> bySource = new LinkedHashMap<>();
    sources.forEach(
        (instance, source) ->
            bySource
                .computeIfAbsent(source, key -> new ArrayList<>())
                .add(of(instance, source, goals)));
    List<InstanceCoverage> all = new ArrayList<>();
    bySource.forEach(
        (source, instances) -> {
          all.addAll(instances);
          if (instances.size() > 1) {
            all.add(together(source, instances));
          }
        });
    return all.stream().filter(each -> !each.goals.isEmpty()).toList();
  }

  private static InstanceCoverage of(String instance, String source, List<GoalEntry> goals) {
    String path = Pattern.quote(instance + ".");
    Pattern own = Pattern.compile("([a-z]+:)+" + path);
    Pattern prefixes = Pattern.compile("(?<=:|->)" + path);
    return new InstanceCoverage(
        instance,
        source,
        goals.stream()
            .filter(goal -> goal.source().equals(source) && own.matcher(goal.id()).lookingAt())
            .map(goal -> goal.inOwnFile(prefixes.matcher(goal.id()).replaceAll("")))
            .toList());
  }

  private static InstanceCoverage together(String source, List<InstanceCoverage> instances) {
    Map<String, GoalEntry> best = new LinkedHashMap<>();
    BinaryOperator<GoalEntry> better =
        BinaryOperator.minBy(Comparator.comparingInt(goal -> BEST_FIRST.indexOf(goal.status())));
    instances.forEach(each -> each.goals.forEach(goal -> best.merge(goal.id(), goal, better)));
    return new InstanceCoverage("", source, List.copyOf(best.values()));
  }

  /** The instance's path, or words such as {@code window.covey, in any instance}. */
  public String title() {
    return instance.isEmpty() ? source + ", in any instance" : instance;
  }

  /** Of all criteria. */
  public Tally tally() {
    return Tally.of(goals.stream().map(GoalEntry::status).toList());
  }
}
