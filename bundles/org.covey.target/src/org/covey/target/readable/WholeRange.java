package org.covey.target.readable;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;

/** The whole numbers from low to high. Its arithmetic is exact, and never wraps. */
public record WholeRange(BigInteger low, BigInteger high) {
  static final WholeRange ZERO = of(0, 0);

  public static WholeRange of(long low, long high) {
    return new WholeRange(BigInteger.valueOf(low), BigInteger.valueOf(high));
  }

  /** For a boolean or an integer type, as are the next. */
  public static WholeRange of(Type type) {
    return of(Domain.of(type));
  }

  static WholeRange of(Domain domain) {
    return new WholeRange(domain.type().exact(domain.low()), domain.type().exact(domain.high()));
  }

  static WholeRange only(Type type, long value) {
    return new WholeRange(type.exact(value), type.exact(value));
  }

  public WholeRange or(WholeRange other) {
    return new WholeRange(low.min(other.low), high.max(other.high));
  }

  public boolean isWithin(WholeRange other) {
    return low.compareTo(other.low) >= 0 && high.compareTo(other.high) <= 0;
  }

  public boolean fits(Type type) {
    return type.holds(low) && type.holds(high);
  }

  public boolean holds(long value) {
    return of(value, value).isWithin(this);
  }

  public boolean isNatural() {
    return low.signum() >= 0;
  }

  /** What is left of it once it has wrapped around in the type. */
  WholeRange in(Type type) {
    return fits(type) ? this : of(type);
  }

  WholeRange negated() {
    return new WholeRange(high.negate(), low.negate());
  }

  WholeRange magnitude() {
    return isNatural() ? this : new WholeRange(BigInteger.ZERO, high.max(low.negate()));
  }

  /** For an operation that is monotonic in each operand. */
  WholeRange combine(WholeRange other, BinaryOperator<BigInteger> operation) {
    List<BigInteger> corners =
        Stream.of(low, high)
            .flatMap(a -> Stream.of(other.low, other.high).map(b -> operation.apply(a, b)))
            .toList();
    return new WholeRange(Collections.min(corners), Collections.max(corners));
  }

  /** By any of the others but zero. */
  public WholeRange dividedBy(WholeRange divisors) {
    WholeRange above =
        new WholeRange(divisors.low.max(BigInteger.ONE), divisors.high.max(BigInteger.ONE));
    BigInteger minusOne = BigInteger.ONE.negate();
    WholeRange below = new WholeRange(divisors.low.min(minusOne), divisors.high.min(minusOne));
    WholeRange quotients = combine(above, BigInteger::divide);
    return divisors.isNatural() ? quotients : quotients.or(combine(below, BigInteger::divide));
  }

  WholeRange remainderBy(WholeRange divisors) {
    BigInteger most = divisors.magnitude().high.subtract(BigInteger.ONE).max(BigInteger.ZERO);
    return new WholeRange(low.max(most.negate()), high.min(most)).or(ZERO);
  }

  /** Holds whatever can be put together of the bits of its values. */
  WholeRange anyBits() {
    BigInteger power = BigInteger.ONE.shiftLeft(Math.max(low.bitLength(), high.bitLength()));
    return new WholeRange(
        isNatural() ? BigInteger.ZERO : power.negate(), power.subtract(BigInteger.ONE));
  }
}
