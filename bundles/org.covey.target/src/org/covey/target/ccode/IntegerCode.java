package org.covey.target.ccode;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.notation.ExprText;
import org.covey.target.readable.ExprBounds;
import org.covey.target.readable.WholeRange;

/**
 * The machine's integer operators in C. An operation that cannot overflow is written plainly, in
 * the least type that holds it even where {@code int} has 16 bits. One that may wrap is done
 * without a sign.
 */
record IntegerCode(ExprBounds bounds, RuntimeHelpers helpers) {
  private static final List<Type> SIGNED = List.of(Type.I16, Type.I32, Type.I64);

  /** Two operands that C's conversions bring to this type, or to a wider one with a sign. */
  record Operands(CodeTerm left, CodeTerm right, Type type) {}

  /** The type in which to compute, given all the values that occur. */
  private static Type holding(WholeRange values, CodeTerm a, CodeTerm b) {
    for (Type unsigned : List.of(Type.U64, Type.U32)) {
      if ((a.type() == unsigned || b.type() == unsigned) && values.fits(unsigned)) {
        return unsigned;
      }
    }
    boolean mayLackSign = a.type() == Type.U16 || b.type() == Type.U16;
    return SIGNED.stream()
        .skip(mayLackSign ? 1 : 0)
        .filter(values::fits)
        .findFirst()
        .orElse(Type.U64);
  }

  private static Operands in(Type type, CodeTerm a, CodeTerm b) {
    if (!type.isSigned()) {
      CodeTerm left = a.unsigned(type);
      CodeTerm right = b.unsigned(type);
      return new Operands(left.isLiteral() && right.isLiteral() ? a.cast(type) : left, right, type);
    }
    CodeTerm left = a.promoted().isSigned() || a.type().bits() < type.bits() ? a : a.cast(type);
    CodeTerm right = b.promoted().isSigned() || b.type().bits() < type.bits() ? b : b.cast(type);
    Optional<Type> reached =
        Stream.of(left.promoted(), right.promoted())
            .filter(each -> each.isSigned() && each.bits() >= type.bits())
            .max(Comparator.naturalOrder());
    if (reached.isPresent()) {
      return new Operands(left, right, reached.get());
    }
    return left.isLiteral()
        ? new Operands(left, right.cast(type), type)
        : new Operands(left.cast(type), right, type);
  }

  /** For a comparison or a choice, which must only keep their values. */
  Operands alike(Expr first, CodeTerm a, Expr second, CodeTerm b) {
    WholeRange values = bounds.of(first).or(bounds.of(second));
    return in(
        a.promoted().isSigned() && b.promoted().isSigned() ? Type.I16 : holding(values, a, b),
        a,
        b);
  }

  ExprText compare(Expr.Compare e, CodeTerm a, CodeTerm b) {
    // C keeps a value that is not negative, whatever it converts it to.
    boolean isPlain =
        bounds.of(e.left()).or(bounds.of(e.right())).isNatural()
            && (a.isLiteral() || b.isLiteral() || !(a.type().isSigned() || b.type().isSigned()));
    Operands both =
        isPlain ? new Operands(a, b, e.left().type()) : alike(e.left(), a, e.right(), b);
    return both.left().text().infix(e.relation().symbol(), both.right().text());
  }

  CodeTerm cast(Expr.Cast e, CodeTerm x) {
    if (x.type() == Type.BOOL) {
      return new CodeTerm(x.text().after("(int) "), Type.I8);
    }
    return bounds.of(e.operand()).fits(e.type()) ? x : wrapped(x, e.type());
  }

  CodeTerm unary(Expr.Unary e, CodeTerm x) {
    Type type = e.type();
    if (e.op() == UnaryOp.ABS) {
      return type.isSigned() ? narrowed(e, helpers.integer("abs", wide(type), x)) : x;
    }
    String symbol = e.op() == UnaryOp.NEGATE ? "-" : "~";
    if (!type.isSigned() && type.bits() >= Integer.SIZE) {
      ExprText operand = x.unsigned(type).text();
      return new CodeTerm(
          e.op() == UnaryOp.NEGATE ? ExprText.atom("0u").infix("-", operand) : operand.after("~"),
          type);
    } else if (!bounds.unwrapped(e).fits(wide(type).isSigned() ? wide(type) : Type.I32)) {
      return helpers.integer("negate", type, x);
    }
    CodeTerm operand =
        alone(
            SIGNED.stream()
                .filter(bounds.unwrapped(e).or(bounds.of(e.operand()))::fits)
                .findFirst()
                .orElseThrow(),
            x);
    return narrowed(e, new CodeTerm(operand.text().after(symbol), operand.promoted()));
  }

  /** In the type, or in a wider one with a sign. */
  private static CodeTerm alone(Type type, CodeTerm x) {
    boolean serves =
        type.isSigned()
            ? x.promoted().isSigned() && x.promoted().bits() >= type.bits()
            : x.type() == type;
    return serves ? x : x.cast(type);
  }

  /** The helpers come in 32 and 64 bits. */
  static Type wide(Type type) {
    return type.bits() < Integer.SIZE ? Type.I32 : type;
  }

  private CodeTerm wrapped(CodeTerm x, Type type) {
    if (type.isSigned()) {
      helpers.needTwosComplement();
    }
    return x.cast(type);
  }

  private CodeTerm narrowed(Expr e, CodeTerm result) {
    return result.type() == e.type() || bounds.unwrapped(e).fits(e.type())
        ? result
        : wrapped(result, e.type());
  }

  CodeTerm binary(Expr.Binary e, CodeTerm a, CodeTerm b) {
    Type type = e.type();
    if (e.op() == BinaryOp.SHIFT_LEFT || e.op() == BinaryOp.SHIFT_RIGHT) {
      return shift(e, a, b);
    }
    WholeRange needed = bounds.of(e.left()).or(bounds.of(e.right())).or(bounds.unwrapped(e));
    if (e.op() == BinaryOp.REMAINDER) {
      // C leaves a remainder undefined if the quotient overflows.
      needed = needed.or(bounds.of(e.left()).dividedBy(bounds.of(e.right())));
    }
    boolean wraps = type.bits() >= Integer.SIZE && !needed.fits(type);
    if (wraps && type.isSigned()) {
      return helpers.integer(e.op().name().toLowerCase(Locale.ROOT), type, a, b);
    }
    Operands both = in(wraps ? type : holding(needed, a, b), a, b);
    boolean isBitwise = e.op() == BinaryOp.AND || e.op() == BinaryOp.OR || e.op() == BinaryOp.XOR;
    ExprText text =
        isBitwise
            ? both.left().bracketed().infix(e.op().symbol(), both.right().bracketed())
            : both.left().text().infix(e.op().symbol(), both.right().text());
    return narrowed(e, new CodeTerm(text, both.type()));
  }

  private CodeTerm shift(Expr.Binary e, CodeTerm a, CodeTerm b) {
    Type type = e.type();
    WholeRange distances = bounds.distanceOf(e);
    ExprText distance = b.bracketed();
    if (e.right() instanceof Expr.Const c) {
      distance = ExprText.atom(Long.toString(c.value() & (type.bits() - 1)));
    } else if (!bounds.of(e.right()).isWithin(distances)) {
      distance =
          ExprText.atom(
              "(" + distance.infix("&", ExprText.atom(Integer.toString(type.bits() - 1))) + ")");
    }
    WholeRange values = bounds.of(e.left()).or(bounds.unwrapped(e));
    boolean wraps = e.op() == BinaryOp.SHIFT_LEFT && !(values.isNatural() && values.fits(type));
    if (!values.isNatural()) {
      helpers.needTwosComplement();
    }
    Type unsigned = type.bits() > Integer.SIZE ? Type.U64 : Type.U32;
    CodeTerm operand =
        alone(
            wraps || (type == unsigned)
                ? unsigned
                : SIGNED.stream()
                    .filter(each -> values.fits(each) && distances.high().intValue() < each.bits())
                    .findFirst()
                    .orElseThrow(),
            a);
    CodeTerm result =
        new CodeTerm(operand.bracketed().infix(e.op().symbol(), distance), operand.promoted());
    return wraps && result.type() != type ? wrapped(result, type) : result;
  }
}
