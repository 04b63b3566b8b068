package org.covey.ui.diagram.gesture;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.covey.language.model.Flow;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.Hit;
import org.covey.report.diagram.paint.PartTip;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.PartCreation;
import org.covey.ui.diagram.drawing.Tool;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.diagram.view.Feedback;
import org.covey.ui.diagram.view.Viewport;
import org.covey.ui.session.ObservedValue;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** Turns the mouse's events on a diagram into gestures. */
public final class Mouse {
  private static final double REACH = 5;
  private static final double ROOM_FOR_CHILD = 50;
  private static final double DRAG_FROM = 4;

  private final DiagramView view;
  private final Drawing drawing;
  private final ObservedValue<Tool> tool;
  private final Consumer<Part> type;
  private final Consumer<Part> open;
  private @Nullable Gesture gesture;
  private @Nullable Point panFrom;
  private Point pressed = Point.ZERO;
  private Optional<Point> pointer = Optional.empty();
  private boolean dragging;

  /**
   * Listens to the view's canvas.
   *
   * @param type starts typing the label of a part that was just made
   * @param open answers a double click on a part
   */
  public Mouse(
      DiagramView view, ObservedValue<Tool> tool, Consumer<Part> type, Consumer<Part> open) {
    this.view = view;
    this.tool = tool;
    this.type = type;
    this.open = open;
    drawing = view.drawing();
    Canvas canvas = view.canvas();
    canvas.addListener(SWT.MouseDown, this::press);
    canvas.addListener(SWT.MouseMove, this::move);
    canvas.addListener(SWT.MouseUp, this::release);
    canvas.addListener(SWT.MouseDoubleClick, this::doubleClick);
    canvas.addListener(
        SWT.MouseHover, event -> canvas.setToolTipText(tip(gestures().hitAt(at(event)).part())));
    canvas.addListener(SWT.MenuDetect, this::selectForMenu);
    drawing.shown().watch(any -> cancel());
  }

  /** Where the pointer was last on the diagram, if that is in sight; else the middle. */
  public Point pointer() {
    return pointer.filter(view.area()::contains).orElse(view.area().centre());
  }

  /** Gives up the gesture, and tells whether there was one. */
  public boolean cancel() {
    boolean busy = gesture != null;
    gesture = null;
    view.setFeedback(Feedback.NONE);
    return busy;
  }

  private GestureChooser gestures() {
    return new GestureChooser(drawing, REACH / Math.max(0.5, view.viewport().get().zoom()));
  }

  private Point at(Event event) {
    return view.viewport().get().toDiagram(event.x, event.y);
  }

  private void press(Event event) {
    view.canvas().forceFocus();
    drawing.session().current();
    pressed = at(event);
    dragging = false;
    if (event.button == 2 || (event.button == 1 && (event.stateMask & SWT.ALT) != 0)) {
      panFrom = pressed;
    } else if (event.button == 1) {
      view.holdStill();
      boolean extending = (event.stateMask & (SWT.SHIFT | SWT.MOD1)) != 0;
      drawing.attempt(
          () -> gesture = gestures().begin(tool.get(), pressed, extending).orElse(null));
    }
  }

  private void move(Event event) {
    Point at = at(event);
    Viewport viewport = view.viewport().get();
    pointer = Optional.of(at);
    if (panFrom != null) {
      view.look(viewport.scrolled(panFrom.minus(at)));
    } else if (gesture == null) {
      view.canvas().setCursor(event.display.getSystemCursor(cursor(at)));
    } else if (dragging || at.distance(pressed) * viewport.zoom() >= DRAG_FROM) {
      dragging = true;
      gesture.drag(at);
      view.setFeedback(gesture);
      if (!view.area().contains(at)) {
        view.look(viewport.scrolled(at.minus(view.area().clamp(at)).times(0.3)));
      }
    }
  }

  private void release(Event event) {
    Gesture ended = gesture;
    Point at = at(event);
    boolean shift = (event.stateMask & SWT.SHIFT) != 0;
    panFrom = null;
    cancel();
    if (ended != null && event.button == 1) {
      // With Shift the tool stays, to add several things in a row.
      boolean repeats = shift && tool.get() != Tool.SELECT;
      tool.set(repeats ? tool.get() : Tool.SELECT);
      drawing.attempt(
          () ->
              (dragging ? ended.drop(at, shift) : ended.click(at))
                  .filter(part -> !repeats)
                  .ifPresent(type));
    }
  }

  private void doubleClick(Event event) {
    Hit hit = gestures().hitAt(at(event));
    if (event.button != 1 || hit.kind() == Hit.Kind.TOGGLE) {
      return;
    }
    cancel();
    if (hit.kind() != Hit.Kind.SPACE && !isRoomyInside(hit, at(event))) {
      open.accept(hit.part());
    } else if (drawing.scene().graph().isChart()) {
      drawing.attempt(
          () ->
              type.accept(
                  new PartCreation(drawing)
                      .add(
                          hit.part().element() instanceof Flow ? Tool.JUNCTION : Tool.STATE,
                          (GraphNode) hit.part(),
                          at(event))));
    }
  }

  /** Well below the text of a state that has no children yet. */
  private boolean isRoomyInside(Hit hit, Point at) {
    return hit.kind() == Hit.Kind.BODY
        && hit.part() instanceof GraphNode node
        && node.shape() == NodeShape.STATE
        && !drawing.scene().isCollapsed(node)
        && at.y() > drawing.scene().header(node).bottom() + ROOM_FOR_CHILD;
  }

  private void selectForMenu(Event event) {
    if (event.detail == SWT.MENU_MOUSE) {
      org.eclipse.swt.graphics.Point inCanvas = view.canvas().toControl(event.x, event.y);
      Part part = gestures().hitAt(view.viewport().get().toDiagram(inCanvas.x, inCanvas.y)).part();
      if (!drawing.selection().get().contains(part)) {
        drawing.selection().set(part.equals(drawing.scene().page()) ? List.of() : List.of(part));
      }
    }
  }

  private int cursor(Point at) {
    if (tool.get() != Tool.SELECT) {
      return SWT.CURSOR_CROSS;
    }
    Hit hit = gestures().hitAt(at);
    return switch (hit.kind()) {
      case BORDER -> SWT.CURSOR_CROSS;
      case HANDLE -> hit.grip().x() == hit.grip().y() ? SWT.CURSOR_SIZESE : SWT.CURSOR_SIZESW;
      case BEND, START, END -> SWT.CURSOR_SIZEALL;
      case TOGGLE, LINE, LABEL -> SWT.CURSOR_HAND;
      case SPACE, BODY -> SWT.CURSOR_ARROW;
    };
  }

  private @Nullable String tip(Part part) {
    List<String> lines = PartTip.of(drawing.scene(), view.marks(), part);
    return lines.isEmpty() ? null : String.join("\n", lines).replace("&", "&&");
  }
}
