package org.covey.engine.falsify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.junit.jupiter.api.Test;

/** Holds the fast evaluation to the definition, written out with loops. */
class RobustnessTest {
  private static final double TRUE = Double.POSITIVE_INFINITY;

  private final Random random = new Random(1);
  private final List<Temporal.Atom> atoms = List.of(atom("a"), atom("b"), atom("c"));
  private final double[][] signals = new double[3][14];
  private int steps;

  @Test
  void itIsWhatTheDefinitionGivesAndItsGuideHasTheSameSign() {
    int violated = 0;
    for (int i = 0; i < 3000; i++) {
      Temporal formula = formula(3);
      steps = 1 + random.nextInt(signals[0].length);
      for (double[] signal : signals) {
        Arrays.setAll(signal, step -> random.nextInt(9) - 3.5);
      }
      List<Temporal.Atom> read = formula.atoms();
      double[][] margins =
          read.stream().map(each -> signals[atoms.indexOf(each)]).toArray(double[][]::new);
      double expected = defined(formula, 0);

      assertThat(Robustness.of(formula, margins, steps)).as("%s", formula).isEqualTo(expected);
      assertThat(Robustness.guide(formula, read, margins, new double[] {1, 2, 3}, steps) < 0)
          .isEqualTo(expected < 0);
      violated += expected < 0 ? 1 : 0;
    }
    assertThat(violated).isBetween(500, 2500);
  }

  private double defined(Temporal formula, int now) {
    if (now >= steps) {
      return TRUE;
    }
    List<Temporal> parts = formula.operands();
    return switch (formula.kind()) {
      case ATOM ->
          atoms.contains(formula)
              ? signals[atoms.indexOf(formula)][now]
              : formula.equals(Temporal.Atom.TRUE) ? TRUE : -TRUE;
      case NOT -> -defined(parts.get(0), now);
      case JUNCTION ->
          ((Temporal.Junction) formula).isAnd()
              ? Math.min(defined(parts.get(0), now), defined(parts.get(1), now))
              : Math.max(defined(parts.get(0), now), defined(parts.get(1), now));
      case SINCE -> somewhere(parts, ((Temporal.Since) formula).window(), now, -1, 1);
      case UNTIL -> somewhere(parts, ((Temporal.Until) formula).window(), now, 1, 1);
      case RELEASE -> -somewhere(parts, ((Temporal.Release) formula).window(), now, 1, -1);
    };
  }

  private double somewhere(List<Temporal> parts, TimeWindow window, int now, int way, int sign) {
    double best = -TRUE;
    double sofar = TRUE;
    for (int far = 0; far <= Math.min(window.high(), 2L * steps + window.low()); far++) {
      int step = now + way * far;
      if (step < 0) {
        break;
      } else if (far >= window.low()) {
        best = Math.max(best, Math.min(sofar, sign * defined(parts.get(1), step)));
      }
      sofar = Math.min(sofar, sign * defined(parts.get(0), step));
    }
    return best;
  }

  private Temporal formula(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(8)) {
      case 0, 1 -> past(depth);
      case 2 -> Temporal.junction(random.nextBoolean(), formula(depth - 1), formula(depth - 1));
      case 3 -> Temporal.eventually(window(), formula(depth - 1));
      case 4, 5 -> Temporal.always(window(), formula(depth - 1));
      case 6 -> Temporal.until(formula(depth - 1), formula(depth - 1), window());
      default -> Temporal.not(Temporal.until(formula(depth - 1), formula(depth - 1), window()));
    };
  }

  private Temporal past(int depth) {
    Temporal positive =
        switch (depth == 0 ? 0 : random.nextInt(3)) {
          case 0 -> atoms.get(random.nextInt(atoms.size()));
          case 1 -> Temporal.once(window(), past(depth - 1));
          default -> new Temporal.Since(past(depth - 1), past(depth - 1), window(), false);
        };
    return random.nextBoolean() ? positive : Temporal.not(positive);
  }

  private TimeWindow window() {
    int low = random.nextInt(3);
    return random.nextInt(4) == 0 ? TimeWindow.ALL : TimeWindow.steps(low, low + random.nextInt(4));
  }

  private static Temporal.Atom atom(String name) {
    Variable flag = Variable.of(name, Variable.Role.INPUT, Domain.of(Type.BOOL), Location.NONE);
    return new Temporal.Atom(new Code(Location.NONE).load(flag), name);
  }
}
