package org.covey.ui.simulate;

import org.covey.ui.trace.SignalRun;

/** A recorded log in place of the model's run. Nothing simulates it, so it has its own cursor. */
record ShownLog(SignalRun run, long cursor) {
  ShownLog at(long step) {
    return new ShownLog(run, Math.max(0, Math.min(step, run.length())));
  }
}
