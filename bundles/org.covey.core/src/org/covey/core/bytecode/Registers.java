package org.covey.core.bytecode;

import java.util.Arrays;
import org.covey.core.machine.Limits;

/**
 * What generated code extends and calls. It is public only because that code has a class loader of
 * its own; everything else uses a {@link Runner}.
 */
public abstract class Registers {
  static final int TRACE_SIZE = 1 << 12;
  static final int GOALS_WITH_BITS = 4 * Long.SIZE;

  /** A step with this many loop passes ends a stretch, so that a stretch never takes long. */
  private static final int HEAVY_STEP = 256;

  private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;

  /** Laid out as the machine says. The slots of variables that are kept in fields may be stale. */
  public long[] memory = {};

  public long[] inputs = {};

  // The first goals each have a bit, which their probes set without a branch. A bit that is set in
  // a "fired" word but not in its "known" word is a hit that is yet to be collected.
  public long fired0;
  public long fired1;
  public long fired2;
  public long fired3;
  public long known0;
  public long known1;
  public long known2;
  public long known3;

  long[][] frames = {};
  boolean[] seen = {};
  int[] hits = {};
  int hitCount;
  int[] outcomes = {};
  double[] gaps = {};

  /** For each outcome, the largest gap at which it is traced. */
  double[] widest = {};

  int traceLength;
  long path;
  long lastPath;
  int ran;
  int most;
  int work;
  int depth;
  int ending;

  /** Unwinds a step that ends early; {@link #ending} says how. */
  static final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Halt() {
      super(null, null, false, false);
    }
  }

  public abstract void reset();

  /** Runs steps while {@link #goesOn}. */
  public abstract void steps();

  /** Copies the state from the memory to the fields. */
  public abstract void load();

  /** Copies the fields to the memory. */
  public abstract void store();

  public final void beginStep() {
    ran++;
    work = 0;
  }

  public final boolean goesOn() {
    return ran < most && work < HEAVY_STEP;
  }

  public final void beginTracedStep() {
    beginStep();
    lastPath = path;
    path = 0;
    traceLength = 0;
  }

  public final boolean goesOnTraced() {
    return goesOn() && path == lastPath;
  }

  public final void probe(int goal) {
    if (!seen[goal]) {
      hit(goal);
    }
  }

  private void hit(int goal) {
    seen[goal] = true;
    hits[hitCount++] = goal;
    most = 0;
  }

  /** Turns the newly set bits into hits. */
  public final void collect() {
    collect(0, fired0 ^ known0);
    collect(1, fired1 ^ known1);
    collect(2, fired2 ^ known2);
    collect(3, fired3 ^ known3);
    known0 = fired0;
    known1 = fired1;
    known2 = fired2;
    known3 = fired3;
  }

  private void collect(int word, long news) {
    for (long rest = news; rest != 0; rest &= rest - 1) {
      hit(word * Long.SIZE + Long.numberOfTrailingZeros(rest));
    }
  }

  /** Lets a goal that was hit be hit again. */
  final void rearm(int goal) {
    long others = ~(1L << goal);
    switch (goal / Long.SIZE) {
      case 0 -> known0 = fired0 &= others;
      case 1 -> known1 = fired1 &= others;
      case 2 -> known2 = fired2 &= others;
      case 3 -> known3 = fired3 &= others;
      default -> seen[goal] = false;
    }
  }

  /** Records a branch's outcome, if that is wanted, and passes it on. */
  public static int trace(int taken, double gap, Registers self, int branch) {
    int outcome = 2 * branch + taken;
    if (!(Math.abs(gap) > self.widest[outcome])) {
      self.record(outcome, gap);
    }
    return taken;
  }

  private void record(int outcome, double gap) {
    int place = traceLength++ & (TRACE_SIZE - 1);
    outcomes[place] = outcome;
    gaps[place] = gap;
    path = (path + outcome + 1) * HASH_FACTOR;
  }

  /** The zeroed locals of a procedure that was split into several methods. */
  public final long[] frame(int number) {
    long[] frame = frames[number];
    Arrays.fill(frame, 0);
    return frame;
  }

  public final RuntimeException halt(int how) {
    ending = how;
    return new Halt();
  }

  public final void spend(int fault) {
    if (++work > Limits.WORK_PER_STEP) {
      throw halt(fault);
    }
  }

  public final void descend(int fault) {
    if (++depth > Limits.RECURSION_DEPTH) {
      throw halt(fault);
    }
  }

  public final void ascend() {
    depth--;
  }

  public static int index(int element, int length, Registers self, int fault) {
    if (element < 0 || element >= length) {
      throw self.halt(fault);
    }
    return element;
  }

  public static int index(long element, int length, Registers self, int fault) {
    return index((int) element == element ? (int) element : -1, length, self, fault);
  }

  public static int nonZero(int divisor, Registers self, int fault) {
    if (divisor == 0) {
      throw self.halt(fault);
    }
    return divisor;
  }

  public static long nonZero(long divisor, Registers self, int fault) {
    if (divisor == 0) {
      throw self.halt(fault);
    }
    return divisor;
  }
}
