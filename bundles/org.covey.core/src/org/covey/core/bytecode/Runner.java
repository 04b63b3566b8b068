package org.covey.core.bytecode;

import java.util.Arrays;
import java.util.List;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Layout;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;

/**
 * Runs a compiled machine as the interpreter would, but prints nothing and reports no overflow. One
 * thread may use it, for any number of runs.
 *
 * <p>A probe reports its goal once, as a hit, and is then silent until it is armed again.
 */
public final class Runner implements Stepper {
  private static final int LONGEST_STRETCH = 4096;

  private final Machine machine;
  private final Layout layout;
  private final Registers registers;
  private final List<Outcome> endings;
  private final int firstInput;
  private Outcome outcome = Outcome.RUNNING;

  Runner(Machine machine, Registers registers, List<Outcome> endings) {
    this.machine = machine;
    layout = machine.layout();
    firstInput = layout.stateEnd();
    this.registers = registers;
    this.endings = endings;
    registers.memory = layout.initialMemory(new long[machine.presets().size()]);
    registers.seen = new boolean[machine.goals().size()];
    registers.hits = new int[machine.goals().size()];
    registers.outcomes = new int[Registers.TRACE_SIZE];
    registers.gaps = new double[Registers.TRACE_SIZE];
  }

  public Machine machine() {
    return machine;
  }

  /** Starts a run, given a value for each of the machine's presets. */
  @Override
  public Outcome reset(long[] presets) {
    restore(layout.initialMemory(presets), layout.scratchEnd());
    registers.inputs = new long[layout.inputsEnd() - firstInput];
    registers.beginTracedStep();
    try {
      registers.reset();
      registers.collect();
    } catch (Registers.Halt halt) {
      halted();
    }
    return outcome;
  }

  /**
   * Runs at least one step with these inputs, and returns how many. It returns before {@code most}
   * when the run ends, after a hit, after a traced step whose path differs from the one before it,
   * and now and then so that the caller can stop.
   */
  @Override
  public int run(long[] inputs, long most) {
    registers.inputs = inputs;
    registers.ran = 0;
    registers.most = (int) Math.min(most, LONGEST_STRETCH);
    try {
      registers.steps();
    } catch (Registers.Halt halt) {
      halted();
    }
    return registers.ran;
  }

  private void halted() {
    registers.collect();
    registers.depth = 0;
    outcome = endings.get(registers.ending);
  }

  /** Lets the run go on if the last step broke an assumption, and says whether it did. */
  @Override
  public boolean takeBackExcluded() {
    boolean excluded = outcome instanceof Outcome.Excluded;
    outcome = excluded ? Outcome.RUNNING : outcome;
    return excluded;
  }

  /** How the last step ended. */
  @Override
  public Outcome outcome() {
    return outcome;
  }

  /** The loop passes and recursive calls of the last step. */
  @Override
  public int passes() {
    return registers.work;
  }

  public long valueOf(Port port) {
    int slot = layout.slotOf(port);
    return port.variable().role().isInput() ? registers.inputs[slot - firstInput] : view()[slot];
  }

  /** The state, as the interpreter's snapshot has it. */
  @Override
  public long[] snapshot() {
    return Arrays.copyOf(view(), firstInput);
  }

  /** An array that starts with the state. It is only to be read, and only until the next call. */
  public long[] view() {
    registers.store();
    return registers.memory;
  }

  @Override
  public void restore(long[] snapshot) {
    restore(snapshot, firstInput);
  }

  private void restore(long[] values, int length) {
    System.arraycopy(values, 0, registers.memory, 0, length);
    registers.load();
    outcome = Outcome.RUNNING;
  }

  @Override
  public int hitCount() {
    return registers.hitCount;
  }

  /** The index of a goal; hits are in the order of their steps. */
  @Override
  public int hit(int number) {
    return registers.hits[number];
  }

  /** Forgets the hits after the first few, and arms their probes again. */
  @Override
  public void rearmFrom(int number) {
    registers.rearmFrom(number);
  }

  /** From now on traces the outcome only where its gap is no wider than this, at first infinite. */
  public void traceWithin(int outcome, double gap) {
    registers.widest[outcome] = gap;
  }

  /** How many branches the last step traced; of a very long step, only the last few thousand. */
  public int traceLength() {
    return Math.min(registers.traceLength & Integer.MAX_VALUE, Registers.TRACE_SIZE);
  }

  /** A traced outcome, numbered as {@link Branches} says. */
  public int tracedOutcome(int number) {
    return registers.outcomes[number];
  }

  /** The left operand of a traced comparison less the right; zero for other branches. */
  public double tracedGap(int number) {
    return registers.gaps[number];
  }
}
