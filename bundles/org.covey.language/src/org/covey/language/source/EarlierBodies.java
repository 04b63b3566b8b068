package org.covey.language.source;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.Optional;
import org.covey.language.model.Container;
import org.covey.language.model.Function;
import org.covey.language.model.Member;
import org.covey.language.model.Table;
import org.covey.language.model.Task;
import org.covey.language.model.Vertex;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/**
 * The bodies in braces that an earlier text had: those of charts, states, junctions, tables, row
 * groups, functions and tasks. Such a body reads the same wherever it stands, so a later text that
 * still has it need not have it parsed.
 */
final class EarlierBodies {
  /** A body is looked up by at most so much of what stands before it on its line. */
  private static final int HEAD_LENGTH = 60;

  private final String text;
  private final ListMultimap<String, Body> byHead = ArrayListMultimap.create();

  /** What stands between two braces, which are children of the owner's node. */
  record Body(EObject owner, INode open, INode close) {
    int start() {
      return open.getTotalEndOffset();
    }

    int length() {
      return close.getTotalOffset() - start();
    }
  }

  /** The source has no syntax error. */
  EarlierBodies(Source earlier) {
    text = earlier.text();
    addAllIn(earlier.model());
  }

  private void addAllIn(Container parent) {
    for (Member member : parent.getMembers()) {
      if (member instanceof Vertex vertex) {
        add(vertex);
        addAllIn(vertex);
      } else if (member instanceof Table table) {
        add(table);
        table.getGroups().forEach(this::add);
      } else if (member instanceof Function || member instanceof Task) {
        add(member);
      }
    }
  }

  private void add(EObject owner) {
    ICompositeNode node = NodeModelUtils.getNode(owner);
    for (INode child : node.getChildren()) {
      if (child.getGrammarElement() instanceof Keyword word && word.getValue().equals("{")) {
        Body body = new Body(owner, child, node.getLastChild());
        if (body.length() > 0) {
          byHead.put(headBefore(text, body.start()), body);
        }
        return;
      }
    }
  }

  /** One that another text has, with its closing brace, right after an opening brace. */
  Optional<Body> at(String other, int start) {
    return byHead.get(headBefore(other, start)).stream()
        .filter(body -> other.regionMatches(start, text, body.start(), body.length() + 1))
        .findFirst();
  }

  private static String headBefore(String text, int end) {
    String head = text.substring(Math.max(0, end - HEAD_LENGTH), end);
    return head.substring(head.lastIndexOf('\n') + 1);
  }
}
