package org.covey.language.edit;

import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/** The offsets of the braces round an element's body. */
record Braces(int open, int close) {
  static Optional<Braces> of(EObject element) {
    int open = -1;
    int close = -1;
    for (INode child : NodeModelUtils.getNode(element).getChildren()) {
      if (child instanceof ILeafNode leaf && leaf.getText().equals("{") && open < 0) {
        open = leaf.getOffset();
      } else if (child instanceof ILeafNode leaf && leaf.getText().equals("}")) {
        close = leaf.getOffset();
      }
    }
    return open < 0 ? Optional.empty() : Optional.of(new Braces(open, close));
  }
}
