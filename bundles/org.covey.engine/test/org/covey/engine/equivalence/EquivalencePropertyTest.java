package org.covey.engine.equivalence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Variable;
import org.covey.core.mutant.DifferenceCode;
import org.covey.core.source.Location;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.engine.testing.RandomMachines;
import org.covey.engine.testing.RandomValues;
import org.covey.engine.testing.StateSpace;
import org.junit.jupiter.api.Test;

/** Random machines and edited copies of them, against the two run apart in the interpreter. */
class EquivalencePropertyTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);

  /** Only one variable shows, so that state can differ unseen. */
  private static Machine showingOne(Machine random) {
    Machine.Builder builder = Machine.builder("random", random.reset(), random.step());
    random.bodies().forEach(builder::define);
    random.layout().variables().forEach(builder::variable);
    return builder.output(random.outputs().get(1)).build();
  }

  /** With some comparisons of another relation. */
  private static Machine edited(Machine machine, Random random) {

    Relation relation = Relation.values()[random.nextInt(Relation.values().length)];
    Rewriter editor =
        new Rewriter() {

          @Override
          public Expr expr(Expr expr) {
            Expr copy = super.expr(expr);
            return copy instanceof Expr.Compare test && random.nextBoolean()
                ? new Expr.Compare(relation, test.left(), test.right(), test.at())
                : copy;
          }
        };
    return machine.toBuilder().rewrite(editor::stmt).build();
  }

  private static MachinePair pair(Machine one, Machine other) {
    Map<Port, Expr> feeds = new HashMap<>();
    List<Variable> shared = new ArrayList<>();
    for (Port port : Stream.concat(one.inputs().stream(), one.presets().stream()).toList()) {
      Variable own = Variable.of(port.name(), port.variable().role(), port.domain(), Location.NONE);
      shared.add(own.role().isInput() ? own : own.withFreeStart());
      feeds.put(port, Miter.CODE.load(shared.get(shared.size() - 1)));
    }
    Port output = one.outputs().get(0);
    return new MachinePair(
        shared,
        new Counterpart("old", one, feeds),
        new Counterpart("new", other, feeds),
        List.of(
            new OutputPair(output, output, DifferenceCode::asOutputs, output.domain()::format)));
  }

  private static boolean differ(Interpreter first, Outcome one, Interpreter second, Outcome other) {
    if (one instanceof Outcome.Fault || other instanceof Outcome.Fault) {
      return one.getClass() != other.getClass();
    }
    long wanted = first.outputs()[0];
    long given = second.outputs()[0];
    return !one.equals(other)
        || (wanted != given
            && !Relation.EQ.test(first.machine().outputs().get(0).domain().type(), wanted, given));
  }

  /** The step in which they part, or -1. */
  private static long partingStep(Machine one, Machine other, Stimulus run) {
    Interpreter first = new Interpreter(one);
    Interpreter second = new Interpreter(other);
    Outcome outcome = first.reset(run.presetValues(), Observer.NONE);
    Outcome later = second.reset(run.presetValues(), Observer.NONE);
    if (outcome.getClass() != later.getClass() || outcome.isRunning() != later.isRunning()) {
      return 0;
    }
    long step = 0;
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat() && outcome.isRunning(); i++) {
        step++;
        outcome = first.step(hold.inputs(), Observer.NONE);
        if (differ(first, outcome, second, second.step(hold.inputs(), Observer.NONE))) {
          return step;
        }
      }
    }
    return -1;
  }

  private static long doubtStep(Miter miter, Stimulus run) {
    return Replay.of(new Interpreter(miter.machine()), run).firstSteps().getOrDefault(0, -1L);
  }

  /**
   * So a proof that the goal is unreachable is a proof that they are alike, whatever was guessed.
   */
  @Test
  void aRunOnWhichTheyPartCoversTheGoalOfEveryMiter() {
    int parted = 0;
    for (int seed = 0; seed < 150 * SEEDS; seed++) {
      Random random = new Random(seed);
      Machine one =
          showingOne(seed % 2 == 0 ? RandomMachines.any(seed) : RandomMachines.small(seed));
      Machine other = edited(one, random);
      MachinePair pair = pair(one, other);
      Stimulus run = RandomValues.stimulus(one, 8, random);
      long expected = partingStep(one, other, run);
      Miter plain = Miter.of(pair);
      assertThat(
              new PairedRun(pair, plain.machine())
                  .divergenceIn(run)
                  .map(Divergence::steps)
                  .orElse(-1L))
          .as("seed %d", seed)
          .isEqualTo(expected);
      if (expected >= 0) {
        parted++;
        Map<Port, Port> same = new LinkedHashMap<>();
        one.layout().variables().stream()
            .filter(each -> each.role().isState() && random.nextBoolean())
            .flatMap(each -> Port.of(each).stream())
            .forEach(port -> same.put(port, port));
        assertThat(doubtStep(plain, run)).as("seed %d", seed).isBetween(0L, expected);
        StateCorrespondence seen = new StateCorrespondence(pair, plain);
        seen.observe(run.cutTo(1));
        for (StateGuess guess : List.of(new StateGuess(same, ControlRelation.NONE), seen.guess())) {
          assertThat(doubtStep(Miter.assuming(pair, guess), run))
              .as("seed %d", seed)
              .isBetween(0L, expected);
        }
      }
    }
    assertThat(parted).isGreaterThan(10);
  }

  private static boolean canPart(Machine one, Machine other) {
    Interpreter first = new Interpreter(one);
    Interpreter second = new Interpreter(other);
    Set<String> seen = new HashSet<>();
    Deque<long[][]> open = new ArrayDeque<>();
    Runnable keep =
        () -> {
          long[][] both = {first.snapshot(), second.snapshot()};
          if (seen.add(Arrays.deepToString(both))) {
            open.add(both);
          }
        };
    for (long[] presets : StateSpace.combinations(one.presets())) {
      if (partingStep(one, other, Stimulus.of(presets, List.of())) == 0) {
        return true;
      } else if (first.reset(presets, Observer.NONE).isRunning()
          && second.reset(presets, Observer.NONE).isRunning()) {
        keep.run();
      }
    }
    while (!open.isEmpty()) {
      long[][] both = open.pop();
      for (long[] inputs : StateSpace.combinations(one.inputs())) {
        first.restore(both[0]);
        second.restore(both[1]);
        Outcome outcome = first.step(inputs, Observer.NONE);
        if (differ(first, outcome, second, second.step(inputs, Observer.NONE))) {
          return true;
        } else if (outcome.isRunning()) {
          keep.run();
        }
      }
    }
    return false;
  }

  @Test
  void eachVerdictIsThatOfAnExhaustiveSearch() {
    int proved = 0;
    int parted = 0;
    for (int seed = 0; seed < 12 * SEEDS; seed++) {
      Machine one = showingOne(RandomMachines.small(seed));
      Machine other = edited(one, new Random(seed));
      EquivalenceVerdict verdict =
          EquivalenceCheck.decide(
              pair(one, other), SearchOptions.DEFAULT.withEffort(1000), CancellationToken.NEVER);
      assertThat(
              canPart(one, other) ? verdict.proof().isPresent() : verdict.divergence().isPresent())
          .as("seed %d", seed)
          .isFalse();
      proved += verdict.proof().isPresent() ? 1 : 0;
      parted += verdict.divergence().isPresent() ? 1 : 0;
    }
    assertThat(proved).isGreaterThan(3);
    assertThat(parted).isPositive();
  }
}
