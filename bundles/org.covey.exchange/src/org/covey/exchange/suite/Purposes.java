package org.covey.exchange.suite;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Criterion;
import org.covey.exchange.report.Phrases;

/** Says in one line what a test is for, by the goals that the fewest other tests cover. */
final class Purposes {
  private static final int MOST_NAMED = 3;
  private static final int ROOM = 90;

  private final Map<String, List<Reached>> byTest = new HashMap<>();

  private record Reached(GoalEntry goal, long step) {
    int sharers() {
      return goal.tests().size();
    }
  }

  Purposes(List<GoalEntry> goals) {
    for (GoalEntry goal : goals) {
      for (int i = 0; i < goal.tests().size(); i++) {
        byTest
            .computeIfAbsent(goal.tests().get(i), name -> new ArrayList<>())
            .add(new Reached(goal, goal.firstSteps().get(i)));
      }
    }
  }

  String of(TestEntry test) {
    List<Reached> all = byTest.getOrDefault(test.name(), List.of());
    int fewest = all.stream().mapToInt(Reached::sharers).min().orElse(0);
    Map<Boolean, List<Reached>> isMutant =
        all.stream()
            .filter(each -> each.sharers() == fewest)
            .collect(
                Collectors.partitioningBy(each -> each.goal().criterion() == Criterion.MUTANT));
    List<Reached> kills = isMutant.getOrDefault(true, List.of());
    List<Reached> own = isMutant.getOrDefault(false, List.of());
    List<Reached> named = mostTelling(own);
    List<String> parts =
        named.stream()
            .sorted(Comparator.comparingLong(Reached::step))
            .map(each -> phrase(each.goal()))
            .collect(Collectors.toCollection(ArrayList::new));
    long more =
        own.stream()
            .filter(each -> named.stream().noneMatch(told -> told.step() == each.step()))
            .count();
    if (more > 0) {
      parts.add("covers " + Phrases.count(more, "more goal"));
    }
    if (!kills.isEmpty()) {
      parts.add(
          kills.size() == 1
              ? phrase(kills.get(0).goal())
              : "kills " + Phrases.count(kills.size(), "mutant"));
    }
    if (!test.fault().isEmpty()) {
      parts.add("ends in the fault: " + test.fault());
    }
    String line = parts.isEmpty() ? "covers no goal" : String.join("; ", parts);
    return StringUtils.capitalize(StringUtils.normalizeSpace(line))
        + (fewest > 1 ? " (as other tests do)" : "");
  }

  /** What it reaches last explains its length; then come the goals that a tester knows best. */
  private static List<Reached> mostTelling(List<Reached> goals) {
    long end = goals.stream().mapToLong(Reached::step).max().orElse(0);
    List<Reached> ranked =
        goals.stream()
            .sorted(
                Comparator.comparingInt((Reached each) -> rank(each.goal()))
                    .thenComparingLong(each -> -each.step())
                    .thenComparingInt(each -> -each.goal().line()))
            .collect(Collectors.toCollection(ArrayList::new));
    ranked.stream()
        .filter(each -> each.step() == end)
        .findFirst()
        .ifPresent(last -> ranked.add(0, last));
    List<Reached> named = new ArrayList<>();
    Set<Object> told = new HashSet<>();
    int length = 0;
    for (Reached each : ranked) {
      // Goals that one step reaches together mostly tell one story.
      if (told.add(each.step())) {
        length += phrase(each.goal()).length();
        if (named.size() == MOST_NAMED || (length > ROOM && !named.isEmpty())) {
          break;
        }
        named.add(each);
      }
    }
    return named;
  }

  private static int rank(GoalEntry goal) {
    return switch (goal.criterion()) {
      case COLUMN -> 0;
      case TRANSITION -> goal.label().contains(" : ") ? 0 : 2;
      case STATE -> 1;
      case STATEMENT ->
          goal.label().matches("(if|switch|for|while|do|break|continue)\\b.*") ? 4 : 1;
      case SUBPATH, BOUNDARY -> 3;
      case DECISION -> 2;
      case MCDC, CONDITION -> 4;
      case PATH, MUTANT -> 5;
    };
  }

  private static String phrase(GoalEntry goal) {
    String label = goal.label();
    return switch (goal.criterion()) {
      case STATE -> "enters " + label;
      case TRANSITION -> "takes " + label;
      case COLUMN -> "fires column " + label;
      case STATEMENT -> "runs " + label + " (line " + goal.line() + ")";
      case DECISION -> decision(goal);
      case CONDITION, MCDC ->
          "shows that " + (isOf(Criterion.COLUMN, goal) ? "column " : "") + label;
      case BOUNDARY -> "tries " + label;
      case SUBPATH, PATH -> "follows " + label;
      case MUTANT -> "kills the mutant " + label + " (line " + goal.line() + ")";
    };
  }

  private static String decision(GoalEntry goal) {
    String[] parts = goal.label().split(": ", 2);
    if (!parts[0].equals("true") && !parts[0].equals("false")) {
      return "reaches " + goal.label();
    } else if (isOf(Criterion.TRANSITION, goal)) {
      return (parts[0].equals("true") ? "passes " : "does not take ") + parts[1];
    }
    return "makes " + parts[1] + " " + parts[0];
  }

  private static boolean isOf(Criterion rule, GoalEntry goal) {
    return goal.id().startsWith(goal.criterion() + ":" + rule + ":");
  }
}
