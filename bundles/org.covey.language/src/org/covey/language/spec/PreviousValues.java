package org.covey.language.spec;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.covey.core.analysis.Footprint;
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
import org.covey.language.lower.DataType;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Purity;
import org.covey.language.lower.Value;
import org.covey.language.model.Expression;
import org.covey.language.names.FileContext;

/** What claims remember of the step before: the functions {@code previous} and {@code change}. */
final class PreviousValues {
  private static final String PREVIOUS = "previous";
  private static final String CHANGE = "change";

  /**
   * A value of the step before. Claims that remember the same inputs share one.
   *
   * @param kept holds it between steps
   * @param read holds it during a step
   * @param hasStart if not, the first step reads the value as that step starts
   */
  private record Memory(Variable kept, Variable read, Expr value, boolean hasStart) {}

  private final Lowering lowering;
  private final Code code = new Code(Location.NONE);
  private final Variable started;
  private final Map<String, Memory> shared;

  /** By name; one that another reads comes before it. */
  private final Map<String, Memory> memories = new LinkedHashMap<>();

  PreviousValues(Lowering lowering) {
    this(
        lowering,
        Variable.of("has stepped", Variable.Role.DATA, Domain.of(Type.BOOL), Location.NONE),
        new HashMap<>());
  }

  private PreviousValues(Lowering lowering, Variable started, Map<String, Memory> shared) {
    this.lowering = lowering;
    this.started = started;
    this.shared = shared;
  }

  /** For a claim whose code may run without that of the others. */
  PreviousValues another() {
    return new PreviousValues(lowering, started, shared);
  }

  Map<String, Builtin> functions() {
    return Map.of(PREVIOUS, this::previous, CHANGE, this::change);
  }

  Value previous(Invocation call) {
    Value now = call.takes(List.of("x", "initial"), 1).value("x");
    return new Value(before(now, call), now.labels(), false);
  }

  Value change(Invocation call) {
    Value now = call.takes(List.of("x", "initial"), 1).value("x");
    if (!now.isNumber()) {
      throw call.reject(
          call.syntax().getFunction()
              + " takes a number; compare "
              + now.describe()
              + " with previous(x)");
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
    Purity.require(now.code(), "what is remembered", lowering);
    Optional<Expression> initial = call.optional("initial");
    // The same text means something else in each instance of a component.
    String name =
        FileContext.of(call.syntax()).prefix().stream()
                .map(instance -> instance + ".")
                .collect(Collectors.joining())
            + PREVIOUS
            + "("
            + lowering.source().textOf(call.argument("x"))
            + initial.map(start -> ", " + lowering.source().textOf(start)).orElse("")
            + ")";
    Domain domain = now.domain();
    Variable variable = Variable.of(name, Variable.Role.DATA, domain, call.code().at());
    if (initial.isPresent()) {
      DataType type = new DataType(domain, List.of(), false);
      variable =
          variable.withInitial(
              lowering.conversions().constant(call.value("initial"), type, name, initial.get()));
    }
    Memory fresh =
        new Memory(
            variable,
            Variable.of(name, Variable.Role.SCRATCH, domain, variable.at()),
            now.code(),
            initial.isPresent());
    boolean readsInputs =
        Footprint.of(now.code(), lowering.bodies()).reads().stream()
            .allMatch(read -> read.role().isInput());
    Memory memory = readsInputs ? shared.computeIfAbsent(name, key -> fresh) : fresh;
    return call.code().load(memories.computeIfAbsent(name, key -> memory).read());
  }

  /** Runs at the start of each step, and writes no state. */
  Stmt start() {
    return code.sequence(
        memories.values().stream()
            .map(memory -> code.assign(memory.read, atStart(memory, memory.value)))
            .toList());
  }

  private Expr atStart(Memory memory, Expr value) {
    Expr kept = code.load(memory.kept);
    return memory.hasStart ? kept : code.choose(code.load(started), kept, value);
  }

  /** Whether {@link #start} gives the variable its value. */
  boolean recalls(Variable variable) {
    Memory memory = memories.get(variable.name());
    return memory != null && memory.read.equals(variable);
  }

  /** The expression as it reads at the start of a step, even if {@link #start} has not run. */
  Expr inlined(Expr expression) {
    Map<Variable, Memory> byRead = Maps.uniqueIndex(memories.values(), Memory::read);
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        Memory memory = expr instanceof Expr.Load load ? byRead.get(load.variable()) : null;
        return memory == null ? super.expr(expr) : atStart(memory, expr(memory.value));
      }
    }.expr(expression);
  }

  /** Runs at the end of each step. */
  Stmt remember() {
    List<Stmt> stores = new ArrayList<>();
    memories.values().forEach(memory -> stores.add(code.assign(memory.kept, memory.value)));
    if (!memories.values().stream().allMatch(Memory::hasStart)) {
      stores.add(code.assign(started, code.bool(true)));
    }
    return code.sequence(stores);
  }
}
