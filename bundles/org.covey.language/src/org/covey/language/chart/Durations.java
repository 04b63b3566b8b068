package org.covey.language.chart;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Purity;
import org.covey.language.lower.Value;
import org.covey.language.model.Call;
import org.covey.language.model.Chart;
import org.covey.language.model.Composite;
import org.covey.language.model.Expression;
import org.covey.language.names.Paths;
import org.eclipse.xtext.EcoreUtil2;

/**
 * Lowers {@code duration} and {@code count}, which measure how long a condition has held in a
 * state. The condition is looked at when the chart wakes, on entry, and after each statement.
 */
final class Durations {
  private static final List<String> OPERATORS = List.of("duration", "count");

  private record Site(Composite owner, Call call) {}

  /**
   * The count is of the model's steps or of the chart's wake-ups, and 0 when the condition starts
   * to hold.
   */
  private record Watch(
      Composite owner, boolean isTime, Variable held, Variable count, Procedure look) {}

  private final Lowering lowering;
  private final ActiveStates activity;
  private final Code code;
  private final Procedure lookAtAll;
  private final boolean exist;
  private final Map<Site, Watch> watches = new LinkedHashMap<>();

  Durations(Chart chart, Lowering lowering, ActiveStates activity) {
    this.lowering = lowering;
    this.activity = activity;
    code = lowering.code(chart);
    lookAtAll =
        new Procedure("watch the conditions of " + Paths.ownName(chart))
            .serving(Procedure.Duty.WATCH, "");
    exist =
        EcoreUtil2.getAllContentsOfType(chart, Call.class).stream()
            .anyMatch(
                call ->
                    OPERATORS.contains(call.getFunction())
                        && lowering.names().resolve(call).found().isEmpty());
  }

  Value lower(Invocation call, Composite owner) {
    Expression written = call.takes("condition").argument("condition");
    Watch watch =
        watches.computeIfAbsent(new Site(owner, call.syntax()), site -> watch(site, written));
    Code here = call.code();
    Expr count =
        here.cast(
            Type.F64,
            here.choose(
                here.and(here.load(watch.held()), condition(written)),
                here.load(watch.count()),
                here.constant(Type.I64, 0)));
    if (!watch.isTime()) {
      return Value.of(count);
    }
    // With one rounding, three steps of 0.1 s are 0.3 s and not a little more.
    BigDecimal period = lowering.periodFor(call.syntax());
    int decimals = Math.max(0, period.scale());
    return Value.of(
        here.binary(
            BinaryOp.DIVIDE,
            here.binary(
                BinaryOp.MULTIPLY, count, here.real(period.movePointRight(decimals).doubleValue())),
            here.real(BigDecimal.TEN.pow(decimals).doubleValue())));
  }

  private Expr condition(Expression written) {
    return lowering.expressions().bool(written);
  }

  private Watch watch(Site site, Expression written) {
    String name = lowering.source().textOf(site.call()) + " in " + Paths.qualified(site.owner());
    Watch watch =
        new Watch(
            site.owner(),
            site.call().getFunction().equals("duration"),
            Variable.of(name + " runs", Variable.Role.TIMER, Domain.of(Type.BOOL), code.at()),
            Variable.of(
                name, Variable.Role.TIMER, Domain.range(Type.I64, 0, Long.MAX_VALUE), code.at()),
            new Procedure("watch " + name + " " + (watches.size() + 1))
                .serving(Procedure.Duty.WATCH, lowering.source().textOf(written)));
    Expr holds = condition(written);
    Purity.require(holds, "the condition of " + site.call().getFunction(), lowering);
    lowering.define(
        watch.look(), code.when(holds, code.assign(watch.held(), code.bool(true)), stop(watch)));
    return watch;
  }

  private Stmt stop(Watch watch) {
    return code.sequence(
        code.assign(watch.held(), code.bool(false)),
        code.assign(watch.count(), code.constant(Type.I64, 0)));
  }

  /** Follows a statement that may have changed a condition. */
  Stmt after(Stmt statement) {
    return exist ? code.sequence(statement, code.run(lookAtAll)) : statement;
  }

  // The rest may be asked only once the whole chart has named its conditions.

  void define() {
    if (exist) {
      lowering.define(
          lookAtAll,
          each(watch -> code.when(activity.isActive(watch.owner(), code), code.run(watch.look()))));
    }
  }

  Stmt start(Composite state) {
    return each(
        watch ->
            watch.owner().equals(state)
                ? code.sequence(stop(watch), code.run(watch.look()))
                : code.nothing());
  }

  Stmt countWakeUp() {
    return after(raise(false));
  }

  Stmt countStep() {
    return raise(true);
  }

  private Stmt raise(boolean isTime) {
    return each(
        watch ->
            watch.isTime() != isTime
                ? code.nothing()
                : code.when(
                    code.and(activity.isActive(watch.owner(), code), code.load(watch.held())),
                    code.assign(
                        watch.count(),
                        code.binary(
                            BinaryOp.ADD, code.load(watch.count()), code.constant(Type.I64, 1)))));
  }

  private Stmt each(java.util.function.Function<Watch, Stmt> action) {
    return code.sequence(watches.values().stream().map(action).toList());
  }
}
