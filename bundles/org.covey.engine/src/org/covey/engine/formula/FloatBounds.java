package org.covey.engine.formula;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.range.Range;
import org.covey.engine.range.RangeArithmetic;
import org.covey.engine.range.Ranks;

/**
 * Turns a bound on the result of float arithmetic into one on its operand, where the result only
 * rises or only falls with it. {@code x * 0.3 > 70} takes Z3 seconds; the bound on {@code x} that
 * means exactly the same is found by bisection, and takes it no time.
 */
public final class FloatBounds {
  /** Choices can double the bounds at every level. */
  private static final int MOST_BOUNDS = 10_000;

  private record Bound(Term term, Range range) {}

  private final Terms terms;
  private final Map<Bound, Term> moved = new HashMap<>();

  public FloatBounds(Terms terms) {
    this.terms = terms;
  }

  /** A term that means the same, with less arithmetic if it compares a float with a constant. */
  public Term simplify(Term term) {
    if (!(term.operator() instanceof TermOperator.Compare compare)
        || !term.operand(0).type().isFloat()) {
      return term;
    }
    boolean mirrored = term.operand(0).isConstant();
    Term subject = term.operand(mirrored ? 1 : 0);
    Term constant = term.operand(mirrored ? 0 : 1);
    if (!constant.isConstant()) {
      return term;
    }
    Relation relation = mirrored ? compare.relation().mirrored() : compare.relation();

    Range range = Range.all(subject.type()).where(relation, constant.range());
    return moved.size() < MOST_BOUNDS && isOpen(subject) ? within(subject, range) : term;
  }

  /** The range holds no NaN, and both zeros or neither. */
  private Term within(Term term, Range range) {
    if (range.includes(term.range()) || range.meet(term.range()).isEmpty()) {
      return terms.bool(range.includes(term.range()));
    }
    Bound bound = new Bound(term, range);
    Term result = moved.get(bound);
    if (result == null) {
      result =
          moved.size() < MOST_BOUNDS && isOpen(term)
              ? move(term, range)
              : terms.within(term, range);
      moved.put(bound, result);
    }
    return result;
  }

  private static boolean isOpen(Term term) {
    return term.type().isFloat()
        && (term.operator() instanceof TermOperator.Choose
            || term.is(UnaryOp.ABS)
            || isMonotonic(term));
  }

  private Term move(Term term, Range range) {
    if (term.operator() instanceof TermOperator.Choose) {
      return terms.choose(
          term.operand(0), within(term.operand(1), range), within(term.operand(2), range));
    }
    if (term.is(UnaryOp.ABS)) {
      Range natural = range.where(Relation.GE, Range.of(term.type(), 0));
      Term operand = term.operand(0);
      return terms.or(
          within(operand, natural),
          within(operand, RangeArithmetic.unary(UnaryOp.NEGATE, natural)));
    }

    Term operand = term.operand(term.operand(0).isConstant() ? 1 : 0);
    return within(operand, preimage(term, operand, range));
  }

  /** Such a function also gives NaN for NaN and for nothing else. */
  private static boolean isMonotonic(Term term) {
    if (term.operator() instanceof TermOperator.Unary unary) {
      return switch (unary.op()) {
        case NEGATE, FLOOR, CEIL, TRUNCATE, ROUND -> true;
        default -> false;
      };
    } else if (term.operator() instanceof TermOperator.Binary binary) {
      return switch (binary.op()) {
        case ADD, SUBTRACT -> term.operands().stream().anyMatch(FloatBounds::isFinite);
        case MULTIPLY -> term.operands().stream().anyMatch(FloatBounds::isFactor);
        case DIVIDE -> isFactor(term.operand(1));
        default -> false;
      };
    }
    return term.operator() instanceof TermOperator.Cast;
  }

  private static boolean isFinite(Term term) {
    return term.isConstant() && Double.isFinite(term.type().decode(term.value()));
  }

  private static boolean isFactor(Term term) {
    return isFinite(term) && term.hasOneEncoding();
  }

  private Range preimage(Term function, Term operand, Range range) {
    terms.work().spend(100);
    Type type = operand.type();
    Range all = Range.all(type).withNan(false);
    LongUnaryOperator valueAt = rank -> Ranks.roundedValueAt(type, rank);
    LongUnaryOperator result =
        rank ->
            Ranks.of(
                function.type(),
                new Valuation(Map.of(operand, valueAt.applyAsLong(rank))).of(function));
    boolean rises = result.applyAsLong(all.low()) <= result.applyAsLong(all.high());
    LongPredicate reached =
        rank ->
            rises
                ? result.applyAsLong(rank) >= range.low()
                : result.applyAsLong(rank) <= range.high();
    LongPredicate notPast =
        rank ->
            rises
                ? result.applyAsLong(rank) <= range.high()
                : result.applyAsLong(rank) >= range.low();
    if (!reached.test(all.high()) || !notPast.test(all.low())) {
      return Range.none(type);
    }
    return new Range(
        type,
        Ranks.of(type, valueAt.applyAsLong(Ranks.farthest(all.high(), all.low(), reached))),
        Ranks.of(type, valueAt.applyAsLong(Ranks.farthest(all.low(), all.high(), notPast))),
        false);
  }
}
