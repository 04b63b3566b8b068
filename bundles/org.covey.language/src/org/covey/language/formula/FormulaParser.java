package org.covey.language.formula;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.language.model.Claim;
import org.covey.language.model.Expression;
import org.covey.language.model.Model;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.RequirementClause;
import org.covey.language.syntax.TextToken;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/** Reads a formula's text. One with the word {@code shall} is a sentence of FRETish. */
public final class FormulaParser {
  /**
   * What a text is, as far as it could be read.
   *
   * @param keywords with their offsets in the formula
   * @param expected the phrases that could be added at its end
   * @param expectsOperand whether a name could be added there
   */
  public record Reading(
      Optional<Expression> tree,
      Optional<FormulaFault> fault,
      List<TextToken> keywords,
      Set<String> expected,
      boolean expectsOperand) {}

  private FormulaParser() {}

  /** Gives each claim whose formula can be read its condition. */
  public static void readAllIn(Model model) {
    for (Claim claim : EcoreUtil2.typeSelect(model.getMembers(), Claim.class)) {
      readingOf(claim).flatMap(Reading::tree).ifPresent(claim::setCondition);
    }
  }

  /** Empty unless the claim has a formula that cannot be read. */
  public static Optional<FormulaFault> faultOf(Claim claim) {
    return claim.getCondition() == null
        ? readingOf(claim).flatMap(Reading::fault)
        : Optional.empty();
  }

  private static Optional<Reading> readingOf(Claim claim) {
    return NodeModelUtils.findNodesForFeature(claim, ModelPackage.Literals.CLAIM__FORMULA).stream()
        .findFirst()
        .filter(node -> claim.getFormula() != null)
        .map(
            node -> read(claim.getFormula(), node.getOffset(), claim instanceof RequirementClause));
  }

  /** For a requirement's formula by itself. */
  public static Reading read(String formula) {
    return read(formula, 0, true);
  }

  private static Reading read(String formula, int offset, boolean mayBeSentence) {
    FormulaTokens in = new FormulaTokens(formula, offset);
    if (mayBeSentence && in.has("shall")) {
      return read(in, true);
    }
    Reading plain = read(in, false);
    if (!mayBeSentence || plain.tree.isPresent()) {
      return plain;
    }
    // It may be a sentence that has not come to its shall.
    Reading sentence = read(new FormulaTokens(formula, offset), true);
    return sentence.keywords.size() > plain.keywords.size() ? sentence : plain;
  }

  /** The likeliest ways to read the start of a formula that is being typed. */
  public static List<Reading> readStart(String start, boolean mayBeSentence) {
    FormulaTokens in = new FormulaTokens(start, 0);
    in.isUnfinished = true;
    Reading plain = read(in, false);
    if (!mayBeSentence) {
      return List.of(plain);
    }
    Reading sentence = read(new FormulaTokens(start, 0), true);
    boolean goesOn = sentence.expectsOperand || !sentence.expected.isEmpty();
    return goesOn && sentence.keywords.size() > plain.keywords.size()
        ? List.of(sentence)
        : List.of(sentence, plain);
  }

  private static Reading read(FormulaTokens in, boolean isSentence) {
    Expression tree = null;
    FormulaFault fault = null;
    try {
      in.requireShort();
      Expression whole =
          isSentence ? new SentenceParser(in).read() : new ConditionParser(in, false).expression();
      if (!in.isAtEnd()) {
        throw in.fault(
            in.peek(0),
            "did not expect '%s' here; an operator is missing, or a bracket is closed too early"
                .formatted(in.peek(0).text()));
      }
      tree = whole;
    } catch (FormulaFault found) {
      fault = found;
    }
    return new Reading(
        Optional.ofNullable(tree),
        Optional.ofNullable(fault),
        in.keywords,
        in.expected,
        in.expectsOperand);
  }
}
