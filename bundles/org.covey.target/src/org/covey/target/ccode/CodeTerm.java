package org.covey.target.ccode;

import java.util.stream.Stream;
import org.covey.core.machine.Type;
import org.covey.core.notation.ExprText;
import org.covey.target.harness.CText;
import org.covey.target.readable.WholeRange;

/**
 * An expression in C. Its value is the model's on every target, though its type may be another.
 *
 * @param type as C has it. Whatever is an {@code int}, of 16 or 32 bits, counts as {@code I16}
 * @param isLiteral whether it is a number with a sign, or a macro for one, whose value the compiler
 *     sees
 */
record CodeTerm(ExprText text, Type type, boolean isLiteral) {
  CodeTerm(ExprText text, Type type) {
    this(text, type, false);
  }

  static String nameOf(Type type) {
    return switch (type) {
      case BOOL -> "bool";
      case I8, I16, I32, I64 -> "int" + type.bits() + "_t";
      case U8, U16, U32, U64 -> "uint" + type.bits() + "_t";
      case F32 -> "float";
      case F64 -> "double";
    };
  }

  static CodeTerm literal(Type type, long value) {
    if (type == Type.BOOL) {
      return new CodeTerm(ExprText.atom(Boolean.toString(value != 0)), type);
    } else if (type.isFloat()) {
      // The macros for what is not finite are floats, which convert exactly.
      return new CodeTerm(ExprText.signed(CText.number(type, value)), type);
    }
    Type least =
        Stream.of(Type.I16, Type.I32, Type.I64)
            .filter(each -> each.holds(type.exact(value)))
            .findFirst()
            .orElse(Type.U64);
    // A minus sign is an operator, and the number after it would need the next wider type.
    boolean isLeast = least != Type.I16 && least != Type.U64 && value == least.min();
    String digits =
        isLeast
            ? "INT" + least.bits() + "_MIN"
            : type.exact(value) + (least == Type.U64 ? "u" : "");
    return new CodeTerm(ExprText.signed(digits), least, !isLeast && least != Type.U64);
  }

  /**
   * Its type after C's promotions. A {@code U16} may then be an {@code int} or an {@code unsigned}.
   */
  Type promoted() {
    return type.bits() < Short.SIZE ? Type.I16 : type;
  }

  CodeTerm cast(Type target) {
    return new CodeTerm(text.after("(" + nameOf(target) + ") "), target);
  }

  /** As an operand of an operation in this unsigned type. */
  CodeTerm unsigned(Type target) {
    if (isLiteral && Character.isDigit(text.text().charAt(0))) {
      return new CodeTerm(ExprText.atom(text + "u"), type == Type.I64 ? target : Type.U16, true);
    }
    return type == target ? this : cast(target);
  }

  /** For a store, an argument or a result of a type that holds its value. */
  CodeTerm stored(Type target) {
    boolean widens = type == target || (target.isInteger() && WholeRange.of(type).fits(target));
    return widens || isLiteral ? this : cast(target);
  }

  /** In brackets unless it is a name, a number, a call or a cast: where compilers ask for them. */
  ExprText bracketed() {
    boolean isTight =
        text.binding().compareTo(ExprText.Binding.PREFIX) >= 0 && !text.text().startsWith("!");
    return isTight ? text : ExprText.atom("(" + text + ")");
  }

  @Override
  public String toString() {
    return text.text();
  }
}
