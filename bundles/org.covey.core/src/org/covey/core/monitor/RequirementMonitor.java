package org.covey.core.monitor;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Faultless;
import org.covey.core.machine.Monitor;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.TemporalProperty;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.jspecify.annotations.Nullable;

/** The code that judges one formal requirement step by step. It writes no variable but its own. */
public final class RequirementMonitor {
  /** What a monitor can tell beyond its verdict. Each adds state, which makes proofs harder. */
  public enum Detail {
    TRIGGER,
    /** The conditions of the trigger and the time bounds; the trigger comes with them. */
    GOALS,
    STEPS
  }

  private final Requirement requirement;
  private final RequirementSignals signals;
  private final Stmt before;
  private final Stmt update;
  private final Map<Procedure, Stmt> procedures = new LinkedHashMap<>();
  private final Variable stepCount;
  private final List<Variable> pastTimers;
  private final List<DeferredCheck> deferred;
  private final List<DeferredCheck> deferredTriggers;

  /** Throws an {@link InputException} for a formula that would need a large buffer. */
  public static RequirementMonitor of(Requirement requirement, Set<Detail> details) {
    return new RequirementMonitor(requirement, details, null);
  }

  /** The same for a log, in which the variable tells for how many nanoseconds a row holds. */
  public static RequirementMonitor ofLog(Requirement requirement, @Nullable Variable rowLength) {
    return new RequirementMonitor(requirement, EnumSet.of(Detail.TRIGGER, Detail.STEPS), rowLength);
  }

  private RequirementMonitor(
      Requirement requirement, Set<Detail> details, @Nullable Variable rowLength) {
    this.requirement = requirement;
    MonitorCode out = new MonitorCode(requirement.name(), requirement.at(), rowLength);
    Code code = out.code();
    Variable violated = out.variable("violated", Variable.Role.SCRATCH, Domain.of(Type.BOOL));
    Faultless faultless = new Faultless(code.assign(violated, code.bool(true)));
    TemporalProperty property = requirement.property().orElseThrow().rewrittenBy(faultless);
    PastOperators past = new PastOperators(out);
    Expr zero = code.constant(Type.I64, 0);
    stepCount =
        out.variable("steps", Variable.Role.TIMER, Domain.range(Type.I64, 0, Long.MAX_VALUE));
    Obligations duties =
        new Obligations(
            out, past, details.contains(Detail.STEPS) ? stepNumber(out, stepCount) : zero);
    duties.requireAtStart(property.formula());
    Obligations idle = new Obligations(out, past, zero);
    boolean hasGoals = details.contains(Detail.GOALS);
    if (hasGoals || details.contains(Detail.TRIGGER)) {
      idle.requireAtStart(property.idle());
    }
    pastTimers = past.timersOfLog();
    deferred = duties.deferred;
    deferredTriggers = idle.deferred;
    Variable triggered =
        out.scratch("triggered", out.or(idle.anyOf(idle.violations), idle.anyOf(idle.debts)));
    TestMarks marks = new TestMarks(out, past);
    List<Obligations.Failure> failures = new ArrayList<>(duties.violations);
    failures.addAll(duties.debts);
    signals =
        new RequirementSignals(
            violated,
            out.scratch("owed", duties.anyOf(duties.debts)),
            !duties.debts.isEmpty(),
            out.scratch("pending", out.any(duties.pending)),
            triggered,
            hasGoals ? marks.conditions(property.cause(), triggered) : List.of(),
            hasGoals ? marks.bounds(property.formula(), duties.bounds) : List.of(),
            out.scratch("trigger", first(failures, Obligations.Failure::trigger, code)),
            out.scratch("deadline", first(failures, Obligations.Failure::deadline, code)));
    out.add(code.when(duties.anyOf(duties.violations), code.assign(violated, code.bool(true))));
    before = property.before();
    procedures.putAll(property.procedures());
    Procedure judge = new Procedure("$judge " + requirement.name());
    procedures.put(judge, code.sequence(out.prepare(), property.after(), out.commit()));
    update = code.run(judge);
  }

  private static Expr stepNumber(MonitorCode out, Variable steps) {
    Expr now = out.held(out.later(out.code().load(steps), TimeWindow.ALL));
    out.next(steps, now);
    return now;
  }

  private static Expr first(
      List<Obligations.Failure> failures, Function<Obligations.Failure, Expr> step, Code code) {
    Expr chosen = code.constant(Type.I64, 0);
    if (failures.stream().map(step).allMatch(Expr.Const.class::isInstance)) {
      return chosen;
    }
    for (int i = failures.size() - 1; i >= 0; i--) {
      chosen = code.choose(failures.get(i).happens(), step.apply(failures.get(i)), chosen);
    }
    return chosen;
  }

  public Requirement requirement() {
    return requirement;
  }

  public RequirementSignals signals() {
    return signals;
  }

  /** The invariant that it is never violated. */
  public Monitor asInvariant() {
    Code code = new Code(requirement.at());
    return asInvariant(code.not(code.load(signals.violated())));
  }

  /** The invariant that a condition on the {@link #signals} holds after each step. */
  public Monitor asInvariant(Expr holds) {
    Code code = new Code(requirement.at());
    Claim claim =
        new Claim(
            requirement.name(), requirement.formula(), List.of(requirement.name()), code.at());
    return new Monitor(claim, before, code.after(update, holds), code.nothing(), procedures);
  }

  Stmt before() {
    return before;
  }

  Stmt update() {
    return update;
  }

  Map<Procedure, Stmt> procedures() {
    return procedures;
  }

  /** The steps before this one, if {@link Detail#STEPS} was asked for. */
  Variable stepCount() {
    return stepCount;
  }

  List<Variable> pastTimers() {
    return pastTimers;
  }

  List<DeferredCheck> deferred() {
    return deferred;
  }

  List<DeferredCheck> deferredTriggers() {
    return deferredTriggers;
  }
}
