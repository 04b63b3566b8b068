package org.covey.sirius.services;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.language.edit.EditDraft;
import org.covey.language.edit.StateEdits;
import org.covey.language.edit.TransitionEdits;
import org.covey.language.model.Composite;
import org.covey.language.model.Function;
import org.covey.language.model.Member;
import org.covey.language.model.Transition;
import org.covey.language.model.Vertex;
import org.covey.language.syntax.Spelling;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.sirius.layout.ChartGraphs;

/** The words on the chart diagram. */
public final class ChartLabels {
  /** Sirius sets a label right against the border. */
  private static final String MARGIN = "  ";

  /** A state's or a function's name, a parallel state's rank, and below them the body. */
  public String boxLabel(Member member) {
    GraphNode node = ChartGraphs.partOf(member, GraphNode.class).orElseThrow();
    String title = node.name() + (node.rank() > 0 ? " (" + node.rank() + ")" : "");
    return Stream.concat(Stream.of(title), node.lines().stream())
        .map(line -> MARGIN + line)
        .collect(Collectors.joining("\n"));
  }

  public String transitionLabel(Transition transition) {
    return ChartGraphs.partOf(transition, Edge.class)
        .map(edge -> String.join("\n", edge.label()))
        .orElse("");
  }

  /** Empty for a transition that has no rival. */
  public String priorityLabel(Transition transition) {
    return ChartGraphs.partOf(transition, Edge.class)
        .map(Edge::rank)
        .filter(rank -> rank > 0)
        .map(String::valueOf)
        .orElse("");
  }

  /** What editing in place starts from: a transition's label, or a name. */
  public String editableLabel(Member member) {
    if (member instanceof Transition transition) {
      ParsedText in = ParsedText.behind(transition);
      return TransitionEdits.labelOf(in.source(), in.of(transition));
    }
    String name = String.valueOf(((Vertex) member).getName());
    return StateHeading.of(name).equals(new StateHeading(name, "")) ? name : Spelling.quote(name);
  }

  /** What the label's dialog starts from. */
  String wholeLabel(Member member) {
    ParsedText in = ParsedText.behind(member);
    if (member instanceof Function) {
      return EditDraft.written(in.source(), in.of(member));
    }
    String actions =
        member instanceof Composite state ? StateEdits.actionsOf(in.source(), in.of(state)) : "";
    return editableLabel(member) + (actions.isEmpty() ? "" : "\n" + actions);
  }
}
