package org.covey.engine.sat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Arithmetic on words, which are literals with the lowest bit first. A word is in two's complement,
 * and its last bit stands for all higher ones, so words of any lengths go together.
 */
final class WordGates {
  private final Circuit circuit;

  WordGates(Circuit circuit) {
    this.circuit = circuit;
  }

  static int bit(int[] word, int place) {
    return word[Math.min(place, word.length - 1)];
  }

  static int sign(int[] word) {
    return word[word.length - 1];
  }

  static int[] of(int length, IntUnaryOperator bits) {
    int[] word = new int[length];
    Arrays.setAll(word, bits);
    return word;
  }

  static int[] constant(BigInteger value) {
    return of(value.bitLength() + 1, i -> value.testBit(i) ? Circuit.TRUE : Circuit.FALSE);
  }

  int[] choose(int condition, int[] ifTrue, int[] ifFalse) {
    return of(
        Math.max(ifTrue.length, ifFalse.length),
        i -> circuit.choose(condition, bit(ifTrue, i), bit(ifFalse, i)));
  }

  int[] add(int[] a, int[] b, int length) {
    return sum(a, b, Circuit.FALSE, length);
  }

  int[] subtract(int[] a, int[] b, int length) {
    return sum(a, b, Circuit.TRUE, length);
  }

  private int[] sum(int[] a, int[] b, int subtracts, int length) {
    int[] sum = new int[length];
    int carry = subtracts;
    for (int i = 0; i < length; i++) {
      int differ = circuit.xor(bit(a, i), circuit.xor(bit(b, i), subtracts));
      sum[i] = circuit.xor(differ, carry);
      carry = circuit.choose(differ, carry, bit(a, i));
    }
    return sum;
  }

  int[] negateIf(int condition, int[] word) {
    return sum(new int[] {Circuit.FALSE}, word, condition, word.length + 1);
  }

  int[] multiply(int[] a, int[] b, int length) {
    if (rows(a) < rows(b)) {
      return multiply(b, a, length);
    }
    int[] product = {Circuit.FALSE};
    for (int i = 0; i < Math.min(b.length, length); i++) {
      int shift = i;
      int[] row =
          of(length, j -> j < shift ? Circuit.FALSE : circuit.and(b[shift], bit(a, j - shift)));
      product = i == b.length - 1 ? subtract(product, row, length) : add(product, row, length);
    }
    return product;
  }

  private static long rows(int[] factor) {
    return IntStream.of(factor).filter(bit -> bit != Circuit.FALSE).count();
  }

  /** The quotient, towards zero, or the remainder. A divisor of zero counts as one. */
  int[] divide(int[] dividend, int[] divisor, boolean remainder) {
    int[] zero = {Circuit.FALSE};
    int[] a = negateIf(sign(dividend), dividend);
    int[] b =
        choose(equal(divisor, zero), constant(BigInteger.ONE), negateIf(sign(divisor), divisor));
    int[] quotient = new int[a.length];
    int[] rest = zero;
    for (int i = a.length - 2; i >= 0; i--) {
      int[] before = rest;
      int next = a[i];
      int[] shifted = of(before.length + 1, j -> j == 0 ? next : before[j - 1]);
      quotient[i] = Circuit.not(less(shifted, b));
      int[] after = choose(quotient[i], subtract(shifted, b, shifted.length), shifted);
      int length = Math.min(shifted.length, b.length);
      rest = of(length, j -> j == length - 1 ? Circuit.FALSE : after[j]);
    }
    return remainder
        ? negateIf(sign(dividend), rest)
        : negateIf(circuit.xor(sign(dividend), sign(divisor)), quotient);
  }

  /** The distance is taken modulo the width, which is a power of two. */
  int[] shift(int[] word, int[] distance, int width, boolean left) {
    int[] result = word;
    for (int place = 0; 1 << place < width; place++) {
      int[] before = result;
      int by = left ? -(1 << place) : 1 << place;
      int[] moved = of(width + 1, i -> i + by < 0 ? Circuit.FALSE : bit(before, i + by));
      result = choose(bit(distance, place), moved, before);
    }
    return result;
  }

  int equal(int[] a, int[] b) {
    int equal = Circuit.TRUE;
    for (int i = Math.max(a.length, b.length) - 1; i >= 0; i--) {
      equal = circuit.and(equal, Circuit.not(circuit.xor(bit(a, i), bit(b, i))));
    }
    return equal;
  }

  int less(int[] a, int[] b) {
    int last = Math.max(a.length, b.length) - 1;
    int less = Circuit.FALSE;
    for (int i = 0; i <= last; i++) {
      int wins = i == last ? bit(a, i) : bit(b, i);
      int loses = i == last ? bit(b, i) : bit(a, i);
      less =
          loses == Circuit.FALSE || loses == Circuit.TRUE
              ? circuit.choose(loses, circuit.and(wins, less), circuit.or(wins, less))
              : circuit.choose(circuit.xor(wins, loses), wins, less);
    }
    return less;
  }

  int within(int[] word, BigInteger least, BigInteger greatest) {
    return circuit.and(
        Circuit.not(less(word, constant(least))), Circuit.not(less(constant(greatest), word)));
  }
}
