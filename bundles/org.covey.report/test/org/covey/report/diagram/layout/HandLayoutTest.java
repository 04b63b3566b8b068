package org.covey.report.diagram.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.report.diagram.layout.Scenes.edited;
import static org.covey.report.diagram.layout.Scenes.node;
import static org.covey.report.diagram.layout.Scenes.rect;
import static org.covey.report.diagram.layout.Scenes.route;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.junit.jupiter.api.Test;

class HandLayoutTest {
  private static final String TEXT =
      """
      chart C {
        default -> A
        state A { -> B : go }
        state B { default -> X state X { -> Y : [x > 1] } state Y { -> A } }
      }
      """;

  private final Scene scene = moved(Scenes.arranged(TEXT), "A", new Point(-400, 300));

  private static Scene moved(Scene old, String key, Point by) {
    Scene copy = old.copy();
    copy.move(List.of(node(copy, key)), by);
    return SceneRepair.complete(copy);
  }

  @Test
  void linesFollowAMovedState() {
    Scenes.assertTidy(scene);
    Scenes.assertLinesAvoidNodes(scene);
  }

  @Test
  void survivesRenamesOfSeveralSiblingsAtOnce() {
    Scene renamed = edited(scene, TEXT.replace("A", "Q").replace("B", "P"));
    assertThat(rect(renamed, "Q")).isEqualTo(rect(scene, "A"));
    assertThat(rect(renamed, "P.Y")).isEqualTo(rect(scene, "B.Y"));
    assertThat(route(renamed, "P.X -> P.Y")).isEqualTo(route(scene, "B.X -> B.Y"));
  }

  @Test
  void aStateAddedInTextLandsInFreeSpace() {
    Scene more = edited(scene, TEXT.replace("state A", "state New { -> A state In } state A"));
    assertThat(more.layout().boxes()).containsAllEntriesOf(scene.layout().boxes());
    Scenes.assertTidy(more);
  }

  @Test
  void aStateMovedInTextGoesIntoItsNewParent() {
    Scenes.assertTidy(edited(scene, "chart C { state B { state A { -> Y } state X state Y } }"));
  }

  @Test
  void aStateThatWasCutComesBackToItsPlace() {
    Scene without = edited(scene, TEXT.replace("state A { -> B : go }", ""));
    Scene again =
        SceneRepair.complete(
            LayoutCarryOver.carry(Scenes.graph(TEXT), without.layout(), scene.layout()));
    assertThat(rect(again, "A")).isEqualTo(rect(scene, "A"));
  }

  @Test
  void statesGrowForTheirTextAndPushTheirNeighbours() {
    Scene grown =
        edited(
            scene,
            TEXT.replace(
                "state X {",
                "state X {\n" + "entry: something = rather + long_to_write\n".repeat(9)));
    assertThat(rect(grown, "B.X").height()).isGreaterThan(9 * 16);
    Scenes.assertTidy(grown);
  }

  @Test
  void bendsStayWhenAnEndMoves() {
    Scene copy = scene.copy();
    Point bend = new Point(-700, -200);
    Polyline line = route(scene, "A -> B").line();
    copy.setRoute(
        Scenes.link(copy, "A -> B"),
        new Route(Polyline.of(line.start(), bend, line.end()), Rect.NONE, true));
    Scene after = moved(SceneRepair.complete(copy), "A", new Point(-50, 90));
    assertThat(route(after, "A -> B").line().bends()).containsExactly(bend);
    Scenes.assertTidy(after);
  }

  @Test
  void collapsingAndExpandingLosesNothing() {
    Scene copy = scene.copy();
    copy.setCollapsed(node(copy, "B"), true);
    Scene collapsed = SceneRepair.complete(copy);
    assertThat(collapsed.nodes()).map(GraphNode::key).containsExactly("A", "B");
    assertThat(Scenes.link(collapsed, "B.Y -> A").from().key()).isEqualTo("B");
    Scenes.assertTidy(collapsed);
    collapsed.setCollapsed(node(collapsed, "B"), false);
    DiagramLayout expanded = SceneRepair.complete(collapsed).layout();
    assertThat(expanded.boxes()).isEqualTo(scene.layout().boxes());
    assertThat(expanded.routes()).containsAllEntriesOf(scene.layout().routes());
  }

  @Test
  void anyMovesLeaveATidySceneThatReopensTheSame() {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      String text = Scenes.randomChart(random, 8);
      Scene now = Scenes.arranged(text);
      for (int step = 0; step < 5; step++) {
        now = moved(now, "n0", new Point(random.nextInt(400) - 200, random.nextInt(400) - 200));
        Scenes.assertTidy(now);
      }
      DiagramLayout read =
          LayoutFile.read("f", LayoutFile.write(Map.of("C", now.layout()))).get("C");
      assertThat(
              SceneRepair.complete(
                      LayoutCarryOver.carry(Scenes.graph(text), read, DiagramLayout.NONE))
                  .layout())
          .isEqualTo(now.layout());
    }
  }

  @Test
  void findsWhatIsUnderThePointer() {
    HitTesting hits = new HitTesting(scene, 5);
    Rect a = rect(scene, "A");
    Edge edge = Scenes.link(scene, "A -> B").edge();
    Route route = route(scene, "A -> B");
    assertThat(hits.at(a.centre(), List.of())).isEqualTo(new Hit(Hit.Kind.BODY, node(scene, "A")));
    assertThat(hits.at(a.corner(), List.of()).kind()).isEqualTo(Hit.Kind.BORDER);
    assertThat(hits.at(a.corner(), List.of(node(scene, "A"))).grip()).isEqualTo(new Point(-1, -1));
    assertThat(hits.at(route.label().centre(), List.of())).isEqualTo(new Hit(Hit.Kind.LABEL, edge));
    assertThat(hits.at(route.line().end(), List.of(edge)).kind()).isEqualTo(Hit.Kind.END);
    assertThat(hits.parentAt(rect(scene, "B.X").centre(), List.of(node(scene, "B.X"))).key())
        .isEqualTo("B");
    assertThat(hits.within(rect(scene, "B").grown(2))).containsExactly(node(scene, "B"));
  }
}
