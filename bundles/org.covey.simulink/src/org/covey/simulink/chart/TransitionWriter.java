package org.covey.simulink.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.covey.language.names.Roles;
import org.covey.simulink.action.Labels;
import org.covey.simulink.action.Syntax;
import org.covey.simulink.code.Lines;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;
import org.covey.simulink.file.Node;

/** Writes transitions, in the order in which they are tried. */
final class TransitionWriter {
  /** Events as Covey writes them, or else the test that takes a message. */
  record Trigger(String events, Term message) {}

  private final Translation chart;
  private final Tree tree;
  private final Order order;
  private final Map<Node, Lines> detours = new HashMap<>();

  TransitionWriter(Translation chart) {
    this.chart = chart;
    tree = chart.tree();
    order = new Order(tree, chart.rules());
  }

  Lines defaults(Node owner) {
    return all(tree.defaults(owner), "default ->", owner);
  }

  /** A transition is inner exactly when it is stored inside its own source. */
  Lines leaving(Node source) {
    Map<Boolean, List<Node>> byInner =
        tree.leaving(source).stream()
            .collect(Collectors.partitioningBy(transition -> tree.holds(source, transition)));
    return all(byInner.getOrDefault(false, List.of()), "->", source)
        .add(all(byInner.getOrDefault(true, List.of()), "inner ->", source));
  }

  /** The junctions that {@link #target} has added. */
  Lines detoursIn(Node owner) {
    return detours.getOrDefault(owner, new Lines());
  }

  private Lines all(List<Node> transitions, String arrow, Node source) {
    Lines lines = new Lines();
    for (Node transition :
        chart.attempt(source, () -> order.sorted(transitions)).orElse(transitions)) {
      chart
          .attempt(transition, () -> arrow + " " + target(transition, source) + label(transition))
          .ifPresent(lines::add);
    }
    return lines;
  }

  /** An arrow that is drawn outside the state that holds both its ends leaves that state too. */
  private String target(Node transition, Node source) {
    Node target =
        tree.byId(transition.get("dst", "SSID"))
            .filter(node -> node.kind().equals("junction") || Tree.isState(node))
            .orElseThrow(() -> new Refusal("it ends at no state or junction"));
    Node drawnIn = tree.owner(transition);
    Node scope = tree.holds(source, transition) ? source : tree.owner(source);
    Node end = Tree.isState(target) ? target : tree.owner(target);
    while (!tree.holds(scope, end)) {
      scope = tree.owner(scope);
    }
    if (scope.equals(drawnIn)
        || !tree.holds(drawnIn, scope)
        || transition.get("type").equals("SUPER")) {
      return chart.spellings().reference(target, source);
    }
    String junction = chart.spellings().newJunction();
    detours
        .computeIfAbsent(drawnIn, key -> new Lines())
        .add("junction " + junction + " { -> " + chart.spellings().absolute(target) + " }");
    return junction;
  }

  private String label(Node transition) {
    Node context = tree.parent(transition);
    Labels.Transition label = Labels.transition(transition.get("labelString"), chart.rules());
    Trigger trigger = trigger(label.triggers(), context);
    Optional<Term> guard = label.guard().map(chart.frame(context).evaluator()::condition);
    Lines conditionActions = chart.frame(context).write(label.conditionActions());
    Lines transitionActions = chart.frame(context).write(label.transitionActions());
    List<String> parts = new ArrayList<>(List.of(trigger.events()));
    if (guard.isPresent() || !trigger.message().is(1)) {
      parts.add("[" + Terms.and(trigger.message(), guard.orElse(Term.truth(true))).text() + "]");
    }
    if (!conditionActions.isEmpty()) {
      String steps = conditionActions.compact(StateWriter.WIDTH);
      parts.add("{" + steps + (steps.startsWith("\n") ? "\n}" : " }"));
    }
    if (!transitionActions.isEmpty()) {
      parts.add("/" + transitionActions.compact(StateWriter.WIDTH));
    }
    String text = String.join(" ", parts).strip();
    return text.isEmpty() ? "" : " : " + text;
  }

  Trigger trigger(List<Syntax> triggers, Node context) {
    ChartScope scope = new ChartScope(chart, context);
    List<Term> messages =
        triggers.stream()
            .flatMap(trigger -> scope.message(trigger).stream())
            .map(m -> chart.messages().of(m).arrives())
            .toList();
    if (!messages.isEmpty() && messages.size() < triggers.size()) {
      throw Refusal.unsupported("a trigger with both events and messages");
    } else if (!messages.isEmpty()) {
      return new Trigger("", Terms.any(messages));
    }
    List<String> events = new ArrayList<>();
    for (Syntax trigger : triggers) {
      boolean isTemporal =
          trigger instanceof Syntax.Apply call
              && Roles.TEMPORAL.contains(String.join(".", call.target().path()));
      events.add(
          isTemporal
              ? chart.frame(context).evaluator().scalar(trigger).text()
              : scope.unit(trigger));
    }
    return new Trigger(String.join(" || ", events), Term.truth(true));
  }
}
