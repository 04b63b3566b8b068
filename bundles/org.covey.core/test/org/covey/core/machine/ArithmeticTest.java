package org.covey.core.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ArithmeticTest {
  private static final Map<BinaryOp, BinaryOperator<BigInteger>> EXACT =
      Map.of(
          BinaryOp.ADD, BigInteger::add,
          BinaryOp.SUBTRACT, BigInteger::subtract,
          BinaryOp.MULTIPLY, BigInteger::multiply,
          BinaryOp.DIVIDE, BigInteger::divide,
          BinaryOp.REMAINDER, BigInteger::remainder);

  @ParameterizedTest
  @EnumSource(names = "[IU].*", mode = EnumSource.Mode.MATCH_ALL)
  void integersWrapTheExactResult(Type type) {
    Random random = new Random(1);
    for (int i = 0; i < 2_000; i++) {
      long a = any(type, random);
      long b = any(type, random);
      EXACT.forEach(
          (op, exact) -> {
            if (b != 0 || !op.needsNonZero(type)) {
              BigInteger result = exact.apply(type.exact(a), type.exact(b));
              assertThat(op.apply(type, a, b)).isEqualTo(type.wrap(result.longValue()));
              assertThat(op.overflows(type, a, b))
                  .isEqualTo(type.isSigned() && !type.holds(result));
            }
          });
      assertThat(Relation.LT.test(type, a, b))
          .isEqualTo(type.exact(a).compareTo(type.exact(b)) < 0);
    }
  }

  private static long any(Type type, Random random) {
    List<Long> edges = List.of(0L, 1L, -1L, type.min(), type.max());
    return type.wrap(
        random.nextBoolean()
            ? edges.get(random.nextInt(edges.size()))
            : random.nextLong() >> random.nextInt(64));
  }

  @ParameterizedTest
  @CsvSource({
    "F64, -2.9, I8, -2",
    "F64, 1e300, I64, 9223372036854775807",
    "F64, 1e19, U64, 10000000000000000000",
    "F64, -1, U8, 0",
    "F64, nan, I32, 0",
    "F64, nan, BOOL, 1",
    "F64, -0.0, BOOL, 0",
    "I32, -1, U16, 65535",
    "I32, 256, BOOL, 1",
    "U64, 18446744073709551615, F64, 1.8446744073709552E19",
    // By way of a double, this would round twice and come out lower.
    "I64, 1152921573326323713, F32, 1.15292164E18"
  })
  void casts(Type from, String value, Type to, String expected) {
    assertThat(Casts.apply(from, to, Domain.of(from).parse(value)))
        .isEqualTo(Domain.of(to).parse(expected));
  }

  @ParameterizedTest
  @CsvSource({"0.49999999999999994, 0", "2.5, 3", "-2.5, -3", "-0.2, -0.0"})
  void halvesRoundAwayFromZero(double value, Double expected) {
    assertThat(Double.valueOf(UnaryOp.ROUND.apply(value))).isEqualByComparingTo(expected);
  }
}
