package org.covey.ui.look;

import org.eclipse.core.runtime.jobs.ISchedulingRule;

/** Makes the jobs that share it run one after the other, in the order that they were started in. */
public final class OneAtATime implements ISchedulingRule {
  @Override
  public boolean contains(ISchedulingRule rule) {
    return rule == this;
  }

  @Override
  public boolean isConflicting(ISchedulingRule rule) {
    return rule == this;
  }
}
