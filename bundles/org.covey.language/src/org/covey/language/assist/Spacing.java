package org.covey.language.assist;

import java.util.List;
import java.util.Set;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.nodemodel.ILeafNode;

/** Which neighbours on a line have no space between them. */
final class Spacing {
  private static final Set<String> TIGHT_BEFORE = Set.of(",", ";", ")", "]", ".", "..", "++", "--");
  private static final Set<String> TIGHT_AFTER = Set.of("(", "[", ".", "..");

  private Spacing() {}

  static boolean isTight(ILeafNode left, ILeafNode right) {
    String before = left.getText();
    String after = right.getText();
    if (isIn(left, "Prefix", "Bound")) {
      // Two minus signs would become a decrement.
      return !(before.equals("-") && after.startsWith("-"));
    }
    if (TIGHT_AFTER.contains(before) || TIGHT_BEFORE.contains(after)) {
      return true;
    }
    return switch (after) {
      case "(" ->
          isIn(right, "Call", "Function", "Flow", "Instance")
              || (before.equals("in") && isIn(left, "Primary"));
      case "[" -> isIn(right, "Target", "TypeSpec");
      case ":" -> !isIn(right, "Transition", "Expression");
      case "}" -> isIn(right, "TypeSpec") || before.equals("{");
      default -> before.equals("{") && isIn(left, "TypeSpec");
    };
  }

  /** Whether it is a keyword or a sign that one of the grammar's rules spells out. */
  static boolean isIn(ILeafNode leaf, String... rules) {
    return leaf.getGrammarElement() instanceof Keyword keyword
        && List.of(rules).contains(GrammarUtil.containingRule(keyword).getName());
  }
}
