package org.covey.ui.diagram.drawing;

import java.util.List;
import org.covey.language.edit.Change;
import org.covey.language.edit.ChartClipboard;
import org.covey.language.edit.EditRefusal;
import org.covey.language.model.Container;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.layout.DiagramLayout;
import org.covey.report.diagram.layout.FreeSpace;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.report.diagram.layout.LayoutCarryOver;
import org.covey.report.diagram.layout.Scene;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.widgets.Display;

/** Copies parts as the model's own text, so that they can be pasted into a source page too. */
public record PartClipboard(Drawing drawing) {
  /** The layout of what was copied last, in any editor; the clipboard holds only text. */
  private static Copy last = new Copy("", DiagramLayout.NONE, List.of());

  private record Copy(String text, DiagramLayout layout, List<String> keys) {}

  public void copy() {
    Copy copy = ofSelection();
    if (!copy.text.isEmpty()) {
      last = copy;
      Clipboard clipboard = new Clipboard(Display.getCurrent());
      clipboard.setContents(new Object[] {copy.text}, new Transfer[] {TextTransfer.getInstance()});
      clipboard.dispose();
    }
  }

  /** Pastes into the state at the point, or beside the original if that is where the point is. */
  public void paste(Point at) {
    Clipboard clipboard = new Clipboard(Display.getCurrent());
    Object contents = clipboard.getContents(TextTransfer.getInstance());
    clipboard.dispose();
    if (!(contents instanceof String text) || text.isBlank()) {
      throw new EditRefusal("The clipboard holds no states or blocks.");
    }
    Copy copy = text.equals(last.text) ? last : new Copy(text, DiagramLayout.NONE, List.of());
    Scene scene = drawing.scene();
    List<GraphNode> barred =
        scene.nodes().stream()
            .filter(
                node ->
                    copy.keys.contains(node.key())
                        || (node.children().isEmpty() && !drawing.selection().get().contains(node)))
            .toList();
    insert(copy, new HitTesting(scene, 0).parentAt(at, barred), at);
  }

  public void duplicate() {
    GraphNode first = drawing.selectedNodes().get(0);
    insert(ofSelection(), first.parent(), drawing.scene().rect(first).corner());
  }

  private Copy ofSelection() {
    List<GraphNode> selected = drawing.selectedNodes();
    List<GraphNode> nodes = drawing.scene().nodes().stream().filter(selected::contains).toList();
    return new Copy(
        ChartClipboard.copy(drawing.source(), SelectionEdits.members(nodes)),
        drawing.scene().layout(),
        nodes.stream().map(GraphNode::key).toList());
  }

  private void insert(Copy copy, GraphNode parent, Point at) {
    Change change = ChartClipboard.paste(drawing.source(), (Container) parent.element(), copy.text);
    drawing.draw(
        change,
        drawing.scene(),
        (scene, made) -> {
          List<GraphNode> nodes =
              made.stream().filter(GraphNode.class::isInstance).map(GraphNode.class::cast).toList();
          if (!nodes.isEmpty() && nodes.size() == copy.keys.size()) {
            LayoutCarryOver.graft(scene, copy.layout, nodes, copy.keys);
            FreeSpace.moveToRoom(scene, nodes, at);
          }
        });
  }
}
