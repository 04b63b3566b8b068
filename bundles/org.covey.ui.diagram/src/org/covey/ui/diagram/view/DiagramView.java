package org.covey.ui.diagram.view;

import java.util.List;
import java.util.stream.Stream;
import org.covey.core.source.Problem;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.Scene;
import org.covey.report.diagram.layout.ShownEdge;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.report.diagram.paint.Painter;
import org.covey.report.diagram.paint.Surface;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.SessionLink;
import org.covey.ui.diagram.paint.Fonts;
import org.covey.ui.diagram.paint.SwtSurface;
import org.covey.ui.look.Colour;
import org.covey.ui.session.ObservedValue;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;

/** The canvas that shows a drawing, zoomed and scrolled. */
public final class DiagramView extends ZoomedView {
  private final Drawing drawing;
  private final SessionLink linking;
  private final ObservedValue<String> hint = new ObservedValue<>("");
  private Feedback feedback = Feedback.NONE;

  public DiagramView(Composite parent, Drawing drawing, Fonts fonts) {
    super(parent, fonts);
    this.drawing = drawing;
    linking = new SessionLink(drawing);
    drawing.shown().watch(shown -> turnTo(shown.diagram() + "\n" + shown.scene().page().key()));
    Stream.<ObservedValue<?>>of(drawing.shown(), drawing.selection(), drawing.message(), hint)
        .forEach(watched -> watched.watch(any -> canvas().redraw()));
    linking.start(canvas(), this::reveal);
  }

  public Drawing drawing() {
    return drawing;
  }

  @Override
  public DiagramMarks marks() {
    return linking.marks();
  }

  /** A line of help at the bottom, or empty. */
  public ObservedValue<String> hint() {
    return hint;
  }

  public void setFeedback(Feedback next) {
    feedback = next;
    canvas().redraw();
  }

  public void reveal(Part part) {
    Scene scene = drawing.scene();
    Rect core =
        part instanceof Edge edge
            ? scene
                .linkOf(edge)
                .flatMap(scene::route)
                .map(route -> route.hasLabel() ? route.label() : Size.NONE.at(route.line().end()))
                .orElse(scene.bounds(part))
            : scene.header(scene.shown((GraphNode) part));
    reveal(scene.bounds(part), core);
  }

  /** The page's default transition, or else its first chart or state. */
  @Override
  Rect start() {
    Scene scene = drawing.scene();
    return scene.links().stream()
        .filter(link -> link.isDefault() && link.from().equals(scene.page()))
        .<Part>map(ShownEdge::edge)
        .findFirst()
        .or(
            () ->
                scene.page().children().stream()
                    .filter(
                        node -> node.shape() == NodeShape.CHART || node.shape() == NodeShape.STATE)
                    .findFirst())
        .map(scene::bounds)
        .orElse(bounds());
  }

  @Override
  public Rect bounds() {
    return drawing.scene().bounds();
  }

  @Override
  Rect selectedBounds() {
    return Rect.enclosing(drawing.selection().get().stream().map(drawing.scene()::bounds));
  }

  @Override
  public void paint(Surface surface, DiagramMarks marks, Rect area) {
    Painter.paint(surface, drawing.scene(), marks, area);
  }

  @Override
  void paint(GC gc) {
    boolean dark = Colour.isDark();
    Viewport now = viewport().get();
    Scene scene = feedback.preview().orElseGet(drawing::scene);
    gc.setBackground(Colour.BACKGROUND.color(dark));
    gc.fillRectangle(canvas().getClientArea());
    try (SwtSurface surface = new SwtSurface(gc, fonts(), dark, now.origin(), now.zoom())) {
      Painter.paint(surface, scene, marks(), area());
      Overlays.paintHandles(surface, scene, drawing.selection().get(), 1 / now.zoom());
      feedback.paint(surface, 1 / now.zoom());
    }
    List<Problem> errors = drawing.session().parsed().get().syntaxProblems();
    if (!errors.isEmpty()) {
      gc.setBackground(Colour.BACKGROUND.color(dark));
      gc.setAlpha(130);
      gc.fillRectangle(canvas().getClientArea());
      gc.setAlpha(255);
    }
    try (SwtSurface surface = new SwtSurface(gc, fonts(), dark, Point.ZERO, 1)) {
      Overlays.paintNotices(surface, window(), drawing, hint.get());
    }
  }
}
