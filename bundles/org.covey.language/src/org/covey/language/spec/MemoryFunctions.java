package org.covey.language.spec;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.NumberFormulas;
import org.covey.core.machine.Relation;
import org.covey.core.machine.TimeWindow;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.PastOperators;
import org.covey.language.lower.Builtin;
import org.covey.language.lower.BuiltinNames;
import org.covey.language.lower.Invocation;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Value;
import org.covey.language.model.Call;
import org.covey.language.model.Definition;
import org.covey.language.model.Expression;
import org.covey.language.model.Reference;
import org.eclipse.xtext.EcoreUtil2;

/** The functions of claims that give a value from earlier steps, and FRET's names for others. */
final class MemoryFunctions {
  private static final Map<String, Type> PREVIOUS =
      Map.of("preBool", Type.BOOL, "preInt", Type.I64, "preReal", Type.F64);

  private final Timebase time;
  private final Lowering lowering;
  private final PastOperators past;
  private final PreviousValues previous;
  private final Set<Definition> underWay;
  private final Deque<Runnable> later = new ArrayDeque<>();
  private final Map<Call, Variable> recursive = new HashMap<>();

  /** The set holds the definitions that are being written out. */
  MemoryFunctions(
      Timebase time, PastOperators past, PreviousValues previous, Set<Definition> underWay) {
    this.time = time;
    this.past = past;
    this.previous = previous;
    this.underWay = underWay;
    lowering = time.lowering();
  }

  /** Elsewhere, each function of claims is an error that says where it belongs. */
  static void refuseElsewhere(Lowering lowering) {
    Builtin refusal =
        call -> {
          throw call.reject(
              call.syntax().getFunction()
                  + " stands in a requirement, an assumption or an invariant; in a block, use delay");
        };
    BuiltinNames.functions().stream()
        .filter(entry -> entry.site() == BuiltinNames.Site.CLAIM)
        .forEach(entry -> lowering.builtins().put(entry.name(), refusal));
  }

  Map<String, Builtin> functions() {
    Map<String, Builtin> all = new HashMap<>(previous.functions());
    PREVIOUS.forEach((name, type) -> all.put(name, call -> pre(call, type)));
    for (String name : List.of("abs", "min", "max")) {
      Builtin plain = Objects.requireNonNull(lowering.builtins().get(name));
      all.put(name + "Real", plain);
      all.put(name + "Int", plain);
    }
    all.put("duration", this::duration);
    all.put("held", this::held);
    all.put("rate", this::rate);
    return all;
  }

  /** Lowers what had to wait for the definitions around it. */
  void finish() {
    while (!later.isEmpty()) {
      later.remove().run();
    }
  }

  private Value pre(Invocation call, Type type) {
    Value initial = argument(call.takes("initial", "x"), "initial", type);
    Code code = call.code();
    Value before;
    if (mentionsOwnDefinition(call.argument("x"), new HashSet<>())) {
      before = Value.of(code.load(recursiveMemory(call, type)));
    } else {
      Value now = argument(call, "x", type);
      Variable memory = past.memory(now.domain());
      past.remember(memory, now.code());
      before = new Value(code.load(memory), now.labels(), false);
    }
    return call.expressions()
        .operators()
        .choose(past.isFirstStep(), initial, before, call.syntax());
  }

  private static Value argument(Invocation call, String parameter, Type type) {
    return type == Type.BOOL
        ? Value.of(call.expressions().bool(call.argument(parameter)))
        : call.value(parameter);
  }

  private Variable recursiveMemory(Invocation call, Type type) {
    return recursive.computeIfAbsent(
        call.syntax(),
        key -> {
          Variable memory = past.memory(Domain.of(type));
          later.add(
              () -> {
                Value now = argument(call, "x", type);
                if (type != Type.BOOL && !now.isNumber()) {
                  throw call.reject("x", key.getFunction() + " cannot hold " + now.describe());
                } else if (type.isInteger() && now.type().isFloat()) {
                  throw call.reject("x", "this has a fraction; use preReal");
                }
                past.remember(memory, call.code().cast(type, now.code()));
              });
          return memory;
        });
  }

  private boolean mentionsOwnDefinition(Expression written, Set<Definition> seen) {
    if (underWay.isEmpty()) {
      return false;
    }
    for (Reference name : EcoreUtil2.eAllOfType(written, Reference.class)) {
      if (lowering.names().resolve(name).found().orElse(null) instanceof Definition used
          && (underWay.contains(used)
              || (seen.add(used)
                  && used.getCondition() != null
                  && mentionsOwnDefinition(used.getCondition(), seen)))) {
        return true;
      }
    }
    return false;
  }

  private Value duration(Invocation call) {
    Expr holds = call.expressions().bool(call.takes("condition").argument("condition"));
    Code code = call.code();
    TimeWindow endless = new TimeWindow(0, Long.MAX_VALUE, time.countsSteps());
    Expr count = past.stopwatch(code.bool(false), holds, endless);
    return Value.of(code.choose(holds, time.seconds(count, call.syntax()), code.real(0)));
  }

  private Value held(Invocation call) {
    Value now = call.takes("x", "time").value("x");
    TimeWindow least = time.window(null, time.ticksUnlessStated(call.argument("time")), false);
    Code code = call.code();
    Variable before = past.memory(now.domain());
    past.remember(before, now.code());
    Expr changes = code.compare(Relation.NE, now.code(), code.load(before));
    Expr lasted = past.stopwatch(changes, code.bool(true), least);
    Expr isFree = code.compare(Relation.GE, lasted, code.constant(lasted.type(), least.high()));
    Expr stays = code.compare(Relation.EQ, now.code(), code.load(before));
    return Value.of(code.or(code.or(past.isFirstStep(), isFree), stays));
  }

  private Value rate(Invocation call) {
    Code code = call.code();
    Expr change = code.cast(Type.F64, previous.change(call).code());
    Expr count = code.constant(Type.I64, 1);
    Variable rowLength = time.rowLength();
    if (rowLength != null) {
      Variable before = past.memory(Domain.of(Type.I64));
      past.remember(before, code.load(rowLength));
      // An initial value stands for a row as long as the first.
      Expr gap = code.choose(past.isFirstStep(), code.load(rowLength), code.load(before));
      count = NumberFormulas.atLeast(code, gap, count);
    }
    return Value.of(code.binary(BinaryOp.DIVIDE, change, time.seconds(count, call.syntax())));
  }
}
