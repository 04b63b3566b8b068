package org.covey.report.html;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.Structure;
import org.covey.core.source.InputException;
import org.covey.core.suite.Verdict;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.ModelSource;
import org.covey.language.model.Chart;
import org.covey.language.source.Source;
import org.covey.report.Evidence;
import org.covey.report.GoalResult;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.ChartGraph;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.TextMetrics;
import org.covey.report.diagram.graph.TypicalLetters;
import org.covey.report.diagram.layout.DiagramLayout;
import org.covey.report.diagram.layout.LayoutCarryOver;
import org.covey.report.diagram.layout.LayoutFile;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.layout.SceneRepair;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.report.diagram.paint.Painter;
import org.covey.report.diagram.paint.SvgSurface;
import org.covey.suite.GoalEntry;
import org.covey.suite.InstanceCoverage;
import org.covey.suite.ReportPhrases;
import org.eclipse.xtext.EcoreUtil2;

/**
 * The pictures of a model's charts, as the IDE draws them.
 *
 * @param trouble why the saved layout is not used, or empty
 * @param leftOut the names of the charts that are too large to draw, or empty
 */
record ChartSection(List<Picture> pictures, String trouble, String leftOut) {
  /**
   * The states, junctions and transitions that one page draws. A layout costs more than linearly.
   */
  private static final int MOST_PARTS = 1_500;

  private static final double MARGIN = 16;

  /** A wide picture shrinks to the page, but no further than this, so that it can be read. */
  private static final double LEAST_SCALE = 0.55;

  private static final TextMetrics RULER = new TypicalLetters();

  record Picture(String name, String svg, int leastWidth) {}

  /** The suffix follows the names of its charts. */
  private record DrawnFile(ModelSource source, String suffix, List<GoalEntry> goals) {}

  static ChartSection of(Evidence evidence) {
    LoadedModel model = evidence.model();
    Structure drawn = model.machine().structure();
    if (!FrontEnd.of(model.source()).isShownInLanguage()
        || (drawn.modes().isEmpty() && drawn.edges().isEmpty())) {
      return new ChartSection(List.of(), "", "");
    }
    String trouble = "";
    List<Picture> pictures = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    int room = MOST_PARTS;
    for (DrawnFile file : filesOf(evidence)) {
      FrontEnd frontEnd = FrontEnd.of(file.source);
      Map<String, DiagramLayout> layouts = Map.of();
      try {
        layouts = layoutsOf(file.source, model, frontEnd);
      } catch (InputException e) {
        trouble = e.problems().get(0).toString();
      }
      Source source = frontEnd.parse(file.source, model.options().simulink()).source();
      DiagramMarks marks = marksOf(file);
      for (Chart chart : EcoreUtil2.typeSelect(source.model().getMembers(), Chart.class)) {
        Graph graph = ChartGraph.of(source, chart, RULER);
        String name = chart.getName() + file.suffix;
        if (graph.size() > room) {
          leftOut.add(name);
        } else if (graph.size() > 0) {
          room -= graph.size();
          pictures.add(
              picture(
                  name, graph, layouts.getOrDefault(chart.getName(), DiagramLayout.NONE), marks));
        }
      }
    }
    return new ChartSection(pictures, trouble, ReportPhrases.firstOf(leftOut));
  }

  /** The model's own, and each component once, for all its instances together. */
  private static Collection<DrawnFile> filesOf(Evidence evidence) {
    ModelSource own = evidence.model().source();
    List<GoalEntry> goals = evidence.goals().stream().map(GoalResult::entry).toList();
    Map<String, DrawnFile> files = new LinkedHashMap<>();
    files.put("", new DrawnFile(own, "", goals));
    for (InstanceCoverage each :
        InstanceCoverage.of(evidence.suites().get(0).measured().model().instances(), goals)) {
      files.put(
          each.source(),
          new DrawnFile(
              ModelSource.of(own.path().resolveSibling(each.source())),
              " of " + each.title(),
              each.goals()));
    }
    return files.values();
  }

  /** A translated model has its author's positions. */
  private static Map<String, DiagramLayout> layoutsOf(
      ModelSource source, LoadedModel model, FrontEnd frontEnd) {
    Path text = source.path().resolveSibling(source.baseName() + ".covey");
    Path file = LayoutFile.beside(text);
    String name = String.valueOf(file.getFileName());
    if (frontEnd.isTranslated()) {
      String written = frontEnd.imported(source, model.options(), text).get(file);
      return written == null ? Map.of() : LayoutFile.read(name, written);
    }
    return Files.exists(file) ? LayoutFile.read(name, ModelSource.of(file).text()) : Map.of();
  }

  private static DiagramMarks marksOf(DrawnFile file) {
    Map<String, Verdict> verdicts = new HashMap<>();
    file.goals.forEach(goal -> verdicts.put(goal.id(), goal.verdict(file.source.path())));
    return new DiagramMarks(verdicts, false, Set.of(), Set.of(), Map.of(), Set.of());
  }

  private static Picture picture(
      String name, Graph graph, DiagramLayout layout, DiagramMarks marks) {
    Scene scene = SceneRepair.complete(LayoutCarryOver.carry(graph, layout, DiagramLayout.NONE));
    Rect area = scene.bounds().grown(MARGIN);
    String svg =
        SvgSurface.document(
            area, (surface, shown) -> Painter.paint(surface, scene, marks, shown), RULER);
    return new Picture(name, svg, (int) (area.width() * LEAST_SCALE));
  }

  boolean isShown() {
    return !pictures.isEmpty() || !leftOut.isEmpty();
  }
}
