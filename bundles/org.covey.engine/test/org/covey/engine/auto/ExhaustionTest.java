package org.covey.engine.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.engine.testing.Sketch.CODE;
import static org.covey.engine.testing.Sketch.increment;
import static org.covey.engine.testing.Sketch.is;
import static org.covey.engine.testing.Sketch.probe;
import static org.covey.engine.testing.Sketch.set;
import static org.covey.engine.testing.Sketch.when;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import org.covey.core.machine.Assumptions;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Stmt;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Verdict;
import org.covey.engine.run.DefectMachine;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.testing.RandomMachines;
import org.covey.engine.testing.Sketch;
import org.covey.engine.testing.StateSpace;
import org.junit.jupiter.api.Test;

/** {@code -Dcovey.seeds=N} runs N times more random machines. */
class ExhaustionTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);

  private final Sketch sketch = new Sketch();

  private static ResultStore exhausted(ResultStore results) {
    visit(results).conclude();
    return results;
  }

  private static Exhaustion visit(ResultStore results) {
    UntracedSpace space = UntracedSpace.of(results.defectMachine());
    Exhaustion exhaustion = new Exhaustion(() -> space, results);
    for (long work = 0; exhaustion.isDue(work) && !results.isOver(); ) {
      work += 1 + exhaustion.search(work);
    }
    return exhaustion;
  }

  private static ResultStore storeOf(Machine machine) {
    return new ResultStore(machine, new WorkBudget(200_000));
  }

  private static Status statusOf(ResultStore results, int goal) {
    boolean covered = results.candidates().stream().anyMatch(test -> test.covered().get(goal));
    return results.verdict(goal, covered).status();
  }

  @Test
  void decidesEveryGoalOfASmallMachineAsTheInterpreterDoes() {
    int dead = 0;
    for (int seed = 0; seed < 40 * SEEDS; seed++) {
      Machine machine = RandomMachines.small(seed);
      StateSpace space = new StateSpace(machine);
      int goals = machine.goals().size();
      // All goals at once, and then a few alone, whose slices are narrow.
      for (int alone = -1; alone < goals; alone += 1 + goals / 4) {
        ResultStore results = storeOf(machine);
        BitSet others = new BitSet();
        if (alone >= 0) {
          others.set(0, goals);
          others.clear(alone);
          results.given(others);
        }
        exhausted(results);
        for (int goal = others.nextClearBit(0);
            goal < goals;
            goal = others.nextClearBit(goal + 1)) {
          Status status = statusOf(results, goal);
          if (space.covered().get(goal)) {
            assertThat(status).as("seed %d, goal %d", seed, goal).isNotEqualTo(Status.UNREACHABLE);
          } else if (space.isComplete()) {
            assertThat(status).as("seed %d, goal %d", seed, goal).isEqualTo(Status.UNREACHABLE);
            dead++;
          }
        }
      }
    }
    assertThat(dead).isGreaterThan(100);
  }

  @Test
  void looksPastACounterAndAWideInputThatTheGoalDoesNotDependOn() {
    Expr.Load key = sketch.input(0, 3);
    Expr.Load wide = sketch.input(0, 1_000_000);
    Expr.Load odometer = sketch.state();
    Expr.Load last = sketch.state();
    Machine machine =
        sketch.machine(
            when(is(wide, ">", 7), increment(odometer)),
            when(is(last, "==", 4), probe("never")),
            CODE.assign(last, key));
    Verdict verdict = exhausted(storeOf(machine)).verdict(0, false);
    assertThat(verdict.reason()).contains("reach 4 states");
    assertThat(verdict.proof().orElseThrow().assumptions())
        .containsExactly(key.variable().name() + " in 0..3");
  }

  @Test
  void aFaultOnTheShortWayDoesNotHideTheLongOne() {
    Expr.Load key = sketch.input(0, 1);
    Expr.Load armed = sketch.state();
    Expr.Load count = sketch.state();
    Machine machine =
        sketch.machine(
            when(is(count, "==", 2), probe("late")),
            when(CODE.and(is(count, "==", 1), is(armed, "==", 0)), CODE.fail("not armed")),
            when(is(key, "==", 1), set(armed, 1)),
            when(is(count, "<", 2), increment(count)));
    assertThat(statusOf(exhausted(storeOf(machine)), 0)).isEqualTo(Status.COVERED);
  }

  @Test
  void knowsWhenAGoalHasNoTestWithoutAFault() {
    Expr.Load key = sketch.input(0, 1);
    Machine machine =
        sketch.machine(
            when(is(key, "==", 2), probe("never")),
            CODE.when(is(key, "==", 1), doomed(), CODE.nothing()));
    ResultStore results = storeOf(machine);
    Exhaustion exhaustion = visit(results);
    assertThat(results.flawed().cardinality()).isOne();
    assertThat(exhaustion.improvable().isEmpty()).isTrue();
  }

  @Test
  void doesNotGiveUpACleanTestOfAGoalOutsideItsSlice() {
    Expr.Load key = sketch.input(0, 1);
    Expr.Load wide = sketch.input(0, 1_000_000);
    Machine machine =
        sketch.machine(
            when(is(wide, "==", 7), probe("aside")),
            when(is(key, "==", 2), probe("never")),
            CODE.when(is(key, "==", 1), doomed(), CODE.nothing()));
    ResultStore results = storeOf(machine);
    results.offer(Stimulus.of(new long[0], List.of(new Hold(new long[] {1, 7}, 1))));
    assertThat(results.flawed().cardinality()).isEqualTo(2);
    assertThat(visit(results).improvable().get(0)).isTrue();
  }

  private Stmt doomed() {
    return CODE.sequence(probe("doomed"), CODE.fail("broken"));
  }

  @Test
  void aGoalBeyondTheLongestTestIsNotProvedUnreachable() {
    Expr.Load count = sketch.state();
    Machine machine =
        sketch.machine(CODE.when(is(count, "<", 50), increment(count), probe("full")));
    ResultStore results =
        new ResultStore(
            new DefectMachine(machine, machine),
            OptionalLong.of(10),
            new WorkBudget(200_000),
            tally -> {});
    assertThat(statusOf(exhausted(results), 0)).isEqualTo(Status.UNDECIDED);
  }

  @Test
  void takesOnlyTheStepsThatTheAssumptionsAllow() {
    Expr.Load key = sketch.input(0, 3);
    Machine free =
        sketch.machine(
            when(is(key, "==", 3), probe("barred")), when(is(key, "==", 2), probe("allowed")));
    Stmt check = CODE.when(is(key, "<", 3), CODE.nothing(), new Stmt.Fail("low", true, CODE.at()));
    ResultStore results =
        exhausted(storeOf(Assumptions.add(free, List.of(check), CODE.nothing()).build()));
    assertThat(statusOf(results, 0)).isEqualTo(Status.UNREACHABLE);
    assertThat(statusOf(results, 1)).isEqualTo(Status.COVERED);
  }
}
