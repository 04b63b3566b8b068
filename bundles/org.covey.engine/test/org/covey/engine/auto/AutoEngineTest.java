package org.covey.engine.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.engine.testing.Sketch.CODE;
import static org.covey.engine.testing.Sketch.apply;
import static org.covey.engine.testing.Sketch.increment;
import static org.covey.engine.testing.Sketch.is;
import static org.covey.engine.testing.Sketch.probe;
import static org.covey.engine.testing.Sketch.set;
import static org.covey.engine.testing.Sketch.when;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.suite.CoverageSample;
import org.covey.core.suite.Reduction;
import org.covey.core.suite.SearchOptions;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generator;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.testing.Sketch;
import org.junit.jupiter.api.Test;

/** Each model needs one of the engine's means, and is out of reach of random inputs. */
class AutoEngineTest {
  private final Sketch sketch = new Sketch();

  private static void assertCovered(Machine machine) {
    assertCovered(machine, 3);
  }

  private static void assertCovered(Machine machine, int seeds) {
    for (long seed = 1; seed <= seeds; seed++) {
      SearchOptions options =
          SearchOptions.DEFAULT.withEffort(20_000).withSeed(seed).withReduction(Reduction.NONE);
      CoverageSample end =
          Generator.generate(machine, options, EngineProgress.NONE, CancellationToken.NEVER).end();
      assertThat(end.covered()).as("seed %d", seed).isEqualTo(end.total());
    }
  }

  @Test
  void holdsInputsWhileATimerRuns() {
    assertCovered(Sketch.timer(200_000));
  }

  @Test
  void repeatsAStretchThatMovesACounter() {
    Expr.Load key = sketch.input(0, 50);
    Expr.Load last = sketch.state();
    Expr.Load count = sketch.state();
    Expr follows = CODE.and(is(last, "==", 17), is(key, "==", 42));
    assertCovered(
        sketch.machine(
            when(follows, increment(count)),
            CODE.assign(last, key),
            when(is(count, "==", 3000), probe("worn out"))));
  }

  @Test
  void opensALongLockOneDigitAtATime() {
    Expr.Load digit = sketch.input(0, 1_000_000);
    Expr.Load stage = sketch.state();
    Expr wanted = apply(apply(stage, BinaryOp.MULTIPLY, 7919), BinaryOp.ADD, 13);
    assertCovered(
        sketch.machine(
            CODE.when(CODE.compare(Relation.EQ, digit, wanted), increment(stage), set(stage, 0)),
            when(is(stage, "==", 40), probe("open"))));
  }

  @Test
  void searchesOverPresets() {
    Expr.Load first = sketch.preset(-100_000, 100_000);
    Expr.Load second = sketch.preset(0, 100_000);
    Expr sum = CODE.binary(BinaryOp.ADD, apply(first, BinaryOp.MULTIPLY, 3), second);
    assertCovered(
        sketch.machine(when(CODE.and(is(second, ">", 70), is(sum, "==", -4321)), probe("hit"))));
  }

  /** Idle code, which makes a machine a large one. */
  private List<Stmt> ballast() {
    Expr.Load noise = sketch.input(0, 1000);
    Expr.Load count = sketch.state();
    return IntStream.range(0, 400)
        .mapToObj(i -> when(is(noise, "==", i), increment(count)))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  @Test
  void drivesALargeMachineToItsLimitWithAllInputsAtTheirEnds() {
    List<Stmt> step = ballast();
    Expr.Load speed = sketch.state();
    Expr flatOut = CODE.bool(true);
    for (int i = 0; i < 4; i++) {
      flatOut =
          CODE.and(flatOut, is(apply(sketch.input(0, 9999), BinaryOp.MULTIPLY, 3), ">", 29_990));
    }
    step.add(CODE.when(flatOut, increment(speed), set(speed, 0)));
    step.add(when(is(speed, "==", 2000), probe("limit")));
    assertCovered(sketch.machine(step.toArray(Stmt[]::new)), 1);
  }

  @Test
  void startsEachOfAChainOfUnitsWhileTheOneBeforeRuns() {
    List<Stmt> step = ballast();
    Expr.Load key = sketch.input(0, 100_000);
    Expr enabled = CODE.bool(true);
    for (int unit = 0; unit < 6; unit++) {
      Expr.Load stage = sketch.state();
      Expr digit =
          CODE.compare(
              Relation.EQ,
              key,
              apply(apply(stage, BinaryOp.MULTIPLY, 977), BinaryOp.ADD, 5000 * unit + 11));
      step.add(when(CODE.and(is(stage, "<", 3), digit), increment(stage)));
      step.add(
          when(
              CODE.and(CODE.and(is(stage, "==", 3), digit), enabled),
              CODE.sequence(set(stage, 4), probe("unit " + unit))));
      enabled = is(stage, "==", 4);
    }
    assertCovered(sketch.machine(step.toArray(Stmt[]::new)), 1);
  }

  @Test
  void anEffortGivesTheSameTestsOfALargeMachine() {
    List<Stmt> step = ballast();
    Expr.Load key = sketch.input(0, 1000);
    Expr.Load sum = sketch.state();
    step.add(CODE.assign(sum, CODE.binary(BinaryOp.ADD, sum, key)));
    for (int level = 1; level < 30; level++) {
      step.add(when(is(sum, "==", (1 << level) + 1), probe("level " + level)));
    }
    Machine machine = sketch.machine(step.toArray(Stmt[]::new));
    Supplier<List<Candidate>> run =
        () -> {
          ResultStore results = new ResultStore(machine, new WorkBudget(2_500_000));
          SearchCampaign campaign = new SearchCampaign(results, new SplittableRandom(1), false);
          while (!campaign.isOver()) {
            campaign.search();
          }
          return results.candidates();
        };
    assertThat(run.get()).hasSizeGreaterThan(5).isEqualTo(run.get());
  }
}
