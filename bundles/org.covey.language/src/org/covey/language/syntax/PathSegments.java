package org.covey.language.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.language.model.Transition;
import org.eclipse.xtext.CrossReference;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.impl.CompositeNode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/** Reads the names of a dotted path out of the parse tree. */
public final class PathSegments {
  private PathSegments() {}

  public static List<ILeafNode> of(INode path) {
    List<ILeafNode> names = new ArrayList<>();
    addNames(path, names);
    return names;
  }

  private static void addNames(INode node, List<ILeafNode> names) {
    if (node instanceof CompositeNode parent) {
      parent.basicGetChildren().forEach(child -> addNames(child, names));
    } else if (node instanceof ILeafNode leaf && !leaf.isHidden() && !leaf.getText().equals(".")) {
      names.add(leaf);
    }
  }

  /** Empty if a syntax error has left the transition without a target. */
  public static Optional<INode> targetNode(Transition transition) {
    ICompositeNode whole = NodeModelUtils.getNode(transition);
    for (INode child : whole == null ? List.<INode>of() : whole.getChildren()) {
      if (child.getGrammarElement() instanceof CrossReference) {
        return Optional.of(child);
      }
    }
    return Optional.empty();
  }

  public static List<ILeafNode> ofTarget(Transition transition) {
    return targetNode(transition).map(PathSegments::of).orElse(List.of());
  }

  /** The target as written, whether or not it exists. */
  public static List<String> targetPath(Transition transition) {
    return ofTarget(transition).stream().map(word -> Spelling.unquote(word.getText())).toList();
  }
}
