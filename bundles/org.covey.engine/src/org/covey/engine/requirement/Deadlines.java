package org.covey.engine.requirement;

import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.TimeWindow;
import org.covey.core.monitor.RequirementMonitor;
import org.covey.core.source.InputException;

/** Turns "eventually" into "within so many steps", which implies it and which a run can violate. */
final class Deadlines {
  private Deadlines() {}

  /** The stricter requirement, unless no monitor could follow it. */
  static Optional<Requirement> imposed(Requirement requirement, long steps) {
    TemporalProperty was = requirement.property().orElseThrow();
    TemporalProperty property =
        new TemporalProperty(
            imposed(was.formula(), steps),
            was.idle(),
            was.cause(),
            was.before(),
            was.after(),
            was.procedures());
    Requirement strict = requirement.meaning(property);
    try {
      RequirementMonitor.of(strict, Set.of());
      return Optional.of(strict);
    } catch (InputException tooLarge) {
      return Optional.empty();
    }
  }

  /** Whether any operator would get one. */
  static boolean areLacking(Temporal formula) {
    return formula.parts().anyMatch(Deadlines::lacksOne);
  }

  /** How far ahead its windows reach, where they have an end. */
  static long spanOf(Temporal formula) {
    long own = 0;
    if (formula instanceof Temporal.Future ahead) {
      own = ahead.window().isBounded() ? ahead.window().high() : ahead.window().low();
    }
    return own + formula.operands().stream().mapToLong(Deadlines::spanOf).max().orElse(0);
  }

  private static boolean lacksOne(Temporal part) {
    return part instanceof Temporal.Until until
        && !until.window().isBounded()
        && until.atEnd() == Temporal.AtEnd.FAILS;
  }

  /** Under a negation a deadline would ease the formula, so what looks back is left alone. */
  private static Temporal imposed(Temporal formula, long steps) {
    return switch (formula.kind()) {
      case ATOM, NOT, SINCE -> formula;
      case JUNCTION -> {
        Temporal.Junction f = (Temporal.Junction) formula;
        yield new Temporal.Junction(f.isAnd(), imposed(f.left(), steps), imposed(f.right(), steps));
      }
      case UNTIL -> {
        Temporal.Until f = (Temporal.Until) formula;
        long low = f.window().low();
        yield new Temporal.Until(
            imposed(f.left(), steps),
            imposed(f.right(), steps),
            lacksOne(f) ? TimeWindow.steps(low, low + steps) : f.window(),
            lacksOne(f) ? Temporal.AtEnd.OPEN : f.atEnd());
      }
      case RELEASE -> {
        Temporal.Release f = (Temporal.Release) formula;
        yield new Temporal.Release(
            imposed(f.left(), steps), imposed(f.right(), steps), f.window(), f.atEnd());
      }
    };
  }
}
