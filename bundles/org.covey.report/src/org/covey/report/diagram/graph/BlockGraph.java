package org.covey.report.diagram.graph;

import java.util.List;
import java.util.Optional;
import org.covey.language.assembly.Lowered;
import org.covey.language.edit.OrderEdits;
import org.covey.language.edit.StateEdits;
import org.covey.language.edit.SymbolKind;
import org.covey.language.edit.SymbolText;
import org.covey.language.load.Language;
import org.covey.language.lower.StatedGoals;
import org.covey.language.model.Chart;
import org.covey.language.model.Data;
import org.covey.language.model.Event;
import org.covey.language.model.Function;
import org.covey.language.model.Instance;
import org.covey.language.model.Member;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.State;
import org.covey.language.model.Table;
import org.covey.language.model.Task;
import org.covey.language.names.Namespace;
import org.covey.language.names.ReferenceRoles;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.covey.suite.ReportPhrases;
import org.eclipse.xtext.EcoreUtil2;

/** Makes the block diagram of a model's top level. Wires show what each part reads and writes. */
public final class BlockGraph {
  private static final int COLUMNS = 30;

  private BlockGraph() {}

  public static Graph of(Source source, TextMetrics ruler) {
    Graph graph = new Graph(source.model(), ruler);
    for (Member member : source.model().getMembers()) {
      shapeOf(member).ifPresent(shape -> add(graph, source, (Named) member, shape));
    }
    for (Lowered.Part part : Language.lower(source).parts()) {
      part.reads().stream()
          .filter(read -> !part.writes().contains(read))
          .forEach(read -> wire(graph, read, part.element()));
      part.writes().forEach(written -> wire(graph, part.element(), written));
    }
    for (Reference call : EcoreUtil2.getAllContentsOfType(source.model(), Reference.class)) {
      if (ReferenceRoles.namespaceOf(call) == Namespace.TABLE) {
        source
            .names()
            .resolve(call)
            .found()
            .ifPresent(
                called -> wire(graph, EcoreUtil2.getContainerOfType(call, Table.class), called));
      }
    }
    return graph;
  }

  public static boolean shows(Member member) {
    return shapeOf(member).isPresent();
  }

  private static Optional<NodeShape> shapeOf(Member member) {
    if (StatedGoals.isTaskOfThem(member)) {
      return Optional.empty();
    } else if (member instanceof Chart || member instanceof Table) {
      return Optional.of(member instanceof Chart ? NodeShape.CHART : NodeShape.TABLE);
    } else if (member instanceof Instance) {
      return Optional.of(NodeShape.CHART);
    } else if (member instanceof Function) {
      return Optional.of(NodeShape.FUNCTION);
    } else if (member instanceof Task
        || (member instanceof Event event && event.getSource() != null)) {
      return Optional.of(NodeShape.BLOCK);
    }
    return SymbolKind.of(member)
        .map(
            kind ->
                switch (kind) {
                  case INPUT, INPUT_EVENT -> NodeShape.INPUT;
                  case OUTPUT, OUTPUT_BLOCK -> NodeShape.OUTPUT;
                  case LOCAL, LOCAL_EVENT -> NodeShape.STORE;
                  case BLOCK -> NodeShape.BLOCK;
                  case CONSTANT, ENUMERATION -> null;
                });
  }

  private static void add(Graph graph, Source source, Named element, NodeShape shape) {
    String own = Spelling.quote(element.getName());
    if (element instanceof Function function) {
      graph.addNode(graph.sheet(), own + "()", shape, element, Captions.of(source, function));
      return;
    }
    boolean runs = shape == NodeShape.CHART || shape == NodeShape.TABLE || element instanceof Task;
    int rank =
        runs && OrderEdits.peers((Member) element).size() > 1
            ? OrderEdits.rankOf((Member) element)
            : 0;
    graph.addNode(
        graph.sheet(),
        own,
        shape,
        element,
        new GraphNode.Caption(
            element.getName(), Captions.wrap(detail(source, element), COLUMNS), rank));
  }

  private static String detail(Source source, Named element) {
    if (element instanceof Chart chart) {
      return "chart, "
          + ReportPhrases.count(
              EcoreUtil2.getAllContentsOfType(chart, State.class).stream()
                  .filter(StateEdits::isState)
                  .count(),
              "state");
    } else if (element instanceof Table table) {
      return "table, " + ReportPhrases.count(table.getColumns().size(), "column");
    } else if (element instanceof Instance instance) {
      return (instance.isOutput() ? "output instance of " : "instance of ")
          + instance.getComponent();
    } else if (element instanceof Task task) {
      return "task, " + ReportPhrases.count(task.getBody().size(), "statement");
    }
    SymbolText symbol = SymbolText.of(source, element);
    if (symbol.kind().isEvent()) {
      return symbol.value().isEmpty() ? "event" : "event when " + symbol.value();
    } else if (element instanceof Data data
        && data.getType() != null
        && data.getType().getLiterals().size() > 3) {
      return ReportPhrases.count(data.getType().getLiterals().size(), "label");
    }
    return symbol.kind().isBlock() || symbol.type().isEmpty()
        ? "= " + symbol.value()
        : symbol.type();
  }

  private static void wire(Graph graph, Named from, Named to) {
    Optional<GraphNode> source = graph.nodeOf(from);
    Optional<GraphNode> target = graph.nodeOf(to);
    if (!from.equals(to) && source.isPresent() && target.isPresent()) {
      graph.addEdge(Edge.Kind.WIRE, source.get(), target.get(), from, List.of(), 0);
    }
  }
}
