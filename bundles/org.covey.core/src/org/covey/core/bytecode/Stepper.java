package org.covey.core.bytecode;

import java.util.BitSet;
import org.covey.core.interpret.Outcome;

/**
 * Runs a machine and reports the goals that it covers. The methods mean what {@link Runner}'s do.
 */
public interface Stepper {
  Outcome reset(long[] presets);

  int run(long[] inputs, long most);

  Outcome outcome();

  boolean takeBackExcluded();

  /** The work of the last call beyond its steps, in steps. */
  int passes();

  long[] snapshot();

  void restore(long[] snapshot);

  int hitCount();

  int hit(int number);

  void rearmFrom(int number);

  /** From the next reset on, goals outside the set need not be reported. */
  default void watchOnly(BitSet goals) {}
}
