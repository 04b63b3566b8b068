package org.covey.core.criteria;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Observations;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.source.Location;

/**
 * Gives a machine the goals of the wanted criteria, and no others. The added code has only probes,
 * locals and the monitors of requirements, so it changes neither the model's state nor its outputs.
 */
public final class Criteria {
  private static final Set<Criterion> OF_DECISIONS =
      Set.of(Criterion.DECISION, Criterion.CONDITION, Criterion.MCDC, Criterion.BOUNDARY);

  private Criteria() {}

  /**
   * The criteria that are used unless the user names others. Each has a goal in the machine. Around
   * a chart, a table or C, blocks are often a plant, so their goals must be asked for.
   */
  public static Set<Criterion> defaults(Machine machine) {
    Set<Criterion> found = EnumSet.noneOf(Criterion.class);
    Set<Goal> ofBlocks = Observations.goalsIn(machine);
    boolean hasOnlyBlocks = ofBlocks.containsAll(machine.goals());
    machine.goals().stream()
        .filter(goal -> hasOnlyBlocks || !ofBlocks.contains(goal))
        .forEach(goal -> found.add(goal.criterion()));
    GoalFactory goals = new GoalFactory(OF_DECISIONS, McdcIndependence.MASKING, Map.of());
    instrumented(machine, goals, ColumnProbes::sampleOf);
    goals.made().forEach(goal -> found.add(goal.criterion()));
    if (RequirementProbes.fit(machine)) {
      found.add(Criterion.REQUIREMENT);
    }
    return found;
  }

  /** The criteria that are worth offering, apart from those whose goals an engine makes. */
  public static Set<Criterion> fitting(Machine machine) {
    Set<Criterion> fitting = defaults(machine);
    if (fitting.contains(Criterion.DECISION)) {
      fitting.addAll(List.of(Criterion.CONDITION, Criterion.MCDC));
    }
    if (fitting.contains(Criterion.STATEMENT)) {
      fitting.add(Criterion.SUBPATH);
    }
    machine.goals().forEach(goal -> fitting.add(goal.criterion()));
    return fitting;
  }

  public static Machine apply(Machine machine, Set<Criterion> wanted) {
    return apply(machine, wanted, McdcIndependence.MASKING);
  }

  /**
   * The machine as a front end made it, with the same inputs, outputs and behaviour but with the
   * wanted goals only. Its structure still names the goals of every state, transition and column.
   *
   * @throws InputException if a function has too many sub-paths
   */
  public static Machine apply(
      Machine machine, Set<Criterion> wanted, McdcIndependence independence) {
    return apply(machine, wanted, independence, Map.of());
  }

  /** The same, with some {@link CausePairs} in another way than their first. */
  public static Machine apply(
      Machine machine,
      Set<Criterion> wanted,
      McdcIndependence independence,
      Map<String, Integer> ways) {
    return apply(machine, wanted, new GoalFactory(wanted, independence, ways));
  }

  static Machine apply(Machine machine, Set<Criterion> wanted, GoalFactory goals) {
    Machine.Builder builder = machine.toBuilder();
    instrumented(machine, goals).forEach(builder::define);
    Set<Goal> leftOut = conditionsLeftOut(machine, wanted, goals);
    Predicate<Goal> isWanted = goal -> wanted.contains(goal.criterion()) && !leftOut.contains(goal);
    Rewriter selection =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            if (stmt instanceof Stmt.Sequence sequence) {
              List<Stmt> kept = new ArrayList<>();
              sequence.statements().stream()
                  .filter(each -> !isUnwanted(each))
                  .forEach(each -> kept.add(stmt(each)));
              return new Code(stmt.at()).sequence(kept);
            }
            return isUnwanted(stmt) ? new Code(stmt.at()).nothing() : super.stmt(stmt);
          }

          private boolean isUnwanted(Stmt stmt) {
            if (stmt instanceof Stmt.Probe probe) {
              return !isWanted.test(probe.goal());
            }
            return Observations.isOne(stmt)
                && Observations.goalsIn(stmt).stream().noneMatch(isWanted);
          }
        };
    List<Goal> all = new ArrayList<>();
    Stream.concat(machine.goals().stream(), goals.made().stream())
        .filter(isWanted)
        .sorted(Criteria::inReadingOrder)
        .forEach(all::add);
    builder.rewrite(selection::stmt);
    if (wanted.contains(Criterion.REQUIREMENT)) {
      Machine monitored = RequirementProbes.addTo(builder.goals(all).build());
      builder = monitored.toBuilder();
      all.addAll(monitored.goals().subList(all.size(), monitored.goals().size()));
    }
    if (wanted.contains(Criterion.MUTANT)) {
      all.addAll(machine.mutants().goals());
    }
    return builder.goals(all).build();
  }

  /** The machine as a front end made it, with the same goals, but quick in its wide tables. */
  public static Machine indexed(Machine machine) {
    if (machine.structure().tables().stream().noneMatch(ColumnProbes::isWide)) {
      return machine;
    }
    Machine.Builder builder = machine.toBuilder();
    GoalFactory goals =
        new GoalFactory(Set.of(Criterion.COLUMN), McdcIndependence.MASKING, Map.of());
    instrumented(machine, goals).forEach(builder::define);
    return builder.build();
  }

  /** Beside other goals, the conditions of blocks count only if the blocks' outcomes do. */
  private static Set<Goal> conditionsLeftOut(
      Machine machine, Set<Criterion> wanted, GoalFactory goals) {
    Set<Goal> ofBlocks = Observations.goalsIn(machine);
    if (wanted.contains(Criterion.BLOCK)
        || (goals.made().isEmpty() && ofBlocks.containsAll(machine.goals()))) {
      return Set.of();
    }
    return ofBlocks.stream()
        .filter(goal -> OF_DECISIONS.contains(goal.criterion()))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** A front end's own goals keep their order. */
  private static int inReadingOrder(Goal a, Goal b) {
    if (a.criterion() != b.criterion() || a.criterion().compareTo(Criterion.DECISION) < 0) {
      return a.criterion().compareTo(b.criterion());
    }
    return Location.IN_ORDER.compare(a.at(), b.at());
  }

  static Map<Procedure, Stmt> instrumented(Machine machine, GoalFactory goals) {
    return instrumented(machine, goals, table -> table);
  }

  private static Map<Procedure, Stmt> instrumented(
      Machine machine, GoalFactory goals, UnaryOperator<Structure.Table> columnsOf) {
    Map<Procedure, Stmt> bodies = new LinkedHashMap<>(machine.bodies());
    if (goals.wants(Criterion.SUBPATH)) {
      bodies.replaceAll((procedure, body) -> Subpaths.instrument(procedure, body, goals));
    }
    boolean ofDecisions = OF_DECISIONS.stream().anyMatch(goals::wants);
    if (!ofDecisions && !goals.wants(Criterion.COLUMN)) {
      return bodies;
    }
    // A table that is only the plant of a C controller has no goals.
    Set<Goal> probed = new HashSet<>(machine.goals());
    List<Structure.Table> tables =
        machine.structure().tables().stream()
            .filter(
                table ->
                    table.rules().stream().map(Structure.Rule::goal).allMatch(probed::contains))
            .filter(ColumnProbes::canLookAhead)
            .toList();
    Set<String> columns = new HashSet<>();
    tables.forEach(table -> table.rules().forEach(rule -> columns.add(rule.goal().id())));
    if (ofDecisions) {
      bodies.replaceAll((procedure, body) -> new DecisionProbes(goals, columns).stmt(body));
    }
    for (Structure.Table table : tables) {
      bodies.computeIfPresent(
          table.procedure(),
          (key, body) -> new ColumnProbes(columnsOf.apply(table), goals).around(body));
    }
    return bodies;
  }
}
