package org.covey.simulink.chart;

import java.util.ArrayList;
import java.util.List;
import org.covey.simulink.action.Labels;
import org.covey.simulink.action.Step;
import org.covey.simulink.code.Lines;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.file.Node;

/** Writes states and junctions. */
final class StateWriter {
  /** The longest that actions are on one line. */
  static final int WIDTH = 70;

  private final Translation chart;
  private final Tree tree;
  private final TransitionWriter transitions;

  StateWriter(Translation chart) {
    this.chart = chart;
    tree = chart.tree();
    transitions = new TransitionWriter(chart);
  }

  static String parallel(Node owner) {
    return owner.get("decomposition").startsWith("SET_")
            && owner
                .walk()
                .anyMatch(node -> node.get("type").equals("AND_STATE") && !node.equals(owner))
        ? " parallel"
        : "";
  }

  /** What a chart, a state or a graphical function holds. */
  Lines contents(Node owner) {
    Lines lines =
        new Lines().add(chart.events().declarationsIn(owner)).add(transitions.defaults(owner));
    for (Node junction : tree.members(owner, member -> member.kind().equals("junction"))) {
      chart.attempt(junction, () -> junction(junction)).ifPresent(lines::add);
    }
    for (Node state : tree.states(owner)) {
      chart.attempt(state, () -> state(state)).ifPresent(lines::paragraph);
    }
    return lines.add(transitions.detoursIn(owner));
  }

  private Lines junction(Node junction) {
    String name = chart.spellings().of(junction);
    String type = junction.get("type");
    if (type.equals("HISTORY_JUNCTION")) {
      return new Lines()
          .add(
              tree.states(tree.owner(junction)).isEmpty() ? "junction " + name : "history " + name);
    } else if (!type.matches("|CONNECTIVE_JUNCTION")) {
      throw Refusal.unsupported(type);
    }
    return declaration("junction " + name, transitions.leaving(junction));
  }

  private Lines state(Node state) {
    if (state.get("simulink", "isComponent").equals("1")
        || !state.get("simulink", "blockName").isEmpty()) {
      throw Refusal.unsupported("an atomic subchart or a Simulink based state");
    }
    Lines body = new Lines();
    section("entry", Activity.onEntry(chart, state), body);
    chart.attempt(state, () -> actions(state)).ifPresent(body::add);
    section("exit", Activity.onExit(chart, state), body);
    body.add(transitions.leaving(state)).add(contents(state));
    return declaration("state " + chart.spellings().of(state) + parallel(state), body);
  }

  private static Lines declaration(String head, Lines body) {
    return body.isEmpty() ? new Lines().add(head) : new Lines().braced(head, body);
  }

  private Lines actions(Node state) {
    Lines lines = new Lines();
    for (Labels.Action action : Labels.actions(state.get("labelString"), chart.rules())) {
      if (action.occasions().contains("bind")) {
        requireDataOnly(action, state);
        continue;
      }
      List<String> heading = new ArrayList<>(action.occasions());
      Lines steps = chart.frame(state).write(action.steps());
      TransitionWriter.Trigger trigger = transitions.trigger(action.triggers(), state);
      if (!trigger.message().is(1)) {
        section("during", new Lines().when(trigger.message(), steps), lines);
      } else if (!trigger.events().isEmpty()) {
        heading.add("on " + trigger.events());
      }
      if (!heading.isEmpty()) {
        section(String.join(", ", heading), steps, lines);
      }
    }
    return lines;
  }

  /** Binding data only restricts who may write it; binding an event enables a subsystem. */
  private void requireDataOnly(Labels.Action action, Node state) {
    for (Step step : action.steps()) {
      if (!(step instanceof Step.Do bound)
          || bound.action().path().isEmpty()
          || tree.find(
                  state, bound.action().path(), node -> node.get("scope").equals("OUTPUT_EVENT"))
              .isPresent()) {
        throw Refusal.unsupported("binding an output event");
      }
    }
  }

  private static void section(String heading, Lines steps, Lines lines) {
    if (!steps.isEmpty()) {
      lines.add(heading + ":" + steps.compact(WIDTH));
    }
  }
}
