package org.covey.core.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * Collects a monitor's variables and statements. Its expressions read the state as the step found
 * it: {@link #prepare} works out the next state, and only {@link #commit} stores it.
 */
public final class MonitorCode {
  private final String name;
  private final Code code;
  private final @Nullable Variable rowLength;
  private final List<Stmt> prepare = new ArrayList<>();
  private final List<Stmt> commit = new ArrayList<>();
  private int variables;

  /**
   * Starts the monitor of the named claim.
   *
   * @param rowLength for a log with times, the nanoseconds for which the current row holds
   */
  public MonitorCode(String name, Location at, @Nullable Variable rowLength) {
    this.name = name;
    this.rowLength = rowLength;
    code = new Code(at);
  }

  public boolean isEmpty() {
    return commit.isEmpty();
  }

  /** Writes no state. */
  public Stmt prepare() {
    return code.sequence(List.copyOf(prepare));
  }

  /** Reads nothing of the model. */
  public Stmt commit() {
    return code.sequence(List.copyOf(commit));
  }

  Code code() {
    return code;
  }

  InputException refusal(String reason) {
    return new InputException(code.at(), name + " cannot be monitored: " + reason);
  }

  void add(Stmt statement) {
    prepare.add(statement);
  }

  void addToCommit(Stmt statement) {
    commit.add(statement);
  }

  Variable variable(String purpose, Variable.Role role, Domain domain) {
    return Variable.of(name + " " + purpose + " " + ++variables, role, domain, code.at());
  }

  Variable state(String purpose, Type type) {
    return variable(purpose, Variable.Role.DATA, Domain.of(type));
  }

  /** Counts up to the window's far end. */
  Variable counter(TimeWindow window) {
    Type type = window.inSteps() && window.high() < Integer.MAX_VALUE ? Type.I32 : Type.I64;
    return variable("timer", Variable.Role.TIMER, Domain.range(type, 0, window.high()));
  }

  Variable scratch(String purpose, Expr value) {
    Variable held = variable(purpose, Variable.Role.SCRATCH, Domain.of(value.type()));
    prepare.add(code.assign(held, value));
    return held;
  }

  /** The value, computed once. It may be read only by statements that are added later. */
  Expr held(Expr value) {
    return value instanceof Expr.Const ? value : code.load(scratch("part", value));
  }

  /** Gives the state its value for the next step. */
  void next(Variable state, Expr value) {
    commit.add(code.assign(state, held(value)));
  }

  /** How far this step moves time on, in the window's unit. */
  Expr stepLength(TimeWindow window, Type type) {
    return window.inSteps()
        ? code.constant(type, 1)
        : code.load(Objects.requireNonNull(rowLength, "only a log has windows in nanoseconds"));
  }

  /** Whether a step that starts at this age lasts beyond the limit. */
  Expr passes(Expr age, long limit, TimeWindow window) {
    Expr bound = code.constant(age.type(), limit);
    return window.inSteps()
        ? code.compare(Relation.GE, age, bound)
        : code.compare(Relation.GT, later(age, window), bound);
  }

  Expr later(Expr age, TimeWindow window) {
    return code.binary(BinaryOp.ADD, age, stepLength(window, age.type()));
  }

  Expr and(Expr left, Expr right) {
    return right instanceof Expr.Const ? code.and(right, left) : code.and(left, right);
  }

  Expr or(Expr left, Expr right) {
    return right instanceof Expr.Const ? code.or(right, left) : code.or(left, right);
  }

  Expr not(Expr operand) {
    return operand instanceof Expr.Unary not && not.op() == UnaryOp.NOT
        ? not.operand()
        : code.not(operand);
  }

  Expr any(List<Expr> conditions) {
    return conditions.stream().reduce(code.bool(false), this::or);
  }
}
