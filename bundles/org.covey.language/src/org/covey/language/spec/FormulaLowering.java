package org.covey.language.spec;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.monitor.MonitorCode;
import org.covey.core.monitor.PastOperators;
import org.covey.language.lower.ExprLowering;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Rejection;
import org.covey.language.lower.Value;
import org.covey.language.model.Amount;
import org.covey.language.model.Binary;
import org.covey.language.model.BooleanLiteral;
import org.covey.language.model.Claim;
import org.covey.language.model.Definition;
import org.covey.language.model.Expression;
import org.covey.language.model.Index;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.State;
import org.covey.language.model.Timed;
import org.covey.language.model.Unary;
import org.covey.language.names.Namespace;
import org.covey.language.names.Paths;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/**
 * Lowers the condition of one claim. Its logic becomes a {@link Temporal}, down to the comparisons.
 * Where a past operator stands inside a value, its code is collected here.
 */
final class FormulaLowering implements ExprLowering.Extension {
  private static final int MOST_PARTS = 10_000;
  private static final int DEEPEST = 1000;
  private static final Set<String> CONNECTIVES = Set.of("&&", "||", "&", "|", "=>", "<=>", "xor");

  private final Lowering lowering;
  private final Timebase time;
  private final @Nullable LogColumns log;
  private final boolean isFormula;
  private final PreviousValues previous;
  private final MonitorCode code;
  private final PastOperators past;
  private final ExprLowering expressions;
  private final TemporalFunctions functions;
  private final MemoryFunctions memories;
  private final Set<Definition> underWay = new HashSet<>();
  private Temporal inScope = Temporal.Atom.TRUE;
  private boolean isTooLarge;
  private int parts;
  private int depth;

  FormulaLowering(Claim claim, Timebase time, PreviousValues previous, @Nullable LogColumns log) {
    this.time = time;
    this.previous = previous;
    this.log = log;
    lowering = time.lowering();
    isFormula = claim.getFormula() != null;
    code = new MonitorCode(claim.getName(), lowering.code(claim).at(), time.rowLength());
    past = new PastOperators(code);
    memories = new MemoryFunctions(time, past, previous, underWay);
    functions = new TemporalFunctions(time, this::formula, () -> inScope);
    expressions = new ExprLowering(lowering, memories.functions(), false, this);
  }

  /** From here on, FRET's functions look no further than these steps. */
  void restrictTo(Temporal scope) {
    inScope = scope;
  }

  boolean isTooLarge() {
    return isTooLarge;
  }

  PreviousValues previous() {
    return previous;
  }

  /** What the past operators inside values need. It is whole once all is lowered. */
  MonitorCode code() {
    memories.finish();
    return code;
  }

  /** A condition on this step and those before. */
  Expr present(Expression written) {
    return expressions.bool(written);
  }

  /** Reports what is wrong with a definition, whatever its type. */
  Definition check(Definition definition) {
    expanded(
        definition,
        definition,
        body -> mayLookAhead(body) ? formula(body) : expressions.value(body));
    memories.finish();
    return definition;
  }

  private boolean mayLookAhead(Expression written) {
    return isTemporal(written)
        || (written instanceof Unary not && not.getOperator().equals("!"))
        || (written instanceof Binary e
            && (Set.of("&&", "||").contains(e.getOperator())
                || (CONNECTIVES.contains(e.getOperator())
                    && (mayLookAhead(e.getLeft()) || mayLookAhead(e.getRight())))))
        || definitionOf(written)
            .filter(inner -> expanded(inner, written, this::mayLookAhead))
            .isPresent();
  }

  Temporal formula(Expression written) {
    Temporal formula = counted(written, () -> lowered(written));
    if (written instanceof Binary e
        && Set.of("<=>", "xor").contains(e.getOperator())
        && formula.parts().limit(MOST_PARTS + 1L).count() > MOST_PARTS) {
      throw tooLarge(written);
    }
    return formula;
  }

  private <T> T counted(Expression written, Supplier<T> work) {
    if (++parts > MOST_PARTS || ++depth > DEEPEST) {
      throw tooLarge(written);
    }
    T result = work.get();
    depth--;
    return result;
  }

  private Rejection tooLarge(Expression written) {
    isTooLarge = true;
    return lowering.reject(
        EcoreUtil2.getContainerOfType(written, Claim.class),
        "written out, this has more than %d parts or %d levels; simplify it"
            .formatted(MOST_PARTS, DEEPEST));
  }

  private Temporal lowered(Expression written) {
    Optional<Definition> definition = definitionOf(written);
    if (definition.isPresent()) {
      return expanded(definition.get(), written, this::formula);
    } else if (written instanceof Unary not && not.getOperator().equals("!")) {
      return Temporal.not(formula(not.getOperand()));
    } else if (written instanceof Binary e && CONNECTIVES.contains(e.getOperator())) {
      return connective(e.getOperator(), formula(e.getLeft()), formula(e.getRight()));
    } else if (written instanceof Timed timed) {
      return timed(timed);
    } else if (functions.knows(written)) {
      return functions.lower(written);
    } else if (written instanceof BooleanLiteral truth) {
      return truth.isValue() ? Temporal.Atom.TRUE : Temporal.Atom.FALSE;
    }
    return new Temporal.Atom(present(written), lowering.source().textOf(written));
  }

  private static Temporal connective(String operator, Temporal left, Temporal right) {
    return switch (operator) {
      case "&&", "&" -> Temporal.and(left, right);
      case "||", "|" -> Temporal.or(left, right);
      case "=>" -> Temporal.implies(left, right);
      case "xor" -> connective("<=>", left, Temporal.not(right));
      default -> Temporal.and(Temporal.implies(left, right), Temporal.implies(right, left));
    };
  }

  TimeWindow windowOf(Timed timed) {
    if (timed.getHigh() == null) {
      return TimeWindow.ALL;
    }
    String unit = Objects.requireNonNullElse(timed.getLow().getUnit(), "s");
    unit = Objects.requireNonNullElse(timed.getHigh().getUnit(), unit);
    return time.window(
        time.lengthOf(timed.getLow(), unit),
        time.lengthOf(timed.getHigh(), unit),
        Set.of("always", "eventually", "until").contains(timed.getOperator()));
  }

  private Temporal timed(Timed timed) {
    TimeWindow window = windowOf(timed);
    Temporal left = timed.getLeft() == null ? Temporal.Atom.TRUE : formula(timed.getLeft());
    Temporal right = formula(timed.getRight());
    return switch (timed.getOperator()) {
      case "always" -> Temporal.always(window, right);
      case "historically" -> Temporal.historically(window, right);
      case "eventually", "until" -> Temporal.until(left, right, window);
      default -> new Temporal.Since(left, right, window, false);
    };
  }

  private boolean isTemporal(Expression written) {
    return written instanceof Timed
        || functions.knows(written)
        || (written instanceof Binary e && Set.of("=>", "<=>", "xor").contains(e.getOperator()));
  }

  @Override
  public Optional<Value> lower(Expression written) {
    return counted(written, () -> Optional.of(value(written)));
  }

  @Override
  public boolean owns(Expression name) {
    return definitionOf(name).isPresent()
        || isTemporal(name)
        || meaningOf(name).orElse(null) instanceof State;
  }

  @Override
  public Value asCondition(Value value) {
    return log == null ? value : log.asCondition(value);
  }

  private Value value(Expression written) {
    Optional<Definition> definition = definitionOf(written);
    if (definition.isPresent()) {
      return expanded(definition.get(), written, expressions::value);
    } else if (isTemporal(written)) {
      Temporal formula = formula(written);
      if (formula.looksAhead()) {
        throw lowering.reject(
            written,
            "this looks ahead, and so stands only in a requirement, as an operand of logical and temporal operators");
      }
      return Value.of(past.valueOf(formula));
    } else if (written instanceof Amount amount) {
      return seconds(amount);
    } else if (meaningOf(written).orElse(null) instanceof State state) {
      return Value.of(lowering.isActive(state, lowering.code(written)));
    } else if (written instanceof Binary e
        && isFormula
        && Set.of("&", "|", "==", "!=").contains(e.getOperator())) {
      return onBoolsOrNumbers(e);
    }
    return expressions.plainValue(written);
  }

  private Value seconds(Amount amount) {
    Timebase.Length length = time.ticksUnlessStated(amount);
    if (length.inTicks()) {
      throw lowering.reject(amount, "ticks stand only in a bound; duration is in seconds");
    }
    return Value.of(lowering.code(amount).real(length.value().doubleValue()));
  }

  /** As in FRET, the right of two bools is read only if it matters. */
  private Value onBoolsOrNumbers(Binary e) {
    Value left = expressions.value(e.getLeft());
    Value right = expressions.value(e.getRight());
    boolean joins = !e.getOperator().endsWith("=");
    if (joins || left.type() == Type.BOOL || right.type() == Type.BOOL) {
      left = asCondition(left);
      right = asCondition(right);
    }
    if (joins && left.type() == Type.BOOL && right.type() == Type.BOOL) {
      Code at = lowering.code(e);
      boolean isAnd = e.getOperator().equals("&");
      return Value.of(isAnd ? at.and(left.code(), right.code()) : at.or(left.code(), right.code()));
    }
    return expressions.operators().binary(e.getOperator(), left, right, e);
  }

  private Optional<Named> meaningOf(Expression written) {
    return written instanceof Reference reference
        ? lowering.names().resolve(reference).found()
        : Optional.empty();
  }

  /** An element, such as {@code v[0]}, may be defined under that name. */
  Optional<Definition> definitionOf(Expression written) {
    Expression array = written;
    while (array instanceof Index index) {
      array = index.getArray();
    }
    Optional<Named> meaning =
        array != written && array instanceof Reference reference
            ? Paths.element(reference)
                .flatMap(
                    name -> lowering.names().find(written, Namespace.VALUE, List.of(name)).found())
            : meaningOf(written);
    return meaning.filter(Definition.class::isInstance).map(Definition.class::cast);
  }

  /** What the function makes of the text that a definition stands for. */
  <T> T expanded(
      Definition definition, EObject use, java.util.function.Function<Expression, T> to) {
    if (definition.getCondition() == null) {
      throw Claims.unreadable(definition, lowering);
    } else if (!underWay.add(definition)) {
      throw lowering.reject(
          use,
          definition.getName()
              + " is defined by itself; it may use only its value of the step before, as preReal gives it");
    }
    try {
      return counted(definition.getCondition(), () -> to.apply(definition.getCondition()));
    } finally {
      underWay.remove(definition);
    }
  }
}
