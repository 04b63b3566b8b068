package org.covey.engine.formula;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Port;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.covey.engine.range.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FloatIdentitiesTest {
  private static final double[] VALUES = {
    0,
    -0.0,
    1,
    -1,
    2,
    0.5,
    -4,
    3,
    0.1,
    1e-45,
    3e38,
    -3e38,
    4.9e-324,
    1.7e308,
    -1.7e308,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.NaN
  };
  private static final List<BinaryOp> OPERATORS =
      List.of(BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.MULTIPLY, BinaryOp.DIVIDE, BinaryOp.ATAN2);
  private static final List<UnaryOp> FUNCTIONS =
      List.of(UnaryOp.NEGATE, UnaryOp.NEGATE, UnaryOp.ABS, UnaryOp.SQRT, UnaryOp.SIN);

  private final Terms terms = new Terms(new Work());

  @Test
  void aRestatedFormulaIsEqualWithoutASolver() {
    Term a = symbol(Range.of(Domain.of(Type.F64)));
    Term b = symbol(Range.of(Domain.of(Type.F64)));
    Term mean = terms.binary(BinaryOp.DIVIDE, terms.binary(BinaryOp.ADD, a, b), number(2));
    Term half = terms.binary(BinaryOp.MULTIPLY, number(0.5), terms.binary(BinaryOp.ADD, b, a));
    Term nothing = terms.binary(BinaryOp.MULTIPLY, number(0), b);

    assertThat(terms.compare(Relation.EQ, mean, half).isTrue()).isTrue();
    assertThat(terms.compare(Relation.EQ, terms.binary(BinaryOp.ADD, a, nothing), a).isTrue())
        .isTrue();
  }

  @Test
  void whatRoundsDifferentlyIsNotEqual() {
    Term a = symbol(Range.of(Domain.of(Type.F64)));
    Term third = terms.binary(BinaryOp.DIVIDE, a, number(3));

    assertThat(
            terms
                .compare(Relation.EQ, third, terms.binary(BinaryOp.MULTIPLY, a, number(1 / 3.0)))
                .isConstant())
        .isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"F32", "F64"})
  void everyEqualityMeansWhatItsSidesDo(Type type) {
    Random random = new Random(1);
    List<Term> symbols = List.of(symbol(Range.all(type)), symbol(Range.of(Domain.of(type))));
    List<Term> pool = new ArrayList<>(symbols);
    Stream.of(0.0, -0.0, 1.0, -1.0, 2.0, 0.5)
        .forEach(x -> pool.add(terms.constant(type, type.encode(x))));
    for (int i = 0; i < 220; i++) {
      Term first = random.nextBoolean() ? any(symbols, random) : any(pool, random);
      Term second = any(pool.subList(0, random.nextBoolean() ? 8 : pool.size()), random);
      BinaryOp op = any(OPERATORS, random);
      pool.add(terms.binary(op, first, second));
      pool.add(
          switch (random.nextInt(4)) {
            case 0 -> terms.unary(any(FUNCTIONS, random), first);
            case 1 -> terms.choose(terms.compare(Relation.LT, first, second), first, second);
            default -> terms.binary(op, second, first);
          });
    }
    List<Valuation> cases = new ArrayList<>();
    for (double x : VALUES) {
      DoubleStream.of(VALUES)
          .mapToLong(type::encode)
          .filter(symbols.get(1).range()::contains)
          .forEach(
              y ->
                  cases.add(
                      new Valuation(Map.of(symbols.get(0), type.encode(x), symbols.get(1), y))));
    }
    FloatIdentities identities = new FloatIdentities(terms);
    List<Term> distinct = pool.stream().distinct().toList();
    int simplified = 0;
    for (Term left : distinct) {
      for (Term right : distinct) {
        Term equal = identities.equality(left, right).orElse(null);
        if (equal != null) {
          simplified++;
          assertThat(cases)
              .allMatch(c -> c.holds(equal) == Relation.EQ.test(type, c.of(left), c.of(right)));
        }
      }
    }
    assertThat(simplified).isGreaterThan(distinct.size());
  }

  private static <T> T any(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  private Term number(double value) {
    return terms.constant(Type.F64, Type.F64.encode(value));
  }

  private Term symbol(Range range) {
    Variable input = Variable.of("x", Variable.Role.INPUT, Domain.of(range.type()), Location.NONE);
    return terms.symbol(Port.of(input).get(0), 1, range);
  }
}
