package org.covey.suite.log;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;
import org.jspecify.annotations.Nullable;

/**
 * Leaves an output unchecked in the steps around each change of its recorded value, where a model
 * that is a little early or late would fail.
 */
final class ChangeSlack {
  private final LogSteps steps;
  private final List<Port> outputs;
  private final int slack;
  private final Deque<Placed> waiting = new ArrayDeque<>();
  private final long[] latest;
  private final long[] blindUntil;
  private final BitSet seen = new BitSet();
  private long step;
  private boolean hasEnded;

  private record Placed(long step, LogSteps.Stretch stretch) {
    long end() {
      return step + stretch.hold().repeat();
    }
  }

  ChangeSlack(LogSteps steps, List<Port> outputs, int slack) {
    this.steps = steps;
    this.outputs = outputs;
    this.slack = slack;
    latest = new long[outputs.size()];
    blindUntil = new long[outputs.size()];
  }

  /** Null at the end. */
  LogSteps.@Nullable Stretch next() {
    if (slack <= 0) {
      return steps.next();
    }
    while (!hasEnded && (waiting.isEmpty() || waiting.element().end() + slack > step)) {
      LogSteps.Stretch stretch = steps.next();
      hasEnded = stretch == null;
      if (stretch != null) {
        add(stretch);
      }
    }
    return waiting.isEmpty() ? null : waiting.remove().stretch();
  }

  private void add(LogSteps.Stretch stretch) {
    for (int output : stretch.recorded().stream().toArray()) {
      long value = stretch.outputs()[output];
      Type type = outputs.get(output).domain().type();
      if (seen.get(output)
          && !steps.tolerance(output).window(type, latest[output]).contains(value)) {
        blindUntil[output] = step + slack;
        waiting.stream()
            .filter(each -> each.end() > step - slack)
            .forEach(each -> each.stretch.recorded().clear(output));
      }
      seen.set(output);
      latest[output] = value;
      stretch.recorded().set(output, step >= blindUntil[output]);
    }
    waiting.add(new Placed(step, stretch));
    step += stretch.hold().repeat();
  }
}
