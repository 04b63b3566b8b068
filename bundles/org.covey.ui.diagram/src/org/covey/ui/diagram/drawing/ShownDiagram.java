package org.covey.ui.diagram.drawing;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.language.model.Chart;
import org.covey.language.source.Source;
import org.covey.report.diagram.graph.BlockGraph;
import org.covey.report.diagram.graph.ChartGraph;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.TextMetrics;
import org.covey.report.diagram.layout.LayoutFile;
import org.covey.report.diagram.layout.Scene;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/**
 * One diagram of one text.
 *
 * @param diagram a chart's name, or {@link LayoutFile#MODEL}
 */
public record ShownDiagram(Source source, String diagram, Scene scene) {
  public List<String> charts() {
    return chartsOf(source);
  }

  static List<String> chartsOf(Source source) {
    return charts(source).map(Chart::getName).distinct().toList();
  }

  static Graph graphOf(Source source, String diagram, TextMetrics ruler) {
    return charts(source)
        .filter(chart -> chart.getName().equals(diagram))
        .findFirst()
        .map(chart -> ChartGraph.of(source, chart, ruler))
        .orElseGet(() -> BlockGraph.of(source, ruler));
  }

  /** The diagram's name in another text: a renamed chart keeps its place among the charts. */
  String diagramIn(Source other) {
    List<String> before = charts();
    List<String> after = chartsOf(other);
    if (diagram.equals(LayoutFile.MODEL) || after.contains(diagram)) {
      return diagram;
    }
    return after.size() == before.size() ? after.get(before.indexOf(diagram)) : LayoutFile.MODEL;
  }

  /** Its page in another graph: a renamed state keeps its place, and a vanished one leads up. */
  GraphNode pageIn(Graph other) {
    GraphNode page = other.sheet();
    for (GraphNode old : scene.page().path()) {
      List<GraphNode> before = old.parent().children();
      List<GraphNode> after = page.children();
      Optional<GraphNode> same =
          after.stream()
              .filter(node -> node.name().equals(old.name()))
              .findFirst()
              .or(
                  () ->
                      after.size() == before.size()
                          ? Optional.of(after.get(before.indexOf(old)))
                              .filter(
                                  node ->
                                      before.stream()
                                          .noneMatch(known -> known.name().equals(node.name())))
                          : Optional.empty())
              .filter(node -> node.shape() == old.shape());
      if (same.isEmpty()) {
        break;
      }
      page = same.get();
    }
    return page;
  }

  /** The innermost element at an offset of the text. */
  public Optional<EObject> elementAt(int offset) {
    return Optional.ofNullable(
            NodeModelUtils.findLeafNodeAtOffset(
                source.resource().getParseResult().getRootNode(), offset))
        .map(NodeModelUtils::findActualSemanticObjectFor);
  }

  private static Stream<Chart> charts(Source source) {
    return source.model().getMembers().stream()
        .filter(Chart.class::isInstance)
        .map(Chart.class::cast);
  }
}
