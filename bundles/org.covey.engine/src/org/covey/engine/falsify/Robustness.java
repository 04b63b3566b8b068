package org.covey.engine.falsify;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TimeWindow;
import org.jspecify.annotations.Nullable;

/**
 * How far a run is from violating a formula (Fainekos and Pappas, 2009): below zero only if it
 * does. What lies after the run counts as met. It takes time in proportion to the run's length.
 */
final class Robustness {
  private static final double TRUE = Double.POSITIVE_INFINITY;

  private final Map<Temporal, double[]> atoms = new HashMap<>();
  private final int steps;
  private final boolean slopes;

  private Robustness(int steps, boolean slopes) {
    this.steps = steps;
    this.slopes = slopes;
  }

  /** In the units of the signals, given the {@link Margins} of the formula's atoms at each step. */
  static double of(Temporal formula, double[][] margins, int steps) {
    double value = signed(formula, margins, steps);
    return Math.abs(value) <= Margins.LEAST ? 0 : value;
  }

  static boolean isViolated(Temporal formula, double[][] margins, int steps) {
    return signed(formula, margins, steps) < 0;
  }

  private static double signed(Temporal formula, double[][] margins, int steps) {
    Robustness robustness = new Robustness(steps, false);
    List<Temporal.Atom> atoms = formula.atoms();
    for (int i = 0; i < atoms.size(); i++) {
      robustness.atoms.put(atoms.get(i), margins[i]);
    }
    return steps == 0 ? TRUE : robustness.values(formula, false)[0];
  }

  /**
   * A guide for the search, with the same sign, that slopes where the robustness is flat. Each atom
   * counts in units of its usual size; the sides of an "or" add up (Claessen and others, 2018); and
   * it matters how long a condition holds in a window, and how soon after it a response gives way.
   */
  static double guide(
      Temporal formula, List<Temporal.Atom> atoms, double[][] margins, double[] sizes, int steps) {
    Robustness robustness = new Robustness(steps, true);
    for (int i = 0; i < atoms.size(); i++) {
      double least = Margins.isEquation(atoms.get(i).value()) ? 1 : Margins.LEAST;
      double[] scaled = new double[steps];
      for (int step = 0; step < steps; step++) {
        double margin = margins[i][step];
        double size = Math.abs(margin);
        scaled[step] = Math.copySign(size < TRUE ? least + size / (size + sizes[i]) : 1, margin);
      }
      robustness.atoms.put(atoms.get(i), scaled);
    }
    return steps == 0 ? TRUE : robustness.values(formula, true)[0];
  }

  /** Time counts only in a response: near its trigger, a cause is always about to hold. */
  private double[] values(Temporal formula, boolean isResponse) {
    return switch (formula.kind()) {
      case ATOM -> atom((Temporal.Atom) formula);
      case NOT -> negated(values(((Temporal.Not) formula).operand(), false));
      case JUNCTION -> junction((Temporal.Junction) formula, isResponse);
      case SINCE -> {
        Temporal.Since f = (Temporal.Since) formula;
        double[] left = isConstant(f.left(), true) ? null : reversed(values(f.left(), false));
        double[] right = reversed(values(f.right(), false));
        yield reversed(until(left, right, f.window(), f.heldBeforeStart() ? TRUE : -TRUE));
      }
      case UNTIL -> {
        Temporal.Until f = (Temporal.Until) formula;
        double[] left = isConstant(f.left(), true) ? null : values(f.left(), isResponse);
        yield until(left, values(f.right(), isResponse), f.window(), TRUE);
      }
      case RELEASE -> release((Temporal.Release) formula, isResponse);
    };
  }

  private static boolean isConstant(Temporal formula, boolean value) {
    return formula instanceof Temporal.Atom atom
        && atom.value() instanceof Expr.Const constant
        && (constant.value() != 0) == value;
  }

  private double[] atom(Temporal.Atom atom) {
    double[] values = atoms.get(atom);
    if (values == null) {
      values = new double[steps];
      Arrays.fill(values, isConstant(atom, true) ? TRUE : -TRUE);
    }
    return values;
  }

  private double[] junction(Temporal.Junction formula, boolean isResponse) {
    double[] left = values(formula.left(), isResponse && formula.isAnd());
    double[] right = values(formula.right(), isResponse);
    double[] values = new double[steps];
    for (int step = 0; step < steps; step++) {
      double a = left[step];
      double b = right[step];
      if (formula.isAnd()) {
        values[step] = a < b ? a : b;
      } else {
        values[step] = slopes && a > 0 && b > 0 ? a + b : a > b ? a : b;
      }
    }
    return values;
  }

  private double[] release(Temporal.Release formula, boolean isResponse) {
    double[] left =
        isConstant(formula.left(), false) ? null : negated(values(formula.left(), false));
    double[] right = values(formula.right(), isResponse);
    TimeWindow window = formula.window();
    double[] values = negated(until(left, negated(right), window, -TRUE));
    if (isResponse && window.high() < steps) {
      double width = window.high() - window.low() + 1.0;
      double spare = TRUE;
      for (int step = steps - 2 - (int) window.high(); step >= 0; step--) {
        spare = right[step + (int) window.high() + 1] > 0 ? spare + 1 : 0;
        values[step] *= 1 - width / (spare + width) / 2;
      }
    }
    return values;
  }

  /** With no left side it is "eventually". After the last step, the right side has that value. */
  private double[] until(
      double @Nullable [] left, double[] right, TimeWindow window, double after) {
    int low = (int) Math.min(window.low(), steps);
    double[] from = somewhere(right, (int) Math.min(window.high() - window.low(), steps), after);
    if (left != null) {
      double later = after;
      for (int step = steps - 1; step >= 0; step--) {
        later = Math.max(right[step], Math.min(left[step], later));
        from[step] = Math.min(from[step], later);
      }
    }
    if (low == 0) {
      return from;
    }
    double[] values = new double[steps];
    Arrays.fill(values, steps - low, steps, after);
    System.arraycopy(from, low, values, 0, steps - low);
    if (left != null) {
      double[] lapse = somewhere(negated(left), low - 1, -TRUE);
      Arrays.setAll(values, step -> Math.min(values[step], -lapse[step]));
    }
    return values;
  }

  /**
   * The greatest of each value and the next few (Lemire, 2006); as a guide, less if few are above
   * zero.
   */
  private double[] somewhere(double[] signal, int more, double after) {
    double[] values = new double[steps];
    int[] falling = new int[steps];
    int first = 0;
    int end = 0;
    int holding = 0;
    for (int step = steps - 1; step >= 0; step--) {
      while (end > first && signal[falling[end - 1]] <= signal[step]) {
        end--;
      }
      falling[end++] = step;
      int gone = step + more + 1;
      first += falling[first] == gone ? 1 : 0;
      holding += (signal[step] > 0 ? 1 : 0) - (gone < steps && signal[gone] > 0 ? 1 : 0);
      double most = signal[falling[first]];
      if (gone > steps && after > most) {
        values[step] = after;
      } else {
        values[step] = slopes && most > 0 ? most * (1 + holding / (more + 1.0)) / 2 : most;
      }
    }
    return values;
  }

  private double[] negated(double[] signal) {
    double[] values = new double[steps];
    for (int step = 0; step < steps; step++) {
      values[step] = -signal[step];
    }
    return values;
  }

  private double[] reversed(double[] signal) {
    double[] values = new double[steps];
    for (int step = 0; step < steps; step++) {
      values[step] = signal[steps - 1 - step];
    }
    return values;
  }
}
