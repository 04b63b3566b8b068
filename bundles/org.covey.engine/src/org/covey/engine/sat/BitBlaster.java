package org.covey.engine.sat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.formula.FloatBounds;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Work;
import org.covey.engine.range.Range;
import org.covey.engine.range.Ranks;
import org.covey.engine.smt.Precision;
import org.jspecify.annotations.Nullable;

/**
 * Terms as gates, with {@link Precision#ROUGH}: of an operator that it does not follow, only the
 * range of the result is known. Solvers can share one, so that each term is translated once.
 *
 * <p>A boolean is one literal. An integer has the bits that its range needs. A float is its rank
 * among the values of its type, followed by a literal that says whether it is NaN instead.
 */
public final class BitBlaster {
  private static final int GATES_PER_UNIT = 4;

  final Circuit circuit = new Circuit();
  final Work work;

  /** The terms that are not computed from their operands. */
  final List<Term> free = new ArrayList<>();

  private final WordGates gates = new WordGates(circuit);
  private final FloatBounds bounds;
  private final Map<Term, int[]> words = new HashMap<>();
  private final Map<Term, Term> standIns = new HashMap<>();

  public BitBlaster(Terms terms) {
    work = terms.work();
    bounds = new FloatBounds(terms);
  }

  /** How many gates it keeps in memory. */
  public int size() {
    return circuit.size();
  }

  Term standIn(Term term) {
    return standIns.getOrDefault(term, term);
  }

  int literalOf(Term condition) {
    if (!words.containsKey(condition)) {
      condition.visit(this::isReady, this::translate);
    }
    return word(condition)[0];
  }

  /** What lies below a term that is not followed is never translated. */
  private boolean isReady(Term term) {
    if (words.containsKey(term)) {
      return true;
    } else if (term.isFree() || !Precision.ROUGH.follows(term)) {
      words.put(term, fresh(term.range()));
      free.add(term);
      return true;
    } else if (term.operator() instanceof TermOperator.Compare && !standIns.containsKey(term)) {
      Term simpler = bounds.simplify(term);
      if (!simpler.equals(term)) {
        words.put(term, new int[] {literalOf(simpler)});
      }
      standIns.put(term, simpler);
    }
    return words.containsKey(term);
  }

  private int[] word(Term term) {
    return Objects.requireNonNull(words.get(term));
  }

  private int[] fresh(Range range) {
    Type type = range.type();
    if (type == Type.BOOL) {
      return new int[] {circuit.input()};
    }
    BigInteger least = numberOf(type, range.least());
    BigInteger greatest = numberOf(type, range.greatest());
    int[] word = fitted(least, greatest, i -> circuit.input());
    int inside = gates.within(word, least, greatest);
    IntStream.of(word)
        .filter(bit -> bit != Circuit.FALSE)
        .forEach(bit -> circuit.constrain(bit, inside));
    return type.isFloat() ? withNan(word, range.nan() ? circuit.input() : Circuit.FALSE) : word;
  }

  /** The low bits of a number that is known to lie between the bounds. */
  private static int[] fitted(BigInteger least, BigInteger greatest, IntUnaryOperator bits) {
    int last = Math.max(least.bitLength(), greatest.bitLength());
    return WordGates.of(
        last + 1, i -> i == last && least.signum() >= 0 ? Circuit.FALSE : bits.applyAsInt(i));
  }

  /** An integer itself, or the rank of a float. */
  private static BigInteger numberOf(Type type, long value) {
    if (type == Type.F32) {
      int bits = Float.floatToIntBits((float) type.decode(value));
      return BigInteger.valueOf(bits < 0 ? bits ^ Integer.MAX_VALUE : bits);
    }
    return type.isFloat() ? BigInteger.valueOf(Ranks.of(type, value)) : type.exact(value);
  }

  /** The term's value, if it is free or all its bits have values, which are 1, -1 or 0 for none. */
  @Nullable Long valueOf(Term term, IntUnaryOperator values) {
    int[] word = words.get(term);
    if (word == null || term.isConstant()) {
      return null;
    }
    Type type = term.type();
    int length = word.length - (type.isFloat() ? 1 : 0);
    long bits = 0;
    int known = 0;
    for (int i = 0; i < length; i++) {
      int value = values.applyAsInt(word[i]);
      known += value == 0 ? 0 : 1;
      long weight = i == length - 1 && type != Type.BOOL ? -1L : 1L;
      bits |= value > 0 && i < Long.SIZE ? weight << i : 0;
    }
    int nan = type.isFloat() ? values.applyAsInt(word[length]) : -1;
    boolean isFree = term.isFree() || !Precision.ROUGH.follows(term);
    if (nan > 0) {
      return type.encode(Double.NaN);
    } else if (!isFree && (known < length || nan == 0)) {
      return null;
    }
    long value = type.isFloat() ? floatAt(type, bits) : bits;
    // Bits of a free term lack values only if no bound ties them together, or if none was read.
    return term.range().contains(value) ? value : term.range().simplest();
  }

  /** Whether any bit of a free term has a value. */
  boolean isRead(Term term, IntUnaryOperator values) {
    for (int bit : word(term)) {
      if (bit != Circuit.FALSE && values.applyAsInt(bit) != 0) {
        return true;
      }
    }
    return false;
  }

  private static long floatAt(Type type, long rank) {
    return type == Type.F32
        ? type.encode(Float.intBitsToFloat((int) (rank < 0 ? rank ^ Integer.MAX_VALUE : rank)))
        : Ranks.valueAt(type, rank);
  }

  private void translate(Term term) {
    int before = circuit.size();
    Type type = term.type();
    if (type == Type.BOOL) {
      words.put(term, new int[] {condition(term)});
    } else if (type.isFloat()) {
      words.put(term, real(term));
    } else {
      BigInteger least = type.exact(term.range().least());
      BigInteger greatest = type.exact(term.range().greatest());
      int[] whole = integer(term, Math.max(least.bitLength(), greatest.bitLength()) + 1);
      words.put(term, fitted(least, greatest, i -> WordGates.bit(whole, i)));
    }
    work.spend(2 + (circuit.size() - before) / GATES_PER_UNIT);
  }

  private int condition(Term term) {
    int[] a = term.isConstant() ? new int[0] : word(term.operand(0));
    return switch (term.operator().kind()) {
      case CONSTANT -> term.isTrue() ? Circuit.TRUE : Circuit.FALSE;
      case UNARY -> Circuit.not(a[0]);
      case BINARY ->
          term.is(BinaryOp.AND)
              ? circuit.and(a[0], word(term.operand(1))[0])
              : circuit.or(a[0], word(term.operand(1))[0]);
      case CHOOSE -> circuit.choose(a[0], word(term.operand(1))[0], word(term.operand(2))[0]);
      case COMPARE -> compare(term, a, word(term.operand(1)));
      case SYMBOL, UNKNOWN, CAST -> throw unexpected(term);
    };
  }

  private int compare(Term term, int[] left, int[] right) {
    if (!term.operand(0).type().isFloat()) {
      return term.is(Relation.EQ) ? gates.equal(left, right) : gates.less(left, right);
    }
    int[] a = rank(left);
    int[] b = rank(right);
    int zeros = circuit.and(isZero(a), isZero(b));
    int ordered;
    if (term.is(Relation.LT)) {
      ordered = circuit.and(gates.less(a, b), Circuit.not(zeros));
    } else {
      ordered =
          circuit.or(
              term.is(Relation.EQ) ? gates.equal(a, b) : Circuit.not(gates.less(b, a)), zeros);
    }
    return circuit.and(
        ordered, Circuit.not(circuit.or(WordGates.sign(left), WordGates.sign(right))));
  }

  private int isZero(int[] rank) {
    return gates.equal(rank, new int[] {WordGates.sign(rank)});
  }

  private static int[] rank(int[] real) {
    return Arrays.copyOf(real, real.length - 1);
  }

  private static int[] withNan(int[] rank, int nan) {
    return WordGates.of(rank.length + 1, i -> i < rank.length ? rank[i] : nan);
  }

  private int[] real(Term term) {
    if (term.isConstant()) {
      return term.range().nan()
          ? withNan(new int[] {Circuit.FALSE}, Circuit.TRUE)
          : withNan(WordGates.constant(numberOf(term.type(), term.value())), Circuit.FALSE);
    }
    int[] a = word(term.operand(0));
    if (term.operator() instanceof TermOperator.Choose) {
      int[] b = word(term.operand(1));
      int[] c = word(term.operand(2));
      return withNan(
          gates.choose(a[0], rank(b), rank(c)),
          circuit.choose(a[0], WordGates.sign(b), WordGates.sign(c)));
    } else if (!term.is(UnaryOp.NEGATE) && !term.is(UnaryOp.ABS)) {
      throw unexpected(term);
    }
    // The ranks of a float and of its negative are each other's complement.
    int flips = term.is(UnaryOp.NEGATE) ? Circuit.TRUE : WordGates.sign(rank(a));
    return withNan(WordGates.of(a.length - 1, i -> circuit.xor(a[i], flips)), WordGates.sign(a));
  }

  /** Right in at least so many low bits. */
  private int[] integer(Term term, int length) {
    int[] a = term.isConstant() ? new int[0] : word(term.operand(0));
    return switch (term.operator().kind()) {
      case CONSTANT -> WordGates.constant(term.type().exact(term.value()));
      case CAST -> a;
      case CHOOSE -> gates.choose(a[0], word(term.operand(1)), word(term.operand(2)));
      case UNARY ->
          term.is(UnaryOp.COMPLEMENT)
              ? WordGates.of(a.length, i -> Circuit.not(a[i]))
              : gates.negateIf(term.is(UnaryOp.NEGATE) ? Circuit.TRUE : WordGates.sign(a), a);
      case BINARY -> binary(term, a, word(term.operand(1)), length);
      case SYMBOL, UNKNOWN, COMPARE -> throw unexpected(term);
    };
  }

  private int[] binary(Term term, int[] a, int[] b, int length) {
    BinaryOp op = ((TermOperator.Binary) term.operator()).op();
    return switch (op) {
      case ADD -> gates.add(a, b, length);
      case SUBTRACT -> gates.subtract(a, b, length);
      case MULTIPLY -> gates.multiply(a, b, length);
      case DIVIDE, REMAINDER -> gates.divide(a, b, op == BinaryOp.REMAINDER);
      case AND -> WordGates.of(length, i -> circuit.and(WordGates.bit(a, i), WordGates.bit(b, i)));
      case OR -> WordGates.of(length, i -> circuit.or(WordGates.bit(a, i), WordGates.bit(b, i)));
      case XOR -> WordGates.of(length, i -> circuit.xor(WordGates.bit(a, i), WordGates.bit(b, i)));
      case SHIFT_LEFT, SHIFT_RIGHT ->
          gates.shift(a, b, term.type().bits(), op == BinaryOp.SHIFT_LEFT);
      case POWER, ATAN2 -> throw unexpected(term);
    };
  }

  private static IllegalArgumentException unexpected(Term term) {
    return new IllegalArgumentException(term.operator() + " of " + term.type() + " has no gates");
  }
}
