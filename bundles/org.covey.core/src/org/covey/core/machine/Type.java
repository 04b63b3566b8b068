package org.covey.core.machine;

import java.math.BigInteger;

/**
 * The scalar types. Every value travels in a {@code long}: a boolean as 0 or 1, an integer extended
 * by its sign or by zeros, and a float of either width as the bits of the equal {@code double},
 * with one NaN. Equal values therefore have equal bits, but for the two zeros.
 */
public enum Type {
  BOOL(1),
  I8(8),
  U8(8),
  I16(16),
  U16(16),
  I32(32),
  U32(32),
  I64(64),
  U64(64),
  F32(32),
  F64(64);

  private final int bits;

  Type(int bits) {
    this.bits = bits;
  }

  public int bits() {
    return bits;
  }

  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  public boolean isInteger() {
    return this != BOOL && !isFloat();
  }

  /** Whether this is a signed integer type. */
  public boolean isSigned() {
    return this == I8 || this == I16 || this == I32 || this == I64;
  }

  /** The least finite value. */
  public long min() {
    if (isFloat()) {
      return encode(-decode(max()));
    }
    return isSigned() ? -1L << (bits - 1) : 0;
  }

  /** The greatest finite value. */
  public long max() {
    if (isFloat()) {
      return encode(this == F32 ? Float.MAX_VALUE : Double.MAX_VALUE);
    }
    return -1L >>> (Long.SIZE - bits + (isSigned() ? 1 : 0));
  }

  /** Keeps the low bits of an integer, as two's complement hardware does. */
  public long wrap(long value) {
    int spare = Long.SIZE - bits;
    return isSigned() ? (value << spare) >> spare : (value << spare) >>> spare;
  }

  /** Rounds to this float type. */
  public long encode(double value) {
    return Double.doubleToLongBits(this == F32 ? (float) value : value);
  }

  /** The nearest double to a value of this type. */
  public double decode(long value) {
    if (isFloat()) {
      return Double.longBitsToDouble(value);
    }
    return this == U64 && value < 0 ? exact(value).doubleValue() : (double) value;
  }

  /** The number that a value of this integer type stands for. */
  public BigInteger exact(long value) {
    BigInteger signed = BigInteger.valueOf(value);
    return this == U64 && value < 0 ? signed.add(BigInteger.ONE.shiftLeft(Long.SIZE)) : signed;
  }

  /** Whether this integer type holds the number. */
  public boolean holds(BigInteger number) {
    return number.compareTo(exact(min())) >= 0 && number.compareTo(exact(max())) <= 0;
  }
}
