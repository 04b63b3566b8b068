package org.covey.engine.testing;

import java.util.BitSet;
import org.covey.core.interpret.Observer;

/** Collects the goals that a run covers. */
public final class Coverage implements Observer {
  public final BitSet goals = new BitSet();

  @Override
  public void covered(int goal) {
    goals.set(goal);
  }
}
