package org.covey.engine.prove.timers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.engine.testing.Sketch.CODE;
import static org.covey.engine.testing.Sketch.is;
import static org.covey.engine.testing.Sketch.probe;
import static org.covey.engine.testing.Sketch.set;
import static org.covey.engine.testing.Sketch.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.suite.Status;
import org.covey.engine.prove.Prover;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.testing.Coverage;
import org.covey.engine.testing.Sketch;
import org.junit.jupiter.api.Test;

class FloatTimersTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);

  private static Expr.Load timer(Type type, Role role, double initial) {
    return CODE.load(
        Variable.of("t", role, Domain.of(type), CODE.at()).withInitial(type.encode(initial)));
  }

  @Test
  void theMachineCoversTheSameGoalsInEveryStep() {
    int rewritten = 0;
    for (int seed = 0; seed < 150 * SEEDS; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      Machine machine = timers(random);
      Machine counted = FloatTimers.counted(machine).orElse(machine);
      rewritten += counted.equals(machine) ? 0 : 1;
      List<Interpreter> both = List.of(new Interpreter(machine), new Interpreter(counted));
      both.forEach(each -> each.reset(new long[0], Observer.NONE));
      long[] key = {0};
      for (int step = 0; step < 300; step++) {
        key[0] = random.nextInt(12) == 0 ? random.nextInt(6) : key[0];
        List<Coverage> covered = List.of(new Coverage(), new Coverage());
        both.get(0).step(key, covered.get(0));
        both.get(1).step(key, covered.get(1));
        assertThat(covered.get(1).goals).as("seed %d", seed).isEqualTo(covered.get(0).goals);
      }
    }
    assertThat(rewritten).isBetween(40 * SEEDS, 140 * SEEDS);
  }

  /** A few holders that pass a timer round. At times one does what no timer does. */
  private static Machine timers(Random random) {
    Sketch sketch = new Sketch();
    Expr.Load key = sketch.input(0, 5);
    Type type = random.nextBoolean() ? Type.F32 : Type.F64;
    DoubleFunction<Expr> real = value -> CODE.constant(type, type.encode(value));
    Supplier<Expr> limit = () -> real.apply((random.nextInt(9) - 2) * 0.3);
    Expr tick = real.apply(random.nextBoolean() ? 0.1 : -0.3);
    BinaryOp op = random.nextBoolean() ? BinaryOp.ADD : BinaryOp.SUBTRACT;
    List<Expr.Place> holders =
        List.of(
            timer(type, Role.DATA, random.nextInt(2)),
            timer(type, Role.SCRATCH, 0),
            CODE.get(new Local("u", type)));
    Supplier<Expr.Place> holder = () -> holders.get(Math.max(0, random.nextInt(5) - 2));
    Supplier<Expr> count =
        () -> random.nextBoolean() ? holder.get() : CODE.binary(op, holder.get(), tick);
    Supplier<Expr> test =
        () -> {
          Relation relation = Relation.values()[random.nextInt(6)];
          return random.nextBoolean()
              ? CODE.compare(relation, count.get(), limit.get())
              : CODE.compare(relation, limit.get(), count.get());
        };
    List<Stmt> step = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      Expr value =
          switch (random.nextInt(16)) {
            case 0 -> CODE.binary(BinaryOp.values()[random.nextInt(3)], limit.get(), holder.get());
            case 1, 2 -> limit.get();
            case 3, 4 -> CODE.choose(test.get(), count.get(), limit.get());
            default -> count.get();
          };
      step.add(
          when(is(key, random.nextBoolean() ? "==" : ">=", i), CODE.assign(holder.get(), value)));
      step.add(when(test.get(), probe("goal " + i)));
    }
    return sketch.machine(step.toArray(Stmt[]::new));
  }

  @Test
  void aMonitorIsRelatedToAnHourOfTenths() {
    int steps = 0;
    for (double seconds = 0; seconds < 3600; seconds += 0.1) {
      steps++;
    }
    Sketch sketch = new Sketch();
    // An input with this many values keeps exhaustion out of it.
    Expr key = Sketch.apply(sketch.input(0, 1_000_000), BinaryOp.AND, 1);
    Expr.Load on = sketch.state();
    Expr.Load monitor = sketch.state();
    Expr.Load time = timer(Type.F64, Role.DATA, 0);
    Stmt run =
        CODE.sequence(
            CODE.assign(time, CODE.binary(BinaryOp.ADD, time, CODE.real(0.1))),
            when(CODE.compare(Relation.GE, time, CODE.real(3600)), set(on, 0)));
    Machine machine =
        sketch.machine(
            CODE.when(
                is(on, "==", 1),
                run,
                when(is(key, "==", 1), set(on, 1), CODE.assign(time, CODE.real(0)))),
            CODE.when(
                is(on, "==", 1),
                when(is(monitor, "<", 40_000), Sketch.increment(monitor)),
                set(monitor, 0)),
            when(is(monitor, ">=", steps), probe("longest")),
            when(is(monitor, ">", steps), probe("longer")));
    ResultStore results = new ResultStore(machine, new WorkBudget(Long.MAX_VALUE));
    try (Prover prover = new Prover(machine)) {
      for (boolean more = true; more && prover.spent() < 10_000_000; ) {
        more = prover.advance(results);
      }
    }
    assertThat(results.open().stream()).isEmpty();
    assertThat(results.verdict(0, true).status()).isEqualTo(Status.COVERED);
    assertThat(results.verdict(1, false).proof().orElseThrow().method()).isEqualTo("PDR");
  }
}
