package org.covey.core.mutant;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import org.covey.core.bytecode.Runner;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Relation;

/**
 * Runs mutants beside the original, step for step, and reports those that an output gives away. A
 * mutant costs nothing while its state is the original's and it passes none of its {@link
 * Infection} probes. One is killed too if its run ends otherwise than a test expects: it faults in
 * a step where the original does not, or the reverse, or it has stopped and the test goes on.
 */
public final class SplitStreamRun {
  private final Runner original;
  private final Runner mutant;
  private final List<Port> outputs;
  private final int[] originalSlots;
  private final int[] mutantSlots;
  private final int stateSize;
  private final IntConsumer killed;

  /**
   * The states of the mutants that are apart from the original. Each ends in the selector, which is
   * negated once the mutant has stopped.
   */
  private final long[][] states;

  private final BitSet alive = new BitSet();
  private final BitSet apart = new BitSet();
  private final BitSet due = new BitSet();
  private final long[] before;
  private long work;
  private boolean moved;

  /** What a test checks in one step. */
  public interface OutputCheck {
    /** Whether it fails if the output with this index has a value that the original has not. */
    boolean rejects(int output, long value);
  }

  public SplitStreamRun(Mutants mutants, IntConsumer killed) {
    this.killed = killed;
    Mutants.Compiled compiled = mutants.compiled();
    Machine sentinel = compiled.sentinel().machine();
    original = compiled.sentinel().newRunner();
    mutant = compiled.selectable().newRunner();
    outputs = sentinel.outputs();
    originalSlots = outputs.stream().mapToInt(sentinel.layout()::slotOf).toArray();
    mutantSlots =
        outputs.stream().mapToInt(compiled.selectable().machine().layout()::slotOf).toArray();
    stateSize = sentinel.layout().stateEnd();
    states = new long[mutants.count()][];
    before = new long[stateSize + 1];
  }

  /** Starts a run that follows these mutants. */
  public void reset(long[] presets, BitSet followed) {
    alive.clear();
    alive.or(followed);
    apart.clear();
    original.rearmFrom(0);
    original.reset(presets);
    long[] selected = Arrays.copyOf(presets, presets.length + 1);
    collectDue();
    for (int index = due.nextSetBit(0); index >= 0; index = due.nextSetBit(index + 1)) {
      selected[presets.length] = index + 1L;
      mutant.reset(selected);
      judge(index, original.view(), (output, value) -> false);
    }
  }

  /** Follows a step that the model ended so. */
  public void step(long[] inputs, Outcome ofTheModel, OutputCheck check) {
    if (ofTheModel instanceof Outcome.Excluded) {
      return;
    }
    System.arraycopy(original.view(), 0, before, 0, stateSize);
    original.rearmFrom(0);
    original.run(inputs, 1);
    work += 1 + original.passes();
    if (ofTheModel instanceof Outcome.Fault && !(original.outcome() instanceof Outcome.Fault)) {
      // The fault lay in an assumption, which is no part of a mutant.
      return;
    }
    collectDue();
    long[] expected = original.view();
    moved = !isSame(before, expected);
    for (int index = due.nextSetBit(0); index >= 0; index = due.nextSetBit(index + 1)) {
      before[stateSize] = index + 1L;
      long[] start = apart.get(index) ? states[index] : before;
      if (start[stateSize] < 0) {
        kill(index);
        continue;
      }
      mutant.restore(start);
      mutant.run(inputs, 1);
      moved = moved || !isSame(start, mutant.view());
      judge(index, expected, check);
    }
  }

  /** Whether the last step changed no state, so that repeating it can show nothing new. */
  boolean isSettled() {
    return !moved;
  }

  private boolean isSame(long[] state, long[] other) {
    return Arrays.equals(state, 0, stateSize, other, 0, stateSize);
  }

  private void collectDue() {
    due.clear();
    due.or(apart);
    for (int i = 0; i < original.hitCount(); i++) {
      due.set(original.hit(i));
    }
    due.and(alive);
  }

  private void judge(int index, long[] expected, OutputCheck check) {
    work += 1 + mutant.passes();
    long[] actual = mutant.view();
    boolean faults = original.outcome() instanceof Outcome.Fault;
    if (faults != mutant.outcome() instanceof Outcome.Fault
        || (!faults && differs(expected, actual, check))) {
      kill(index);
    } else if (original.outcome().isRunning() && !mutant.outcome().isRunning()) {
      setApart(index, actual, 0);
      states[index][stateSize] = -(index + 1L);
      moved = true;
    } else if (isSame(expected, actual)) {
      apart.clear(index);
    } else {
      setApart(index, actual, 0);
    }
  }

  private void kill(int index) {
    alive.clear(index);
    apart.clear(index);
    killed.accept(index);
  }

  private boolean differs(long[] expected, long[] actual, OutputCheck check) {
    for (int i = 0; i < originalSlots.length; i++) {
      long wanted = expected[originalSlots[i]];
      long given = actual[mutantSlots[i]];
      if (wanted != given
          && check.rejects(i, given)
          && !Relation.EQ.test(outputs.get(i).domain().type(), wanted, given)) {
        return true;
      }
    }
    return false;
  }

  private void setApart(int index, long[] source, int start) {
    if (states[index] == null) {
      states[index] = new long[stateSize + 1];
    }
    System.arraycopy(source, start, states[index], 0, stateSize + 1);
    apart.set(index);
  }

  public boolean isAnyAlive() {
    return !alive.isEmpty();
  }

  /** The steps and loop passes that were run since the last call. */
  long takeWork() {
    long done = work;
    work = 0;
    return done;
  }

  /** Follows a killed mutant again, after going back to a snapshot in which it was alive. */
  void revive(int index) {
    alive.set(index);
  }

  /** The given values, then the states of the original and of the mutants apart from it. */
  long[] snapshotAfter(long[] head) {
    int length = stateSize + 1;
    long[] snapshot = Arrays.copyOf(head, head.length + stateSize + apart.cardinality() * length);
    if (isAnyAlive()) {
      System.arraycopy(original.view(), 0, snapshot, head.length, stateSize);
    }
    int end = head.length + stateSize;
    for (int index = apart.nextSetBit(0); index >= 0; index = apart.nextSetBit(index + 1)) {
      System.arraycopy(states[index], 0, snapshot, end, length);
      end += length;
    }
    return snapshot;
  }

  void restore(long[] snapshot, int headLength) {
    original.restore(Arrays.copyOfRange(snapshot, headLength, headLength + stateSize));
    apart.clear();
    for (int start = headLength + stateSize; start < snapshot.length; start += stateSize + 1) {
      setApart((int) Math.abs(snapshot[start + stateSize]) - 1, snapshot, start);
    }
  }

  /** Every kill rests on this, so it is checked at the end of each replay. */
  public void requireSameOutputs(long[] ofTheModel) {
    for (int i = 0; i < outputs.size() && isAnyAlive(); i++) {
      if (original.valueOf(outputs.get(i)) != ofTheModel[i]) {
        throw new IllegalStateException(
            "the model and the original of its mutants disagree on " + outputs.get(i).name());
      }
    }
  }
}
