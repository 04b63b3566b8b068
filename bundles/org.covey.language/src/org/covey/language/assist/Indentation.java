package org.covey.language.assist;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.covey.language.model.Member;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Statement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gives each line its level: one more than the line that opened the bracket around it, or that
 * started the member, statement or row which it continues.
 */
final class Indentation {
  private static final Set<String> OPENERS = Set.of("{", "(", "[");
  private static final Set<String> CLOSERS = Set.of("}", ")", "]");

  /** Where a bracket or a construct starts, and the level of that line. */
  private record Start(int offset, int level) {}

  private final Deque<Start> brackets = new ArrayDeque<>();
  private final Map<EObject, Start> constructs = new HashMap<>();
  private int level;

  static boolean closes(ILeafNode token) {
    return CLOSERS.contains(token.getText());
  }

  /** Takes the text's next token, and gives the level of its line. */
  int pass(ILeafNode token, boolean startsLine) {
    EObject own = constructAround(NodeModelUtils.findActualSemanticObjectFor(token));
    if (startsLine) {
      level = levelOf(token, own);
    }
    for (EObject at = own;
        at != null && !constructs.containsKey(at);
        at = constructAround(at.eContainer())) {
      constructs.put(at, new Start(token.getOffset(), level));
    }
    if (OPENERS.contains(token.getText())) {
      brackets.push(new Start(token.getOffset(), opensBody(token) ? startOf(own).level() : level));
    } else if (closes(token)) {
      brackets.pop();
    }
    return level;
  }

  private int levelOf(ILeafNode token, @Nullable EObject own) {
    Start construct = startOf(own);
    if (closes(token)) {
      return brackets.element().level();
    } else if (opensBody(token) || token.getText().equals("else")) {
      return construct.level();
    }
    Start bracket = brackets.peek();
    return 1
        + (bracket != null && bracket.offset() >= construct.offset() ? bracket : construct).level();
  }

  /** Of the innermost construct that has started already. */
  private Start startOf(@Nullable EObject construct) {
    for (EObject at = construct; at != null; at = at.eContainer()) {
      Start start = constructs.get(at);
      if (start != null) {
        return start;
      }
    }
    return new Start(-1, -1);
  }

  private static boolean opensBody(ILeafNode token) {
    return token.getText().equals("{") && !Spacing.isIn(token, "ConditionActions", "TypeSpec");
  }

  private static @Nullable EObject constructAround(@Nullable EObject element) {
    EObject at = element;
    while (at != null
        && !(at instanceof Member
            || at instanceof Statement
            || at instanceof RowGroup
            || at instanceof Row)) {
      at = at.eContainer();
    }
    return at;
  }
}
