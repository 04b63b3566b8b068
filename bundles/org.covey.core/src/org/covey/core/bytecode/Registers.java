package org.covey.core.bytecode;

import java.util.Arrays;
import org.covey.core.machine.Limits;

/**
 * What generated code extends and calls. It is public only because that code has a class loader of
 * its own; everything else uses a {@link Runner}.
 */
public abstract class Registers {
  static final int TRACE_SIZE = 1 << 12;

  /** A step with this many loop passes ends a stretch, so that a stretch never takes long. */
  private static final int HEAVY_STEP = 256;

  private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;

  /** Laid out as the machine says. The slots of variables that are kept in fields may be stale. */
  public long[] memory = {};

  public long[] inputs = {};

  // Goals have bits in generated fields, as far as those go, which their probes set without a
  // branch.
  // A bit that is fired but not known is a hit that is yet to be collected. Both are copies of
  // fields.
  public long[] fired = {};
  public long[] known = {};

  /** For each of those words its first goal; and for each 64 goals their word, or -1. */
  int[] firstGoals = {};

  int[] words = {};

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

  /** Copies the probes' fields to {@link #fired}. */
  public abstract void storeFired();

  /** Sets the probes' fields, and those that they are compared with, to {@link #known}. */
  public abstract void loadKnown();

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
    storeFired();
    for (int word = 0; word < fired.length; word++) {
      for (long news = fired[word] ^ known[word]; news != 0; news &= news - 1) {
        hit(firstGoals[word] + Long.numberOfTrailingZeros(news));
      }
      known[word] = fired[word];
    }
    loadKnown();
  }

  /** Forgets the hits after the first few, and lets their goals be hit again. */
  final void rearmFrom(int number) {
    if (hitCount <= number) {
      return;
    }
    while (hitCount > number) {
      int goal = hits[--hitCount];
      int word = words[goal / Long.SIZE];
      seen[goal] = false;
      if (word >= 0) {
        known[word] &= ~(1L << goal);
      }
    }
    loadKnown();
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
