package org.covey.engine.smt;

import com.microsoft.z3.Native;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.formula.FloatBounds;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.formula.Work;
import org.covey.engine.range.Range;

/** Terms as Z3's formulas. Only what is asked for is translated, which slices every question. */
final class Z3Translator {
  private static final int COST = 10;

  private final long context;
  private final Precision precision;
  private final Work work;
  private final IntegerFormulas integers;
  private final FloatFormulas floats;
  private final FloatBounds bounds;
  private final Map<Term, Term> standIns = new HashMap<>();
  private final Map<Term, Long> formulas = new HashMap<>();
  private final List<Term> free = new ArrayList<>();
  private final LongConsumer axioms;

  /** The consumer is given the range of each term that Z3 may choose a value for. */
  Z3Translator(long context, Precision precision, Terms terms, LongConsumer axioms) {
    this.context = context;
    this.precision = precision;
    work = terms.work();
    bounds = new FloatBounds(terms);
    this.axioms = axioms;
    integers = new IntegerFormulas(context);
    floats = new FloatFormulas(context);
  }

  int size() {
    return formulas.size();
  }

  boolean usesFloatTheory() {
    return floats.usesTheory();
  }

  Term standIn(Term term) {
    return standIns.getOrDefault(term, term);
  }

  long of(Term term) {
    term.visit(this::isReady, below -> formulas.put(below, translate(below)));
    return known(term);
  }

  /** What lies below a term that is not followed is never translated. */
  private boolean isReady(Term term) {
    if (!formulas.containsKey(term) && (term.isFree() || !precision.follows(term))) {
      formulas.put(term, fresh(term));
    } else if (!formulas.containsKey(term)
        && term.operator() instanceof TermOperator.Compare
        && !standIns.containsKey(term)) {
      Term simpler = bounds.simplify(term);
      standIns.put(term, simpler);
      if (!simpler.equals(term)) {
        formulas.put(term, of(simpler));
        free.add(term);
      }
    }
    return formulas.containsKey(term);
  }

  private long known(Term term) {
    return Objects.requireNonNull(formulas.get(term));
  }

  private BitVector word(Term term) {
    return new BitVector(
        context, known(term), BitVector.width(term.range()), BitVector.isSigned(term.range()));
  }

  private long fresh(Term term) {
    work.spend(COST);
    free.add(term);
    if (term.type() == Type.BOOL) {
      return Native.mkFreshConst(context, "b", Native.mkBoolSort(context));
    }
    Range range = term.range();
    int width = BitVector.width(range);
    long bits = Native.mkFreshConst(context, "x", Native.mkBvSort(context, width));
    axioms.accept(
        term.type().isFloat()
            ? floats.within(bits, range)
            : integers.within(
                new BitVector(context, bits, width, BitVector.isSigned(range)), range));
    return bits;
  }

  private long translate(Term term) {
    work.spend(COST);
    TermOperator operator = term.operator();
    Type type = term.type();
    int width = BitVector.width(term.range());
    Term first = term.isConstant() ? term : term.operand(0);
    return switch (operator.kind()) {
      case CONSTANT -> constant(term, width);
      case SYMBOL, UNKNOWN -> throw new IllegalArgumentException(operator + " is free");
      case CHOOSE ->
          Native.mkIte(
              context,
              known(first),
              fitted(term.operand(1), width),
              fitted(term.operand(2), width));
      case COMPARE -> compare(((TermOperator.Compare) operator).relation(), first, term.operand(1));
      case UNARY -> {
        UnaryOp op = ((TermOperator.Unary) operator).op();
        yield type == Type.BOOL
            ? connective(term)
            : type.isFloat()
                ? floats.unary(op, type, known(first))
                : integers.unary(op, word(first), width);
      }
      case BINARY -> {
        BinaryOp op = ((TermOperator.Binary) operator).op();
        yield type == Type.BOOL
            ? connective(term)
            : type.isFloat()
                ? floats.binary(op, type, known(first), known(term.operand(1)))
                : integers.binary(op, type, word(first), word(term.operand(1)), width);
      }
      case CAST -> cast(first, type, width);
    };
  }

  private long compare(Relation relation, Term left, Term right) {
    if (!left.type().isFloat()) {
      return integers.compare(relation, word(left), word(right));
    }
    return relation == Relation.EQ && right.hasOneEncoding()
        ? Native.mkEq(context, known(left), known(right))
        : floats.compare(relation, left.type(), known(left), known(right));
  }

  private long constant(Term term, int width) {
    if (term.type() == Type.BOOL) {
      return term.isTrue() ? Native.mkTrue(context) : Native.mkFalse(context);
    }
    return term.type().isFloat()
        ? floats.constant(term.type(), term.value())
        : BitVector.numeral(context, term.value(), width);
  }

  private long fitted(Term term, int width) {
    return term.type().isInteger() ? word(term).resized(width) : known(term);
  }

  private long connective(Term term) {
    long[] parts = term.operands().stream().mapToLong(this::known).toArray();
    if (term.is(UnaryOp.NOT)) {
      return Native.mkNot(context, parts[0]);
    }
    return term.is(BinaryOp.AND)
        ? Native.mkAnd(context, parts.length, parts)
        : Native.mkOr(context, parts.length, parts);
  }

  private long cast(Term operand, Type to, int width) {
    Type from = operand.type();
    if (to.isFloat()) {
      return from.isFloat()
          ? floats.fromFloat(from, to, known(operand))
          : floats.fromInteger(to, word(operand));
    }
    return (from.isFloat() ? floats.toInteger(from, to, known(operand)) : word(operand))
        .resized(width);
  }

  /** What the model gives to each term that was not translated from its operands. */
  Valuation read(long model) {
    Map<Term, Long> values = new LinkedHashMap<>();
    Native.LongPtr result = new Native.LongPtr();
    for (Term term : free) {
      Native.modelEval(context, model, known(term), true, result);
      values.put(term, valueOf(term, result.value));
    }
    return new Valuation(values);
  }

  long valueOf(Term term, long numeral) {
    if (term.type() == Type.BOOL) {
      return Native.getBoolValue(context, numeral) > 0 ? 1 : 0;
    }
    Native.LongPtr bits = new Native.LongPtr();
    Native.getNumeralUint64(context, numeral, bits);
    if (term.type().isFloat()) {
      return FloatFormulas.valueOf(term.type(), bits.value);
    }
    int spare = Long.SIZE - BitVector.width(term.range());
    return BitVector.isSigned(term.range()) ? (bits.value << spare) >> spare : bits.value;
  }
}
