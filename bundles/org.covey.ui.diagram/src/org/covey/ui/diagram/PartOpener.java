package org.covey.ui.diagram;

import org.covey.language.model.Instance;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.ui.diagram.drawing.DiagramTrail;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.SelectionEdits;
import org.covey.ui.diagram.label.LabelEditor;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.navigation.InstanceOpener;

/** Answers a double click on a part, and Enter. */
record PartOpener(DiagramView view, CoveyEditor editor) {
  /** Goes into a chart, a table or a collapsed state, and edits the label of anything else. */
  void open(Part part) {
    Drawing drawing = view.drawing();
    if (part.element() instanceof Instance instance && part instanceof GraphNode) {
      InstanceOpener.open(drawing.session(), instance, false);
    } else if (part instanceof GraphNode node && node.shape() == NodeShape.CHART) {
      drawing.show(node.name());
    } else if (part instanceof GraphNode node && node.shape() == NodeShape.TABLE) {
      editor.showPage("Table");
      drawing.session().select(drawing.source(), node.element(), drawing);
    } else if (part instanceof GraphNode node && drawing.scene().isCollapsed(node)) {
      new DiagramTrail(drawing).enter(node);
    } else {
      LabelEditor.open(view, part);
    }
  }

  /** What Enter does: it goes into whatever holds something, and edits the label of the rest. */
  void enterSelected() {
    Drawing drawing = view.drawing();
    drawing.session().current();
    new SelectionEdits(drawing)
        .single()
        .ifPresent(
            part ->
                drawing.attempt(
                    () -> {
                      if (part instanceof GraphNode node
                          && HitTesting.hasToggle(drawing.scene(), node)) {
                        new DiagramTrail(drawing).enter(node);
                      } else {
                        open(part);
                      }
                    }));
  }
}
