package org.covey.language.spec;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.covey.language.lower.Builtin;
import org.covey.language.lower.Conversions;
import org.covey.language.lower.DataType;
import org.covey.language.lower.Footprint;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Value;
import org.covey.language.model.Expression;

/** What claims remember of the step before: the functions {@code previous} and {@code change}. */
final class Past {
  private static final String PREVIOUS = "previous";
  private static final String CHANGE = "change";

  /** Unless it was given a start, a memory starts at the value that it is to hold. */
  private record Memory(Variable variable, Expr value, boolean hasStart) {}

  private final Lowering lowering;
  private final Code code = new Code(Location.NONE);
  private final Variable started =
      Variable.of("past the first step", Variable.Role.DATA, Domain.of(Type.BOOL), Location.NONE);

  /** By name; one that another reads comes before it. */
  private final Map<String, Memory> memories = new LinkedHashMap<>();

  Past(Lowering lowering) {
    this.lowering = lowering;
  }

  static void refuseElsewhere(Lowering lowering) {
    Builtin refusal =
        call -> {
          throw call.reject(
              call.syntax().getFunction()
                  + " stands in an assumption or an invariant; in a block, use delay");
        };
    lowering.builtins().putAll(Map.of(PREVIOUS, refusal, CHANGE, refusal));
  }

  Map<String, Builtin> functions() {
    return Map.of(PREVIOUS, this::previous, CHANGE, this::change);
  }

  private Value previous(Invocation call) {
    Value now = call.takes(List.of("x", "initial"), 1).value("x");
    return new Value(before(now, call), now.labels(), false);
  }

  private Value change(Invocation call) {
    Value now = call.takes(List.of("x", "initial"), 1).value("x");
    if (!now.isNumber()) {
      throw call.reject("change takes a number; compare " + now.describe() + " with previous(x)");
    }
    Code at = call.code();
    Type type = now.type();
    Type wide = type.isFloat() || type.bits() == Long.SIZE ? type : Type.I64;
    Expr a = at.cast(wide, now.code());
    Expr b = at.cast(wide, before(now, call));
    if (type.isFloat() || type.bits() < Long.SIZE || isNarrow(now.code())) {
      return Value.of(at.unary(UnaryOp.ABS, at.binary(BinaryOp.SUBTRACT, a, b)));
    }
    // Only an unsigned number holds every distance between two of 64 bits.
    Expr up = at.binary(BinaryOp.SUBTRACT, at.cast(Type.U64, a), at.cast(Type.U64, b));
    Expr down = at.binary(BinaryOp.SUBTRACT, at.cast(Type.U64, b), at.cast(Type.U64, a));
    return Value.of(at.choose(at.compare(Relation.GE, a, b), up, down));
  }

  /** Whether it is a variable whose declared range is too small for a difference to wrap. */
  private static boolean isNarrow(Expr value) {
    return value instanceof Expr.Load load
        && load.type() == Type.I64
        && load.variable().domain().low() > Long.MIN_VALUE / 2
        && load.variable().domain().high() < Long.MAX_VALUE / 2;
  }

  private Expr before(Value now, Invocation call) {
    Footprint.requirePure(now.code(), "what is remembered", lowering);
    Optional<Expression> initial = call.optional("initial");
    String name =
        PREVIOUS
            + "("
            + lowering.source().textOf(call.argument("x"))
            + initial.map(start -> ", " + lowering.source().textOf(start)).orElse("")
            + ")";
    Domain domain = now.labels().isEmpty() ? Domain.of(now.type()) : Domain.labelled(now.labels());
    Variable variable = Variable.of(name, Variable.Role.DATA, domain, call.code().at());
    if (initial.isPresent()) {
      DataType type = new DataType(domain, List.of(), false);
      variable =
          variable.withInitial(
              new Conversions(lowering).constant(call.value("initial"), type, name, initial.get()));
    }
    Memory fresh = new Memory(variable, now.code(), initial.isPresent());
    return call.code().load(memories.computeIfAbsent(name, key -> fresh).variable());
  }

  private List<Memory> withoutStart() {
    return memories.values().stream().filter(memory -> !memory.hasStart).toList();
  }

  /** Runs at the start of each step. */
  Stmt start() {
    List<Stmt> stores = withoutStart().stream().map(this::store).toList();
    return stores.isEmpty()
        ? code.nothing()
        : code.when(code.not(code.load(started)), code.sequence(stores));
  }

  /** The expression as it reads at the start of a step for which {@link #start} has not run. */
  Expr withoutStart(Expr expression) {
    Map<Variable, Expr> values = new HashMap<>();
    withoutStart().forEach(memory -> values.put(memory.variable, memory.value));
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        return expr instanceof Expr.Load load && values.containsKey(load.variable())
            ? new Code(load.at())
                .choose(code.load(started), load, expr(values.get(load.variable())))
            : super.expr(expr);
      }
    }.expr(expression);
  }

  /** Runs at the end of each step, which {@link #start} did or did not begin. */
  Stmt remember(boolean hasStarted) {
    List<Stmt> stores = new ArrayList<>();
    for (Memory memory : Lists.reverse(List.copyOf(memories.values()))) {
      stores.add(
          code.assign(memory.variable, hasStarted ? memory.value : withoutStart(memory.value)));
    }
    if (!withoutStart().isEmpty()) {
      stores.add(code.assign(started, code.bool(true)));
    }
    return code.sequence(stores);
  }

  private Stmt store(Memory memory) {
    return code.assign(memory.variable, memory.value);
  }
}
