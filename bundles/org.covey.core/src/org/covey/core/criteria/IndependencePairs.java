package org.covey.core.criteria;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Stmt;
import org.covey.core.source.Location;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.jspecify.annotations.Nullable;

/** A model's MC/DC goals as reviewers read them: for each decision, the pair of each condition. */
public final class IndependencePairs {
  private static final Pattern OF_A_BLOCK =
      Pattern.compile("(?s)(.*): (.*) is (true|false) and decides");

  /**
   * A decision with several conditions, a table's column, or a logical block.
   *
   * @param pairs in the order of its conditions
   */
  public record Paired(String label, Location at, List<Pair> pairs) {}

  /** The ids of the goals that a condition decides by being true, and by being false. */
  public record Pair(String condition, String whenTrue, String whenFalse) {}

  /**
   * How a decision was evaluated once.
   *
   * @param values for each condition T, F, or - if it was not evaluated
   */
  public record Evaluation(String values, boolean outcome) {}

  /** A decision as it is being found, with the texts of its conditions by their keys. */
  private record Draft(String label, Location at, Map<String, String> conditions) {}

  /** What a probe tells of a decision: a condition's value, or with no condition the outcome. */
  private record Sign(Draft decision, int condition, boolean value) {}

  private final Map<String, Draft> drafts = new LinkedHashMap<>();
  private final Map<List<Object>, String> halves = new HashMap<>();
  private final Map<String, Sign> signs = new HashMap<>();
  private final Map<String, Draft> owners = new HashMap<>();
  private final Machine machine;
  private @Nullable Interpreter interpreter;

  /** The machine is as its front end made it; the rest is as for {@link Criteria#apply}. */
  public IndependencePairs(
      Machine lowered, McdcIndependence independence, Map<String, Integer> ways) {
    Set<Criterion> wanted = Set.of(Criterion.DECISION, Criterion.CONDITION, Criterion.MCDC);
    machine =
        Criteria.apply(
            lowered,
            wanted,
            new GoalFactory(wanted, independence, ways) {
              @Override
              void noteCondition(
                  String decision, String label, Location at, String key, String text) {
                drafts
                    .computeIfAbsent(decision, id -> new Draft(label, at, new LinkedHashMap<>()))
                    .conditions
                    .put(key, text);
              }

              @Override
              Stmt half(
                  List<String> keys,
                  ConditionWays others,
                  boolean value,
                  String label,
                  Location at) {
                keys.forEach(
                    key ->
                        halves.put(List.of(key, value), idOf(Criterion.MCDC, keys.get(0), value)));
                return super.half(keys, others, value, label, at);
              }
            });
    drafts.forEach(this::addSigns);
    lowered.goals().stream()
        .filter(goal -> goal.criterion() == Criterion.MCDC)
        .forEach(this::addBlock);
  }

  private static String idOf(Criterion criterion, String key, boolean value) {
    return criterion + ":" + key + ":" + value;
  }

  private void addSigns(String id, Draft draft) {
    for (boolean value : List.of(true, false)) {
      signs.put(idOf(Criterion.DECISION, id, value), new Sign(draft, -1, value));
      int index = 0;
      for (String key : draft.conditions.keySet()) {
        signs.put(idOf(Criterion.CONDITION, key, value), new Sign(draft, index++, value));
        owners.put(idOf(Criterion.MCDC, key, value), draft);
      }
    }
  }

  private void addBlock(Goal goal) {
    Matcher words = OF_A_BLOCK.matcher(goal.label());
    if (words.matches()) {
      String key = words.group(1) + ": " + words.group(2);
      drafts
          .computeIfAbsent(
              Criterion.BLOCK + ":" + words.group(1),
              id -> new Draft(words.group(1), goal.at(), new LinkedHashMap<>()))
          .conditions
          .put(key, words.group(2));
      halves.put(List.of(key, Boolean.parseBoolean(words.group(3))), goal.id());
    }
  }

  /** In reading order. A half that can have no goal has an empty id. */
  public List<Paired> decisions() {
    return drafts.values().stream()
        .sorted(Comparator.comparing(Draft::at, Location.IN_ORDER))
        .map(
            draft ->
                new Paired(
                    draft.label,
                    draft.at,
                    draft.conditions.entrySet().stream().map(this::pair).toList()))
        .toList();
  }

  private Pair pair(Map.Entry<String, String> condition) {
    return new Pair(
        condition.getValue(),
        halves.getOrDefault(List.of(condition.getKey(), true), ""),
        halves.getOrDefault(List.of(condition.getKey(), false), ""));
  }

  /** By goal id, the evaluation that first covers it in the run. Columns and blocks have none. */
  public Map<String, Evaluation> witnessesIn(Stimulus run) {
    if (interpreter == null) {
      interpreter = new Interpreter(machine);
    }
    Witnesses seen = new Witnesses();
    Outcome outcome = interpreter.reset(run.presetValues(), seen);
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat() && outcome.isRunning(); i++) {
        outcome = interpreter.step(hold.inputs(), seen);
      }
    }
    return seen.found;
  }

  /** Probes come in order: those of the conditions, that of the outcome, then those of MC/DC. */
  private final class Witnesses implements Observer {
    private final Map<String, Evaluation> found = new HashMap<>();

    /** A condition may call the function that it stands in. */
    private final IdentityHashMap<Draft, Deque<StringBuilder>> open = new IdentityHashMap<>();

    private final IdentityHashMap<Draft, Evaluation> last = new IdentityHashMap<>();

    @Override
    public void covered(int goal) {
      String id = machine.goals().get(goal).id();
      Sign sign = signs.get(id);
      if (sign == null) {
        Optional.ofNullable(owners.get(id))
            .map(last::get)
            .ifPresent(each -> found.putIfAbsent(id, each));
        return;
      }
      Deque<StringBuilder> calls = open.computeIfAbsent(sign.decision, any -> new ArrayDeque<>());
      if (sign.condition < 0) {
        StringBuilder values = calls.isEmpty() ? new StringBuilder() : calls.pop();
        last.put(
            sign.decision,
            new Evaluation(padded(values, sign.decision.conditions.size()).toString(), sign.value));
        return;
      }
      if (calls.isEmpty() || calls.element().length() > sign.condition) {
        calls.push(new StringBuilder());
      }
      padded(calls.element(), sign.condition).append(sign.value ? 'T' : 'F');
    }

    private static StringBuilder padded(StringBuilder values, int length) {
      return values.append("-".repeat(length - values.length()));
    }
  }
}
