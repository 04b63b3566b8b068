package org.covey.engine.smt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.source.Location;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.engine.testing.RandomMachines;
import org.covey.engine.testing.RandomValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class StepSolverTest {
  private static final Code CODE = new Code(Location.NONE);
  private static final long WORK = 5_000_000;

  private static Machine guarded(Expr condition) {
    Procedure reset = new Procedure("reset");
    Procedure step = new Procedure("step");
    Goal goal = new Goal("g", Criterion.STATEMENT, "g", Location.NONE);
    return Machine.builder("m", reset, step)
        .define(reset, CODE.nothing())
        .define(step, CODE.when(condition, CODE.probe(goal)))
        .build();
  }

  private static Expr input(Type type) {
    return CODE.load(Variable.of("x", Role.INPUT, Domain.of(type), Location.NONE));
  }

  private static BitSet only(int goal) {
    BitSet goals = new BitSet();
    goals.set(goal);
    return goals;
  }

  private static long[] solve(Expr condition) {
    try (StepSolver solver = new StepSolver(guarded(condition))) {
      return solver.reach(new long[0], only(0), 1, WORK).orElseThrow().get(0).inputs();
    }
  }

  @Test
  void invertsAHash() {
    Expr product =
        CODE.binary(BinaryOp.MULTIPLY, input(Type.U32), CODE.constant(Type.U32, 2246822519L));
    long x = solve(CODE.compare(Relation.EQ, product, CODE.constant(Type.U32, 0xDEADBEEFL)))[0];
    assertThat(Type.U32.wrap(x * 2246822519L)).isEqualTo(0xDEADBEEFL);
  }

  @Test
  void givesRoundFloats() {
    Expr x = input(Type.F64);
    Expr scaled = CODE.binary(BinaryOp.MULTIPLY, x, CODE.real(0.3));
    Expr between =
        CODE.and(
            CODE.compare(Relation.GT, scaled, CODE.real(70)),
            CODE.compare(Relation.LT, x, CODE.real(241)));
    assertThat(Type.F64.decode(solve(between)[0])).isEqualTo(240);
  }

  @Test
  void solvesAroundAFunctionThatZ3DoesNotKnow() {
    Expr sine = CODE.unary(UnaryOp.SIN, input(Type.F64));
    long[] inputs =
        solve(CODE.compare(Relation.EQ, CODE.unary(UnaryOp.COS, sine), input(Type.F64)));
    assertThat(Type.F64.decode(inputs[1]))
        .isEqualTo(StrictMath.cos(StrictMath.sin(Type.F64.decode(inputs[0]))));
  }

  @Test
  void findsWhatRandomRunsFindAndNothingFalse() {
    int found = 0;
    for (int seed = 0; seed < 40; seed++) {
      Machine machine = RandomMachines.small(seed);
      Interpreter interpreter = new Interpreter(machine);
      BitSet covered =
          Replay.of(interpreter, RandomValues.stimulus(machine, 2, new Random(seed))).covered();
      int goal = covered.length() - 1;
      try (StepSolver solver = new StepSolver(machine)) {
        Optional<Stimulus> test = solver.reachFromReset(only(goal), 2, WORK);
        if (test.isPresent()) {
          assertThat(Replay.of(interpreter, test.get()).covered().get(goal))
              .as("seed %d", seed)
              .isTrue();
          found++;
        }
      }
    }
    assertThat(found).isGreaterThanOrEqualTo(38);
  }

  private static Machine factoring() {
    Expr product =
        CODE.binary(
            BinaryOp.MULTIPLY,
            CODE.cast(Type.U64, input(Type.U32)),
            CODE.cast(Type.U64, input(Type.U32)));
    return guarded(CODE.compare(Relation.EQ, product, CODE.constant(Type.U64, (1L << 61) - 1)));
  }

  @Test
  void stopsAtTheSameWorkEveryTime() {
    Set<Long> spent = new HashSet<>();
    for (int i = 0; i < 2; i++) {
      try (StepSolver solver = new StepSolver(factoring())) {
        assertThat(solver.reach(new long[0], only(0), 1, 200_000)).isEmpty();
        spent.add(solver.spent());
      }
    }
    assertThat(spent).singleElement().matches(work -> work >= 200_000 && work < 400_000);
  }

  @Test
  @Timeout(60)
  void stopsWhenInterrupted() {
    try (StepSolver solver = new StepSolver(factoring())) {
      CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(solver::interrupt);
      assertThat(solver.reach(new long[0], only(0), 1, Long.MAX_VALUE)).isEmpty();
    }
  }
}
