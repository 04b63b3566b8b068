package org.covey.language.block;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.NumberFormulas;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.language.lower.Builtin;
import org.covey.language.lower.DataType;
import org.covey.language.lower.ExprLowering;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Purity;
import org.covey.language.lower.Value;
import org.covey.language.model.Expression;
import org.covey.language.names.Paths;

/**
 * The functions of one equation that remember something. Each moves on in every step, whether or
 * not the equation used it in that step.
 */
final class StatefulFunctions {
  private static final DataType REAL = DataType.of(Type.F64);

  /**
   * The next value is lowered late, when every block has its type. A continuous memory has a slope
   * in its place, and code that limits it.
   */
  private record Memory(
      Variable variable, Supplier<Expr> next, Optional<UnaryOperator<Expr>> continuous) {
    Memory(Variable variable, Supplier<Expr> next) {
      this(variable, next, Optional.empty());
    }
  }

  private final Expression equation;
  private final Optional<DataType> declared;
  private final Lowering lowering;
  private final ExprLowering expressions;
  private final List<Memory> memories = new ArrayList<>();
  private final List<OdeSolver.Integral> integrals = new ArrayList<>();

  StatefulFunctions(
      Expression equation,
      Optional<DataType> declared,
      Lowering lowering,
      Map<String, Builtin> others) {
    this.equation = equation;
    this.declared = declared;
    this.lowering = lowering;
    Map<String, Builtin> functions = new HashMap<>(others);
    functions.putAll(
        Map.of(
            "delay",
            this::delay,
            "integrator",
            this::integrator,
            "integral",
            this::integral,
            "changed",
            call -> change(call, "!="),
            "rose",
            call -> change(call, ">"),
            "fell",
            call -> change(call, "<")));
    expressions = new ExprLowering(lowering, functions, true);
  }

  ExprLowering expressions() {
    return expressions;
  }

  /** All next values are computed before any is stored, since one memory may feed another. */
  Stmt update() {
    Code code = lowering.code(equation);
    List<Stmt> steps = new ArrayList<>();
    List<Stmt> stores = new ArrayList<>();
    // Lowering a next value can add memories.
    for (int i = 0; i < memories.size(); i++) {
      Memory memory = memories.get(i);
      Local next = new Local("next", memory.variable().type());
      Expr value = memory.next().get();
      Purity.require(value, "a block", lowering);
      if (memory.continuous().isPresent()) {
        integrals.add(new OdeSolver.Integral(memory.variable(), value, memory.continuous().get()));
      } else {
        steps.add(code.assign(next, value));
        stores.add(code.assign(memory.variable(), code.get(next)));
      }
    }
    steps.addAll(stores);
    return code.sequence(steps);
  }

  private Value delay(Invocation call) {
    call.takes(List.of("x", "initial"), 1);
    boolean isWhole = call.syntax().equals(equation);
    Optional<Value> input =
        isWhole && declared.isPresent() ? Optional.empty() : unlessFedBack(call);
    DataType type =
        input
            .map(value -> typeOf(value, call))
            .or(() -> declared.filter(unused -> isWhole))
            .or(() -> call.optional("initial").map(unused -> DataType.of(call.value("initial"))))
            .orElse(REAL);
    Variable previous = memory(call, type);
    String holder =
        input.isPresent() || declared.isPresent()
            ? "the delay"
            : "in a loop, a delay has the type of its initial value, so it";
    memories.add(
        new Memory(
            previous,
            () ->
                lowering
                    .conversions()
                    .store(
                        input.orElseGet(() -> call.value("x")), type, holder, call.argument("x"))));
    return Value.of(call.code().load(previous), type);
  }

  private static DataType typeOf(Value input, Invocation call) {
    boolean startsReal =
        call.optional("initial").isPresent() && call.value("initial").type().isFloat();
    return startsReal && input.isNumber() && input.type().isInteger() ? REAL : DataType.of(input);
  }

  private Optional<Value> unlessFedBack(Invocation call) {
    int known = memories.size();
    try {
      return Optional.of(call.value("x"));
    } catch (Blocks.Feedback feedback) {
      memories.subList(known, memories.size()).clear();
      return Optional.empty();
    }
  }

  private Value change(Invocation call, String relation) {
    Value now = call.takes(List.of("x", "initial"), 1).value("x");
    DataType type = DataType.of(now);
    Variable previous = memory(call, type);
    Code code = call.code();
    Expr current = code.cast(type.type(), now.code());
    memories.add(new Memory(previous, () -> current));
    if (!now.labels().isEmpty() && !relation.equals("!=")) {
      throw call.reject("labels have no order; use changed(...)");
    }
    return Value.of(code.compare(Relation.of(relation), current, code.load(previous)));
  }

  /** Once {@link #update} has been called, as is the next. */
  List<OdeSolver.Integral> integrals() {
    return integrals;
  }

  Stmt restart() {
    Code code = lowering.code(equation);
    return code.sequence(
        memories.stream()
            .map(Memory::variable)
            .map(v -> code.assign(v, code.constant(v.type(), v.initial(0))))
            .toList());
  }

  /** Forward Euler, so its output does not depend on this step's input and it can close a loop. */
  private Value integrator(Invocation call) {
    Code code = call.takes(List.of("x", "initial", "low", "high", "reset"), 1).code();
    Expr period = code.real(lowering.periodFor(call.syntax()).doubleValue());
    Variable sum = sum(call);
    Expr start = code.constant(Type.F64, sum.initial(0));
    Expr output =
        call.optional("reset")
            .map(reset -> code.choose(expressions.bool(reset), start, code.load(sum)))
            .orElse(code.load(sum));
    Local next = new Local("sum", Type.F64);
    memories.add(
        new Memory(
            sum,
            () -> {
              Expr added =
                  code.binary(
                      BinaryOp.ADD, output, code.binary(BinaryOp.MULTIPLY, period, rate(call)));
              return code.after(code.assign(next, added), limited(call, sum, code.get(next)));
            }));
    return Value.of(output);
  }

  /** At a limit, a slope that points outwards counts as none. */
  private Value integral(Invocation call) {
    Code code = call.takes(List.of("x", "initial", "low", "high"), 1).code();
    lowering.periodFor(call.syntax());
    Variable sum = sum(call);
    Local slope = new Local("slope", Type.F64);
    Expr stalls =
        code.or(
            pushes(call, "high", Relation.GE, sum, slope),
            pushes(call, "low", Relation.LE, sum, slope));
    memories.add(
        new Memory(
            sum,
            () ->
                code.after(
                    code.assign(slope, rate(call)),
                    code.choose(stalls, code.real(0), code.get(slope))),
            Optional.of(value -> limited(call, sum, value))));
    return Value.of(code.load(sum));
  }

  private Expr pushes(Invocation call, String limit, Relation beyond, Variable sum, Local slope) {
    Code code = call.code();
    return call.constant(limit, REAL)
        .map(
            bound ->
                code.and(
                    code.compare(beyond, code.load(sum), code.constant(Type.F64, bound)),
                    code.compare(beyond, code.get(slope), code.real(0))))
        .orElse(code.bool(false));
  }

  private Variable sum(Invocation call) {
    long low = call.constant("low", REAL).orElse(Type.F64.min());
    long high = call.constant("high", REAL).orElse(Type.F64.max());
    return memory(call, new DataType(Domain.range(Type.F64, low, high), List.of(), true));
  }

  private Expr rate(Invocation call) {
    return lowering
        .conversions()
        .store(call.value("x"), REAL, "what is integrated", call.argument("x"));
  }

  private static Expr limited(Invocation call, Variable sum, Expr value) {
    Code code = call.code();
    Expr limited = value;
    if (call.optional("high").isPresent()) {
      limited = NumberFormulas.atMost(code, limited, code.constant(Type.F64, sum.domain().high()));
    }
    if (call.optional("low").isPresent()) {
      limited = NumberFormulas.atLeast(code, limited, code.constant(Type.F64, sum.domain().low()));
    }
    return limited;
  }

  private Variable memory(Invocation call, DataType type) {
    long initial = call.constant("initial", type).orElse(0L);
    // A float without a range may also be infinite or NaN, as a running minimum is at first.
    if ((type.ranged() || !type.type().isFloat()) && !type.domain().contains(initial)) {
      throw call.reject("it would start outside " + type.domain() + "; give a fitting 'initial'");
    }
    String name =
        Paths.qualified(equation)
            + " ("
            + call.syntax().getFunction()
            + (memories.isEmpty() ? "" : " " + (memories.size() + 1))
            + ")";
    return Variable.of(name, Variable.Role.DATA, type.domain(), call.code().at())
        .withInitial(initial);
  }
}
