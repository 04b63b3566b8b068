package org.covey.sirius.layout;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.Graph;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.layout.DiagramLayout;
import org.covey.report.diagram.layout.NodeBox;
import org.covey.report.diagram.layout.Route;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.layout.SceneRepair;
import org.eclipse.emf.common.command.Command;
import org.eclipse.emf.ecore.EObject;

/**
 * Lays a Sirius diagram out with the built-in editor's layout. Sirius's own leaves no room for
 * labels, and puts what was added in the text into a corner.
 */
public final class SiriusLayout {
  private static final double MARGIN = 30;
  private static final String CENTRE_LABEL = "6001";

  private final EObject diagram;
  private final Graph graph;
  private final List<Figure> figures;
  private final Notation notation = new Notation();

  private final Map<EObject, Rect> places = new HashMap<>();
  private final Set<EObject> anew = new HashSet<>();

  private SiriusLayout(EObject diagram, EObject chart) {
    this.diagram = diagram;
    graph = ChartGraphs.around(chart);
    figures = Figure.in(diagram, Point.ZERO);
  }

  /** Empty unless the representation is a diagram that has been shown. */
  public static Optional<SiriusLayout> of(EObject representation) {
    return Notation.list(representation, "ownedAnnotationEntries").stream()
        .flatMap(entry -> Notation.reference(entry, "data").stream())
        .filter(data -> data.eClass().getName().equals("Diagram"))
        .findFirst()
        .flatMap(
            diagram -> Notation.elementOf(diagram).map(chart -> new SiriusLayout(diagram, chart)));
  }

  /** Places everything. */
  public Command whole() {
    Scene scene = SceneRepair.complete(new Scene(graph, DiagramLayout.NONE));
    scene.move(graph.sheet().children(), new Point(MARGIN, MARGIN).minus(scene.bounds().corner()));
    return write(scene, true);
  }

  /** Finds room for what has no place. Its neighbours give way if they must. */
  public Optional<Command> ofNewcomers() {
    if (figures.stream()
        .flatMap(Figure::subtree)
        .allMatch(each -> each.isPlaced() || each.isDeclarations())) {
      return Optional.empty();
    }
    Map<String, NodeBox> boxes = new HashMap<>();
    figures.forEach(figure -> remember(figure, boxes));
    return Optional.of(
        boxes.isEmpty()
            ? whole()
            : write(
                SceneRepair.complete(new Scene(graph, new DiagramLayout(boxes, Map.of()))), false));
  }

  private static void remember(Figure figure, Map<String, NodeBox> boxes) {
    if (figure.isPlaced() && !figure.isDot() && !figure.isDeclarations()) {
      boxes.put(nodeOf(figure).key(), new NodeBox(figure.rect(), false));
      figure.children().forEach(child -> remember(child, boxes));
    }
  }

  private Command write(Scene scene, boolean all) {
    figures.forEach(figure -> place(figure, Point.ZERO, scene, all));
    for (EObject edge : Notation.list(diagram, "edges")) {
      Notation.elementOf(edge)
          .flatMap(transition -> routeOf(transition, scene))
          .ifPresent(route -> route(edge, route));
    }
    return notation.changes();
  }

  private void place(Figure figure, Point origin, Scene scene, boolean all) {
    boolean free = all || !figure.isPlaced();
    Rect rect = wanted(figure, scene, free);
    places.put(figure.view(), rect);
    if (free) {
      anew.add(figure.view());
    }
    notation.setNumber(figure.bounds(), "x", rect.x() - origin.x());
    notation.setNumber(figure.bounds(), "y", rect.y() - origin.y());
    if (!figure.isDeclarations() && (free || !rect.size().equals(figure.rect().size()))) {
      notation.setNumber(figure.bounds(), "width", rect.width());
      notation.setNumber(figure.bounds(), "height", rect.height());
    }
    figure.children().forEach(child -> place(child, rect.corner().plus(Figure.INSET), scene, free));
  }

  private Rect wanted(Figure figure, Scene scene, boolean free) {
    if (figure.isDeclarations()) {
      boolean covered =
          graph.sheet().children().stream()
              .anyMatch(node -> scene.rect(node).overlaps(figure.rect()));
      Point aside = new Point(MARGIN, scene.bounds().bottom() + MARGIN);
      return free || covered ? figure.rect().size().at(aside) : figure.rect();
    } else if (figure.isDot()) {
      return routeOf(figure.element(), scene)
          .filter(route -> free)
          .map(route -> Figure.DOT.around(route.line().start()))
          .orElse(figure.isPlaced() ? figure.rect() : Figure.DOT.at(new Point(MARGIN, MARGIN)));
    }
    Rect rect = scene.rect(nodeOf(figure));
    if (figure.isCircle()) {
      return free ? Figure.CIRCLE.around(rect.centre()) : Figure.CIRCLE.at(rect.corner());
    }
    return rect;
  }

  /** Only an edge at something new is routed: the others keep the user's bends. */
  private void route(EObject edge, Route route) {
    EObject source = Notation.reference(edge, "source").orElseThrow();
    EObject target = Notation.reference(edge, "target").orElseThrow();
    Rect from = places.get(source);
    Rect to = places.get(target);
    if (from == null || to == null || !(anew.contains(source) || anew.contains(target))) {
      return;
    }
    Polyline line = EdgeText.drawn(route.line(), from, to);
    notation.setAnchor(edge, "sourceAnchor", EdgeText.anchor(line.start(), from));
    notation.setAnchor(edge, "targetAnchor", EdgeText.anchor(line.end(), to));
    Notation.reference(edge, "bendpoints")
        .ifPresent(bends -> notation.setText(bends, "points", EdgeText.bendpoints(line)));
    if (route.hasLabel()) {
      Point offset = EdgeText.labelOffset(line, route.label().centre());
      Notation.list(edge, "children").stream()
          .filter(label -> Notation.typeOf(label).equals(CENTRE_LABEL))
          .flatMap(label -> Notation.reference(label, "layoutConstraint").stream())
          .forEach(
              bounds -> {
                notation.setNumber(bounds, "x", offset.x());
                notation.setNumber(bounds, "y", offset.y());
              });
    }
  }

  private static GraphNode nodeOf(Figure figure) {
    return ChartGraphs.partOf(figure.element(), GraphNode.class).orElseThrow();
  }

  private static Optional<Route> routeOf(EObject transition, Scene scene) {
    return ChartGraphs.partOf(transition, Edge.class).flatMap(scene::linkOf).flatMap(scene::route);
  }
}
