package org.covey.ui.diagram.drawing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.language.model.Chart;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.LayoutFile;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** Leads from one page of a drawing to another: the block diagram, a chart, or a state in it. */
public record DiagramTrail(Drawing drawing) {
  /** The names of the pages from the block diagram down to the one that is shown. */
  public List<String> names() {
    List<String> names =
        new ArrayList<>(List.of(String.valueOf(drawing.session().path().getFileName())));
    if (drawing.scene().graph().isChart()) {
      names.add(drawing.shown().get().diagram());
    }
    drawing.scene().page().path().forEach(node -> names.add(node.name()));
    return names;
  }

  public void enter(GraphNode state) {
    drawing.selection().set(List.of());
    drawing.turnTo(state);
  }

  /** Goes up to the page at that place among the names, and selects what leads back. */
  public void leaveTo(int depth) {
    List<GraphNode> path = drawing.scene().page().path();
    GraphNode sheet = drawing.scene().graph().sheet();
    if (depth == 0 && drawing.scene().graph().isChart()) {
      drawing.show(LayoutFile.MODEL);
      drawing.select(sheet.element());
    } else if (depth > 0 && depth <= path.size()) {
      drawing.turnTo(path.get(depth - 1).parent());
      drawing.selection().set(List.of(drawing.scene().shown(path.get(path.size() - 1))));
    }
  }

  public void leave() {
    leaveTo(names().size() - 2);
  }

  /** Selects what shows an element of the drawing's text, on the page where that is drawn. */
  public Optional<Part> goTo(EObject element) {
    Chart chart = EcoreUtil2.getContainerOfType(element.eContainer(), Chart.class);
    drawing.show(chart == null ? LayoutFile.MODEL : chart.getName());
    return selectInSight(element);
  }

  /** The same, within the diagram that is shown. */
  Optional<Part> selectInSight(EObject element) {
    Optional<Part> part =
        drawing.scene().graph().showing(element).filter(found -> !found.key().isEmpty());
    part.ifPresent(found -> drawing.turnTo(drawing.scene().pageOf(found)));
    part = part.flatMap(drawing.scene()::standIn);
    drawing.selection().set(part.stream().toList());
    return part;
  }
}
