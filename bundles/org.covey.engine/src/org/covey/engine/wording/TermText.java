package org.covey.engine.wording;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.notation.ExprText;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.range.RangeArithmetic;

/** Terms as a user would write them. What is too long to read ends in an ellipsis. */
public final class TermText {
  private static final int MOST_PARTS = 120;
  private static final int SHORT = 5;

  private final ValuePhrases phrases;
  private final Function<TermOperator.Symbol, String> names;
  private final Function<Term, Optional<String>> shortNames;
  private int left;

  public TermText(ValuePhrases phrases, Function<TermOperator.Symbol, String> names) {
    this(phrases, names, term -> Optional.empty());
  }

  /** A long computation that has a short name is written by that name. */
  public TermText(
      ValuePhrases phrases,
      Function<TermOperator.Symbol, String> names,
      Function<Term, Optional<String>> shortNames) {
    this.shortNames = shortNames;
    this.phrases = phrases;
    this.names = names;
  }

  public ExprText of(Term term) {
    left = MOST_PARTS;
    return write(term, true);
  }

  /** A boolean that does not hold is written as its opposite, with the negation pushed inwards. */
  private ExprText write(Term term, boolean holds) {
    if (term.is(UnaryOp.NOT)) {
      return write(term.operand(0), !holds);
    } else if (left-- <= 0) {
      return ExprText.atom("…");
    } else if (shortNames.apply(term).isPresent() && Term.below(List.of(term)).size() > SHORT) {
      ExprText name = ExprText.atom(shortNames.apply(term).orElseThrow());
      return holds ? name : ExprText.unary(UnaryOp.NOT, name);
    } else if (term.type() == Type.BOOL && term.operator() instanceof TermOperator.Binary) {
      BinaryOp op = term.is(BinaryOp.AND) == holds ? BinaryOp.AND : BinaryOp.OR;
      return ExprText.binary(
          op, Type.BOOL, write(term.operand(0), holds), write(term.operand(1), holds));
    } else if (term.operator() instanceof TermOperator.Compare compare
        && (holds
            || term.is(Relation.EQ)
            || term.operands().stream().noneMatch(o -> o.range().nan()))) {
      return compare(
          holds ? compare.relation() : compare.relation().opposite(),
          term.operand(0),
          term.operand(1));
    }
    return holds ? value(term) : ExprText.unary(UnaryOp.NOT, write(term, true));
  }

  private ExprText compare(Relation relation, Term first, Term second) {
    if (first.isConstant()) {
      return compare(relation.mirrored(), second, first);
    }
    return first.operator() instanceof TermOperator.Symbol symbol && second.isConstant()
        ? phrases.comparison(
            names.apply(symbol), symbol.port().variable(), relation, second.value())
        : ExprText.compare(relation, write(first, true), write(second, true));
  }

  private ExprText value(Term term) {
    TermOperator operator = term.operator();
    Type type = term.type();
    if (term.isConstant()) {
      return ExprText.atom(ValuePhrases.value(Domain.of(type), term.value()));
    } else if (term.isFree()) {
      return ExprText.atom(
          operator instanceof TermOperator.Symbol symbol ? names.apply(symbol) : "…");
    }
    ExprText first = write(term.operand(0), true);
    if (operator instanceof TermOperator.Unary unary) {
      return ExprText.unary(unary.op(), first);
    } else if (operator instanceof TermOperator.Choose) {
      return ExprText.choose(first, write(term.operand(1), true), write(term.operand(2), true));
    } else if (operator instanceof TermOperator.Binary binary) {
      Term second = term.operand(1);
      return term.is(BinaryOp.ADD) && type.isSigned() && second.isConstant() && second.value() < 0
          ? ExprText.binary(
              BinaryOp.SUBTRACT,
              type,
              first,
              ExprText.atom(type.exact(second.value()).negate().toString()))
          : ExprText.binary(binary.op(), type, first, write(second, true));
    }
    return RangeArithmetic.keepsValue(type, term.operand(0).range())
        ? first
        : ExprText.call(nameOf(type), first);
  }

  private static String nameOf(Type type) {
    if (type.isFloat()) {
      return type == Type.F32 ? "single" : "double";
    }
    return (type.isSigned() ? "int" : "uint") + type.bits();
  }
}
