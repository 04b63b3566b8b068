package org.covey.report.diagram.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Polyline;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.EdgeLabelSideSelection;
import org.eclipse.elk.alg.layered.options.LayerConstraint;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodeFlexibility;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkMargin;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkConnectableShape;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;
import org.jspecify.annotations.Nullable;

/** Runs ELK's layered algorithm on the children of one state that legs join. */
final class ElkLayers {
  private static final double LANE = 22;
  private static final double FAN = 20;
  private static final double PORT_MARGIN = 16;
  private static final int THOROUGH_UP_TO = 60;

  static {
    LayoutMetaDataService.getInstance()
        .registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
  }

  private final Map<GraphNode, Interior> interiors;
  private final List<Leg> legs;
  private final boolean down;
  private final ElkNode graph = ElkGraphUtil.createGraph();
  private final Map<GraphNode, ElkNode> nodes = new LinkedHashMap<>();
  private final Map<GraphNode, Integer> entering = new HashMap<>();
  private final Map<GraphNode, Integer> leaving = new HashMap<>();

  ElkLayers(Map<GraphNode, Interior> interiors, List<Leg> legs, boolean down) {
    this.interiors = interiors;
    this.legs = legs;
    this.down = down;
    for (Leg leg : legs) {
      Optional.ofNullable(leg.tail()).ifPresent(tail -> leaving.merge(tail, 1, Integer::sum));
      Optional.ofNullable(leg.head()).ifPresent(head -> entering.merge(head, 1, Integer::sum));
    }
  }

  void run(Map<GraphNode, Rect> children, Map<Leg, Route> routes) {
    configure();
    interiors.forEach(
        (child, interior) -> {
          if (entering.containsKey(child) || leaving.containsKey(child)) {
            nodes.put(child, node(child, interior));
          }
        });
    List<ElkEdge> edges = legs.stream().map(this::edge).toList();
    new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
    nodes.forEach((child, node) -> children.put(child, rect(child, node)));
    for (int i = 0; i < legs.size(); i++) {
      routes.put(legs.get(i), route(edges.get(i)));
    }
  }

  private void configure() {
    graph.setProperty(LayeredOptions.DIRECTION, down ? Direction.DOWN : Direction.RIGHT);
    graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
    graph.setProperty(
        LayeredOptions.SEPARATE_CONNECTED_COMPONENTS,
        legs.stream()
            .allMatch(leg -> leg.head() != null && (leg.tail() != null || leg.startsAtDot())));
    graph.setProperty(LayeredOptions.THOROUGHNESS, legs.size() <= THOROUGH_UP_TO ? 7 : 1);
    if (legs.size() <= THOROUGH_UP_TO && branches()) {
      // Slower, but it stretches states to keep their lines straight; a chain it turns into stairs.
      graph.setProperty(
          LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
      graph.setProperty(LayeredOptions.SPACING_PORTS_SURROUNDING, new ElkMargin(PORT_MARGIN));
    }
    graph.setProperty(LayeredOptions.EDGE_LABELS_SIDE_SELECTION, EdgeLabelSideSelection.SMART_DOWN);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE, 28.0);
    graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 26.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE, 16.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 20.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 17.0);
    graph.setProperty(LayeredOptions.SPACING_PORT_PORT, LANE);
    graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 11.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_LABEL, 4.0);
    graph.setProperty(LayeredOptions.SPACING_NODE_SELF_LOOP, 28.0);
    graph.setProperty(LayeredOptions.SPACING_COMPONENT_COMPONENT, 28.0);
  }

  private boolean branches() {
    List<Leg> joins = legs.stream().filter(leg -> !leg.startsAtDot()).toList();
    long pairs =
        joins.stream().map(leg -> Arrays.asList(leg.tail(), leg.head())).distinct().count();
    return joins.stream().map(Leg::tail).distinct().count() < pairs
        || joins.stream().map(Leg::head).distinct().count() < pairs;
  }

  private ElkNode node(GraphNode child, Interior interior) {
    int in = entering.getOrDefault(child, 0);
    int out = leaving.getOrDefault(child, 0);
    Size size = interior.size();
    if (child.shape().isRound()) {
      double across = Math.max(in, out) > 1 ? (Math.max(in, out) + 2) * LANE : 2 * PORT_MARGIN;
      double along = size.width() + (Math.max(in, out) > 1 ? 2 * FAN : 0);
      size = down ? new Size(across, along) : new Size(along, across);
    } else if (interior.ports().isEmpty()) {
      double across = (Math.max(in, out) + 1) * (down ? LANE : LANE * 0.8);
      size = down ? size.atLeast(across, 0) : size.atLeast(0, across);
    }
    ElkNode node = ElkGraphUtil.createNode(graph);
    node.setDimensions(size.width(), size.height());
    // ELK fails on a flexible node that has a loop.
    boolean loops =
        legs.stream().anyMatch(leg -> child.equals(leg.tail()) && child.equals(leg.head()));
    if (interior.ports().isEmpty() && !child.shape().isRound() && !loops) {
      node.setProperty(
          LayeredOptions.NODE_PLACEMENT_NETWORK_SIMPLEX_NODE_FLEXIBILITY,
          child.shape() == NodeShape.STATE && interior.children().isEmpty()
              ? NodeFlexibility.NODE_SIZE
              : NodeFlexibility.PORT_POSITION);
    }
    if (!interior.ports().isEmpty()) {
      node.setProperty(LayeredOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
    } else if (child.shape() == NodeShape.INPUT && in == 0) {
      node.setProperty(LayeredOptions.LAYERING_LAYER_CONSTRAINT, LayerConstraint.FIRST);
    } else if (child.shape() == NodeShape.OUTPUT && out == 0) {
      node.setProperty(LayeredOptions.LAYERING_LAYER_CONSTRAINT, LayerConstraint.LAST);
    }
    return node;
  }

  private ElkEdge edge(Leg leg) {
    boolean loop = Objects.equals(leg.tail(), leg.head());
    ElkEdge edge =
        ElkGraphUtil.createSimpleEdge(
            end(leg, leg.tail(), false, loop), end(leg, leg.head(), true, loop));
    Size label = leg.link().labelSize();
    if (leg.main() && !label.equals(Size.NONE)) {
      ElkGraphUtil.createLabel("label", edge).setDimensions(label.width(), label.height());
    }
    if (leg.startsAtDot()) {
      edge.setProperty(LayeredOptions.PRIORITY_STRAIGHTNESS, 10);
    }
    return edge;
  }

  private ElkConnectableShape end(
      Leg leg, @Nullable GraphNode child, boolean isHead, boolean loop) {
    if (child == null) {
      ElkNode point = ElkGraphUtil.createNode(graph);
      point.setDimensions(2, 2);
      if (!leg.startsAtDot()) {
        point.setProperty(
            LayeredOptions.LAYERING_LAYER_CONSTRAINT,
            isHead ? LayerConstraint.LAST_SEPARATE : LayerConstraint.FIRST_SEPARATE);
      }
      return point;
    }
    ElkNode node = Objects.requireNonNull(nodes.get(child));
    Map<String, Point> crossings = Objects.requireNonNull(interiors.get(child)).ports();
    if (crossings.isEmpty()) {
      return node;
    }
    Point at = loop && !isHead ? null : crossings.get(leg.link().key());
    PortSide side =
        down
            ? (isHead ? PortSide.NORTH : PortSide.SOUTH)
            : (isHead ? PortSide.WEST : PortSide.EAST);
    if (at == null) {
      side = loop ? (down ? PortSide.EAST : PortSide.NORTH) : side;
      at = freeSpot(node, side, crossings.values());
    }
    ElkPort port = ElkGraphUtil.createPort(node);
    port.setLocation(at.x(), at.y());
    port.setProperty(LayeredOptions.PORT_SIDE, side);
    return port;
  }

  /** The spot nearest to the middle of a side that keeps a lane from all others, or most room. */
  private static Point freeSpot(ElkNode node, PortSide side, Collection<Point> crossings) {
    List<Point> taken = new ArrayList<>(crossings);
    node.getPorts().forEach(port -> taken.add(new Point(port.getX(), port.getY())));
    boolean level = side == PortSide.NORTH || side == PortSide.SOUTH;
    double length = level ? node.getWidth() : node.getHeight();
    double fixed =
        side == PortSide.SOUTH ? node.getHeight() : side == PortSide.EAST ? node.getWidth() : 0;
    Point middle = level ? new Point(length / 2, fixed) : new Point(fixed, length / 2);
    return DoubleStream.iterate(
            Router.CORNER, along -> along <= length - Router.CORNER, along -> along + 4)
        .mapToObj(along -> level ? new Point(along, fixed) : new Point(fixed, along))
        .max(
            Comparator.comparingDouble(
                    (Point spot) ->
                        Math.min(
                            1.5 * LANE,
                            taken.stream().mapToDouble(spot::distance).min().orElse(length)))
                .thenComparingDouble(spot -> -spot.distance(middle)))
        .orElse(middle);
  }

  private static Rect rect(GraphNode child, ElkNode node) {
    Rect rect = new Rect(node.getX(), node.getY(), node.getWidth(), node.getHeight());
    return (child.shape().isRound() ? child.leastSize().around(rect.centre()) : rect).rounded();
  }

  private static Route route(ElkEdge edge) {
    ElkEdgeSection section = edge.getSections().get(0);
    List<Point> points = new ArrayList<>();
    points.add(new Point(section.getStartX(), section.getStartY()));
    section.getBendPoints().forEach(bend -> points.add(new Point(bend.getX(), bend.getY())));
    points.add(new Point(section.getEndX(), section.getEndY()));
    Rect label =
        edge.getLabels().stream()
            .map(each -> new Rect(each.getX(), each.getY(), each.getWidth(), each.getHeight()))
            .findFirst()
            .orElse(Rect.NONE);
    return new Route(new Polyline(points), label, false);
  }
}
