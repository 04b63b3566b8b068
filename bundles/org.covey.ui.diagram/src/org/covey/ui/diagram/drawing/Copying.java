package org.covey.ui.diagram.drawing;

import java.util.List;
import org.covey.language.edit.Change;
import org.covey.language.edit.Clippings;
import org.covey.language.edit.Refusal;
import org.covey.language.model.Container;
import org.covey.ui.diagram.geometry.Point;
import org.covey.ui.diagram.graph.Node;
import org.covey.ui.diagram.layout.FreeSpace;
import org.covey.ui.diagram.layout.Hits;
import org.covey.ui.diagram.layout.Layout;
import org.covey.ui.diagram.layout.Scene;
import org.covey.ui.diagram.layout.Succession;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.widgets.Display;

/** Copies parts as the model's own text, so that they can be pasted into a source page too. */
public record Copying(Drawing drawing) {
  /** The layout of what was copied last, in any editor; the clipboard holds only text. */
  private static Copy last = new Copy("", Layout.NONE, List.of());

  private record Copy(String text, Layout layout, List<String> keys) {}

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
      throw new Refusal("The clipboard holds no states or blocks.");
    }
    Copy copy = text.equals(last.text) ? last : new Copy(text, Layout.NONE, List.of());
    Scene scene = drawing.scene();
    List<Node> barred =
        scene.nodes().stream()
            .filter(
                node ->
                    copy.keys.contains(node.key())
                        || (node.children().isEmpty() && !drawing.selection().get().contains(node)))
            .toList();
    insert(copy, new Hits(scene, 0).parentAt(at, barred), at);
  }

  public void duplicate() {
    Node first = drawing.selectedNodes().get(0);
    insert(ofSelection(), first.parent(), drawing.scene().rect(first).corner());
  }

  private Copy ofSelection() {
    List<Node> selected = drawing.selectedNodes();
    List<Node> nodes = drawing.scene().nodes().stream().filter(selected::contains).toList();
    return new Copy(
        Clippings.copy(drawing.source(), Editing.members(nodes)),
        drawing.scene().layout(),
        nodes.stream().map(Node::key).toList());
  }

  private void insert(Copy copy, Node parent, Point at) {
    Change change = Clippings.paste(drawing.source(), (Container) parent.element(), copy.text);
    drawing.draw(
        change,
        drawing.scene(),
        (scene, made) -> {
          List<Node> nodes =
              made.stream().filter(Node.class::isInstance).map(Node.class::cast).toList();
          if (!nodes.isEmpty() && nodes.size() == copy.keys.size()) {
            Succession.graft(scene, copy.layout, nodes, copy.keys);
            FreeSpace.moveToRoom(scene, nodes, at);
          }
        });
  }
}
