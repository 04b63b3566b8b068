package org.covey.suite;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Criterion;

/** Says in one line what a test is for, by the goals that the fewest other tests cover. */
final class TestPurposes {
  private static final int MOST_NAMED = 3;
  private static final int ROOM = 90;
  private static final Pattern OF_A_REQUIREMENT =
      Pattern.compile("(.+?) is (?:triggered(.*)|at a time bound: (.*))");

  /** Of each test, the goals that it shares with the fewest others. */
  private final Map<String, List<Reached>> byTest = new HashMap<>();

  private final boolean isCode;

  private record Reached(GoalEntry goal, long step) {
    int sharers() {
      return goal.tests().size();
    }
  }

  private record Phrase(String verb, String object) {
    @Override
    public String toString() {
      return verb + " " + object;
    }
  }

  /** In code, unlike in a chart or a table, the same words may stand on several lines. */
  TestPurposes(List<GoalEntry> goals, boolean isCode) {
    this.isCode = isCode;
    for (GoalEntry goal : goals) {
      for (int i = 0; i < goal.tests().size(); i++) {
        List<Reached> rarest =
            byTest.computeIfAbsent(goal.tests().get(i), name -> new ArrayList<>());
        if (!rarest.isEmpty() && rarest.get(0).sharers() > goal.tests().size()) {
          rarest.clear();
        }
        if (rarest.isEmpty() || rarest.get(0).sharers() == goal.tests().size()) {
          rarest.add(new Reached(goal, goal.firstSteps().get(i)));
        }
      }
    }
  }

  String of(TestEntry test) {
    List<Reached> all = byTest.getOrDefault(test.name(), List.of());
    int fewest = all.stream().mapToInt(Reached::sharers).min().orElse(0);
    Map<Boolean, List<Reached>> isMutant =
        all.stream()
            .collect(
                Collectors.partitioningBy(each -> each.goal().criterion() == Criterion.MUTANT));
    List<Reached> kills = isMutant.getOrDefault(true, List.of());
    List<Reached> own = isMutant.getOrDefault(false, List.of());
    List<Reached> named = mostTelling(own);
    List<String> parts = clauses(named);
    long more =
        own.stream()
            .filter(each -> named.stream().noneMatch(told -> told.step() == each.step()))
            .count();
    if (more > 0) {
      parts.add("covers " + ReportPhrases.count(more, "more goal"));
    }
    if (!kills.isEmpty()) {
      parts.add(
          kills.size() == 1
              ? phrase(kills.get(0).goal()).toString()
              : "kills " + ReportPhrases.count(kills.size(), "mutant"));
    }
    if (!test.fault().isEmpty()) {
      parts.add("ends in the fault: " + test.fault());
    }
    String line = parts.isEmpty() ? "covers no goal" : String.join("; ", parts);
    return StringUtils.capitalize(StringUtils.normalizeSpace(line))
        + (fewest > 1 ? " (as other tests do)" : "");
  }

  /** In the order of the test's steps. */
  private List<String> clauses(List<Reached> named) {
    List<String> clauses = new ArrayList<>();
    String verb = "";
    for (Reached each : named.stream().sorted(Comparator.comparingLong(Reached::step)).toList()) {
      Phrase phrase = phrase(each.goal());
      clauses.add(
          phrase.verb().equals(verb)
              ? clauses.remove(clauses.size() - 1) + ", then " + phrase.object()
              : phrase.toString());
      verb = phrase.verb();
    }
    return clauses;
  }

  /** What it reaches last explains its length; then come the goals that a tester knows best. */
  private List<Reached> mostTelling(List<Reached> goals) {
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
        length += phrase(each.goal()).object().length();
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
      case REQUIREMENT -> -1;
      case COLUMN -> 0;
      case TRANSITION -> goal.label().contains(" : ") ? 0 : 2;
      case STATE -> 1;
      case STATEMENT ->
          goal.label().matches("(if|switch|for|while|do|break|continue)\\b.*|return") ? 4 : 1;
      case SUBPATH, BOUNDARY, LOOKUP -> 3;
      case DECISION -> 2;
      case BLOCK -> 1;
      case MCDC, CONDITION -> 4;
      case PATH, MUTANT -> 5;
    };
  }

  private Phrase phrase(GoalEntry goal) {
    Phrase plain = words(goal);
    return isCode
            && !Set.of(Criterion.SUBPATH, Criterion.PATH, Criterion.REQUIREMENT)
                .contains(goal.criterion())
        ? new Phrase(plain.verb(), plain.object() + " (" + goal.inWords() + ")")
        : plain;
  }

  private static Phrase words(GoalEntry goal) {
    String label = goal.label();
    return switch (goal.criterion()) {
      case STATE -> new Phrase("enters", label);
      case TRANSITION -> new Phrase("takes", label);
      case COLUMN -> new Phrase("fires", "column " + label);
      case STATEMENT -> new Phrase("runs", label);
      case DECISION -> decision(goal);
      case BLOCK -> new Phrase("reaches", label);
      case LOOKUP -> new Phrase("looks up", label);
      case CONDITION, MCDC ->
          isOf(Criterion.BLOCK, goal)
              ? new Phrase("reaches", label)
              : new Phrase(
                  "shows", (isOf(Criterion.COLUMN, goal) ? "that column " : "that ") + label);
      case BOUNDARY -> new Phrase("tries the boundary", label);
      case REQUIREMENT -> requirement(goal);
      case SUBPATH, PATH -> new Phrase("follows", label);
      case MUTANT -> new Phrase("kills the mutant", label);
    };
  }

  private static Phrase requirement(GoalEntry goal) {
    Matcher words = OF_A_REQUIREMENT.matcher(goal.label());
    if (!words.matches()) {
      return new Phrase("shows", "that " + goal.label());
    } else if (words.group(3) != null) {
      return new Phrase("tries", words.group(1) + " where " + words.group(3));
    }
    return words.group(2).startsWith(",")
        ? new Phrase("follows", words.group(1) + " from its trigger to its verdict")
        : new Phrase("triggers", words.group(1) + words.group(2));
  }

  private static Phrase decision(GoalEntry goal) {
    String[] parts = goal.label().split(": ", 2);
    if (!parts[0].equals("true") && !parts[0].equals("false")) {
      return new Phrase("reaches", goal.label());
    } else if (isOf(Criterion.TRANSITION, goal)) {
      return new Phrase(parts[0].equals("true") ? "enables" : "does not take", parts[1]);
    }
    return new Phrase("makes", parts[1] + " " + parts[0]);
  }

  private static boolean isOf(Criterion rule, GoalEntry goal) {
    return goal.id().startsWith(goal.criterion() + ":" + rule + ":");
  }
}
