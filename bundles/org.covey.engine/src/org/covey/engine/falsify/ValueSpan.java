package org.covey.engine.falsify;

import org.covey.core.machine.Casts;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;

/** The part of a domain that a search draws from, with coordinates from 0 to 1 across it. */
record ValueSpan(Domain domain, double low, double high) {
  /** In a domain wider than this, even draws would hardly ever give an everyday number. */
  private static final double WIDE = 1e7;

  /** The whole domain, or of a wide one the values within this size of its simplest. */
  static ValueSpan of(Domain domain, double size) {
    Type type = domain.type();
    double low = type.decode(domain.low());
    double high = type.decode(domain.high());
    double middle = type.decode(domain.simplest());
    return high - low <= WIDE
        ? new ValueSpan(domain, low, high)
        : new ValueSpan(domain, Math.max(low, middle - size), Math.min(high, middle + size));
  }

  double simplest() {
    return domain.type().decode(domain.simplest());
  }

  /** A coordinate outside 0..1 gives the end on that side. */
  double at(double coordinate) {
    return Math.max(low, Math.min(high, low * (1 - coordinate) + high * coordinate));
  }

  double coordinateOf(double value) {
    return high > low ? (value - low) / (high - low) : 0;
  }

  /** The value moved by a share of the span. It may leave the span, but not the domain. */
  double moved(double value, double share) {
    double change = share * (high - low);
    if (!domain.type().isFloat() && Math.abs(change) < 1) {
      change = Math.signum(share);
    }
    return domain.type().decode(encode(value + change));
  }

  /** The nearest value of the domain. */
  long encode(double value) {
    Type type = domain.type();
    if (Double.isNaN(value)) {
      // The distance between two huge values overflows, and no input may be NaN.
      return domain.simplest();
    } else if (value <= type.decode(domain.low())) {
      return domain.low();
    } else if (value >= type.decode(domain.high())) {
      return domain.high();
    }
    return Casts.apply(Type.F64, type, Type.F64.encode(type.isFloat() ? value : Math.rint(value)));
  }
}
