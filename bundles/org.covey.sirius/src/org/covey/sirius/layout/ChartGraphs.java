package org.covey.sirius.layout;

import java.util.List;
import java.util.Optional;
import org.covey.language.model.Chart;
import org.covey.language.resource.TextResource;
import org.covey.language.source.Source;
import org.covey.report.diagram.graph.ChartGraph;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.graph.TextMetrics;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/**
 * The built-in diagram's view of a chart, so that Sirius shows the same words in the same places.
 */
public final class ChartGraphs {
  /** A generous mean, since Sirius refreshes on threads that cannot measure text. */
  private static final double PIXELS_PER_POINT = 0.8;

  private static final TextMetrics RULER =
      (line, style) -> line.length() * style.points() * PIXELS_PER_POINT;

  private ChartGraphs() {}

  /** The graph of the chart that a live element is in. */
  static Graph around(EObject live) {
    TextResource resource = TextResource.of(live);
    Source source = resource.source();
    Chart chart = EcoreUtil2.getContainerOfType(resource.parsed(live), Chart.class);
    return source
        .resource()
        .getCache()
        .get(
            List.of(ChartGraphs.class, chart),
            source.resource(),
            () -> ChartGraph.of(source, chart, RULER));
  }

  /** Empty for what the graph leaves out, such as a transition without a target. */
  public static <T extends Part> Optional<T> partOf(EObject live, Class<T> type) {
    return around(live)
        .showing(TextResource.of(live).parsed(live))
        .filter(type::isInstance)
        .map(type::cast);
  }
}
