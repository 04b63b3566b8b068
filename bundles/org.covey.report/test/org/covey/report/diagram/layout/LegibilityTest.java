package org.covey.report.diagram.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.junit.jupiter.api.Test;

/** Lines can be told apart, and a label is never taken for another line's. */
class LegibilityTest {
  private static final int SEEDS = 12 * Integer.getInteger("covey.seeds", 1);

  /** Two ends, and transitions between them in either direction and round one of them. */
  record Pairing(String text, List<String> steps, DiagramLayout places) {
    static Pairing random(Random random) {
      int kind = random.nextInt(4);
      List<String> steps = new ArrayList<>();
      String[] own = {"", ""};
      int count = 2 + random.nextInt(5);
      String form =
          List.of(
                  "chart C { state A {%s} state B {%s} }",
                  "chart C { junction A {%s} state B {%s} }",
                  "chart C { state A {%s} state P { state B {%s} } }",
                  "chart C { state A {%s\n state B {%s} } }")
              .get(kind);
      for (int i = 0; i < count; i++) {
        int from = random.nextInt(2);
        boolean loops = random.nextInt(5) == 0 && (kind != 1 || from == 1);
        own[from] += "\n-> " + "AB".charAt(loops ? from : 1 - from);
        steps.add(form.formatted(own[0] + "\n", own[1] + "\n"));
        own[from] +=
            " : ["
                + "x".repeat(1 + random.nextInt(24))
                + "]"
                + (random.nextInt(4) == 0 ? " / somethingLong = 1" : "");
        steps.add(form.formatted(own[0] + "\n", own[1] + "\n"));
      }
      Point b =
          Point.ZERO.towards(
              new Point(random.nextInt(3) - 1, random.nextInt(3) - 1.01),
              300 + random.nextInt(150));
      Size state = new Size(110, 56);
      Map<String, NodeBox> boxes = new HashMap<>();
      boxes.put("A", new NodeBox(kind == 3 ? state.at(b).grown(260) : state.at(Point.ZERO), false));
      boxes.put(List.of("B", "B", "P.B", "A.B").get(kind), new NodeBox(state.at(b), false));
      if (kind == 2) {
        boxes.put("P", new NodeBox(state.at(b).grown(140), false));
      }
      return new Pairing(steps.get(steps.size() - 1), steps, new DiagramLayout(boxes, Map.of()));
    }

    /** As with the mouse: each line is drawn, and then its label typed. */
    Scene drawn() {
      Scene scene = SceneRepair.complete(new Scene(Scenes.graph(steps.get(0)), places));
      for (String step : steps) {
        scene = Scenes.edited(scene, step);
      }
      return scene;
    }
  }

  @Test
  void transitionsBetweenAPairAreLaidOutApart() {
    assertLegible(seed -> Scenes.arranged(Pairing.random(new Random(seed)).text), true);
  }

  @Test
  void transitionsBetweenAPairAreDrawnApart() {
    assertLegible(seed -> Pairing.random(new Random(seed)).drawn(), true);
  }

  @Test
  void theyStayApartWhenAnEndMoves() {
    assertLegible(
        seed -> moved(Pairing.random(new Random(seed)).drawn(), new Point(30, -20)), true);
  }

  @Test
  void anyChartIsLaidOutLegibly() {
    assertLegible(
        seed -> Scenes.arranged(Scenes.randomChart(new Random(seed), 3 + seed % 12)), true);
  }

  @Test
  void inACrowdALabelIsNearestToItsLineOrTiedToIt() {
    assertLegible(LegibilityTest::crowd, false);
  }

  @Test
  void aLineSeesThoseJustOutsideTheAreaThatIsSearched() {
    assertThat(faults(crowd(27), false)).isEmpty();
  }

  private static Scene crowd(int seed) {
    Random random = new Random(seed);
    return moved(
        Scenes.arranged(Scenes.randomChart(random, 8)),
        new Point(random.nextInt(400) - 200, random.nextInt(400) - 200));
  }

  @Test
  void statesGrowToHoldAnyNumberOfLines() {
    String text =
        "chart C { state A {" + "-> B\n".repeat(10) + "} state B {" + "-> A\n".repeat(10) + "} }";
    Scene scene = saved(text, "A = 0,0 70x40\nB = 400,0 70x40");
    assertThat(faults(scene, true)).isEmpty();
  }

  @Test
  void aLineToTheStateRoundItIsLongerThanItsMarks() {
    Scene scene =
        saved("chart C { state P { state A { -> P } } }", "P = 0,0 300x200\nP.A = 186,60 100x50");
    assertThat(Scenes.route(scene, "P.A -> P").line().length()).isGreaterThan(40);
  }

  @Test
  void aSavedRouteStaysEvenWhereTheRouterWouldNotPutIt() {
    String routes = "A -> B = 100,20 300,20 label 150,90 21x16\nA -> B #2 = 100,20 300,20";
    Scene scene =
        saved(
            "chart C { state A { -> B : [x]\n -> B } state B }",
            "A = 0,0 100x50\nB = 300,0 100x50\n" + routes);
    assertThat(LayoutFile.write(Map.of("C", scene.layout()))).contains(routes);
    assertThat(Scenes.route(scene, "A -> B").leader()).isPresent();
  }

  private static Scene saved(String text, String lines) {
    return SceneRepair.complete(
        new Scene(
            Scenes.graph(text),
            LayoutFile.read("f", "covey layout 1\n[chart C]\n" + lines).get("C")));
  }

  private static Scene moved(Scene scene, Point by) {
    Scene copy = scene.copy();
    copy.move(List.of(copy.nodes().get(copy.nodes().size() - 1)), by);
    return SceneRepair.complete(copy);
  }

  private static void assertLegible(IntFunction<Scene> scenes, boolean hasRoom) {
    List<String> faults = new ArrayList<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      Scene scene = scenes.apply(seed);
      Scenes.assertTidy(scene);
      for (String fault : faults(scene, hasRoom)) {
        faults.add("seed " + seed + ": " + fault);
      }
    }
    assertThat(faults).isEmpty();
  }

  /** Measured on points along the lines, and so without the geometry that the router uses. */
  static List<String> faults(Scene scene, boolean hasRoom) {
    Map<ShownEdge, List<Point>> traces = new LinkedHashMap<>();
    for (ShownEdge link : scene.links()) {
      Polyline line = scene.route(link).orElseThrow().line();
      traces.put(
          link,
          IntStream.rangeClosed(0, (int) line.length() / 3).mapToObj(i -> line.at(3 * i)).toList());
    }
    List<String> faults = new ArrayList<>();
    traces.forEach(
        (link, own) ->
            traces.forEach(
                (other, foreign) -> {
                  Route route = scene.route(link).orElseThrow();
                  if (link.equals(other)) {
                    return;
                  }
                  if (sharedLength(own, foreign) > 24) {
                    faults.add(link.key() + " lies on " + other.key());
                  }
                  if (route.hasLabel()
                      && (hasRoom || route.leader().isEmpty())
                      && gap(route.label(), foreign) <= gap(route.label(), own)) {
                    faults.add("the label of " + link.key() + " is nearer to " + other.key());
                  }
                }));
    return faults;
  }

  private static double sharedLength(List<Point> own, List<Point> foreign) {
    int longest = 0;
    int run = 0;
    for (Point point : own) {
      run = gap(Size.NONE.at(point), foreign) < 4 ? run + 3 : 0;
      longest = Math.max(longest, run);
    }
    return longest;
  }

  private static double gap(Rect rect, List<Point> points) {
    double least = Double.MAX_VALUE;
    for (Point point : points) {
      least = Math.min(least, rect.clamp(point).distance(point));
    }
    return least;
  }
}
