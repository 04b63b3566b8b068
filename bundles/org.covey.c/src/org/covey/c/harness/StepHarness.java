package org.covey.c.harness;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.c.check.EvaluationOrder;
import org.covey.c.lower.CContext;
import org.covey.c.lower.CFunction;
import org.covey.c.lower.CScope;
import org.covey.c.lower.CSymbol;
import org.covey.c.lower.LinkedProgram;
import org.covey.c.lower.LinkedProgram.Entry;
import org.covey.c.memory.CValue;
import org.covey.c.memory.MemoryAccess;
import org.covey.c.memory.Ref;
import org.covey.c.memory.SetupGaps;
import org.covey.c.memory.SideEffects;
import org.covey.c.type.CType;
import org.covey.c.type.Struct;
import org.covey.core.machine.Code;
import org.covey.core.machine.CountedCalls;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.jspecify.annotations.Nullable;

/** Builds the machine around a step function: what a test sets, the call, and what it checks. */
public final class StepHarness {
  private final LinkedProgram program;
  private final CSettings settings;
  private final CScope file;
  private final CFunction step;
  private final InputRanges ranges;
  private final FurtherCalls further;
  private final PortSelection ports;
  private final ExternalStubs externals;
  private DeviceMap devices = DeviceMap.NONE;

  public StepHarness(
      LinkedProgram program, CSettings settings, CScope file, EntryPoints functions) {
    this.program = program;
    this.settings = settings;
    this.file = file;
    step = functions.step();
    ranges = new InputRanges(settings.ranges());
    further = new FurtherCalls(program, settings, ranges, functions);
    ports = new PortSelection(program, settings, step, ranges, further::isArgument);
    externals = new ExternalStubs(program, settings, ranges);
  }

  public static Set<String> externalsIn(CSettings settings) {
    return settings.externals().stream().map(ExternalStubs::nameIn).collect(Collectors.toSet());
  }

  /** Refuses all the gaps in the settings at once; the function says which of them count. */
  public Machine build(
      String name, @Nullable IASTExpression stopWhen, Function<SetupGaps, List<Problem>> counted) {
    Entry entry = lower(stopWhen, () -> counted.apply(program.memory().gaps()));
    Procedure reset = new Procedure("reset");
    Procedure once = new Procedure("step");
    Machine.Builder builder =
        Machine.builder(name, reset, once).define(reset, entry.reset()).define(once, entry.step());
    Map<Procedure, Stmt> bodies = program.bodies();
    bodies.forEach(builder::define);
    ports.addTo(builder);
    further.inputs().forEach(builder::variable);
    externals.addTo(builder, bodies, entry.reset(), entry.step());
    Machine machine = builder.goals(inSourceOrder(bodies.values())).build();
    Optional<String> unused = ranges.firstUnused();
    if (unused.isPresent()) {
      List<String> inputs = machine.inputs().stream().map(Port::name).toList();
      throw new InputException(
          step.at(),
          Setting.RANGE + " names " + unused.get() + ", which is not among the inputs " + inputs);
    }
    for (CFunction function : program.reached()) {
      if (function.keepsObjects() && machine.isRecursive(function.frame().procedure())) {
        throw new InputException(
            function.at(),
            function.name()
                + " is recursive and has an array, a struct or a variable whose address is taken, which is not supported; use a loop");
      }
    }
    // The controller itself has passed these checks, which a mutant need not.
    if (!program.mutator().isActive()) {
      EvaluationOrder.check(machine, program::warn);
      new SetupWarnings(program, machine, step).give(ports.objects());
    }
    return CountedCalls.in(machine);
  }

  /** What the machine that was built uses at fixed addresses. */
  public DeviceMap devices() {
    return devices;
  }

  private Entry lower(@Nullable IASTExpression stopWhen, Supplier<List<Problem>> gaps) {
    Supplier<Entry> code =
        () ->
            new Entry(
                further.atReset(new CContext(program, file, ""), ports.arguments()),
                step(stopWhen));
    Entry entry;
    try {
      entry = program.lowerFrom(code, externals::lower);
    } catch (InputException e) {
      throw new InputException(Stream.concat(gaps.get().stream(), e.problems().stream()).toList());
    }
    new VolatileState(program, settings, step).check(ports.objects());
    if (!gaps.get().isEmpty()) {
      throw new InputException(gaps.get());
    }
    RegisterUse registers = new RegisterUse(program);
    List<Scalar> atReset = registers.onlyReadIn(entry.reset());
    ports.addRegisters(registers.in(entry.step()));
    registers.warnOfReadsAtReset(atReset);
    devices = registers.map();
    return program.memory().takeStale() ? program.lowerFrom(code, externals::lower) : entry;
  }

  private static List<Goal> inSourceOrder(Collection<Stmt> bodies) {
    List<Goal> goals = new ArrayList<>();
    for (Stmt body : bodies) {
      Trees.find(body, Stmt.Probe.class).forEach(probe -> goals.add(probe.goal()));
    }
    goals.sort(
        Comparator.comparing((Goal goal) -> goal.at().file())
            .thenComparingInt(goal -> goal.at().offset()));
    return goals;
  }

  private Stmt step(@Nullable IASTExpression stopWhen) {
    SideEffects effects = new SideEffects(step.at());
    Code code = effects.code();
    CScope scope = file.inner();
    CContext context = new CContext(program, scope, "");
    effects.add(ports.setting());
    effects.add(further.beforeStep(context, ports.arguments()));
    CValue result = context.call(step, List.copyOf(ports.arguments().values()), true, effects);
    if (result.type() instanceof CType.Arithmetic || result.type() instanceof Struct) {
      MemoryAccess.store(Ref.to(ports.result(), code), result, effects);
      scope.declare("result", new CSymbol.Stored(ports.result()));
    } else {
      effects.run(result.expr());
    }
    if (stopWhen != null) {
      ports.arguments().forEach((name, value) -> scope.declare(name, new CSymbol.Known(value)));
      effects.add(code.when(context.condition(stopWhen), new Stmt.Stop(code.at())));
    }
    return effects.statement();
  }
}
