package org.covey.engine.prove;

import java.util.HashMap;
import java.util.Map;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Type;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Terms;
import org.covey.engine.range.Range;

/**
 * When a term is a counter moved by a small amount, and by how much. With it, a step that advances
 * two counters plainly keeps their difference, which a solver would have to find bit by bit.
 */
final class CounterShift {
  private static final long SMALL = 1 << 16;

  /** Where the condition holds, the term is the counter plus the amount, modulo the width. */
  record Shift(Term condition, Term amount) {}

  private final Terms terms;
  private final Term counter;
  private final int width;
  private final Shift never;
  private final Map<Term, Shift> shifts = new HashMap<>();

  private CounterShift(Terms terms, Term counter, int width) {
    this.terms = terms;
    this.counter = counter;
    this.width = width;
    never = new Shift(terms.bool(false), terms.constant(Type.I64, 0));
  }

  static Shift of(Terms terms, Term counter, Term later, int width) {
    CounterShift analysis = new CounterShift(terms, counter, width);
    later.visit(analysis::isDone, term -> analysis.shifts.put(term, analysis.compute(term)));
    return analysis.known(later);
  }

  private boolean isDone(Term term) {
    return !term.type().isInteger() || term.equals(counter) || shifts.containsKey(term);
  }

  private Shift known(Term term) {
    return term.equals(counter)
        ? new Shift(terms.bool(true), never.amount)
        : shifts.getOrDefault(term, never);
  }

  private Shift compute(Term term) {
    terms.work().spend(1);
    if (term.operator() instanceof TermOperator.Choose) {
      Shift first = known(term.operand(1));
      Shift second = known(term.operand(2));
      return new Shift(
          terms.choose(term.operand(0), first.condition, second.condition),
          terms.choose(
              term.operand(0),
              first.condition.isFalse() ? second.amount : first.amount,
              second.condition.isFalse() ? first.amount : second.amount));
    } else if (term.operator() instanceof TermOperator.Cast) {
      Shift before = known(term.operand(0));
      return before.condition.isFalse() || term.operand(0).type() == Type.U64
          ? never
          : unwrapped(before, term.type(), terms.cast(Type.I64, term.operand(0)));
    } else if (!term.is(BinaryOp.ADD) && !term.is(BinaryOp.SUBTRACT)) {
      return never;
    }
    BinaryOp op = term.is(BinaryOp.ADD) ? BinaryOp.ADD : BinaryOp.SUBTRACT;
    int place = op == BinaryOp.ADD && known(term.operand(0)).condition.isFalse() ? 1 : 0;
    Shift before = known(term.operand(place));
    if (before.condition.isFalse() || !term.operand(1 - place).range().hasAtMost(SMALL)) {
      return never;
    }
    Term step = terms.cast(Type.I64, term.operand(1 - place));
    return unwrapped(
        new Shift(before.condition, terms.binary(op, before.amount, step)),
        term.type(),
        terms.binary(op, terms.cast(Type.I64, term.operand(place)), step));
  }

  /** A type that is narrower than the width must hold the exact value. */
  private Shift unwrapped(Shift shift, Type type, Term exact) {
    return type.bits() >= width
        ? shift
        : new Shift(
            terms.and(
                shift.condition,
                terms.within(exact, new Range(Type.I64, type.min(), type.max(), false))),
            shift.amount);
  }
}
