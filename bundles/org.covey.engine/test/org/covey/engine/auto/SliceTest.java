package org.covey.engine.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.covey.engine.testing.Sketch.CODE;
import static org.covey.engine.testing.Sketch.increment;
import static org.covey.engine.testing.Sketch.is;
import static org.covey.engine.testing.Sketch.probe;
import static org.covey.engine.testing.Sketch.when;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.covey.core.analysis.Slice;
import org.covey.core.analysis.Slicer;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.engine.testing.RandomMachines;
import org.covey.engine.testing.RandomValues;
import org.covey.engine.testing.Sketch;
import org.junit.jupiter.api.Test;

/** Slices against the interpreter. {@code -Dcovey.seeds=N} runs N times more random machines. */
class SliceTest {
  private static final int SEEDS = Integer.getInteger("covey.seeds", 1);

  private final Sketch sketch = new Sketch();

  private static BitSet only(int goal) {
    BitSet goals = new BitSet();
    goals.set(goal);
    return goals;
  }

  private static Replay replay(Machine machine, Stimulus test) {
    return Replay.of(new Interpreter(machine), test);
  }

  @Test
  void aSliceCoversItsGoalInTheSameStepAsTheMachine() {
    int smaller = 0;
    for (int seed = 0; seed < 80 * SEEDS; seed++) {
      Machine machine = seed % 2 == 0 ? RandomMachines.any(seed) : RandomMachines.small(seed);
      Slicer slicer = new Slicer(machine);
      Random random = new Random(seed);
      Stimulus test = RandomValues.stimulus(machine, 12, random);
      Replay whole = replay(machine, test);
      // Without its endings, a slice is right only about the steps that the machine completes.
      long completed = whole.outcome().isRunning() ? whole.steps() : whole.steps() - 1;
      for (int goal = random.nextInt(3); goal < machine.goals().size(); goal += 3) {
        Long first = whole.firstSteps().get(goal);
        Replay ending = replay(slicer.withEndings(only(goal)).machine(only(goal)), test);
        assertThat(ending.firstSteps().get(goal)).as("seed %d", seed).isEqualTo(first);
        assertThat(ending.outcome()).as("seed %d", seed).isEqualTo(whole.outcome());
        assertThat(ending.steps()).as("seed %d", seed).isEqualTo(whole.steps());
        Slice slice = slicer.of(only(goal));
        if (completed >= 0) {
          assertThat(
                  replay(slice.machine(only(goal)), test.cutTo(completed)).firstSteps().get(goal))
              .as("seed %d", seed)
              .isEqualTo(first == null || first > completed ? null : first);
        }
        smaller += 2 * slice.size() < Trees.find(machine, Node.class).size() ? 1 : 0;
      }
    }
    assertThat(smaller).isGreaterThan(100);
  }

  @Test
  void aSharedFunctionDoesNotTieItsCallersTogether() {
    Local value = new Local("value", Type.I32);
    Procedure same = new Procedure("same", List.of(value), Type.I32);
    Expr.Load key = sketch.input(0, 9);
    Expr.Load mine = sketch.state();
    Expr.Load other = sketch.state();
    Machine idle = sketch.machine();
    Stmt step =
        CODE.sequence(
            CODE.assign(other, CODE.call(same, other)),
            CODE.assign(mine, CODE.call(same, key)),
            when(is(mine, "==", 4), probe("four")));
    Machine machine =
        idle.toBuilder()
            .define(idle.step(), step)
            .define(same, CODE.giveBack(CODE.get(value)))
            .build();
    Slice slice = new Slicer(machine).of(only(0));
    assertThat(slice.has(machine.layout().slotOf(key.variable()))).isTrue();
    assertThat(slice.has(machine.layout().slotOf(other.variable()))).isFalse();
  }

  @Test
  void theNearSliceLeavesOutWhatAllTheCodeAssigns() {
    Expr.Load total = sketch.state();
    Expr.Load mine = sketch.state();
    List<Stmt> step = new ArrayList<>(Collections.nCopies(20, increment(total)));
    step.add(when(is(total, ">", 5), increment(mine)));
    step.add(when(is(mine, "==", 4), probe("four")));
    Machine machine = sketch.machine(step.toArray(Stmt[]::new));
    int slot = machine.layout().slotOf(total.variable());
    assertThat(new Slicer(machine).near(only(0), 40).has(slot)).isFalse();
    assertThat(new Slicer(machine).near(only(0), 160).has(slot)).isTrue();
  }
}
