package org.covey.suite.rules;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.collections4.sequence.CommandVisitor;
import org.apache.commons.collections4.sequence.SequencesComparator;
import org.covey.core.source.Rule;
import org.covey.suite.RuleEntry;
import org.covey.suite.rules.RuleChange.Change;
import org.jspecify.annotations.Nullable;

/** Finds for each rule of a model the rule of its earlier version that it stems from. */
final class RuleAlignment {
  private final Side before;
  private final Side now;
  private final List<Difference> differences = new ArrayList<>();

  /** The indices of a rule in the two lists; one of them is {@link #NONE} if it is in one only. */
  record Difference(Change change, int before, int now) {
    static final int NONE = -1;

    RuleEntry latest(List<RuleEntry> earlier, List<RuleEntry> later) {
      return now == NONE ? earlier.get(before) : later.get(now);
    }
  }

  private static final class Side {
    private final List<RuleEntry> rules;
    private final BitSet open = new BitSet();

    /** For each rule, how many unchanged rules of its group come before it. */
    private final int[] gaps;

    Side(List<RuleEntry> rules) {
      this.rules = rules;
      open.set(0, rules.size());
      gaps = new int[rules.size()];
    }

    Map<String, List<Integer>> groups() {
      return IntStream.range(0, rules.size())
          .boxed()
          .collect(Collectors.groupingBy(i -> rules.get(i).group()));
    }

    List<String> fingerprints(List<Integer> indices) {
      return indices.stream().map(i -> rules.get(i).fingerprint()).toList();
    }
  }

  private interface Key {
    /** Null for a rule that is not matched this way. */
    @Nullable Object of(RuleEntry rule, int gap);
  }

  private RuleAlignment(List<RuleEntry> before, List<RuleEntry> now) {
    this.before = new Side(before);
    this.now = new Side(now);
  }

  static List<Difference> of(List<RuleEntry> before, List<RuleEntry> now) {
    return new RuleAlignment(before, now).differences();
  }

  /** The statements of a function that came or went are not listed one by one. */
  static List<Difference> listed(List<RuleEntry> before, List<RuleEntry> now) {
    List<Difference> differences = of(before, now);
    Set<String> functions =
        differences.stream()
            .filter(each -> each.change() == Change.ADDED || each.change() == Change.REMOVED)
            .map(each -> each.latest(before, now))
            .filter(rule -> rule.kind() == Rule.Kind.FUNCTION)
            .map(RuleEntry::label)
            .collect(Collectors.toSet());
    return differences.stream()
        .filter(
            each ->
                each.latest(before, now).kind() != Rule.Kind.STATEMENT
                    || !functions.contains(each.latest(before, now).group()))
        .toList();
  }

  private List<Difference> differences() {
    Map<String, List<Integer>> earlier = before.groups();
    now.groups()
        .forEach(
            (group, members) -> {
              if (!group.isEmpty()) {
                matchInOrder(earlier.getOrDefault(group, List.of()), members);
              }
            });
    match(null, (rule, gap) -> rule.group().isEmpty() ? rule.fingerprint() : null);
    match(Change.REORDERED, (rule, gap) -> List.of(rule.group(), rule.fingerprint()));
    match(Change.CHANGED, (rule, gap) -> List.of(rule.kind(), rule.label(), rule.group(), gap));
    match(
        Change.CHANGED,
        (rule, gap) ->
            List.of(rule.kind(), rule.label(), rule.kind().isNamed() ? "" : rule.group()));
    match(Change.CHANGED, (rule, gap) -> rule.kind().isNamed() ? null : List.of(rule.group(), gap));
    before.open.stream()
        .forEach(i -> differences.add(new Difference(Change.REMOVED, i, Difference.NONE)));
    now.open.stream()
        .forEach(i -> differences.add(new Difference(Change.ADDED, Difference.NONE, i)));
    return differences;
  }

  /** Sets aside the longest run of equal rules that both have in the same order. */
  private void matchInOrder(List<Integer> earlier, List<Integer> later) {
    Deque<Integer> left = new ArrayDeque<>(earlier);
    Deque<Integer> right = new ArrayDeque<>(later);
    new SequencesComparator<>(before.fingerprints(earlier), now.fingerprints(later))
        .getScript()
        .visit(
            new CommandVisitor<>() {
              private int kept;

              @Override
              public void visitKeepCommand(String fingerprint) {
                before.open.clear(left.pop());
                now.open.clear(right.pop());
                kept++;
              }

              @Override
              public void visitDeleteCommand(String fingerprint) {
                before.gaps[left.pop()] = kept;
              }

              @Override
              public void visitInsertCommand(String fingerprint) {
                now.gaps[right.pop()] = kept;
              }
            });
  }

  /** Pairs the rules that are left and have equal keys, first with first. */
  private void match(@Nullable Change change, Key key) {
    Map<Object, Deque<Integer>> waiting = new HashMap<>();
    for (int i : before.open.stream().toArray()) {
      Object mark = key.of(before.rules.get(i), before.gaps[i]);
      if (mark != null) {
        waiting.computeIfAbsent(mark, unused -> new ArrayDeque<>()).add(i);
      }
    }
    for (int i : now.open.stream().toArray()) {
      Deque<Integer> equal = waiting.get(key.of(now.rules.get(i), now.gaps[i]));
      if (equal != null && !equal.isEmpty()) {
        int origin = equal.pop();
        before.open.clear(origin);
        now.open.clear(i);
        if (change != null) {
          differences.add(new Difference(change, origin, i));
        }
      }
    }
  }
}
