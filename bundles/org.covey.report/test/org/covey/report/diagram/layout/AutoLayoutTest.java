package org.covey.report.diagram.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.covey.language.load.Language;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.BlockGraph;
import org.covey.report.diagram.graph.GraphNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AutoLayoutTest {
  @ParameterizedTest
  @ValueSource(strings = {"stopwatch", "transmission", "power_window"})
  void laysOutTheExamples(String name) throws IOException {
    String text =
        Files.readString(Path.of(System.getProperty("covey.root"), "examples", name + ".covey"));
    Scene chart = Scenes.arranged(text);
    Scenes.assertTidy(chart);
    Scenes.assertLinesAvoidNodes(chart);
    Scene blocks =
        SceneRepair.complete(
            new Scene(BlockGraph.of(Language.parse(name, text), Scenes.RULER), DiagramLayout.NONE));
    assertThat(blocks.links()).isNotEmpty();
    Scenes.assertTidy(blocks);
    Scenes.assertLinesAvoidNodes(blocks);
  }

  @Test
  void laysOutAnyChartTidily() {
    for (int seed = 0; seed < 24; seed++) {
      Scene scene = Scenes.arranged(Scenes.randomChart(new Random(seed), 3 + seed));
      Scenes.assertTidy(scene);
      Scenes.assertLinesAvoidNodes(scene);
    }
  }

  @Test
  void movesALabelThatElkPutOnSomething() {
    Scenes.assertTidy(Scenes.arranged(Scenes.randomChart(new Random(131), 8)));
  }

  @Test
  void showsParallelStatesInTheirOrder() {
    Scene scene = Scenes.arranged("chart C parallel { state B state A }");
    assertThat(scene.nodes()).map(GraphNode::rank).containsExactly(1, 2);
    assertThat(Scenes.rect(scene, "B").corner().distance(Point.ZERO))
        .isLessThan(Scenes.rect(scene, "A").corner().distance(Point.ZERO));
  }

  @Test
  void leavesOutATransitionWithoutATarget() {
    assertThat(Scenes.arranged("chart C { state A { -> Nowhere -> A } state A }").links())
        .hasSize(1);
  }
}
