package org.covey.engine.bytecode;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.bytecode.Branches;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.core.source.Location;
import org.covey.core.task.DeepTask;
import org.covey.engine.testing.RandomMachines;
import org.covey.engine.testing.RandomValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompiledMachineTest {
  private static final Code CODE = new Code(Location.NONE);
  private static final int JIT_LIMIT = 8000;

  @Test
  void agreesWithTheInterpreterOnRandomMachines() {
    for (long seed = 0; seed < Long.getLong("covey.seeds", 300); seed++) {
      Machine machine = RandomMachines.any(seed);
      assertAgrees(machine, CompiledMachine.of(machine), seed);
      assertAgrees(machine, new Branches(machine).compile(), seed);
    }
  }

  @Test
  void agreesWhenMethodsAreSplitAnywhere() {
    for (long seed = 0; seed < Long.getLong("covey.seeds", 300) / 10; seed++) {
      Machine machine = padded(RandomMachines.any(seed), new Random(seed));
      assertAgrees(machine, CompiledMachine.of(machine), seed);
      assertAgrees(machine, new Branches(machine).compile(), seed);
    }
  }

  @ParameterizedTest
  @EnumSource(Type.class)
  void agreesOnEveryOperatorAndCast(Type type) {
    Expr a = CODE.load(Variable.of("a", Role.INPUT, Domain.of(type), Location.NONE));
    Expr b = CODE.load(Variable.of("b", Role.INPUT, Domain.of(type), Location.NONE));
    List<Expr> results = new ArrayList<>();
    for (UnaryOp op : UnaryOp.values()) {
      results.add(op.accepts(type) ? CODE.unary(op, a) : a);
    }
    for (Relation relation : Relation.values()) {
      results.add(CODE.compare(relation, a, b));
      results.add(CODE.not(CODE.compare(relation, a, b)));
    }
    for (Type target : Type.values()) {
      results.add(new Expr.Cast(target, a, Location.NONE));
    }
    for (BinaryOp op : BinaryOp.values()) {
      results.add(op.accepts(type) ? CODE.binary(op, a, b) : a);
    }
    Machine machine = machine(results.stream().map(e -> CODE.assign(state(e.type()), e)).toList());
    Interpreter interpreter = new Interpreter(machine);
    Runner runner = CompiledMachine.of(machine).newRunner();
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      long[] inputs = {RandomValues.of(type, random), RandomValues.of(type, random)};
      runner.restore(interpreter.snapshot());
      runner.run(inputs, 1);
      assertThat(runner.outcome()).isEqualTo(interpreter.step(inputs, Observer.NONE));
      assertThat(runner.snapshot()).isEqualTo(interpreter.snapshot());
    }
  }

  @Test
  void keepsThousandsOfBranchesCasesAndVariablesWithinTheJitLimit() {
    Domain range = Domain.range(Type.I32, -100, 3100);
    Expr input = CODE.load(Variable.of("input", Role.INPUT, range, Location.NONE));
    SortedMap<Integer, Stmt> cases = new TreeMap<>();
    Stmt chain = CODE.nothing();
    for (int i = 0; i < 3000; i++) {
      // Twice as many goals, so that some get no bit.
      Goal goal = new Goal("g" + i, Criterion.STATE, "", Location.NONE);
      Goal twin = new Goal("t" + i, Criterion.STATE, "", Location.NONE);
      Stmt body =
          CODE.sequence(CODE.probe(goal), CODE.probe(twin), CODE.assign(state(Type.I32), input));
      cases.put(i, body);
      if (i % 3 == 0) {
        chain = CODE.when(CODE.compare(Relation.GT, input, CODE.int32(i)), body, chain);
      }
    }
    List<Stmt> step = List.of(new Stmt.Switch(input, cases, CODE.nothing(), Location.NONE), chain);
    Runnable check =
        () -> {
          Machine machine = machine(step);
          assertAgrees(machine, CompiledMachine.of(machine), 1);
          assertAgrees(machine, new Branches(machine).compile(), 2);
        };
    DeepTask.start("deep", check).result();
  }

  @Test
  void tracesOutcomesAndGapsAndPausesWhenThePathChanges() {
    Variable count = state(Type.I32);
    Expr next = CODE.binary(BinaryOp.ADD, CODE.load(count), CODE.int32(1));
    Expr reached = CODE.compare(Relation.GE, CODE.load(count), CODE.int32(500));
    Machine machine =
        machine(List.of(CODE.assign(count, next), CODE.when(reached, CODE.nothing())));
    Runner runner = new Branches(machine).compile().newRunner();
    runner.reset(new long[0]);

    assertThat(runner.run(new long[0], 1000)).isEqualTo(1);
    assertThat(runner.tracedOutcome(0)).isEqualTo(0);
    assertThat(runner.tracedGap(0)).isEqualTo(-499);
    assertThat(runner.run(new long[0], 1000)).isEqualTo(499);
    assertThat(runner.tracedOutcome(0)).isEqualTo(1);
  }

  private static Variable state(Type type) {
    return Variable.of("v", Role.DATA, Domain.of(type), Location.NONE);
  }

  private static Machine machine(List<Stmt> step) {
    Procedure reset = new Procedure("reset");
    Procedure run = new Procedure("step");
    return Machine.builder("m", reset, run)
        .define(reset, CODE.nothing())
        .define(run, CODE.sequence(step))
        .build();
  }

  /** Puts idle code into statements and expressions, until each needs several methods. */
  private static Machine padded(Machine machine, Random random) {
    Stmt idle = CODE.sequence(Collections.nCopies(150, CODE.evaluate(CODE.int32(0))));
    Stmt padding = CODE.when(CODE.bool(false), idle);
    Rewriter padder =
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            Expr copy = super.expr(expr);
            return random.nextInt(6) == 0 ? CODE.after(padding, copy) : copy;
          }

          @Override
          public Stmt stmt(Stmt stmt) {
            Stmt copy = super.stmt(stmt);
            return random.nextInt(4) == 0 ? CODE.sequence(padding, copy) : copy;
          }
        };
    return machine.toBuilder().rewrite(padder::stmt).build();
  }

  private static void assertAgrees(Machine machine, CompiledMachine compiled, long seed) {
    assertThat(compiled.largestMethod()).isLessThan(JIT_LIMIT);
    Random random = new Random(seed);
    Interpreter interpreter = new Interpreter(machine);
    Runner runner = compiled.newRunner();
    BitSet covered = new BitSet();
    Observer observer =
        new Observer() {
          @Override
          public void covered(int goal) {
            covered.set(goal);
          }
        };
    Outcome outcome = Outcome.STOPPED;
    for (int i = 0; i < 40; i++) {
      if (outcome.isRunning()) {
        long[] inputs = RandomValues.of(machine.inputs(), random);
        for (int steps = runner.run(inputs, 1 + random.nextInt(3)); steps > 0; steps--) {
          outcome = interpreter.step(inputs, observer);
        }
      } else {
        long[] presets = RandomValues.of(machine.presets(), random);
        runner.reset(presets);
        outcome = interpreter.reset(presets, observer);
      }
      assertThat(runner.outcome()).as("seed %d", seed).isEqualTo(outcome);
      assertThat(runner.snapshot()).as("seed %d", seed).isEqualTo(interpreter.snapshot());
      assertThat(takeHits(runner)).as("seed %d", seed).isEqualTo(covered);
      covered.clear();
    }
  }

  private static BitSet takeHits(Runner runner) {
    BitSet hits = new BitSet();
    for (int i = 0; i < runner.hitCount(); i++) {
      hits.set(runner.hit(i));
    }
    runner.rearmFrom(0);
    return hits;
  }
}
