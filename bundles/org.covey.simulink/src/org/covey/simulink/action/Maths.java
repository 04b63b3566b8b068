package org.covey.simulink.action;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.language.lower.Vocabulary;
import org.covey.simulink.code.Conversion;
import org.covey.simulink.code.Kind;
import org.covey.simulink.code.Kinds;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.code.Rules;
import org.covey.simulink.code.Term;
import org.covey.simulink.code.Terms;

/** The functions of single numbers that action languages and blocks share, by name. */
public final class Maths {
  private Maths() {}

  public static Optional<Kind> typeNamed(String name) {
    String own = name.matches("boolean|logical") ? "bool" : name;
    return Optional.ofNullable(name.equals("bool") ? null : Vocabulary.types().get(own))
        .map(Kind.Plain::new);
  }

  public static Optional<UnaryOperator<Term>> unary(String name, Rules rules) {
    String own =
        switch (name) {
          case "fix" -> "truncate";
          case "ln" -> "log";
          default -> name;
        };
    return switch (name) {
      case "abs", "fabs", "labs" -> Optional.of(x -> absolute(Conversion.number(x), rules));
      case "sign", "sgn" -> Optional.of(x -> Terms.sign(counted(x)));
      case "not" -> Optional.of(x -> Terms.not(Conversion.truth(x)));
      case "bitcmp" -> Optional.of(x -> Terms.unary(UnaryOp.COMPLEMENT, integer(x)));
      default ->
          EnumSet.range(UnaryOp.FLOOR, UnaryOp.LOG10).stream()
              .filter(op -> op.name().toLowerCase(Locale.ROOT).equals(own))
              .findFirst()
              .map(
                  op ->
                      x ->
                          x.kind().isInteger() && op.compareTo(UnaryOp.ROUND) <= 0
                              ? x
                              : Terms.unary(op, real(x)));
    };
  }

  public static Optional<BinaryOperator<Term>> binary(String name, Rules rules) {
    BinaryOperator<Term> function =
        switch (name) {
          case "min" -> common(rules, Terms::least);
          case "max" -> common(rules, Terms::greatest);
          case "mod" -> common(rules, Maths::modulo);
          case "rem", "fmod" -> common(rules, (a, b) -> Terms.binary(BinaryOp.REMAINDER, a, b));
          case "power" -> (a, b) -> rules.apply(BinaryOp.POWER, a, b);
          case "pow" -> (a, b) -> rules.apply(BinaryOp.POWER, real(a), real(b));
          case "atan2" -> (a, b) -> rules.apply(BinaryOp.ATAN2, real(a), real(b));
          case "and" -> (a, b) -> Terms.and(Conversion.truth(a), Conversion.truth(b));
          case "or" -> (a, b) -> Terms.or(Conversion.truth(a), Conversion.truth(b));
          case "xor" ->
              (a, b) -> Terms.compare(Relation.NE, Conversion.truth(a), Conversion.truth(b));
          case "bitand" -> (a, b) -> rules.apply(BinaryOp.AND, a, b);
          case "bitor" -> (a, b) -> rules.apply(BinaryOp.OR, a, b);
          case "bitxor" -> (a, b) -> rules.apply(BinaryOp.XOR, a, b);
          case "bitshift" -> Maths::shift;
          default -> null;
        };
    return Optional.ofNullable(function);
  }

  private static BinaryOperator<Term> common(Rules rules, BinaryOperator<Term> function) {
    return (left, right) -> {
      Term a = Conversion.number(left);
      Term b = Conversion.number(right);
      Kind kind = rules.common(a, b);
      return function.apply(rules.conversion().to(kind, a), rules.conversion().to(kind, b));
    };
  }

  /** MATLAB defines {@code mod(x, 0)} as x. */
  private static Term modulo(Term a, Term b) {
    if (b.is(0)) {
      return a;
    }
    return b.isConstant()
        ? Terms.modulo(a, b)
        : Terms.select(Conversion.truth(b), Terms.modulo(a, b), a);
  }

  private static Term shift(Term value, Term distance) {
    int by = distance.wholeNumber();
    Type type = integer(value).kind().storage();
    if (Math.abs(by) >= type.bits()) {
      throw Refusal.unsupported("a shift by the whole width");
    }
    return Terms.binary(
        by < 0 ? BinaryOp.SHIFT_RIGHT : BinaryOp.SHIFT_LEFT,
        value,
        Term.constant(value.kind(), Math.abs(by)));
  }

  private static Term absolute(Term x, Rules rules) {
    Type type = x.kind().storage();
    if (!type.isSigned()) {
      return type.isFloat() ? Terms.unary(UnaryOp.ABS, x) : x;
    }
    Term size =
        Terms.unary(UnaryOp.ABS, Terms.cast(type.bits() < Integer.SIZE ? Type.I32 : Type.I64, x));
    return rules.conversion().to(rules.common(x, x), size);
  }

  private static Term integer(Term x) {
    if (!x.kind().isInteger()) {
      throw Refusal.unsupported("a bit operation on a " + x.kind().text());
    }
    return x;
  }

  private static Term counted(Term x) {
    return x.kind().isInteger() ? x : real(x);
  }

  private static Term real(Term x) {
    return x.kind().isFloat() ? x : Conversion.NEAREST.to(Kinds.DOUBLE, x);
  }
}
