package org.covey.ui.diagram.gesture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.language.edit.EditRefusal;
import org.covey.language.model.TransitionKind;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.Hit;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.report.diagram.layout.Route;
import org.covey.report.diagram.layout.ShownEdge;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.PartCreation;
import org.covey.ui.diagram.drawing.Tool;

/** Decides, from the tool and from what is under the pointer, what a press begins. */
record GestureChooser(Drawing drawing, double reach) {
  private static final double LEAST_OUTLINE = 30;

  HitTesting hits() {
    return new HitTesting(drawing.scene(), reach);
  }

  Hit hitAt(Point at) {
    List<Part> selected = drawing.selection().get();
    return hits().at(at, selected.size() == 1 ? selected : List.of());
  }

  Optional<Gesture> begin(Tool tool, Point at, boolean extending) {
    GraphNode vertex = hits().vertexAt(at);
    return switch (tool) {
      case SELECT -> select(hitAt(at), at, extending);
      case TRANSITION ->
          vertex.isSheet()
              ? Optional.empty()
              : Optional.of(new Connect(drawing, hits(), vertex, at));
      case DEFAULT -> Optional.of(markDefault(at));
      default -> Optional.of(new RubberBand(at, rect -> Optional.of(make(tool, at, rect))));
    };
  }

  private Part make(Tool tool, Point at, Rect rect) {
    GraphNode parent = hits().parentAt(at, List.of());
    boolean outlined = tool == Tool.STATE && Math.max(rect.width(), rect.height()) >= LEAST_OUTLINE;
    return outlined
        ? new PartCreation(drawing).addState(parent, rect)
        : new PartCreation(drawing).add(tool, parent, rect.centre());
  }

  /** A click makes a node its parent's default; a drag draws one more default transition. */
  private Gesture markDefault(Point from) {
    GraphNode parent = hits().parentAt(from, List.of());
    return new ArrowDrag(drawing, hits(), parent, from, true) {
      @Override
      public Optional<Part> click(Point at) {
        GraphNode node = hits.vertexAt(at);
        if (drawing.scene().page().isWithin(node)) {
          throw new EditRefusal(Tool.DEFAULT.hint() + ".");
        }
        new PartCreation(drawing).makeDefault(node.parent(), node);
        return Optional.empty();
      }

      @Override
      public Optional<Part> drop(Point at, boolean shift) {
        GraphNode node = hits.vertexAt(at);
        return node.equals(parent) || node.isSheet()
            ? click(at)
            : Optional.of(new PartCreation(drawing).connect(parent, TransitionKind.DEFAULT, node));
      }
    };
  }

  private Optional<Gesture> select(Hit hit, Point at, boolean extending) {
    List<Part> selected = new ArrayList<>(drawing.selection().get());
    Part part = hit.part();
    if (hit.kind() == Hit.Kind.SPACE
        && (!selected.contains(part) || part.equals(drawing.scene().page()))) {
      return Optional.of(marquee(at, (GraphNode) part, extending ? selected : new ArrayList<>()));
    } else if (extending && hit.kind() != Hit.Kind.BORDER) {
      if (!selected.remove(part)) {
        selected.add(part);
      }
      drawing.selection().set(List.copyOf(selected));
      return Optional.empty();
    } else if (!selected.contains(part)) {
      drawing.selection().set(List.of(part));
    }
    if (part instanceof Edge edge) {
      return drawing.scene().linkOf(edge).map(link -> onLink(hit, link, at));
    } else if (hit.kind() == Hit.Kind.TOGGLE) {
      drawing.switchCollapsed((GraphNode) part);
      return Optional.empty();
    } else if (part.equals(drawing.scene().page()) && hit.kind() == Hit.Kind.BODY) {
      return Optional.empty();
    }
    return Optional.of(
        switch (hit.kind()) {
          case HANDLE -> Reshape.resize(drawing, (GraphNode) part, hit.grip());
          case BORDER -> new Connect(drawing, hits(), (GraphNode) part, at);
          default -> new Move(drawing, (GraphNode) part, at, reach);
        });
  }

  private Gesture marquee(Point at, GraphNode space, List<Part> selected) {
    return new RubberBand(
        at,
        rect -> {
          boolean isClick = rect.size().equals(Size.NONE);
          selected.addAll(
              isClick && !space.equals(drawing.scene().page())
                  ? List.of(space)
                  : hits().within(rect));
          drawing.selection().set(selected.stream().distinct().toList());
          return Optional.empty();
        });
  }

  private Gesture onLink(Hit hit, ShownEdge link, Point at) {
    Route route = drawing.scene().route(link).orElseThrow();
    return switch (hit.kind()) {
      case LABEL -> Reshape.label(drawing, link, route, at);
      case BEND -> Reshape.bend(drawing, link, route.line(), hit.index());
      case START ->
          link.isDefault()
              ? Reshape.dot(drawing, link)
              : new Reconnect(drawing, hits(), link, route.line(), false);
      case END -> new Reconnect(drawing, hits(), link, route.line(), true);
      default -> Reshape.segment(drawing, link, route.line(), hit.index(), at);
    };
  }
}
