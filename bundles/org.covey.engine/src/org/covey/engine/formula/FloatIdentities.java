package org.covey.engine.formula;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/**
 * Sees that two float terms are the same number, as {@code (a + b) / 2} and {@code 0.5 * (b + a)}
 * are. A requirement often restates a formula of its model, and Z3 cannot compare two products bit
 * by bit in any useful time. Only laws that hold after rounding are used, so nothing is regrouped.
 */
final class FloatIdentities {
  private static final int MOST_CHOICES = 64;

  /** Terms of one form are equal or both NaN, so they differ at most in the sign of a zero. */
  private record Form(int shape, boolean negated) {
    Form negatedIf(boolean flips) {
      return flips && !equals(ZERO) ? new Form(shape, !negated) : this;
    }

    Form magnitude() {
      return new Form(shape, false);
    }
  }

  private record Shape(Object operator, Type type, List<Form> operands) {}

  private static final Form ZERO = new Form(0, false);

  private final Terms terms;
  private final Map<Term, Form> forms = new HashMap<>();
  private final Map<Shape, Form> shapes = new HashMap<>();
  private int choicesLeft;

  FloatIdentities(Terms terms) {
    this.terms = terms;
  }

  /** A simpler term for their equality, if one side is the other or may choose it. */
  Optional<Term> equality(Term left, Term right) {
    if (formOf(left).equals(formOf(right))) {
      return left.equals(right) && nanSource(left).equals(left) && !left.is(UnaryOp.SQRT)
          ? Optional.empty()
          : Optional.of(isNumber(left));
    }
    choicesLeft = MOST_CHOICES;
    return byCases(left, right).or(() -> byCases(right, left));
  }

  private Optional<Term> byCases(Term choice, Term other) {
    if (formOf(choice).equals(formOf(other))) {
      return Optional.of(isNumber(other));
    } else if (choice.operator().kind() != TermOperator.Kind.CHOOSE || choicesLeft-- <= 0) {
      return Optional.empty();
    }
    Optional<Term> first = byCases(choice.operand(1), other);
    Optional<Term> second = byCases(choice.operand(2), other);
    if (first.isEmpty() && second.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        terms.choose(
            choice.operand(0),
            first.orElseGet(() -> terms.equalAsWritten(choice.operand(1), other)),
            second.orElseGet(() -> terms.equalAsWritten(choice.operand(2), other))));
  }

  private Term isNumber(Term term) {
    Term source = nanSource(term);
    return source.is(UnaryOp.SQRT)
        ? terms.compare(Relation.GE, source.operand(0), 0)
        : terms.equalAsWritten(source, source);
  }

  /** The innermost term that is NaN exactly when this one is. */
  private static Term nanSource(Term whole) {
    Term term = whole;
    while (true) {
      boolean adds = term.is(BinaryOp.ADD) || term.is(BinaryOp.SUBTRACT);
      boolean scales = term.is(BinaryOp.MULTIPLY) || term.is(BinaryOp.DIVIDE);
      if (term.is(UnaryOp.NEGATE)
          || term.is(UnaryOp.ABS)
          || ((adds || scales) && isPlainNumber(term.operand(1)))) {
        term = term.operand(0);
      } else if ((adds || scales) && isPlainNumber(term.operand(0))) {
        term = term.operand(1);
      } else {
        return term;
      }
    }
  }

  private static boolean isPlainNumber(Term term) {
    return term.hasOneEncoding() && Double.isFinite(term.type().decode(term.value()));
  }

  private Form formOf(Term term) {
    term.visit(forms::containsKey, below -> forms.put(below, made(below)));
    return known(term);
  }

  private Form known(Term term) {
    return Objects.requireNonNull(forms.get(term));
  }

  private Form made(Term term) {
    terms.work().spend(1);
    Type type = term.type();
    if (!type.isFloat()) {
      return term.operands().isEmpty() ? itself(term) : alike(term);
    } else if (!term.range().nan()
        && type.decode(term.range().least()) == 0
        && type.decode(term.range().greatest()) == 0) {
      return ZERO;
    }
    return switch (term.operator().kind()) {
      case CONSTANT -> constant(type, type.decode(term.value()));
      case SYMBOL, UNKNOWN -> itself(term);
      case UNARY -> term.is(UnaryOp.NEGATE) ? known(term.operand(0)).negatedIf(true) : alike(term);
      case BINARY -> binary(term);
      case COMPARE, CHOOSE, CAST -> alike(term);
    };
  }

  private Form binary(Term term) {
    Type type = term.type();
    Term right = term.operand(1);
    Form first = known(term.operand(0));
    if (term.is(BinaryOp.ADD) || term.is(BinaryOp.SUBTRACT)) {
      return sum(type, first, known(right).negatedIf(term.is(BinaryOp.SUBTRACT)));
    } else if (term.is(BinaryOp.MULTIPLY)) {
      return product(type, first, known(right));
    } else if (term.is(BinaryOp.DIVIDE) && hasExactInverse(right)) {
      return product(type, first, constant(type, 1 / type.decode(right.value())));
    } else if (term.is(BinaryOp.DIVIDE)) {
      // The sign of a zero matters in a divisor, as it does in the other operators.
      boolean mayBeZero = right.range().contains(0) || right.range().contains(type.encode(-0.0));
      return shaped(BinaryOp.DIVIDE, type, first, mayBeZero ? itself(right) : known(right));
    }
    return itself(term);
  }

  private static boolean hasExactInverse(Term divisor) {
    if (!isPlainNumber(divisor)) {
      return false;
    }
    double size = Math.abs(divisor.type().decode(divisor.value()));
    int power = Math.getExponent(size);
    return size == Math.scalb(1.0, power) && Math.abs(power) < Float.MAX_EXPONENT;
  }

  private Form sum(Type type, Form a, Form b) {
    if (a.equals(ZERO) || b.equals(ZERO)) {
      return a.equals(ZERO) ? b : a;
    } else if (a.shape > b.shape) {
      return sum(type, b, a);
    }
    return shaped(BinaryOp.ADD, type, a.magnitude(), b.negatedIf(a.negated)).negatedIf(a.negated);
  }

  private Form product(Type type, Form a, Form b) {
    if (a.shape > b.shape) {
      return product(type, b, a);
    }
    int one = constant(type, 1).shape;
    Form size =
        a.shape == one || b.shape == one
            ? (a.shape == one ? b : a).magnitude()
            : shaped(BinaryOp.MULTIPLY, type, a.magnitude(), b.magnitude());
    return size.negatedIf(a.negated != b.negated);
  }

  private Form constant(Type type, double value) {
    return shaped(Math.abs(value), type).negatedIf(value < 0);
  }

  /** For an operator in whose result the sign of a zero can change only the sign of a zero. */
  private Form alike(Term term) {
    return shaped(
        term.operator(),
        term.type(),
        term.operands().stream().map(this::known).toArray(Form[]::new));
  }

  private Form itself(Term term) {
    return shaped(term, term.type());
  }

  private Form shaped(Object operator, Type type, Form... operands) {
    return shapes.computeIfAbsent(
        new Shape(operator, type, List.of(operands)), key -> new Form(shapes.size() + 1, false));
  }
}
