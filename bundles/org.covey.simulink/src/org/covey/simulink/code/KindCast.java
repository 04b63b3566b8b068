package org.covey.simulink.code;

import java.util.List;
import java.util.function.Function;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.jspecify.annotations.Nullable;

/**
 * Converts between kinds, with a way of rounding and a way of overflowing.
 *
 * @param script where a block's conversion may define functions; none for that of an action
 */
public record KindCast(Rounding rounding, boolean saturates, @Nullable ModelScript script) {
  private static final double WORD = 0x1p32;

  /** As Simulink fits a parameter to a type. */
  public static final KindCast NEAREST = new KindCast(Rounding.AWAY_FROM_ZERO, true);

  /** Where a fraction goes. */
  public enum Rounding {
    DOWN,
    UP,
    TOWARDS_ZERO,
    /** To the nearest, and a half away from zero. */
    AWAY_FROM_ZERO,
    /** To the nearest, and a half up. */
    HALF_UP,
    /** To the nearest, and a half to the even neighbour. */
    HALF_EVEN,
    /** What the hardware does: a shift rounds down, and a float or a quotient towards zero. */
    SIMPLEST
  }

  public KindCast(Rounding rounding, boolean saturates) {
    this(rounding, saturates, null);
  }

  /** A formula that reads its operands more than once. */
  SlTerm share(String hint, Function<List<SlTerm>, SlTerm> formula, SlTerm... operands) {
    return script == null
        ? formula.apply(List.of(operands))
        : script.formula(hint, formula, operands);
  }

  /** A whole number as the stored integer of a kind, wrapped or saturated. */
  public SlTerm fitStored(Kind kind, SlTerm whole) {
    Type type = kind.storage();
    if (kind.bits() == type.bits()) {
      return toInteger(type, whole).as(kind);
    }
    SlTerm wide = toInteger(Type.I64, whole);
    SlTerm least = SlTerm.constant(Kinds.INT64, kind.least());
    SlTerm fitting =
        saturates
            ? SlTerms.saturate(wide, least, SlTerm.constant(Kinds.INT64, kind.greatest()))
            : wrapped(kind, wide);
    return SlTerms.cast(type, fitting).as(kind);
  }

  /**
   * A stored zero is another number in a type with a bias, and the first label of an enumeration.
   */
  public static SlTerm initial(Kind kind, SlTerm written) {
    return written.is(0) && !(kind instanceof Kind.Fixed)
        ? SlTerm.constant(kind, 0)
        : NEAREST.to(kind, written);
  }

  public SlTerm to(Kind kind, SlTerm value) {
    if (value.kind().equals(kind)) {
      return value.isLoose() ? value.as(SlTerm.Nature.COMPUTED) : value;
    } else if (kind instanceof Kind.Labelled labelled) {
      return labelOf(labelled, to(Kinds.INT32, value));
    } else if (script != null
        && !kind.equals(Kinds.BOOL)
        && (kind instanceof Kind.Fixed || value.kind() instanceof Kind.Fixed)
        && ScaledInteger.holds(kind)
        && ScaledInteger.holds(value.kind())) {
      return ScaledInteger.of(value).to(kind, this);
    } else if (kind instanceof Kind.Fixed fixed) {
      SlTerm scaled = scale(BinaryOp.SUBTRACT, to(Kinds.DOUBLE, value), fixed.bias(), 0);
      return fitStored(fixed, integral(scale(BinaryOp.DIVIDE, scaled, fixed.slope(), 1)));
    }
    SlTerm number = number(value);
    Type type = kind.storage();
    if (type == Type.BOOL) {
      return truth(number);
    }
    return type.isFloat() ? SlTerms.cast(type, number) : toInteger(type, integral(number));
  }

  /** As {@link #to}, less a cast that storing into a variable of that kind does anyway. */
  public SlTerm stored(Kind kind, SlTerm value) {
    boolean wrapsAnyway =
        kind.isInteger() && value.kind().isInteger() && !saturates && !value.isConstant();
    return wrapsAnyway ? value : to(kind, value).brief();
  }

  /** Whether it is not zero. */
  public static SlTerm truth(SlTerm value) {
    SlTerm number = integral(number(value));
    return number.kind().equals(Kinds.BOOL)
        ? number
        : SlTerms.compare(Relation.NE, number, SlTerm.constant(number.kind(), 0));
  }

  /** The same value as an integer or a boolean, if it is known to be one. */
  public static SlTerm integral(SlTerm value) {
    SlTerm whole = value.whole();
    return whole == null ? value : integral(whole);
  }

  /** The value in a built-in type. */
  public static SlTerm number(SlTerm value) {
    if (value.kind() instanceof Kind.Fixed fixed) {
      SlTerm stored = SlTerms.cast(Type.F64, value.as(new Kind.Plain(fixed.storage())));
      return scale(
          BinaryOp.ADD, scale(BinaryOp.MULTIPLY, stored, fixed.slope(), 1), fixed.bias(), 0);
    }
    return value.kind() instanceof Kind.Labelled labelled ? numberOf(labelled, value) : value;
  }

  private static SlTerm scale(BinaryOp op, SlTerm value, double by, double neutral) {
    return by == neutral ? value : SlTerms.binary(op, value, SlTerm.real(by));
  }

  private SlTerm toInteger(Type type, SlTerm number) {
    Type from = number.kind().storage();
    if (from.isFloat()) {
      // Covey's cast from a float saturates.
      SlTerm whole = round(number);
      boolean mayPassInt64 = script != null && type.bits() < Long.SIZE;
      return SlTerms.cast(
          type,
          saturates
              ? whole
              : mayPassInt64
                  ? share("int64", x -> congruent(SlTerms.cast(Type.F64, x.get(0))), whole)
                  : SlTerms.cast(Type.I64, whole));
    }
    boolean tooLow = from.exact(from.min()).compareTo(type.exact(type.min())) < 0;
    boolean tooHigh = from.exact(from.max()).compareTo(type.exact(type.max())) > 0;
    SlTerm low = SlTerm.constant(number.kind(), tooLow ? type.min() : from.min());
    SlTerm high = SlTerm.constant(number.kind(), tooHigh ? type.max() : from.max());
    return SlTerms.cast(
        type, saturates && (tooLow || tooHigh) ? SlTerms.saturate(number, low, high) : number);
  }

  /** The same low word, in a number that is too large for 32 bits if the real one is. */
  private static SlTerm congruent(SlTerm real) {
    SlTerm fits =
        SlTerms.compare(
            Relation.LT, SlTerms.unary(UnaryOp.ABS, real), SlTerm.real(WORD * WORD / 2));
    SlTerm beyond =
        SlTerms.binary(
            BinaryOp.ADD, lowWord(real), SlTerm.constant(Kinds.INT64, (long) (2 * WORD)));
    return SlTerms.select(fits, SlTerms.cast(Type.I64, real), beyond);
  }

  /** Each step is exact. What is not finite becomes NaN, which the cast makes 0. */
  private static SlTerm lowWord(SlTerm real) {
    SlTerm words =
        SlTerms.unary(
            UnaryOp.TRUNCATE, SlTerms.binary(BinaryOp.MULTIPLY, real, SlTerm.real(1 / WORD)));
    return SlTerms.cast(
        Type.I64,
        SlTerms.binary(
            BinaryOp.SUBTRACT, real, SlTerms.binary(BinaryOp.MULTIPLY, words, SlTerm.real(WORD))));
  }

  private static SlTerm toEven(SlTerm real) {
    SlTerm nearest = SlTerms.unary(UnaryOp.ROUND, real);
    SlTerm half = SlTerm.real(0.5);
    SlTerm isTie =
        SlTerms.compare(
            Relation.EQ,
            SlTerms.unary(UnaryOp.ABS, SlTerms.binary(BinaryOp.SUBTRACT, nearest, real)),
            half);
    SlTerm pairs = SlTerms.unary(UnaryOp.ROUND, SlTerms.binary(BinaryOp.MULTIPLY, real, half));
    return SlTerms.select(isTie, SlTerms.binary(BinaryOp.MULTIPLY, pairs, SlTerm.real(2)), nearest);
  }

  private SlTerm round(SlTerm real) {
    return switch (rounding) {
      case DOWN -> SlTerms.unary(UnaryOp.FLOOR, real);
      case UP -> SlTerms.unary(UnaryOp.CEIL, real);
      case TOWARDS_ZERO, SIMPLEST -> real;
      case HALF_EVEN -> share("to even", x -> toEven(x.get(0)), SlTerms.cast(Type.F64, real));
      case AWAY_FROM_ZERO -> SlTerms.unary(UnaryOp.ROUND, real);
      case HALF_UP ->
          SlTerms.unary(
              UnaryOp.FLOOR,
              SlTerms.binary(BinaryOp.ADD, SlTerms.cast(Type.F64, real), SlTerm.real(0.5)));
    };
  }

  private static SlTerm numberOf(Kind.Labelled kind, SlTerm label) {
    requireNumbers(kind);
    Long position = label.bits();
    if (position != null) {
      return SlTerm.integer(kind.values().get(position.intValue()));
    }
    return SlTerm.atom(ModelScript.numbersOf(kind) + "[int32(" + label.text() + ")]", Kinds.INT32);
  }

  private static SlTerm labelOf(Kind.Labelled kind, SlTerm number) {
    requireNumbers(kind);
    if (!number.isConstant()) {
      return SlTerms.call(ModelScript.labelFunctionOf(kind), kind, number);
    }
    int position = kind.values().indexOf(number.wholeNumber());
    if (position < 0) {
      throw new Refusal(kind.name() + " has no member with the value " + number.text());
    }
    return SlTerm.constant(kind, position);
  }

  private static void requireNumbers(Kind.Labelled kind) {
    if (kind.values().isEmpty()) {
      throw new Refusal(
          "the file does not say which numbers the members of %s have; define it in %s.m beside the model"
              .formatted(kind.name(), kind.name()));
    }
  }

  /** A mask would do, but would hide the wrap from a check for run-time errors. */
  private static SlTerm wrapped(Kind kind, SlTerm wide) {
    SlTerm word = kind.least() < 0 ? wide : SlTerms.cast(Type.U64, wide);
    int spare = Long.SIZE - kind.bits();
    SlTerm raised =
        SlTerms.binary(BinaryOp.MULTIPLY, word, SlTerm.constant(word.kind(), 1L << spare));
    return SlTerms.binary(BinaryOp.SHIFT_RIGHT, raised, SlTerm.constant(word.kind(), spare));
  }
}
