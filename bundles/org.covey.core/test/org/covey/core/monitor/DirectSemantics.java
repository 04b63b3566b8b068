package org.covey.core.monitor;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TimeWindow;

/**
 * What a formula means on the first rows of a trace, by the definitions and with no thought of
 * cost.
 *
 * @param times row i holds from times[i] to times[i + 1]
 * @param ends whether the trace is over; if not, whatever has not come is favourable
 */
record DirectSemantics(
    BiPredicate<Temporal.Atom, Integer> atoms,
    long[] times,
    int rows,
    boolean ends,
    Map<Temporal, Boolean[]> known) {

  /** The step, from 1, at which the formula is known to fail; 0 if it does not. */
  static int violation(
      Temporal formula, BiPredicate<Temporal.Atom, Integer> atoms, long[] times, boolean ends) {
    int rows = times.length - 1;
    IntPredicate fails =
        count ->
            !new DirectSemantics(atoms, times, Math.min(count, rows), count > rows, new HashMap<>())
                .holds(formula, 0);
    int low = 1;
    int high = rows + 1;
    while (low < high) {
      int middle = (low + high) / 2;
      if (fails.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low <= rows ? low : ends && fails.test(low) ? rows : 0;
  }

  boolean holds(Temporal formula, int row) {
    Boolean[] values = known.computeIfAbsent(formula, key -> new Boolean[rows]);
    if (values[row] == null) {
      values[row] = evaluate(formula, row);
    }
    return values[row];
  }

  private boolean evaluate(Temporal formula, int row) {
    if (formula instanceof Temporal.Atom atom) {
      return atom.value() instanceof Expr.Const c ? c.value() != 0 : atoms.test(atom, row);
    } else if (formula instanceof Temporal.Junction f) {
      return f.isAnd()
          ? holds(f.left(), row) && holds(f.right(), row)
          : holds(f.left(), row) || holds(f.right(), row);
    } else if (formula instanceof Temporal.Since f) {
      return since(f, row, (side, at) -> holds(side, at));
    } else if (formula instanceof Temporal.Not not) {
      return not.operand() instanceof Temporal.Since f
          ? !since(f, row, (side, at) -> !holds(Temporal.not(side), at))
          : !holds(not.operand(), row);
    }
    Temporal.Future f = (Temporal.Future) formula;
    boolean decisive = f instanceof Temporal.Until;
    TimeWindow window = f.window();
    long now = time(row, window);
    for (int at = row; at < rows; at++) {
      if (time(at, window) - now > window.high()) {
        return !decisive;
      }
      boolean isInside = window.low() == 0 || time(at + 1, window) - now > window.low();
      if (isInside && holds(f.right(), at) == decisive) {
        return decisive;
      } else if (holds(f.left(), at) != decisive) {
        return !decisive;
      }
    }
    boolean isCut = time(rows, window) - now <= window.high();
    return isCut ? !ends || f.atEnd() != Temporal.AtEnd.FAILS : !decisive;
  }

  private boolean since(Temporal.Since f, int row, BiPredicate<Temporal, Integer> sides) {
    TimeWindow window = f.window();
    long now = time(row, window);
    for (int at = row; at >= 0; at--) {
      if (at < row && now - time(at + 1, window) >= window.high()) {
        return false;
      } else if (now - time(at, window) >= window.low() && sides.test(f.right(), at)) {
        return true;
      } else if (!sides.test(f.left(), at)) {
        return false;
      }
    }
    return f.heldBeforeStart() && now - time(0, window) < window.high();
  }

  private long time(int row, TimeWindow window) {
    return window.inSteps() ? row : times[row];
  }
}
