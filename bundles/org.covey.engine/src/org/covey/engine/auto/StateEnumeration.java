package org.covey.engine.auto;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.covey.core.analysis.Slice;
import org.covey.core.bytecode.Runner;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Layout;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;

/**
 * One breadth-first visit of all the states of a slice, with every choice of its presets and
 * inputs. It offers a shortest test for each goal that it reaches.
 */
final class StateEnumeration {
  enum Progress {
    UNDER_WAY,
    /** No run covers a goal of the slice that was not {@link #reached}. */
    COMPLETE,
    TOO_LARGE,
    /** A run ended, for a reason that may lie outside the slice. */
    NEEDS_ENDINGS
  }

  final Slice slice;
  final BitSet reached = new BitSet();
  final BitSet reachedWithoutFault = new BitSet();

  private final UntracedSpace space;
  private final ResultStore results;
  private final WorkMeter meter;
  private final boolean hasEndings;
  private final Runner runner;
  private final PortChoices presets;
  private final PortChoices inputs;
  private final VisitedStates states;
  private final Set<Outcome> endings = new HashSet<>(Set.of(Outcome.RUNNING));
  private final BitSet hitInFault = new BitSet();
  private long[] state = {};
  private int current = VisitedStates.NONE;
  private int choice;
  private int hits;

  StateEnumeration(
      UntracedSpace space, Slice slice, boolean hasEndings, ResultStore results, WorkMeter meter) {
    this.space = space;
    this.slice = slice;
    this.hasEndings = hasEndings;
    this.results = results;
    this.meter = meter;
    runner = results.defectMachine().newRunner();
    Machine machine = runner.machine();
    Layout layout = machine.layout();
    Predicate<Port> mattering = port -> slice.has(layout.slotOf(port));
    presets = new PortChoices(machine.presets(), mattering, Tuning.ENUMERATED_CHOICES);
    inputs = new PortChoices(machine.inputs(), mattering, Tuning.ENUMERATED_CHOICES);
    states = new VisitedStates(IntStream.range(0, layout.stateEnd()).filter(slice::has).toArray());
  }

  boolean readsState() {
    return states.width() > 1;
  }

  int stateCount() {
    return states.size();
  }

  /** Goes on until the meter shows this much work. */
  Progress advance(long until) {
    if (presets.count() == 0 || inputs.count() == 0) {
      return Progress.TOO_LARGE;
    }
    while (current < states.size() && meter.work() < until && !meter.isOver()) {
      if ((long) states.size() * states.width() > Tuning.ENUMERATED_WORDS
          || (long) states.size() * inputs.count() > Tuning.ENUMERATED_WORK / space.stepWork()) {
        return Progress.TOO_LARGE;
      }
      tryChoice();
      if (!hasEndings && !runner.outcome().isRunning()) {
        return Progress.NEEDS_ENDINGS;
      }
      if (++choice == (current == VisitedStates.NONE ? presets : inputs).count()) {
        choice = 0;
        current++;
      }
    }
    return current == states.size() ? Progress.COMPLETE : Progress.UNDER_WAY;
  }

  private void tryChoice() {
    if (current == VisitedStates.NONE) {
      runner.reset(presets.get(choice));
      // The slots outside the slice keep these values, which cannot matter.
      state = runner.snapshot();
    } else {
      states.copyInto(state, current);
      runner.restore(state);
      meter.stepped(runner.run(inputs.get(choice), 1), runner.passes());
    }
    meter.spend(space.stepWork() + state.length / Long.SIZE + states.width() / Byte.SIZE);
    if (runner.outcome().isRunning()) {
      states.add(runner.view(), current, choice);
    }
    if (isNews()) {
      Stimulus test = testSoFar();
      results.offer(test);
      meter.spend(test.steps() * space.stepWork());
    }
  }

  /** Goals that a faulting step hit are still sought in a step that does not fault. */
  private boolean isNews() {
    boolean faulted = runner.outcome() instanceof Outcome.Fault;
    boolean news = faulted && endings.add(runner.outcome());
    for (int i = hits; i < runner.hitCount(); i++) {
      int goal = runner.hit(i);
      news |= !(faulted && hitInFault.get(goal)) && results.wants(goal);
      reached.set(goal);
      (faulted ? hitInFault : reachedWithoutFault).set(goal);
    }
    if (faulted) {
      runner.rearmFrom(hits);
    }
    hits = runner.hitCount();
    return news;
  }

  private Stimulus testSoFar() {
    Deque<Hold> holds = new ArrayDeque<>();
    int last = choice;
    for (int number = current; number != VisitedStates.NONE; number = states.before(number)) {
      holds.push(new Hold(inputs.get(last), 1));
      last = states.choice(number);
    }
    return Stimulus.of(presets.get(last), List.copyOf(holds));
  }
}
