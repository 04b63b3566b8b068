package org.covey.ui.diagram;

import org.covey.language.load.Language;
import org.covey.language.model.Chart;
import org.covey.language.source.Source;
import org.covey.report.diagram.graph.ChartGraph;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.layout.DiagramLayout;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.layout.SceneRepair;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.IStartup;

/** Lays a small chart out in the background, since loading ELK takes longer than using it. */
public final class WarmUp implements IStartup {
  private static final String CHART =
      "chart C { default -> A state A { -> X : [x] } state B { state X { -> A -> X : [x] } } }";

  @Override
  public void earlyStartup() {
    Job.createSystem(
            "Preparing diagrams",
            monitor -> {
              Source source = Language.parse("", CHART);
              Graph graph =
                  ChartGraph.of(
                      source,
                      (Chart) source.model().getMembers().get(0),
                      (line, style) -> line.length());
              SceneRepair.complete(new Scene(graph, DiagramLayout.NONE));
            })
        .schedule();
  }
}
