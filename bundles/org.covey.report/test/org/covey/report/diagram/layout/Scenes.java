package org.covey.report.diagram.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.covey.language.load.Language;
import org.covey.language.model.Chart;
import org.covey.language.source.Source;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.ChartGraph;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.TextMetrics;
import org.eclipse.xtext.EcoreUtil2;

/** Makes scenes with letters of one width, and checks what every scene promises. */
final class Scenes {
  static final TextMetrics RULER = (line, style) -> 7.0 * line.length();

  private Scenes() {}

  static Graph graph(String text) {
    Source source = Language.parse("test.covey", text);
    assertThat(source.syntaxProblems()).isEmpty();
    return ChartGraph.of(
        source, EcoreUtil2.typeSelect(source.model().getMembers(), Chart.class).get(0), RULER);
  }

  static Scene arranged(String text) {
    return SceneRepair.complete(new Scene(graph(text), DiagramLayout.NONE));
  }

  static Scene edited(Scene old, String text) {
    return SceneRepair.complete(
        LayoutCarryOver.carry(graph(text), old.layout(), DiagramLayout.NONE));
  }

  static GraphNode node(Scene scene, String key) {
    return (GraphNode) scene.graph().withKey(key).orElseThrow();
  }

  static Rect rect(Scene scene, String key) {
    return scene.rect(node(scene, key));
  }

  static ShownEdge link(Scene scene, String key) {
    return scene.linkOf((Edge) scene.graph().withKey(key).orElseThrow()).orElseThrow();
  }

  static Route route(Scene scene, String key) {
    return scene.route(link(scene, key)).orElseThrow();
  }

  /** Nodes are in their parents and apart, lines touch their ends, and labels cover nothing. */
  static void assertTidy(Scene scene) {
    List<String> faults = new ArrayList<>();
    for (GraphNode node : scene.nodes()) {
      Rect rect = scene.rect(node);
      GraphNode parent = node.parent();
      if (!parent.isSheet()
          && !node.equals(scene.page())
          && (!scene.rect(parent).contains(rect) || scene.header(parent).overlaps(rect))) {
        faults.add(node + " is not in its parent");
      }
      parent.children().stream()
          .filter(
              other ->
                  !other.equals(node)
                      && !node.equals(scene.page())
                      && scene.rect(other).overlaps(rect))
          .forEach(other -> faults.add(node + " overlaps " + other));
    }
    List<Rect> labels = new ArrayList<>();
    for (ShownEdge link : scene.links()) {
      Route route = scene.route(link).orElseThrow();
      Point end = route.line().end();
      if (scene.onOutline(link.to(), end).distance(end) > 1.5
          || route.hasLabel() == link.label().isEmpty()) {
        faults.add(link.key() + " is loose");
      }
      if (route.hasLabel()) {
        if (labels.stream().anyMatch(route.label()::overlaps)
            || scene.nodes().stream()
                .anyMatch(node -> LabelPlacer.clashes(scene, route.label(), node))) {
          faults.add(link.key() + " has its label on something");
        }
        labels.add(route.label());
      }
    }
    assertThat(faults).isEmpty();
  }

  static void assertLinesAvoidNodes(Scene scene) {
    for (ShownEdge link : scene.links()) {
      Polyline line = scene.route(link).orElseThrow().line();
      assertThat(scene.nodes())
          .as(link.key())
          .noneMatch(node -> line.cuts(Obstacles.solidPart(scene, link, node).grown(-4)));
    }
  }

  /** A chart with nesting, parallel states, junctions, and transitions of every kind. */
  static String randomChart(Random random, int size) {
    StringBuilder text = new StringBuilder("chart C {\n default -> n0\n");
    int depth = 0;
    for (int i = 0; i < size; i++) {
      boolean junction = i > 0 && random.nextInt(6) == 0;
      text.append(
          junction
              ? "junction n" + i + " {\n"
              : "state n" + i + (random.nextInt(8) == 0 ? " parallel {\n" : " {\n"));
      text.append(
          !junction && random.nextInt(3) == 0
              ? "entry: x = " + "1 + ".repeat(random.nextInt(6)) + "1\n"
              : "");
      for (int left = random.nextInt(4); left > 0; left--) {
        text.append(!junction && random.nextInt(6) == 0 ? "inner -> n" : "-> n")
            .append(Math.floorMod(i + random.nextInt(7) - 3, size));
        text.append(
            random.nextInt(5) == 0 ? "\n" : " : [" + "x".repeat(1 + random.nextInt(20)) + "]\n");
      }
      depth++;
      for (boolean closes = junction || depth > 3 || random.nextInt(3) > 0;
          closes && depth > 0;
          closes = random.nextInt(3) == 0) {
        text.append("}\n");
        depth--;
      }
    }
    return text + "}\n".repeat(depth + 1);
  }
}
