package org.covey.core.monitor;

import java.util.Optional;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TimeWindow;

/** How far around a step the value of a formula that looks ahead depends on its other parts. */
final class Horizon {
  private Horizon() {}

  /** The window of an operator that looks ahead, or that has an operand which does. */
  static Optional<TimeWindow> windowOf(Temporal part) {
    if (part instanceof Temporal.Since since && since.looksAhead()) {
      return Optional.of(since.window());
    }
    return part instanceof Temporal.Future f ? Optional.of(f.window()) : Optional.empty();
  }

  static boolean isEndless(Temporal part) {
    return windowOf(part).filter(window -> !window.isBounded()).isPresent();
  }

  static boolean isInSteps(Temporal formula) {
    return formula.parts().flatMap(part -> windowOf(part).stream()).allMatch(TimeWindow::inSteps);
  }

  /** Whether the end of a run can make it fail. */
  static boolean canOwe(Temporal formula) {
    return formula
        .parts()
        .anyMatch(part -> part instanceof Temporal.Future f && f.atEnd() != Temporal.AtEnd.OPEN);
  }

  /** The largest sum of nested windows that look in one direction and have one unit. */
  static long of(Temporal formula, boolean ahead, boolean inSteps) {
    long own =
        windowOf(formula)
            .filter(window -> window.inSteps() == inSteps)
            .filter(window -> (formula instanceof Temporal.Future) == ahead)
            .map(TimeWindow::high)
            .orElse(0L);
    long below =
        formula.operands().stream().mapToLong(each -> of(each, ahead, inSteps)).max().orElse(0);
    return own + below < 0 ? Long.MAX_VALUE / 2 : Math.min(own + below, Long.MAX_VALUE / 2);
  }
}
