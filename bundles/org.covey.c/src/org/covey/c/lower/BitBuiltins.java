package org.covey.c.lower;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.covey.c.memory.CValue;
import org.covey.c.memory.SideEffects;
import org.covey.c.parse.GnuBuiltinNames;
import org.covey.c.type.CType;
import org.covey.c.type.DataModel;
import org.covey.c.type.Rank;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.UnaryOp;
import org.covey.core.source.Location;

/** The builtins that count or swap bits. They have no loops, so constants stay constant. */
record BitBuiltins(DataModel model, SideEffects effects) {
  private static final Pattern NAME =
      Pattern.compile("(clz|ctz|clrsb|ffs|popcount|parity)(l{0,2})|bswap(16|32|64)");
  private static final List<Rank> RANKS = List.of(Rank.INT, Rank.LONG, Rank.LONG_LONG);

  static boolean knows(String name) {
    return NAME.matcher(name).matches();
  }

  CValue lower(String name, CValue argument) {
    MatchResult parts = NAME.matcher(name).results().findFirst().orElseThrow();
    Code code = effects.code();
    boolean swaps = parts.group(3) != null;
    CType type =
        swaps
            ? model.exactly(Integer.parseInt(parts.group(3)), false)
            : model.number(RANKS.get(parts.group(2).length()), false);
    Expr bits = effects.keep(CConversions.to(type, argument, code).expr());
    return swaps
        ? CValue.of(type, swapped(bits))
        : CValue.of(
            model.intType(), code.cast(model.intType().machine(), count(parts.group(1), bits)));
  }

  private Expr count(String what, Expr bits) {
    Code code = effects.code();
    Expr isZero = new Code(Location.NONE).compare(Relation.EQ, bits, like(bits, 0));
    if (what.equals("clz") || what.equals("ctz")) {
      effects.failIf(
          isZero, ErrorKind.DOMAIN, GnuBuiltinNames.PREFIX + what + " of 0 is undefined");
    }
    return switch (what) {
      case "clz" -> leadingZeros(bits);
      case "ctz" -> trailingZeros(bits);
      case "ffs" -> code.choose(isZero, like(bits, 0), with(BinaryOp.ADD, trailingZeros(bits), 1));
      case "clrsb" -> {
        Expr changes = code.binary(BinaryOp.XOR, bits, with(BinaryOp.SHIFT_LEFT, bits, 1));
        yield leadingZeros(with(BinaryOp.OR, changes, 1));
      }
      case "parity" -> with(BinaryOp.AND, ones(bits), 1);
      default -> ones(bits);
    };
  }

  private Expr leadingZeros(Expr bits) {
    return ones(effects.code().unary(UnaryOp.COMPLEMENT, smeared(bits, BinaryOp.SHIFT_RIGHT)));
  }

  private Expr trailingZeros(Expr bits) {
    return ones(effects.code().unary(UnaryOp.COMPLEMENT, smeared(bits, BinaryOp.SHIFT_LEFT)));
  }

  /** With every bit set that lies beyond a set one. */
  private Expr smeared(Expr bits, BinaryOp shift) {
    Expr all = effects.keep(bits);
    for (int by = 1; by < bits.type().bits(); by *= 2) {
      all = effects.keep(effects.code().binary(BinaryOp.OR, all, with(shift, all, by)));
    }
    return all;
  }

  /** Adds neighbouring fields, which double in width each time. */
  private Expr ones(Expr bits) {
    return pairwise(bits, 1, (low, high, width) -> effects.code().binary(BinaryOp.ADD, low, high));
  }

  private Expr swapped(Expr bits) {
    return pairwise(
        bits,
        Byte.SIZE,
        (low, high, width) ->
            effects.code().binary(BinaryOp.OR, with(BinaryOp.SHIFT_LEFT, low, width), high));
  }

  private interface Join {
    Expr of(Expr low, Expr high, int width);
  }

  private Expr pairwise(Expr bits, int narrowest, Join join) {
    Expr fields = effects.keep(bits);
    for (int width = narrowest; width < bits.type().bits(); width *= 2) {
      long lower = Long.divideUnsigned(-1, (1L << width) + 1);
      Expr high = with(BinaryOp.AND, with(BinaryOp.SHIFT_RIGHT, fields, width), lower);
      fields = effects.keep(join.of(with(BinaryOp.AND, fields, lower), high, width));
    }
    return fields;
  }

  private Expr with(BinaryOp op, Expr left, long right) {
    return effects.code().binary(op, left, like(left, right));
  }

  private Expr like(Expr other, long value) {
    return effects.code().constant(other.type(), other.type().wrap(value));
  }
}
