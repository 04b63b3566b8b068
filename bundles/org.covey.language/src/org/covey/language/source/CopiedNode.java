package org.covey.language.source;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.impl.CompositeNode;
import org.eclipse.xtext.nodemodel.impl.CompositeNodeWithSemanticElement;
import org.eclipse.xtext.nodemodel.impl.SyntheticCompositeNode;
import org.jspecify.annotations.Nullable;

/**
 * The copy of a node, as yet without children. Xtext folds a chain of rules that each call only the
 * next into one node. A copy stays folded, since folding it anew costs as much as parsing.
 */
final class CopiedNode extends CompositeNodeWithSemanticElement {
  CopiedNode(CompositeNode original, @Nullable EObject element) {
    basicSetGrammarElement(
        original instanceof CopiedNode earlier
            ? earlier.basicGetGrammarElement()
            : rulesOf(original));
    basicSetLookAhead(original.getLookAhead());
    if (element != null) {
      basicSetSemanticElement(element);
      element.eAdapters().add(this);
    }
  }

  /** As Xtext keeps them: the only one, or else an array with the outermost first. */
  private static Object rulesOf(CompositeNode node) {
    List<EObject> rules = new ArrayList<>();
    rules.add(node.getGrammarElement());
    for (INode link = node.getFirstChild();
        link instanceof SyntheticCompositeNode folded;
        link = folded.getFirstChild()) {
      rules.add(folded.getGrammarElement());
    }
    return rules.size() == 1 ? rules.get(0) : rules.toArray(new EObject[0]);
  }
}
