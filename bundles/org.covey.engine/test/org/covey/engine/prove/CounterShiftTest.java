package org.covey.engine.prove;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.source.Location;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.formula.Work;
import org.covey.engine.range.Range;
import org.covey.engine.testing.RandomValues;
import org.covey.engine.testing.Sketch;
import org.junit.jupiter.api.Test;

/** A proof trusts how a step is said to move a sum, so that must be what the step does. */
class CounterShiftTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);
  private static final List<Type> WHOLE = Stream.of(Type.values()).filter(Type::isInteger).toList();

  private final Random random = new Random(1);

  @Test
  void aSumAfterAStepIsTheSumOfTheVariablesAfterIt() {
    for (int round = 0; round < 300 * SEEDS; round++) {
      Variable key = Variable.of("key", Role.INPUT, Domain.range(Type.I32, -1, 2), Location.NONE);
      List<Variable> counters =
          Stream.generate(() -> Variable.of("n", Role.DATA, Domain.of(anyType()), Location.NONE))
              .limit(2)
              .toList();
      Stmt[] step =
          counters.stream()
              .map(each -> Sketch.CODE.assign(each, moved(each, key, 4)))
              .toArray(Stmt[]::new);
      Terms terms = new Terms(new Work());
      TransitionSystem system =
          new TransitionSystem(new Sketch().machine(step), terms, port -> Range.of(port.domain()));
      SortedMap<Term, BigInteger> factors = new TreeMap<>();
      system.state.forEach(
          symbol -> factors.put(symbol, BigInteger.valueOf(2L * random.nextInt(4) - 3)));
      Term sum = system.sum(anyType(), factors);
      for (int trial = 0; trial < 30; trial++) {
        Map<Term, Long> chosen = new HashMap<>();
        system
            .next(sum)
            .support()
            .forEach(symbol -> chosen.put(symbol, RandomValues.of(symbol.range(), random)));
        Valuation before = new Valuation(chosen);
        long[] after = system.step.state().stream().mapToLong(before::of).toArray();
        assertThat(before.of(system.next(sum)))
            .as("round %d", round)
            .isEqualTo(system.valuesOf(after).of(sum));
      }
    }
  }

  private Type anyType() {
    return WHOLE.get(random.nextInt(WHOLE.size()));
  }

  /** Counting in other types, with resets on the way. */
  private Expr moved(Variable counter, Variable key, int depth) {
    Code code = Sketch.CODE;
    if (depth == 0) {
      return random.nextInt(8) == 0 ? code.constant(counter.type(), 0) : code.load(counter);
    } else if (random.nextInt(3) == 0) {
      return code.choose(
          Sketch.is(code.load(key), "==", random.nextInt(2)),
          moved(counter, key, depth - 1),
          moved(counter, key, depth - 1));
    }
    Type type = random.nextBoolean() ? counter.type() : anyType();
    Expr earlier = code.cast(type, moved(counter, key, depth - 1));
    Expr amount =
        code.cast(type, random.nextBoolean() ? code.load(key) : code.int32(random.nextInt(5) - 2));
    BinaryOp op = random.nextBoolean() ? BinaryOp.ADD : BinaryOp.SUBTRACT;
    return code.cast(
        counter.type(),
        random.nextInt(4) == 0
            ? code.binary(op, amount, earlier)
            : code.binary(op, earlier, amount));
  }
}
