package org.covey.engine.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.LongStream;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.source.Location;
import org.covey.engine.testing.Coverage;
import org.covey.engine.testing.RandomMachines;
import org.covey.engine.testing.RandomValues;
import org.covey.engine.testing.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ErrorProbesTest {
  private static final Code CODE = new Code(Location.of("model", 1, 1));
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);

  @Test
  void probesChangeNoRunAndStandBeforeEveryFault() {
    int faults = 0;
    for (int seed = 0; seed < 30 * SEEDS; seed++) {
      Machine machine = Criteria.apply(RandomMachines.any(seed), Set.of());
      Interpreter plain = new Interpreter(machine);
      Interpreter probed =
          new Interpreter(new ErrorSites(machine, at -> at).watching(site -> true));
      Random random = new Random(seed);
      long[] presets = RandomValues.of(machine.presets(), random);
      Coverage heard = new Coverage();
      Outcome outcome = plain.reset(presets, Observer.NONE);
      assertThat(probed.reset(presets, heard)).isEqualTo(outcome);
      for (int step = 0; step < 10 && outcome.isRunning(); step++) {
        long[] inputs = RandomValues.of(machine.inputs(), random);
        heard.goals.clear();
        outcome = plain.step(inputs, Observer.NONE);
        assertThat(probed.step(inputs, heard)).as("seed %d", seed).isEqualTo(outcome);
        assertThat(probed.outputs()).as("seed %d", seed).isEqualTo(plain.outputs());
      }
      if (outcome instanceof Outcome.Fault) {
        faults++;
        assertThat(heard.goals.cardinality()).as("seed %d: %s", seed, outcome).isPositive();
      }
    }
    assertThat(faults).isGreaterThan(5);
  }

  @ParameterizedTest
  @EnumSource(names = {"I16", "I32", "U32", "I64", "U64"})
  void anOverflowIsWhatExactArithmeticSays(Type type) {
    Map<BinaryOp, BinaryOperator<BigInteger>> exact =
        Map.of(
            BinaryOp.ADD,
            BigInteger::add,
            BinaryOp.SUBTRACT,
            BigInteger::subtract,
            BinaryOp.MULTIPLY,
            BigInteger::multiply);
    for (long a : edges(type)) {
      for (long b : edges(type)) {
        exact.forEach(
            (op, function) -> {
              boolean fits = type.holds(function.apply(type.exact(a), type.exact(b)));
              // A constant operand has conditions of its own.
              for (int form = 0; form < 3; form++) {
                Expr left = form == 1 ? CODE.constant(type, a) : hidden(type, a);
                Expr right = form == 2 ? CODE.constant(type, b) : hidden(type, b);
                assertThat(goesWrong(ErrorKind.OVERFLOW, CODE.binary(op, left, right)))
                    .as("%s %s %s in form %d", type.exact(a), op, type.exact(b), form)
                    .isEqualTo(!fits);
              }
            });
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"I8", "U8", "I32", "U32", "I64", "U64"})
  void aConversionFailsIfTheWholePartDoesNotFit(Type to) {
    for (Type from : List.of(Type.I32, Type.I64, Type.U64)) {
      for (long x : edges(from)) {
        assertThat(goesWrong(ErrorKind.CONVERSION, new Expr.Cast(to, hidden(from, x), CODE.at())))
            .isEqualTo(!to.holds(from.exact(x)));
      }
    }
    for (double end : new double[] {to.decode(to.min()), to.decode(to.max())}) {
      for (double x :
          new double[] {
            end - 1,
            end - 0.5,
            Math.nextDown(end),
            end,
            Math.nextUp(end),
            end + 0.5,
            end + 1,
            Double.NaN
          }) {
        assertThat(
                goesWrong(
                    ErrorKind.CONVERSION, CODE.cast(to, hidden(Type.F64, Type.F64.encode(x)))))
            .as("%s", x)
            .isEqualTo(Double.isNaN(x) || !to.holds(new BigDecimal(x).toBigInteger()));
      }
    }
  }

  private static long[] edges(Type type) {
    long root = 1L << (type.bits() / 2);
    return LongStream.of(
            0,
            1,
            -1,
            2,
            -2,
            127,
            128,
            256,
            root - 1,
            root,
            root / 2,
            -root,
            type.max() / 2 + 1,
            type.max() - 1,
            type.max(),
            type.min(),
            type.min() + 1)
        .map(type::wrap)
        .distinct()
        .toArray();
  }

  /** A value that is not folded. */
  private static Expr hidden(Type type, long value) {
    return CODE.after(CODE.nothing(), CODE.constant(type, value));
  }

  private static boolean goesWrong(ErrorKind risk, Expr operation) {
    List<Expr> operands = Trees.children(operation).stream().map(Expr.class::cast).toList();
    Expr condition = new FailureConditions(CODE).of(risk, operation, operands);
    Interpreter interpreter =
        new Interpreter(new Sketch().machine(Sketch.when(condition, Sketch.probe("wrong"))));
    Coverage heard = new Coverage();
    interpreter.reset(new long[0], heard);
    assertThat(interpreter.step(new long[0], heard)).isEqualTo(Outcome.RUNNING);
    return heard.goals.get(0);
  }
}
