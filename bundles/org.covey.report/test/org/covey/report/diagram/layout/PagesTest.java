package org.covey.report.diagram.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.report.diagram.layout.Scenes.node;
import static org.covey.report.diagram.layout.Scenes.rect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Markable;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.report.diagram.paint.PartTip;
import org.junit.jupiter.api.Test;

/** Collapsed states, and states as pages of their own. */
class PagesTest {
  private static final String TEXT =
      """
   chart C {
     default -> A
     state A { -> X : go }
     state B { default -> X state X { -> Y } state Y { -> A : [x > 1] } }
   }
   """;

  private final Scene open = Scenes.arranged(TEXT);
  private final Scene collapsed = new Folding().switched(open, node(open, "B"), false);

  private static Scene entered(Scene scene, String key) {
    return SceneRepair.complete(scene.onPage(node(scene, key)));
  }

  private static Scene left(Scene scene) {
    return SceneRepair.complete(scene.onPage(scene.graph().sheet()));
  }

  private Part part(String key) {
    return open.graph().withKey(key).orElseThrow();
  }

  @Test
  void aPageShowsItsInsideAndNamesTheFarEnds() {
    Scene page = entered(collapsed, "B");
    assertThat(page.nodes()).map(GraphNode::key).containsExactly("B", "B.X", "B.Y");
    assertThat(Scenes.link(page, "A -> B.X").label()).containsExactly("A →", "go");
    assertThat(Scenes.link(page, "B.Y -> A").label()).containsExactly("[x > 1]", "→ A");
    assertThat(page.standIn(part("A"))).isEmpty();
    assertThat(page.standIn(part("default -> A"))).isEmpty();
    assertThat(left(page).layout().boxes()).isEqualTo(collapsed.layout().boxes());
  }

  @Test
  void whatGrowsOnThePageOfACollapsedStateMovesNothingOutside() {
    Scene page = entered(collapsed, "B").copy();
    page.move(List.of(node(page, "B.Y")), new Point(-500, -500));
    Scene after = left(SceneRepair.complete(page));
    assertThat(rect(after, "A")).isEqualTo(rect(collapsed, "A"));
    assertThat(rect(after, "B")).isEqualTo(rect(collapsed, "B"));
  }

  @Test
  void anyPageIsTidyAndSoIsTheChartAfterAMoveOnIt() {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      Scene scene = Scenes.arranged(Scenes.randomChart(random, 8));
      for (GraphNode state :
          scene.nodes().stream().filter(node -> !node.children().isEmpty()).toList()) {
        Scene page = entered(scene, state.key()).copy();
        page.move(
            List.of(state.children().get(0)),
            new Point(random.nextInt(400) - 200, random.nextInt(400) - 200));
        Scenes.assertTidy(SceneRepair.complete(page));
        Scenes.assertTidy(left(page));
      }
    }
  }

  @Test
  void aCrossingRouteSurvivesEditsAndTheFile() {
    Scene page = entered(open, "B");
    DiagramLayout read =
        LayoutFile.read("f", LayoutFile.write(Map.of("C", page.layout()))).get("C");
    Graph renamed = Scenes.graph(TEXT.replace("B", "Q"));
    Scene again =
        LayoutCarryOver.carry(
            renamed, (GraphNode) renamed.withKey("Q").orElseThrow(), read, DiagramLayout.NONE);
    assertThat(Scenes.route(again, "Q.Y -> A")).isEqualTo(Scenes.route(page, "B.Y -> A"));
  }

  @Test
  void anImportedSubchartGetsRoomForItsLabels() {
    String text =
        "chart C { state S { state X { -> Y : ["
            + "long_name || ".repeat(12)
            + "x] } state Y { -> X : ["
            + "other_name && ".repeat(12)
            + "x] } } }";
    DiagramLayout places =
        LayoutFile.read(
                "f",
                "covey layout 1\n[chart C]\nS = 0,0 90x40 collapsed\nS.X = 20,40 70x40\nS.Y = 500,40 70x40")
            .get("C");
    Scene page = entered(new Scene(Scenes.graph(text), places), "S");
    assertThat(LegibilityTest.faults(page, true)).isEmpty();
    assertThat(page.bounds()).isEqualTo(rect(page, "S"));
    assertThat(rect(page, "S").corner()).isEqualTo(Point.ZERO);
  }

  @Test
  void collapsedStatesGiveWayToTheirText() {
    String text =
        "chart C { state S { entry: a = 1\n during: a = 2\n exit: a = 3\n state X } state T { state Y } }";
    DiagramLayout places =
        LayoutFile.read(
                "f", "covey layout 1\n[chart C]\nS = 0,0 90x40 collapsed\nT = 0,50 90x40 collapsed")
            .get("C");
    Scene scene = SceneRepair.complete(new Scene(Scenes.graph(text), places));
    assertThat(rect(scene, "S").overlaps(rect(scene, "T"))).isFalse();
  }

  @Test
  void findsThePageOnWhichAPartIsDrawn() {
    assertThat(collapsed.pageOf(part("B.X -> B.Y"))).isEqualTo(part("B"));
    assertThat(collapsed.pageOf(part("B.Y -> A")).isSheet()).isTrue();
    assertThat(open.pageOf(part("B.X")).isSheet()).isTrue();
    assertThat(entered(open, "B").pageOf(part("A")).isSheet()).isTrue();
  }

  @Test
  void aTransitionToTheCollapsedStateRoundItIsOnThatStatesPage() {
    Scene scene = Scenes.edited(collapsed, TEXT.replace("-> A : [x > 1]", "-> B"));
    assertThat(scene.pageOf(scene.graph().withKey("B.Y -> B").orElseThrow()).key()).isEqualTo("B");
  }

  @Test
  void aCrossingLineGivesWayToWhatWasMovedOnTheChart() {
    Scene page = entered(open, "B").copy();
    page.place(node(page, "B"), rect(page, "B").grown(300));
    page.clearRoute(Scenes.link(page, "B.Y -> A"));
    Polyline line = Scenes.route(SceneRepair.complete(page), "B.Y -> A").line();
    Scene chart = left(page).copy();
    chart.move(
        List.of(node(chart, "B.X")), line.at(line.length() / 2).minus(rect(chart, "B.X").centre()));
    Scenes.assertLinesAvoidNodes(entered(SceneRepair.complete(chart), "B"));
  }

  @Test
  void linesDrawnOnAPageKeepOffThoseThatCrossItsBorder() {
    for (int seed : new int[] {3, 7, 9, 12}) {
      Scene scene = Scenes.arranged(Scenes.randomChart(new Random(seed), 8));
      for (GraphNode state :
          scene.nodes().stream().filter(node -> !node.children().isEmpty()).toList()) {
        Scene page = entered(scene, state.key()).copy();
        page.links().stream()
            .filter(link -> link.crossing() == ShownEdge.Crossing.NONE)
            .forEach(page::clearRoute);
        assertThat(LegibilityTest.faults(SceneRepair.complete(page), false))
            .noneMatch(fault -> fault.matches(".*(leaving|entering).*"));
      }
    }
  }

  @Test
  void aCollapsedStateThatIsEmptiedOnItsPageCoversNoNeighbour() {
    DiagramLayout places =
        LayoutFile.read(
                "f",
                "covey layout 1\n[chart C]\nS = 0,0 400x300 collapsed\nS.X = 20,40 70x40\nT = 200,0 90x40")
            .get("C");
    Graph emptied = Scenes.graph("chart C { state S state T }");
    GraphNode page = (GraphNode) emptied.withKey("S").orElseThrow();
    Scenes.assertTidy(
        left(
            SceneRepair.complete(
                LayoutCarryOver.carry(emptied, page, places, DiagramLayout.NONE))));
  }

  @Test
  void anOlderTickDoesNotReachOverANewChild() {
    Verdict covered = new Verdict(null, Status.COVERED, "");
    Markable state = collapsed.markable(node(collapsed, "B"));
    Map<String, Verdict> verdicts = new HashMap<>();
    state.goals().forEach(goal -> verdicts.put(goal, covered));
    DiagramMarks marks = new DiagramMarks(verdicts, true, Set.of(), Set.of(), Map.of(), Set.of());
    assertThat(marks.status(state)).contains(Status.COVERED);
    verdicts.remove(part("B.Y").goal());
    assertThat(marks.status(state)).isEmpty();
  }

  @Test
  void expandingAndCollapsingAgainLeavesNoTrace() {
    Scene tight = collapsed.copy();
    tight.move(
        List.of(node(tight, "A")),
        rect(tight, "B").corner().plus(110, 50).minus(rect(tight, "A").corner()));
    SceneRepair.complete(tight);
    Folding folding = new Folding();
    Scene expanded = folding.switched(tight, node(tight, "B"), false);
    assertThat(rect(expanded, "A")).isNotEqualTo(rect(tight, "A"));
    assertThat(folding.switched(expanded, node(tight, "B"), false).layout())
        .isEqualTo(tight.layout());
  }

  @Test
  void anAutomaticLayoutClosesUpAndKeepsItsFoldsThroughEdits() {
    Scene closed = new Folding().switched(open, node(open, "B"), true);
    assertThat(rect(closed, "B").corner()).isEqualTo(rect(open, "B").corner());
    Scenes.assertTidy(closed);
    assertThat(
            Folding.arrangedLike(Scenes.graph(TEXT.replace("go", "stop")), closed.layout())
                .boxes()
                .get("B")
                .collapsed())
        .isTrue();
  }

  @Test
  void aCollapsedStateBearsTheWorstMarkOfWhatItHides() {
    Map<String, Verdict> verdicts = new HashMap<>();

    Stream.of("B", "B.X", "B.Y")
        .forEach(key -> verdicts.put(part(key).goal(), new Verdict(null, Status.COVERED, "")));
    DiagramMarks marks =
        new DiagramMarks(
            verdicts,
            false,
            Set.of(part("B.X").goal()),
            Set.of(part("B.Y").goal()),
            Map.of(),
            Set.of());
    Markable state = collapsed.markable(node(collapsed, "B"));
    assertThat(marks.status(state)).contains(Status.COVERED);
    verdicts.put(part("B.Y").goal(), new Verdict(null, Status.UNREACHABLE, ""));
    assertThat(marks.status(state)).contains(Status.UNREACHABLE);
    verdicts.put(part("B.X -> B.Y").goal(), new Verdict(null, Status.UNDECIDED, ""));
    assertThat(marks.status(state)).contains(Status.UNDECIDED);
    assertThat(marks.status(open.markable(node(open, "B")))).contains(Status.COVERED);
    assertThat(marks.isLit(state) && marks.stopsAt(state)).isTrue();
    assertThat(PartTip.of(collapsed, marks, part("B")))
        .contains(
            "Inside: 2 states and 2 transitions",
            "? 1 undecided: X -> Y",
            "⊘ 1 unreachable: Y",
            "Active: X",
            "Breakpoints: Y");
  }
}
