package org.covey.report.diagram.graph;

import java.util.List;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.OrderEdits;
import org.covey.language.model.Chart;
import org.covey.language.model.Composite;
import org.covey.language.model.Flow;
import org.covey.language.model.Function;
import org.covey.language.model.History;
import org.covey.language.model.Member;
import org.covey.language.model.State;
import org.covey.language.model.StateAction;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.model.Vertex;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;

/** Makes the graph of a chart. A transition without a target in the chart is left out. */
public final class ChartGraph {
  private final Source source;
  private final Graph graph;

  private ChartGraph(Source source, Graph graph) {
    this.source = source;
    this.graph = graph;
  }

  public static Graph of(Source source, Chart chart, TextMetrics ruler) {
    ChartGraph maker = new ChartGraph(source, new Graph(chart, ruler));
    maker.addChildren(maker.graph.sheet(), chart);
    maker.graph.sheet().subtree().forEach(maker::addTransitions);
    return maker.graph;
  }

  private void addChildren(GraphNode parent, Composite composite) {
    int rank = 0;
    for (Member member : composite.getMembers()) {
      if (member instanceof Flow flow) {
        GraphNode.Caption caption =
            new GraphNode.Caption(
                "flow " + DeclarationEdits.signatureOf(source, flow), actions(flow), 0);
        addChildren(
            graph.addNode(
                parent, Spelling.quote(flow.getName()) + "()", NodeShape.FLOW, flow, caption),
            flow);
      } else if (member instanceof State state) {
        rank += composite.isParallel() ? 1 : 0;
        addChildren(
            add(parent, state, NodeShape.STATE, Captions.withTags(actions(state), state), rank),
            state);
      } else if (member instanceof Vertex vertex) {
        add(
            parent,
            vertex,
            vertex instanceof History ? NodeShape.HISTORY : NodeShape.JUNCTION,
            List.of(),
            0);
      } else if (member instanceof Function function) {
        graph.addNode(
            parent,
            Spelling.quote(function.getName()) + "()",
            NodeShape.FUNCTION,
            function,
            Captions.of(source, function));
      }
    }
  }

  private GraphNode add(
      GraphNode parent, Vertex vertex, NodeShape shape, List<String> lines, int rank) {
    return graph.addNode(
        parent,
        Spelling.quote(vertex.getName()),
        shape,
        vertex,
        new GraphNode.Caption(vertex.getName(), lines, rank));
  }

  private List<String> actions(State state) {
    return state.getMembers().stream()
        .filter(StateAction.class::isInstance)
        .flatMap(action -> Captions.written(source, action).stream())
        .toList();
  }

  private void addTransitions(GraphNode node) {
    if (!(node.element() instanceof Vertex vertex)) {
      return;
    }
    for (Member member : vertex.getMembers()) {
      if (member instanceof Transition transition) {
        graph
            .nodeOf(transition.getTarget())
            .filter(target -> !target.isSheet())
            .ifPresent(target -> addTransition(node, target, transition));
      }
    }
  }

  private void addTransition(GraphNode node, GraphNode target, Transition transition) {
    Edge.Kind kind = Edge.Kind.OUTER;
    boolean inward = node.shape().holdsNodes() && target.isWithin(node);
    if (node.isSheet()
        || (inward && transition.getKind() == TransitionKind.DEFAULT && !target.equals(node))) {
      kind = Edge.Kind.DEFAULT;
    } else if (node.shape() == NodeShape.STATE && transition.getKind() != TransitionKind.OUTER) {
      kind = Edge.Kind.INNER;
    }
    List<Member> peers = OrderEdits.peers(transition);
    int rank = peers.size() > 1 ? peers.indexOf(transition) + 1 : 0;
    List<String> label = Captions.withTags(Captions.label(transition.getLabel()), transition);
    graph.addEdge(kind, node, target, transition, label, rank);
  }
}
