package org.covey.core.mutant;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.machine.Assumptions;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.MutantSchemata;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;

/**
 * A model's mutants, each with one small fault, in reading order. The machines that it makes have
 * the model's inputs, presets and outputs, but variables of their own. Threads may share it.
 */
public final class Mutants {
  /** All mutants in one machine, and the original with a probe for each. */
  record Compiled(CompiledMachine selectable, CompiledMachine sentinel) {}

  /** Compiling takes long, so it is done once for as long as the schemata are in use. */
  private static final Map<Machine, Compiled> COMPILED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Machine schemata;
  private final MutantSelector selector;
  private final List<Goal> goals;

  public Mutants(MutantSchemata all) {
    schemata = all.machine();
    selector = new MutantSelector(all.selector());
    goals = all.goals();
  }

  public static Mutants of(Machine machine) {
    return new Mutants(machine.mutants());
  }

  /** Where the goals of mutants start, since they come last; the goals' count if there are none. */
  public static int firstGoalIn(Machine machine) {
    return machine.goals().size() - (areGoalsOf(machine) ? machine.mutants().goals().size() : 0);
  }

  public static boolean areGoalsOf(Machine machine) {
    List<Goal> all = machine.goals();
    return !all.isEmpty() && all.get(all.size() - 1).criterion() == Criterion.MUTANT;
  }

  int count() {
    return goals.size();
  }

  /** The model without a fault, and without goals. */
  public Machine original() {
    return copy(schemata, selector.fixedAt(MutantSelector.ORIGINAL)).build();
  }

  /** One mutant. It has the variables and procedures of {@link #original}, and assumes nothing. */
  public Machine mutant(int index) {
    return copy(Assumptions.without(schemata), selector.fixedAt(index + 1)).build();
  }

  /**
   * At least one mutant in one machine, with the model's assumptions and requirements as written.
   * Its last preset turns the first of them on with 1, and so on.
   */
  public Machine among(int[] indices) {
    Map<Integer, Integer> numbers = new HashMap<>();
    IntStream.of(indices).forEach(index -> numbers.put(index + 1, numbers.size() + 1));
    Variable narrow = selector.variable.withDomain(Domain.range(Type.I32, 1, indices.length));
    Machine.Builder builder =
        copy(schemata, selector.renumbering(numbers))
            .rewrite(
                new Rewriter() {
                      @Override
                      public Expr.Place place(Expr.Place place) {
                        return place instanceof Expr.Load load
                                && load.variable().equals(selector.variable)
                            ? new Expr.Load(narrow, load.index(), load.at())
                            : super.place(place);
                      }
                    }
                    ::stmt);
    Rewriter unmutated = selector.fixedAt(MutantSelector.ORIGINAL);
    return assumingAsWritten(builder)
        .specification(schemata.specification().rewrittenBy(unmutated))
        .variable(narrow)
        .build();
  }

  /**
   * The original with a goal for each of these mutants, in order, that a run must cover before the
   * mutant can differ from it.
   */
  public Machine infections(BitSet indices) {
    // A step that breaks an assumption must pass no probe.
    return assumingAsWritten(infections(schemata, indices)).build();
  }

  private Machine.Builder assumingAsWritten(Machine.Builder builder) {
    Rewriter unmutated = selector.fixedAt(MutantSelector.ORIGINAL);
    Set<Procedure> ofTheModel = Assumptions.without(schemata).bodies().keySet();
    schemata.bodies().keySet().stream()
        .filter(procedure -> !ofTheModel.contains(procedure))
        .forEach(procedure -> builder.define(procedure, unmutated.stmt(schemata.body(procedure))));
    return builder;
  }

  private Machine.Builder infections(Machine machine, BitSet indices) {
    Map<Integer, Goal> probed = new LinkedHashMap<>();
    for (int index : indices.stream().toArray()) {
      Goal mutant = goals.get(index);
      probed.put(
          index + 1, new Goal(mutant.id(), Criterion.STATEMENT, mutant.label(), mutant.at()));
    }
    return copy(machine, new Infection(selector, probed)).goals(List.copyOf(probed.values()));
  }

  Compiled compiled() {
    return COMPILED.computeIfAbsent(schemata, key -> compile());
  }

  private Compiled compile() {
    BitSet all = new BitSet();
    all.set(0, goals.size());
    // The selector comes last, so that the rest of the state lies alike in both machines.
    Machine free = Assumptions.without(schemata);
    Machine selectable = copy(free, new Rewriter()).variable(selector.variable).build();
    return new Compiled(
        CompiledMachine.of(selectable), CompiledMachine.of(infections(free, all).build()));
  }

  private Machine.Builder copy(Machine machine, Rewriter rewriter) {
    Structure drawn = machine.structure();
    Machine.Builder builder =
        Machine.builder(machine.name(), machine.reset(), machine.step())
            .specification(machine.specification())
            .structure(new Structure(drawn.modes(), drawn.edges(), List.of()));
    machine.bodies().forEach((procedure, body) -> builder.define(procedure, rewriter.stmt(body)));
    machine.layout().variables().stream()
        .filter(variable -> !variable.equals(selector.variable))
        .forEach(builder::variable);
    machine.outputs().forEach(builder::output);
    return builder;
  }
}
