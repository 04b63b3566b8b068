package org.covey.engine.prove.ranges;

import java.util.LinkedHashMap;
import java.util.Map;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.engine.range.Range;
import org.jspecify.annotations.Nullable;

/**
 * A number as a sum of multiples of other values, plus a rest between two bounds (Miné, 2006). It
 * shows that {@code y + 0.1 * (u - y)} stays between y and u, which intervals alone cannot.
 *
 * @param parts by the identity of their values
 */
record LinearForm(Map<Object, Part> parts, double low, double high) {
  private static final int MOST_PARTS = 6;

  /** Far more than the relative error of the few operations on doubles that are done here. */
  private static final double SLACK = 1e-14;

  private static final double SINGLE_PRECISION = 0x1p-23;

  /** Doubles hold all integers up to here, with room to spare. */
  private static final double LARGEST_WHOLE = 0x1p44;

  /** A factor times a value that lies between the bounds. */
  record Part(double factor, double low, double high) {
    Part plus(Part same) {
      return new Part(factor + same.factor, Math.max(low, same.low), Math.min(high, same.high));
    }
  }

  /** The form of the result, or null if it has none. The range is that which intervals give. */
  static @Nullable LinearForm of(BinaryOp op, RangeValue left, RangeValue right, Range result) {
    LinearForm a = of(left);
    LinearForm b = of(right);
    if (a == null || b == null || !isFinite(result)) {
      return null;
    }
    Type type = result.type();
    double constant = right.range().isSingle() ? type.decode(right.range().least()) : Double.NaN;
    LinearForm exact =
        switch (op) {
          case ADD -> a.plus(b, 1);
          case SUBTRACT -> a.plus(b, -1);
          case MULTIPLY ->
              left.range().isSingle()
                  ? b.times(type.decode(left.range().least()))
                  : a.times(constant);
          case DIVIDE -> a.times(1 / constant);
          case SHIFT_RIGHT ->
              constant >= 0 && constant < type.bits()
                  ? a.times(Math.scalb(1.0, -(int) constant))
                  : null;
          default -> null;
        };
    if (exact == null || exact.parts.size() > MOST_PARTS) {
      return null;
    }
    double size =
        exact.size() + (op == BinaryOp.ADD || op == BinaryOp.SUBTRACT ? a.size() + b.size() : 0);
    double error = size * SLACK;
    if (type.isFloat()) {
      error += (type == Type.F32 ? exact.size() * SINGLE_PRECISION : 0) + Float.MIN_NORMAL;
    }
    double down = 0;
    double up = 0;
    if (!type.isFloat() && (op == BinaryOp.DIVIDE || op == BinaryOp.SHIFT_RIGHT)) {
      // A quotient is rounded towards zero, and a shift down. So x - x / 60 * 60 is within 0..59.
      double lost =
          1 - (op == BinaryOp.DIVIDE ? 1 / Math.abs(constant) : Math.pow(2, -constant)) + SLACK;
      double least = type.decode(left.range().least()) * Math.signum(constant);
      double greatest = type.decode(left.range().greatest()) * Math.signum(constant);
      down = op == BinaryOp.SHIFT_RIGHT || Math.max(least, greatest) > 0 ? lost : 0;
      up = op == BinaryOp.DIVIDE && Math.min(least, greatest) < 0 ? lost : 0;
    }
    LinearForm form =
        new LinearForm(exact.parts, exact.low - error - down, exact.high + error + up);
    boolean wraps =
        !type.isFloat()
            && !(size < LARGEST_WHOLE
                && form.end(-1) > type.decode(type.min()) - 1
                && form.end(1) < type.decode(type.max()) + 1);
    return Double.isFinite(size) && !wraps ? form : null;
  }

  private static @Nullable LinearForm of(RangeValue value) {
    Range range = value.range();
    if (!isFinite(range)) {
      return null;
    }
    double low = range.type().decode(range.least());
    double high = range.type().decode(range.greatest());
    if (range.isSingle()) {
      return new LinearForm(Map.of(), low, high);
    }
    return value.linear() != null
        ? value.linear()
        : new LinearForm(Map.of(value.identity(), new Part(1, low, high)), 0, 0);
  }

  private static boolean isFinite(Range range) {
    Type type = range.type();
    return type != Type.BOOL
        && !range.nan()
        && range.hasNumbers()
        && Double.isFinite(type.decode(range.least()))
        && Double.isFinite(type.decode(range.greatest()));
  }

  private LinearForm plus(LinearForm other, int sign) {
    LinearForm added = other.times(sign);
    Map<Object, Part> sum = new LinkedHashMap<>(parts);
    added.parts.forEach((identity, part) -> sum.merge(identity, part, Part::plus));
    return new LinearForm(sum, low + added.low, high + added.high);
  }

  private LinearForm times(double factor) {
    Map<Object, Part> scaled = new LinkedHashMap<>();
    parts.forEach(
        (identity, part) ->
            scaled.put(identity, new Part(part.factor * factor, part.low, part.high)));
    return new LinearForm(
        scaled, Math.min(low * factor, high * factor), Math.max(low * factor, high * factor));
  }

  /** No sum of any of its terms is larger. */
  private double size() {
    double size = Math.max(Math.abs(low), Math.abs(high));
    for (Part part : parts.values()) {
      // A factor that has underflowed must still count.
      size +=
          (Math.abs(part.factor) + Double.MIN_NORMAL)
              * Math.max(Math.abs(part.low), Math.abs(part.high));
    }
    return size;
  }

  /** Its least value for the side -1, and its greatest for 1. */
  private double end(int side) {
    double end = side < 0 ? low : high;
    for (Part part : parts.values()) {
      end += part.factor * (part.factor * side < 0 ? part.low : part.high);
    }
    return end;
  }

  /** The part of the range that this form allows. */
  Range bound(Range range) {
    Type type = range.type();
    double least = type.isFloat() ? end(-1) : Math.ceil(end(-1));
    double greatest = type.isFloat() ? end(1) : Math.floor(end(1));
    return range
        .where(Relation.GE, Range.of(type, Casts.apply(Type.F64, type, Type.F64.encode(least))))
        .where(Relation.LE, Range.of(type, Casts.apply(Type.F64, type, Type.F64.encode(greatest))));
  }
}
