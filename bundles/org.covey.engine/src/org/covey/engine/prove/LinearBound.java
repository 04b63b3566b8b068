package org.covey.engine.prove;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongBiFunction;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Valuation;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * Says that a sum of multiples of integers is at most a number. It is only a way to choose
 * conditions for the solver to check, so it may overlook that a counter wraps.
 */
record LinearBound(SortedMap<Term, BigInteger> factors, BigInteger most) {
  private static final int MOST_ADDENDS = 4;
  private static final int FACTOR_BITS = 24;

  LinearBound {
    factors.values().removeIf(factor -> factor.signum() == 0);
  }

  /** Null unless the literal orders two sums of a few integers. */
  static @Nullable LinearBound of(Term literal, TransitionSystem system) {
    boolean holds = !literal.is(UnaryOp.NOT);
    Term atom = holds ? literal : literal.operand(0);
    Type type = atom.is(Relation.LT) ? atom.operand(0).type() : Type.BOOL;
    if (!type.isInteger()) {
      return null;
    }
    Map<Term, LinearBound> done = new HashMap<>();
    LinearBound less =
        value(atom.operand(0), system, done)
            .plus(value(atom.operand(1), system, done), BigInteger.ONE.negate())
            .moved(BigInteger.ONE.negate());
    return (holds ? less : less.opposite()).lowest();
  }

  /** The bound that says that the term is at most zero. */
  private static LinearBound value(
      Term term, TransitionSystem system, Map<Term, LinearBound> done) {
    LinearBound parts = parts(term, system, done);
    if (parts.factors.size() < 2 || parts.fits(term.type())) {
      return parts;
    }
    // A difference of time stamps is meant to wrap, and counts as one variable.
    return single(system.sum(term.type(), parts.factors)).moved(parts.most);
  }

  /** Sums that feed each other in a loop share their terms, so each is taken apart once. */
  private static LinearBound parts(
      Term term, TransitionSystem system, Map<Term, LinearBound> done) {
    LinearBound parts = done.get(term);
    if (parts == null) {
      parts = split(term, system, done);
      done.put(term, parts);
    }
    return parts;
  }

  private static LinearBound split(
      Term term, TransitionSystem system, Map<Term, LinearBound> done) {
    if (term.isConstant()) {
      return new LinearBound(new TreeMap<>(), term.type().exact(term.value()).negate());
    } else if (term.is(BinaryOp.ADD) || term.is(BinaryOp.SUBTRACT)) {
      return parts(term.operand(0), system, done)
          .plus(
              parts(term.operand(1), system, done),
              BigInteger.valueOf(term.is(BinaryOp.ADD) ? 1 : -1));
    } else if (term.is(BinaryOp.MULTIPLY) && term.operands().stream().anyMatch(Term::isConstant)) {
      int place = term.operand(0).isConstant() ? 0 : 1;
      return parts(term.operand(1 - place), system, done)
          .times(term.type().exact(term.operand(place).value()));
    } else if (term.operator() instanceof TermOperator.Cast && term.operand(0).type().isInteger()) {
      return value(term.operand(0), system, done);
    }
    return single(term);
  }

  private static LinearBound single(Term term) {
    return new LinearBound(new TreeMap<>(Map.of(term, BigInteger.ONE)), BigInteger.ZERO);
  }

  private boolean fits(Type type) {
    // Without the constant, so that a sum is read in one way however far it has counted.
    return type == Type.I64 || (type.holds(end(false)) && type.holds(end(true)));
  }

  private BigInteger end(boolean greatest) {
    return sum(
        (term, factor) ->
            greatest == (factor.signum() > 0) ? term.range().greatest() : term.range().least());
  }

  /** The sum's value. */
  BigInteger in(Valuation values) {
    return sum((term, factor) -> values.of(term));
  }

  private BigInteger sum(ToLongBiFunction<Term, BigInteger> values) {
    return factors.entrySet().stream()
        .map(
            each ->
                each.getValue()
                    .multiply(
                        each.getKey()
                            .type()
                            .exact(values.applyAsLong(each.getKey(), each.getValue()))))
        .reduce(BigInteger.ZERO, BigInteger::add);
  }

  /** Whether it has a variable with too many values to go through one by one. */
  boolean isWide() {
    return factors.keySet().stream()
        .anyMatch(term -> !term.range().hasAtMost(Tuning.CONTROL_VALUES));
  }

  LinearBound moved(BigInteger amount) {
    return new LinearBound(factors, most.add(amount));
  }

  private LinearBound opposite() {
    return moved(BigInteger.ONE).times(BigInteger.ONE.negate());
  }

  LinearBound times(BigInteger factor) {
    return new LinearBound(new TreeMap<>(), BigInteger.ZERO).plus(this, factor);
  }

  LinearBound plus(LinearBound other, BigInteger factor) {
    SortedMap<Term, BigInteger> sum = new TreeMap<>(factors);
    other.factors.forEach((term, each) -> sum.merge(term, each.multiply(factor), BigInteger::add));
    return new LinearBound(sum, most.add(other.most.multiply(factor)));
  }

  /** In lowest terms, or null if it has no variable or is too large to be of use. */
  @Nullable LinearBound lowest() {
    BigInteger common = factors.values().stream().reduce(BigInteger.ZERO, BigInteger::gcd);
    if (factors.isEmpty() || factors.size() > MOST_ADDENDS) {
      return null;
    }
    SortedMap<Term, BigInteger> lower = new TreeMap<>(factors);
    lower.replaceAll((term, factor) -> factor.divide(common));
    BigInteger bound = most.subtract(most.mod(common)).divide(common);
    boolean small =
        bound.bitLength() < Long.SIZE - 1
            && lower.values().stream().allMatch(factor -> factor.bitLength() <= FACTOR_BITS);
    return small ? new LinearBound(lower, bound) : null;
  }

  Term toTerm(TransitionSystem system) {
    boolean rises = factors.values().iterator().next().signum() > 0;
    LinearBound upper = rises ? this : opposite();
    Term subject = factors.size() == 1 ? factors.firstKey() : system.sum(Type.I64, upper.factors);
    Term below =
        subject.type().holds(upper.most)
            ? system.terms.compare(Relation.LE, subject, upper.most.longValue())
            : system.terms.bool(upper.most.signum() > 0);
    return rises ? below : system.terms.not(below);
  }
}
