package org.covey.sirius.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.language.model.Chart;
import org.covey.language.model.History;
import org.covey.language.model.Junction;
import org.covey.language.model.Transition;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.geometry.Size;
import org.eclipse.emf.ecore.EObject;

/**
 * A node of a Sirius diagram, and where it is on the sheet.
 *
 * @param bounds GMF's record of its place in its parent
 */
record Figure(EObject view, EObject bounds, EObject element, Rect rect, List<Figure> children) {
  /** From a container's corner to the origin of its children. */
  static final Point INSET = new Point(5, 6);

  static final Size DOT = new Size(10, 10);
  static final Size CIRCLE = new Size(20, 20);

  /** What Sirius gives a container that has no size of its own. */
  private static final Size LEAST = new Size(150, 70);

  /** The figures in a diagram or a container, whose children start at the origin. */
  static List<Figure> in(EObject parent, Point origin) {
    List<Figure> figures = new ArrayList<>();
    for (EObject view : Notation.list(parent, "children")) {
      Optional<EObject> element = Notation.elementOf(view);
      Optional<EObject> bounds =
          Notation.reference(view, "layoutConstraint")
              .filter(found -> found.eClass().getName().equals("Bounds"));
      if (element.isEmpty()) {
        figures.addAll(in(view, origin));
      } else if (bounds.isPresent()) {
        figures.add(read(view, bounds.get(), element.get(), origin));
      }
    }
    return figures;
  }

  private static Figure read(EObject view, EObject bounds, EObject element, Point origin) {
    Point corner = origin.plus(Notation.number(bounds, "x"), Notation.number(bounds, "y"));
    List<Figure> children = in(view, corner.plus(INSET));
    Size size = new Size(Notation.number(bounds, "width"), Notation.number(bounds, "height"));
    Rect rect = size.at(corner);
    if (size.width() <= 0 || size.height() <= 0) {
      rect = children.stream().map(Figure::rect).reduce(LEAST.at(corner), Rect::union);
    }
    return new Figure(view, bounds, element, rect, children);
  }

  /** Sirius leaves what it cannot place in the corner of the parent. */
  boolean isPlaced() {
    return Notation.number(bounds, "x") != 0 || Notation.number(bounds, "y") != 0;
  }

  boolean isDot() {
    return element instanceof Transition;
  }

  boolean isCircle() {
    return element instanceof Junction || element instanceof History;
  }

  boolean isDeclarations() {
    return element instanceof Chart;
  }

  Stream<Figure> subtree() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Figure::subtree));
  }
}
