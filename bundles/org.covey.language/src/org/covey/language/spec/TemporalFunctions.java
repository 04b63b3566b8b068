package org.covey.language.spec;

import static org.covey.core.machine.Temporal.Atom.TRUE;
import static org.covey.core.machine.Temporal.and;
import static org.covey.core.machine.Temporal.not;
import static org.covey.core.machine.Temporal.or;
import static org.covey.core.machine.Temporal.previous;

import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.Temporal.AtEnd;
import org.covey.core.machine.TimeWindow;
import org.covey.language.lower.BuiltinNames;
import org.covey.language.lower.Lowering;
import org.covey.language.model.Amount;
import org.covey.language.model.Argument;
import org.covey.language.model.Binary;
import org.covey.language.model.Call;
import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Expression;
import org.covey.language.model.NumberLiteral;
import org.covey.language.model.Reference;

/**
 * The functions that are temporal operators, most of them FRET's. In a sentence they see only the
 * current stretch of its scope. A function that the model declares wins over one of these.
 */
final class TemporalFunctions {
  private static final Set<String> WINDOWED = Set.of("persisted", "occurred", "persists", "occurs");
  private static final Set<String> PAIRS = Set.of("prevOcc", "nextOcc", "since");
  private static final Set<String> SINGLES = Set.of("once", "historically");
  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private final Timebase time;
  private final Lowering lowering;
  private final Function<Expression, Temporal> formulas;
  private final Supplier<Temporal> scope;

  TemporalFunctions(
      Timebase time, Function<Expression, Temporal> formulas, Supplier<Temporal> scope) {
    this.time = time;
    this.formulas = formulas;
    this.scope = scope;
    lowering = time.lowering();
  }

  boolean knows(Expression written) {
    if (written instanceof Reference reference) {
      return reference.getPath().equals(List.of(BuiltinNames.FIRST_STEP))
          && lowering.names().resolve(reference).candidates().isEmpty();
    } else if (written instanceof Binary e) {
      return MIRRORED.containsKey(e.getOperator())
          && (isTimedBy(e.getLeft(), e.getRight()) || isTimedBy(e.getRight(), e.getLeft()));
    }
    return Stream.of(WINDOWED, PAIRS, SINGLES).anyMatch(names -> isCallOf(names, written));
  }

  private boolean isCallOf(Set<String> names, Expression written) {
    return written instanceof Call call
        && names.contains(call.getFunction())
        && lowering.names().resolve(call).found().isEmpty();
  }

  /** A duration that is compared with a constant needs a counter only up to that. */
  private boolean isTimedBy(Expression duration, Expression limit) {
    return isCallOf(Set.of("duration"), duration)
        && (limit instanceof NumberLiteral
            || limit instanceof Amount
            || (limit instanceof Reference name
                && lowering.names().resolve(name).found().orElse(null) instanceof Data data
                && data.getKind() == DataKind.CONST));
  }

  Temporal lower(Expression written) {
    if (written instanceof Binary e) {
      return isTimedBy(e.getLeft(), e.getRight())
          ? lasted((Call) e.getLeft(), e.getOperator(), e.getRight())
          : lasted((Call) e.getRight(), MIRRORED.getOrDefault(e.getOperator(), ""), e.getLeft());
    }
    if (!(written instanceof Call call)) {
      return not(inStepBefore(TRUE));
    }
    String name = call.getFunction();
    if (WINDOWED.contains(name)) {
      return windowed(call, arguments(call, 2, 3, "(n, condition) or (from, to, condition)"));
    } else if (PAIRS.contains(name)) {
      List<Expression> both = arguments(call, 2, 2, "(p, q)");
      return paired(name, formulas.apply(both.get(0)), formulas.apply(both.get(1)));
    }
    Temporal operand = formulas.apply(arguments(call, 1, 1, "(condition)").get(0));
    return name.equals("once")
        ? Temporal.once(TimeWindow.ALL, operand)
        : Temporal.historically(TimeWindow.ALL, operand);
  }

  private List<Expression> arguments(Call call, int least, int most, String usage) {
    List<Argument> given = call.getArguments();
    if (given.size() < least
        || given.size() > most
        || given.stream().anyMatch(argument -> argument.getName() != null)) {
      throw lowering.reject(call, call.getFunction() + " takes " + usage);
    }
    return given.stream().map(Argument::getValue).toList();
  }

  private Temporal lasted(Call duration, String relation, Expression written) {
    Temporal condition = formulas.apply(arguments(duration, 1, 1, "(condition)").get(0));
    Timebase.Length limit = time.lengthOf(written, "s");
    boolean includesLimit = relation.equals(">=") || relation.equals("<");
    long least =
        includesLimit
            ? time.count(limit, RoundingMode.CEILING)
            : time.count(limit, RoundingMode.FLOOR) + 1;
    TimeWindow window = new TimeWindow(0, least, limit.inTicks() || time.countsSteps());
    Temporal reached = least == 0 ? TRUE : persisted(window, condition);
    return relation.startsWith(">") ? reached : not(reached);
  }

  private static Temporal persisted(TimeWindow window, Temporal condition) {
    return not(new Temporal.Since(TRUE, not(condition), window, true));
  }

  private Temporal windowed(Call call, List<Expression> arguments) {
    int last = arguments.size() - 1;
    String name = call.getFunction();
    Timebase.Length high = time.ticksUnlessStated(arguments.get(last - 1));
    String unit = arguments.get(last - 1) instanceof Amount amount ? amount.getUnit() : "ticks";
    Timebase.Length low = last == 2 ? time.lengthOf(arguments.get(0), unit) : null;
    TimeWindow window = time.window(low, high, name.endsWith("s"));
    TimeWindow whole = new TimeWindow(0, window.high(), window.inSteps());
    Temporal condition = formulas.apply(arguments.get(last));
    Temporal inScope = scope.get();
    Temporal inside = and(inScope, condition);
    boolean startsNow = window.low() == 0;
    return switch (name) {
      case "persisted" ->
          startsNow
              ? persisted(window, inside)
              : and(Temporal.historically(window, condition), persisted(whole, inScope));
      case "occurred" -> new Temporal.Since(not(scopeStarts()), condition, window, false);
      case "persists" ->
          startsNow
              ? persists(window, inside)
              : and(persists(window, condition), persists(whole, inScope));
      default -> new Temporal.Until(inScope, inside, window, AtEnd.FAILS);
    };
  }

  private static Temporal persists(TimeWindow window, Temporal condition) {
    return new Temporal.Release(Temporal.Atom.FALSE, condition, window, AtEnd.FAILS);
  }

  /** Without a scope there is no earlier step to hide. */
  private Temporal scopeStarts() {
    Temporal inScope = scope.get();
    return inScope.equals(TRUE) ? Temporal.Atom.FALSE : and(inScope, not(previous(inScope)));
  }

  private Temporal paired(String name, Temporal p, Temporal q) {
    if (name.equals("since")) {
      return new Temporal.Since(p, q, TimeWindow.ALL, false);
    } else if (name.equals("nextOcc")) {
      Temporal over = not(scope.get());
      Temporal atNext =
          new Temporal.Release(
              or(over, p), or(over, Temporal.implies(p, q)), TimeWindow.ALL, AtEnd.HOLDS);
      return Temporal.next(atNext, AtEnd.HOLDS);
    }
    Temporal quiet = and(not(scopeStarts()), not(p));
    Temporal failed = new Temporal.Since(quiet, and(p, not(q)), TimeWindow.ALL, false);
    return or(scopeStarts(), not(inStepBefore(failed)));
  }

  /** In a log this is the row before, whereas {@link Temporal#previous} is the instant before. */
  private static Temporal inStepBefore(Temporal operand) {
    return Temporal.once(TimeWindow.steps(1, 1), operand);
  }
}
