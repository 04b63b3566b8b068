package org.covey.simulink.code;

import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/**
 * The arithmetic of one of Stateflow's two action languages.
 *
 * @param saturates whether integers saturate, rather than wrap
 * @param bitOperators whether C's {@code & | ^ ~} work on bits
 */
public record Rules(boolean isMatlab, boolean saturates, boolean bitOperators) {
  /** For parameters, which MATLAB itself evaluates. */
  public static final Rules MATLAB = new Rules(true, true, false);

  public Conversion conversion() {
    return new Conversion(
        isMatlab ? Conversion.Rounding.AWAY_FROM_ZERO : Conversion.Rounding.TOWARDS_ZERO,
        saturates);
  }

  /** C rounds down into a fixed-point variable, and MATLAB to the nearest. */
  public Conversion conversionTo(Kind kind) {
    if (kind instanceof Kind.Fixed) {
      return isMatlab
          ? new Conversion(Conversion.Rounding.HALF_UP, true)
          : new Conversion(Conversion.Rounding.DOWN, saturates);
    }
    return conversion();
  }

  public Term apply(BinaryOp op, Term left, Term right) {
    if (left.kind() instanceof Kind.Fixed || right.kind() instanceof Kind.Fixed) {
      return fixedPoint(op, left, right);
    }
    Term a = Conversion.number(left);
    Term b = Conversion.number(right);
    Kind kind = common(a, b);
    if (kind.isFloat()) {
      if (!op.accepts(kind.storage())) {
        throw new Refusal("bit operations take integers");
      }
      return Terms.binary(op, Terms.cast(kind.storage(), a), Terms.cast(kind.storage(), b));
    }
    if (!isMatlab
        && a.isLoose()
        && b.isLoose()
        && op == BinaryOp.DIVIDE
        && a.number() % b.number() != 0) {
      throw new Refusal(
          a.text()
              + " / "
              + b.text()
              + " may or may not keep its fraction; write it with a decimal point");
    }
    Term result = integer(op, a, b, kind);
    return a.isLoose() && b.isLoose() ? result.as(Term.Nature.LOOSE) : result;
  }

  /** Sums and products keep full precision, and a double holds that exactly. */
  private static Term fixedPoint(BinaryOp op, Term a, Term b) {
    boolean isExact = op == BinaryOp.ADD || op == BinaryOp.SUBTRACT || op == BinaryOp.MULTIPLY;
    if (!isExact || isFraction(a) || isFraction(b)) {
      throw Refusal.unsupported(
          "fixed-point arithmetic other than + - * on fixed-point and whole numbers");
    }
    return Terms.binary(
        op, Conversion.NEAREST.to(Kinds.DOUBLE, a), Conversion.NEAREST.to(Kinds.DOUBLE, b));
  }

  private static boolean isFraction(Term value) {
    return value.kind().isFloat()
        && !(value.isConstant() && value.number() == Math.rint(value.number()));
  }

  private Term integer(BinaryOp op, Term a, Term b, Kind kind) {
    Type type = kind.storage();
    boolean grows = op == BinaryOp.ADD || op == BinaryOp.SUBTRACT || op == BinaryOp.MULTIPLY;
    boolean rounds = op == BinaryOp.POWER || (isMatlab && op == BinaryOp.DIVIDE);
    if (!rounds && (!grows || (!saturates && !isMatlab))) {
      return Terms.binary(op, conversion().to(kind, a), conversion().to(kind, b));
    }
    if (type.bits() == Long.SIZE) {
      throw Refusal.unsupported("saturating or rounding arithmetic on 64-bit integers");
    }
    Term x = wholeIfPossible(a);
    Term y = wholeIfPossible(b);
    int bits = op == BinaryOp.MULTIPLY ? width(x) + width(y) : Math.max(width(x), width(y)) + 1;
    Type wide = bits < Integer.SIZE ? Type.I32 : Type.I64;
    if (rounds || x.kind().isFloat() || y.kind().isFloat() || bits >= Long.SIZE) {
      wide = Type.F64;
    }
    return conversion().to(kind, Terms.binary(op, Terms.cast(wide, x), Terms.cast(wide, y)));
  }

  private static Term wholeIfPossible(Term value) {
    boolean isWhole =
        value.isConstant() && value.kind().isFloat() && value.number() == (int) value.number();
    return isWhole ? Term.integer(value.wholeNumber()) : Conversion.integral(value);
  }

  /** How many bits its size can take. */
  private static int width(Term value) {
    return value.isConstant()
        ? Long.SIZE - Long.numberOfLeadingZeros((long) Math.abs(value.number()))
        : value.kind().storage().bits();
  }

  /**
   * The type of a result. In MATLAB an integer outranks a float; in C it is the other way round.
   */
  public Kind common(Term a, Term b) {
    Kind x = a.kind();
    Kind y = b.kind();
    if (isMatlab && x.isInteger() && y.isInteger() && !x.equals(y)) {
      throw new Refusal("MATLAB does not combine " + x.text() + " with " + y.text());
    } else if (isMatlab && (x.isInteger() || y.isInteger())) {
      return x.isInteger() ? x : y;
    } else if (isMatlab) {
      return x.equals(Kinds.SINGLE) || y.equals(Kinds.SINGLE) ? Kinds.SINGLE : Kinds.DOUBLE;
    }
    return Stream.of(Type.F64, Type.F32, Type.U64, Type.I64, Type.U32)
        .filter(type -> x.storage() == type || y.storage() == type)
        .<Kind>map(Kind.Plain::new)
        .findFirst()
        .orElse(Kinds.INT32);
  }

  public Term negate(Term operand) {
    Term value = Conversion.number(operand);
    if (value.kind().isFloat() || value.isLoose()) {
      return Terms.unary(UnaryOp.NEGATE, value)
          .as(value.isLoose() ? Term.Nature.LOOSE : Term.Nature.COMPUTED);
    }
    return apply(BinaryOp.SUBTRACT, isMatlab ? Term.real(0) : Term.integer(0), value);
  }

  public Term compare(Relation relation, Term left, Term right) {
    boolean isEquality = relation == Relation.EQ || relation == Relation.NE;
    if (left.kind().equals(right.kind())
        && (isEquality || left.kind().isInteger() || left.kind().isFloat())) {
      return Terms.compare(relation, left, right);
    }
    Term a = Conversion.integral(Conversion.number(left));
    Term b = Conversion.integral(Conversion.number(right));
    if (isEquality && a.kind().equals(Kinds.BOOL) && (b.is(0) || b.is(1))) {
      return b.is(1) == (relation == Relation.EQ) ? a : Terms.not(a);
    }
    if (a.kind().equals(Kinds.SINGLE) || b.kind().equals(Kinds.SINGLE)) {
      Type type = isMatlab ? Type.F32 : common(a, b).storage();
      return Terms.compare(relation, Terms.cast(type, a), Terms.cast(type, b));
    }
    if (!isMatlab && common(a, b).storage() == Type.U32) {
      return Terms.compare(relation, Terms.cast(Type.U32, a), Terms.cast(Type.U32, b));
    }
    return Terms.compare(relation, counted(a), counted(b));
  }

  private static Term counted(Term value) {
    return value.kind().equals(Kinds.BOOL) ? Terms.cast(Type.I32, value) : value;
  }
}
