package org.covey.suite.rules;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.core.source.Location;
import org.covey.core.source.Rule;
import org.covey.frontend.LoadedModel;
import org.covey.suite.RuleEntry;
import org.covey.suite.rules.RuleAlignment.Difference;
import org.covey.suite.rules.RuleChange.Change;
import org.jspecify.annotations.Nullable;

/**
 * A rule in which two versions of a model differ.
 *
 * @param was its earlier label, if that differs; otherwise empty
 * @param before its place in the old version; null if it was added
 * @param now its place in the new one; null if it was removed
 * @param goalBefore the id that a state, a transition or a column had; otherwise empty
 * @param goalNow likewise the one that it has
 */
public record RuleDifference(
    Change change,
    Rule.Kind kind,
    String label,
    String was,
    @Nullable Location before,
    @Nullable Location now,
    String goalBefore,
    String goalNow) {
  /** Those of the old version alone come first; each part is in the order of its places. */
  public static List<RuleDifference> between(LoadedModel old, LoadedModel changed) {
    List<Rule> before = old.rules().get();
    List<Rule> now = changed.rules().get();
    return RuleAlignment.listed(entries(before, old), entries(now, changed)).stream()
        .map(
            each -> {
              Rule earlier = each.before() == Difference.NONE ? null : before.get(each.before());
              Rule later = each.now() == Difference.NONE ? null : now.get(each.now());
              Rule rule = later == null ? Objects.requireNonNull(earlier) : later;
              return new RuleDifference(
                  each.change(),
                  rule.kind(),
                  rule.label(),
                  earlier == null || earlier.label().equals(rule.label()) ? "" : earlier.label(),
                  earlier == null ? null : earlier.at(),
                  later == null ? null : later.at(),
                  goalOf(earlier),
                  goalOf(later));
            })
        .sorted(
            Comparator.comparing((RuleDifference each) -> each.now != null)
                .thenComparing(RuleDifference::at, Location.IN_ORDER))
        .toList();
  }

  private static String goalOf(@Nullable Rule rule) {
    return rule != null
            && List.of(Rule.Kind.STATE, Rule.Kind.TRANSITION, Rule.Kind.COLUMN)
                .contains(rule.kind())
        ? rule.goals().stream().flatMap(List::stream).findFirst().orElse("")
        : "";
  }

  private static List<RuleEntry> entries(List<Rule> rules, LoadedModel model) {
    return RuleEntry.of(rules, model.source().path(), model.machine(), Map.of());
  }

  /** In the new version, if it is there. */
  public Location at() {
    return now == null ? Objects.requireNonNull(before) : now;
  }

  public String summary() {
    return change.of(kind, label, was);
  }
}
