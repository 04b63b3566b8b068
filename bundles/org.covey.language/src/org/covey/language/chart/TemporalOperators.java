package org.covey.language.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.mutant.MutationSite;
import org.covey.core.mutant.Mutator;
import org.covey.language.chart.Timers.Base;
import org.covey.language.lower.Builtin;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Value;
import org.covey.language.model.Call;
import org.covey.language.model.Composite;
import org.covey.language.model.Event;
import org.covey.language.model.Expression;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Reference;
import org.covey.language.names.Namespace;
import org.covey.language.names.ReferenceRoles;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;

/** Lowers temporal logic, which counts from the entry of one state. */
final class TemporalOperators {
  private static final Map<String, Integer> DECIMALS = Map.of("sec", 0, "msec", 3, "usec", 6);
  private static final BigDecimal LONGEST = BigDecimal.valueOf(Long.MAX_VALUE / 2);

  /** Steps to spare, so that 0.3 s at a period of 0.1 s is 3 steps whatever the rounding. */
  static final double SLACK = 1e-6;

  private final Composite owner;
  private final ChartContext chart;
  private final Lowering lowering;

  TemporalOperators(Composite owner, ChartContext chart) {
    this.owner = owner;
    this.chart = chart;
    lowering = chart.lowering();
  }

  Map<String, Builtin> functions() {
    return Map.of(
        "after",
        call -> operator(call, Relation.GE),
        "before",
        call -> operator(call, Relation.LT),
        "at",
        call -> operator(call, Relation.EQ),
        "every",
        this::every,
        "temporalCount",
        this::temporalCount,
        "duration",
        call -> chart.durations().lower(call, owner),
        "count",
        call -> chart.durations().lower(call, owner));
  }

  /** Whether the named event, or a tick, is the current one. */
  Expr occurs(Expression event) {
    Base base = baseOf(event);
    if (base.isTime()) {
      throw lowering.reject(event, "time is no event; write after(1, sec) or the like");
    }
    return chart.timers().occurs(base, lowering.code(event));
  }

  /** As a trigger, an operator also needs what it counts to be the current event. */
  Expr trigger(Call call) {
    if (!ReferenceRoles.TEMPORAL.contains(call.getFunction())) {
      throw lowering.reject(
          call, "a trigger is an event, or after, before, at or every; put a guard in [ ]");
    }
    Expr holds = chart.expressions(owner).bool(call);
    Code code = lowering.code(call);
    return code.and(
        chart.timers().occurs(baseOf(call.getArguments().get(1).getValue()), code), holds);
  }

  private Base baseOf(Expression unit) {
    if (!(unit instanceof Reference reference)
        || ReferenceRoles.namespaceOf(reference) != Namespace.EVENT) {
      throw lowering.reject(unit, "this must be tick, sec, msec, usec or an event");
    }
    String word = String.join(".", reference.getPath());
    if (lowering.names().resolve(reference).candidates().isEmpty()) {
      if (word.equals("tick")) {
        return Base.TICK;
      }
      if (DECIMALS.containsKey(word)) {
        return Base.TIME;
      }
    }
    Event event = (Event) lowering.expressions().meaningOf(reference);
    if (!ChartEvents.wakes(event) && !EcoreUtil.isAncestor(chart.chart(), event)) {
      throw lowering.reject(unit, word + " is not an event of this chart");
    }
    return new Base(event, false);
  }

  private Base baseOf(Invocation call) {
    for (EObject part : EcoreUtil2.getAllContainers(call.syntax())) {
      if (ModelPackage.Literals.TRANSITION_LABEL__TRANSITION_ACTIONS.equals(
          part.eContainingFeature())) {
        chart.timers().keepAfterExit();
      }
    }
    return baseOf(call.argument("unit"));
  }

  /** How much of the call's unit one count stands for. */
  private BigDecimal unitsPerCount(Invocation call, Base base) {
    if (!base.isTime()) {
      return BigDecimal.ONE;
    }
    String unit = ((Reference) call.argument("unit")).getPath().get(0);
    return lowering.periodFor(call.syntax()).movePointRight(DECIMALS.getOrDefault(unit, 0));
  }

  private Value operator(Invocation call, Relation relation) {
    Base base = baseOf(call.takes("n", "unit"));
    Expr threshold = threshold(call, base, relation == Relation.EQ);
    Expr holds = counted(call, base, relation, threshold);
    Mutator mutator = lowering.mutations().mutator();
    if (mutator.isActive() && threshold instanceof Expr.Const count) {
      MutationSite site = lowering.mutations().siteOf(call.syntax());
      for (int shift : count.value() > 0 ? List.of(-1, 1) : List.of(1)) {
        String way = shift < 0 ? "early" : "late";
        Expr shifted = call.code().constant(Type.I64, count.value() + shift);
        holds =
            mutator.offer(
                holds, counted(call, base, relation, shifted), site, way, "one count " + way);
      }
    }
    return Value.of(holds);
  }

  private Expr counted(Invocation call, Base base, Relation relation, Expr threshold) {
    long limit = Long.MAX_VALUE;
    if (threshold instanceof Expr.Const constant) {
      limit = relation == Relation.EQ ? constant.value() + 1 : constant.value();
    }
    Code code = call.code();
    return code.compare(relation, code.load(chart.timers().upTo(limit, owner, base)), threshold);
  }

  private Value every(Invocation call) {
    Base base = baseOf(call.takes("n", "unit"));
    Expr cycle = threshold(call, base, true);
    Code code = call.code();
    if (cycle instanceof Expr.Const constant) {
      if (constant.value() == 0) {
        throw call.reject("every needs a count above 0");
      }
      return Value.of(
          code.compare(
              Relation.EQ,
              code.load(chart.timers().cycling(constant.value(), owner, base)),
              cycle));
    }
    Expr count = code.load(chart.timers().upTo(Long.MAX_VALUE, owner, base));
    Expr zero = code.constant(Type.I64, 0);
    return Value.of(
        code.and(
            code.compare(Relation.GT, count, zero),
            code.compare(Relation.EQ, code.binary(BinaryOp.REMAINDER, count, cycle), zero)));
  }

  private Value temporalCount(Invocation call) {
    Base base = baseOf(call.takes("unit"));
    Code code = call.code();
    Expr count = code.load(chart.timers().upTo(Long.MAX_VALUE, owner, base));
    return Value.of(
        base.isTime()
            ? code.binary(
                BinaryOp.MULTIPLY,
                code.cast(Type.F64, count),
                code.real(unitsPerCount(call, base).doubleValue()))
            : count);
  }

  /** The first count that is at least {@code n} of the unit. */
  private Expr threshold(Invocation call, Base base, boolean exact) {
    Value amount = call.value("n");
    call.expressions()
        .operators()
        .numberType(call.syntax().getFunction(), amount, amount, call.argument("n"));
    BigDecimal perCount = unitsPerCount(call, base);
    Code code = call.code();
    if (amount.code() instanceof Expr.Const constant) {
      return code.constant(Type.I64, counts(constant, perCount, exact, call));
    }
    if (amount.type().isInteger() && perCount.compareTo(BigDecimal.ONE) == 0) {
      return code.cast(Type.I64, amount.code());
    }
    Expr counts =
        code.binary(
            BinaryOp.DIVIDE, code.cast(Type.F64, amount.code()), code.real(perCount.doubleValue()));
    return code.cast(
        Type.I64,
        code.unary(UnaryOp.CEIL, code.binary(BinaryOp.SUBTRACT, counts, code.real(SLACK))));
  }

  private long counts(Expr.Const amount, BigDecimal perCount, boolean exact, Invocation call) {
    double number = amount.type().decode(amount.value());
    if (!(number >= 0 && number / perCount.doubleValue() < LONGEST.doubleValue())) {
      throw call.reject("n", "this count is negative or too large");
    }
    BigDecimal counts =
        new BigDecimal(Domain.of(amount.type()).format(amount.value()))
            .divide(perCount, MathContext.DECIMAL128);
    BigDecimal whole = counts.subtract(BigDecimal.valueOf(SLACK)).setScale(0, RoundingMode.CEILING);
    if (exact && whole.subtract(counts).doubleValue() > SLACK) {
      throw call.reject(
          "n", "this falls between two steps; make it a multiple of " + perCount.toPlainString());
    }
    return whole.longValueExact();
  }
}
