package org.covey.engine.wording;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.formula.Operator;
import org.covey.engine.formula.Term;
import org.covey.engine.range.Arithmetic;
import org.covey.engine.range.Relations;

/** Terms as a user would write them. What is too long to read ends in an ellipsis. */
public final class TermText {
  private static final int MOST_PARTS = 120;
  private static final int SHORT = 5;

  private final Phrases phrases;
  private final Function<Operator.Symbol, String> names;
  private final Function<Term, Optional<String>> shortNames;
  private int left;

  public TermText(Phrases phrases, Function<Operator.Symbol, String> names) {
    this(phrases, names, term -> Optional.empty());
  }

  /** A long computation that has a short name is written by that name. */
  public TermText(
      Phrases phrases,
      Function<Operator.Symbol, String> names,
      Function<Term, Optional<String>> shortNames) {
    this.shortNames = shortNames;
    this.phrases = phrases;
    this.names = names;
  }

  public Text of(Term term) {
    left = MOST_PARTS;
    return write(term, true);
  }

  /** A boolean that does not hold is written as its opposite, with the negation pushed inwards. */
  private Text write(Term term, boolean holds) {
    if (term.is(UnaryOp.NOT)) {
      return write(term.operand(0), !holds);
    } else if (left-- <= 0) {
      return Text.atom("…");
    } else if (shortNames.apply(term).isPresent() && Term.below(List.of(term)).size() > SHORT) {
      Text name = Text.atom(shortNames.apply(term).orElseThrow());
      return holds ? name : Text.unary(UnaryOp.NOT, name);
    } else if (term.type() == Type.BOOL && term.operator() instanceof Operator.Binary) {
      BinaryOp op = term.is(BinaryOp.AND) == holds ? BinaryOp.AND : BinaryOp.OR;
      return Text.binary(
          op, Type.BOOL, write(term.operand(0), holds), write(term.operand(1), holds));
    } else if (term.operator() instanceof Operator.Compare compare
        && (holds
            || term.is(Relation.EQ)
            || term.operands().stream().noneMatch(o -> o.range().nan()))) {
      return compare(
          holds ? compare.relation() : Relations.opposite(compare.relation()),
          term.operand(0),
          term.operand(1));
    }
    return holds ? value(term) : Text.unary(UnaryOp.NOT, write(term, true));
  }

  private Text compare(Relation relation, Term first, Term second) {
    if (first.isConstant()) {
      return compare(Relations.mirrored(relation), second, first);
    }
    return first.operator() instanceof Operator.Symbol symbol && second.isConstant()
        ? phrases.comparison(
            names.apply(symbol), symbol.port().variable(), relation, second.value())
        : Text.compare(relation, write(first, true), write(second, true));
  }

  private Text value(Term term) {
    Operator operator = term.operator();
    Type type = term.type();
    if (term.isConstant()) {
      return Text.atom(Phrases.value(Domain.of(type), term.value()));
    } else if (term.isFree()) {
      return Text.atom(operator instanceof Operator.Symbol symbol ? names.apply(symbol) : "…");
    }
    Text first = write(term.operand(0), true);
    if (operator instanceof Operator.Unary unary) {
      return Text.unary(unary.op(), first);
    } else if (operator instanceof Operator.Choose) {
      return Text.choose(first, write(term.operand(1), true), write(term.operand(2), true));
    } else if (operator instanceof Operator.Binary binary) {
      Term second = term.operand(1);
      return term.is(BinaryOp.ADD) && type.isSigned() && second.isConstant() && second.value() < 0
          ? Text.binary(
              BinaryOp.SUBTRACT,
              type,
              first,
              Text.atom(type.exact(second.value()).negate().toString()))
          : Text.binary(binary.op(), type, first, write(second, true));
    }
    return Arithmetic.keepsValue(type, term.operand(0).range())
        ? first
        : Text.call(nameOf(type), List.of(first));
  }

  private static String nameOf(Type type) {
    if (type.isFloat()) {
      return type == Type.F32 ? "single" : "double";
    }
    return (type.isSigned() ? "int" : "uint") + type.bits();
  }
}
