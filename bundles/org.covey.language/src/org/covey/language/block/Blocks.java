package org.covey.language.block;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Stmt;
import org.covey.language.external.Controllers;
import org.covey.language.lower.DataType;
import org.covey.language.lower.LoweredUnit;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.ProblemLog;
import org.covey.language.lower.Purity;
import org.covey.language.lower.Settings;
import org.covey.language.lower.StorageSlot;
import org.covey.language.lower.StructValues;
import org.covey.language.lower.TypeReader;
import org.covey.language.lower.Value;
import org.covey.language.model.Block;
import org.covey.language.model.Event;
import org.covey.language.model.Expression;
import org.covey.language.model.Named;
import org.covey.language.model.Setting;
import org.covey.language.names.Components;
import org.covey.language.names.Paths;
import org.covey.language.names.StructPart;

/** Lowers blocks and computed events. A block without a type has that of its equation. */
public final class Blocks {
  /** A block's type was asked for while its own equation was being lowered. */
  static final class Feedback extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Block> loop;

    Feedback(List<Block> loop) {
      super(null, null, false, false);
      this.loop = loop;
    }
  }

  private record Equation(StatefulFunctions memories, Value value) {}

  private static final String RESTART = "restart";
  private static final String INITIAL = "initial";

  private final Lowering lowering;
  private final Clock clock;
  private final List<OdeSolver.Integral> integrals = new ArrayList<>();
  private final Controllers controllers;
  private final Map<Block, Equation> equations = new HashMap<>();
  private final Set<Block> underWay = new LinkedHashSet<>();

  public Blocks(Lowering lowering, Controllers controllers) {
    this.controllers = controllers;
    this.lowering = lowering;
    lowering.storage().placeBlocksWith(this::place);
    clock = new Clock(lowering);
    lowering.builtins().put("time", clock::lowerTime);
  }

  private StorageSlot place(Block block) {
    if (!underWay.add(block)) {
      throw new Feedback(underWay.stream().dropWhile(other -> !other.equals(block)).toList());
    }
    try {
      if (ProblemLog.attempt(() -> place(block, typeOf(block))).isEmpty()) {
        lowering.storage().giveUpOn(block);
      }
      return lowering.storage().holderOf(block);
    } finally {
      underWay.remove(block);
    }
  }

  private StorageSlot place(Block block, DataType type) {
    Map<String, Setting> settings = settingsOf(block);
    Setting initial = settings.get(INITIAL);
    if (!settings.containsKey(Settings.ENABLE)) {
      if (initial != null) {
        lowering.error(initial, "only a block with 'enable' holds a value");
      }
      return lowering.storage().placeSignal(block, type);
    }
    long start =
        initial == null
            ? type.domain().simplest()
            : lowering.conversions().constant(initial.getValue(), type, block.getName());
    return lowering.storage().placeHeld(block, type, start);
  }

  private Map<String, Setting> settingsOf(Block block) {
    return Settings.of(
        block.getSettings(),
        List.of(),
        List.of(Settings.ENABLE, RESTART, INITIAL),
        lowering.report());
  }

  private DataType typeOf(Block block) {
    if (block.getType() == null) {
      Equation equation = equation(block.getValue(), Optional.empty());
      equations.put(block, equation);
      return DataType.of(equation.value());
    }
    DataType type = new TypeReader(lowering).of(block.getType());
    if (type.isArray()) {
      throw lowering.reject(block.getType(), "a block gives a single value");
    }
    return type;
  }

  private Equation equation(Expression written, Optional<DataType> declared) {
    StatefulFunctions memories =
        new StatefulFunctions(written, declared, lowering, controllers.functions());
    return new Equation(memories, memories.expressions().value(written));
  }

  /** Finds every block's type, so that what is lowered later meets no feedback. */
  public void placeAll(List<Block> blocks) {
    for (Block block : blocks) {
      try {
        ProblemLog.attempt(() -> lowering.storage().holderOf(block));
      } catch (Feedback feedback) {
        reportLoop(new ArrayList<>(feedback.loop), lowering.report());
        feedback.loop.forEach(lowering.storage()::giveUpOn);
        lowering.storage().giveUpOn(block);
      }
    }
  }

  /** Each of them needs the next, and the last the first. */
  public static void reportLoop(List<Named> loop, ProblemLog report) {
    Named first = loop.stream().filter(Block.class::isInstance).findFirst().orElse(loop.get(0));
    Collections.rotate(loop, -loop.indexOf(first));
    report.error(
        Components.outermost(first),
        loop.stream()
                .map(Paths::ownName)
                .collect(Collectors.joining(", which needs ", "algebraic loop: ", ""))
                .replaceFirst(", which needs ", " needs ")
            + (loop.size() == 1 ? " needs " : ", which needs ")
            + Paths.ownName(first)
            + " in the same step; put a delay(...) or an integrator(...) in the loop");
  }

  public LoweredUnit lower(Block block) {
    StorageSlot holder = lowering.storage().holderOf(block);
    Equation equation =
        Objects.requireNonNullElseGet(
            equations.get(block), () -> equation(block.getValue(), Optional.of(holder.type())));
    return unit(holder, equation, block.getValue(), settingsOf(block));
  }

  /** For an event that has a source. */
  public LoweredUnit lower(Event event) {
    if (event.isInput()) {
      throw lowering.reject(
          event.getSource(), "the test fires an input event; to compute one, write 'local event'");
    }
    return unit(
        lowering.storage().holderOf(event),
        equation(event.getSource(), Optional.empty()),
        event.getSource(),
        Map.of());
  }

  /** For an input of an instance, or a leaf of one, that an argument feeds. */
  public LoweredUnit lower(Named input, Expression argument) {
    StorageSlot holder = lowering.storage().holderOf(input);
    if (!(input instanceof StructPart) && !holder.type().isArray()) {
      return unit(holder, equation(argument, Optional.of(holder.type())), argument, Map.of());
    }
    Stmt compute = StructValues.assignLeaf(input, argument, lowering.expressions());
    Purity.require(compute, "an argument", lowering);
    Stmt nothing = lowering.code(argument).nothing();
    return new LoweredUnit(input, nothing, compute, nothing, false);
  }

  private LoweredUnit unit(
      StorageSlot holder, Equation equation, Expression written, Map<String, Setting> settings) {
    Code code = lowering.code(written);
    Expr value =
        lowering.conversions().store(equation.value(), holder.type(), holder.name(), written);
    Stmt compute = code.assign((Expr.Place) holder.home(), value);
    Purity.require(code.evaluate(value), "a block", lowering);
    StatefulFunctions memories = equation.memories();
    Setting enable = settings.get(Settings.ENABLE);
    Stmt update = Settings.onlyIf(enable, memories.update(), lowering);
    if (!memories.integrals().isEmpty() && !settings.isEmpty()) {
      throw lowering.reject(written, "an integral is continuous, so its block takes no options");
    }
    integrals.addAll(memories.integrals());
    if (settings.containsKey(RESTART)) {
      compute =
          code.sequence(
              Settings.onlyIf(settings.get(RESTART), memories.restart(), lowering), compute);
    }
    return new LoweredUnit(
        holder.declaration(),
        code.nothing(),
        Settings.onlyIf(enable, compute, lowering),
        update,
        enable != null);
  }

  /** Every unit computes; then memories move on, which no other unit's update reads. */
  public List<Stmt> step(List<LoweredUnit> order, RungeKutta method) {
    OdeSolver solver = new OdeSolver(integrals, clock.withinStep(), lowering);
    List<Stmt> steps = new ArrayList<>(order.stream().map(LoweredUnit::compute).toList());
    steps.add(solver.lookAhead(order, method));
    order.forEach(unit -> steps.add(unit.update()));
    steps.addAll(List.of(solver.commit(), clock.advance()));
    return steps;
  }
}
