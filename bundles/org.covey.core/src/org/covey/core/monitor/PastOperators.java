package org.covey.core.monitor;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;

/**
 * Compiles formulas that do not look ahead. A window that starts now takes one saturating counter,
 * however long it is.
 */
public final class PastOperators {
  /** Up to here a delay is a chain of booleans, which a prover follows more easily than a queue. */
  private static final int SHORT_DELAY = 32;

  private final MonitorCode out;
  private final Code code;
  private final Map<Temporal, Expr> values = new HashMap<>();
  private final Map<Temporal.Since, Variable> gaps = new LinkedHashMap<>();

  public PastOperators(MonitorCode out) {
    this.out = out;
    code = out.code();
  }

  /** Its value in this step, which reads only the atoms and the monitor's state. */
  public Expr valueOf(Temporal formula) {
    Expr value = values.get(formula);
    if (value == null) {
      value = compile(formula);
      values.put(formula, value);
    }
    return value;
  }

  /** True in the first step alone. */
  public Expr isFirstStep() {
    return out.not(valueOf(Temporal.previous(Temporal.Atom.TRUE)));
  }

  /** The value in the step before, and zero in the first. */
  public Variable memory(Domain values) {
    return out.variable("previous", Variable.Role.DATA, values);
  }

  /** Gives a {@link #memory} its value for the next step. */
  public void remember(Variable memory, Expr value) {
    out.next(memory, value);
  }

  /**
   * The time since the start of the last earlier step that restarts it, up to the window's far end.
   *
   * @param runs if it does not hold, the next step reads 0
   */
  public Expr stopwatch(Expr restarts, Expr runs, TimeWindow window) {
    Variable time = out.counter(window);
    Expr zero = code.constant(time.type(), 0);
    Expr far = code.constant(time.type(), window.high());
    Expr later = out.later(code.choose(restarts, zero, code.load(time)), window);
    Expr kept =
        window.isBounded() ? code.choose(code.compare(Relation.LT, later, far), later, far) : later;
    out.next(time, code.choose(runs, kept, zero));
    return code.load(time);
  }

  /** The time since the right side held, or the window's far end if that does not count. */
  Optional<Variable> gapOf(Temporal.Since since) {
    return Optional.ofNullable(gaps.get(since));
  }

  /** Those of the windows in nanoseconds. Each window runs out when its timer is at its highest. */
  List<Variable> timersOfLog() {
    return gaps.entrySet().stream()
        .filter(gap -> !gap.getKey().window().inSteps())
        .map(Map.Entry::getValue)
        .toList();
  }

  private Expr compile(Temporal formula) {
    return switch (formula.kind()) {
      case ATOM -> ((Temporal.Atom) formula).value();
      case NOT -> out.not(valueOf(((Temporal.Not) formula).operand()));
      case JUNCTION -> {
        Temporal.Junction f = (Temporal.Junction) formula;
        Expr left = valueOf(f.left());
        yield f.isAnd() ? out.and(left, valueOf(f.right())) : out.or(left, valueOf(f.right()));
      }
      case SINCE -> since((Temporal.Since) formula);
      case UNTIL, RELEASE -> throw new IllegalArgumentException("this looks ahead");
    };
  }

  private Expr since(Temporal.Since f) {
    TimeWindow window = f.window();
    Expr left = valueOf(f.left());
    Expr right = valueOf(f.right());
    if (window.high() == 0) {
      return right;
    } else if (!window.isBounded()) {
      Variable held = flag(f.heldBeforeStart());
      Expr value = out.or(right, out.and(code.load(held), left));
      out.next(held, value);
      return value;
    } else if (window.low() == 0) {
      return recent(f, left, right);
    } else if (!window.inSteps() || window.low() > SHORT_DELAY) {
      return new IntervalQueue(out, window, f.heldBeforeStart()).since(left, right);
    }
    TimeWindow rest = TimeWindow.steps(0, window.high() - window.low());
    Expr delayed = valueOf(new Temporal.Since(f.left(), f.right(), rest, f.heldBeforeStart()));
    for (long i = 0; i < window.low(); i++) {
      Variable stage = flag(f.heldBeforeStart());
      out.next(stage, delayed);
      delayed = out.and(code.load(stage), left);
    }
    return delayed;
  }

  private Variable flag(boolean initial) {
    return out.state("held", Type.BOOL).withInitial(initial ? 1 : 0);
  }

  private Expr recent(Temporal.Since f, Expr left, Expr right) {
    TimeWindow window = f.window();
    Variable gap = out.counter(window).withInitial(f.heldBeforeStart() ? 0 : window.high());
    gaps.put(f, gap);
    Expr far = code.constant(gap.type(), window.high());
    Expr counts = out.and(code.compare(Relation.LT, code.load(gap), far), left);
    Expr later = out.later(code.load(gap), window);
    Expr grows = window.inSteps() ? counts : out.and(counts, code.compare(Relation.LT, later, far));
    out.next(gap, code.choose(right, code.constant(gap.type(), 0), code.choose(grows, later, far)));
    return out.or(right, counts);
  }
}
