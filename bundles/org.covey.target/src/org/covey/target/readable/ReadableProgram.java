package org.covey.target.readable;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.machine.Assumptions;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;

/**
 * A machine's code, ready to be written out. It computes what the machine does, without its
 * assumptions and monitors, and it is simpler in these ways:
 *
 * <ul>
 *   <li>No expression holds a statement, and the order of its operands does not matter.
 *   <li>Every fault is a {@link Stmt.Fail} or a {@link Helper} that checks. Loops and recursion
 *       count against the limits only through those.
 *   <li>No statement is unreachable, and the only probes are those of transitions and columns.
 * </ul>
 */
public final class ReadableProgram {
  /** A fact travels one call in each round, so only a fault in a pass could take this many. */
  private static final int MOST_ROUNDS = 10_000;

  private final ProgramDraft draft;
  private final Set<Procedure> withResults;
  private final List<Variable> variables;
  private final Map<Local, Variable> events;

  public ReadableProgram(Machine model) {
    draft = ProgramDraft.of(Assumptions.without(model));
    IdiomRecovery idioms = new IdiomRecovery(draft);
    draft.rewrite((procedure, body) -> idioms.stmt(body));
    draft.dropUncalled();
    FlowFrames.dropIn(draft);
    events = EventPassing.in(draft);
    StepLimits.addTo(draft);
    simplify();
    withResults = Signatures.withResults(draft);
    Set<Variable> needed = new HashSet<>();
    draft
        .bodies()
        .values()
        .forEach(
            body -> Trees.find(body, Expr.Load.class).forEach(load -> needed.add(load.variable())));
    Stream.of(model.inputs(), model.outputs(), model.presets())
        .flatMap(List::stream)
        .forEach(port -> needed.add(port.variable()));
    variables = machine().layout().variables().stream().filter(needed::contains).toList();
  }

  private void simplify() {
    HelperCalls helpers = draft.helpers();
    Set<Local> paths =
        draft.bodies().keySet().stream()
            .filter(procedure -> procedure.duty() == Procedure.Duty.SEARCH)
            .map(search -> search.parameters().get(0))
            .collect(Collectors.toSet());
    EffectIndex first = new EffectIndex(draft);
    draft.rewrite(
        (procedure, body) -> new HeldValues(helpers, first, procedure, body).inExpressions(body));
    tidy();
    Map<Procedure, Stmt> before = Map.of();
    for (int round = 0; !before.equals(draft.bodies()); round++) {
      if (round == MOST_ROUNDS) {
        throw new IllegalStateException("the code of " + machine().name() + " does not settle");
      }
      before = new HashMap<>(draft.bodies());
      Signatures.useFixedResults(draft);
      EffectIndex effects = new EffectIndex(draft);
      draft.rewrite(
          (procedure, body) -> {
            Stmt ordered =
                new Sequencing(effects, helpers, new ExprBounds(draft, procedure, body)).stmt(body);
            return new HeldValues(helpers, effects, procedure, ordered).inStatements(ordered);
          });
      KnownValues.useIn(draft, Sets.union(paths, events.keySet()));
      Signatures.dropFixedPaths(draft, paths);
      Signatures.dropUnusedParameters(draft);
      Signatures.settleReturns(draft);
      tidy();
      if (before.equals(draft.bodies())) {
        // Only code that is at its simplest shows whether it would need a jump in its caller.
        Inlining.in(draft);
        tidy();
      }
    }
  }

  private void tidy() {
    draft.rewrite(
        (procedure, body) ->
            new Tidying(draft.helpers(), new ExprBounds(draft, procedure, body)).stmt(body));
    draft.dropUncalled();
  }

  /** For its ports, its structure and its two entries; its bodies are not these. */
  public Machine machine() {
    return draft.machine();
  }

  /** All but reset and step: charts state by state, and then the rest. */
  public List<Procedure> procedures() {
    Map<String, Location> places = new HashMap<>();
    machine()
        .bodies()
        .forEach(
            (procedure, body) -> {
              if (procedure.duty() == Procedure.Duty.ENTER) {
                places.put(procedure.subject(), body.at());
              }
            });
    return draft.bodies().keySet().stream()
        .filter(procedure -> !draft.entries().contains(procedure))
        .sorted(
            Comparator.comparing(
                    (Procedure each) -> places.getOrDefault(each.subject(), body(each).at()),
                    Location.IN_ORDER)
                .thenComparing(Procedure::duty))
        .toList();
  }

  /** Reset, step, and the {@link #procedures}. */
  public List<Procedure> withEntries() {
    return Stream.concat(draft.entries().stream(), procedures().stream()).toList();
  }

  public Stmt body(Procedure procedure) {
    return draft.body(procedure);
  }

  /** Otherwise no caller looks at what it returns, which is a constant. */
  public boolean hasResult(Procedure procedure) {
    return withResults.contains(procedure);
  }

  /** The ports' variables, and those that the code names, in the order of the machine. */
  public List<Variable> variables() {
    return variables;
  }

  /** The variable of the machine for each local that stands for a chart's current event. */
  Map<Local, Variable> events() {
    return events;
  }

  /** Whether a call of it can lead to another. */
  public boolean isRecursive(Procedure procedure) {
    return draft.recursive().contains(procedure);
  }

  /** Those of the {@link #variables} that have labels, and the events that some function takes. */
  public List<Variable> labelled() {
    Set<Local> taken =
        draft.bodies().values().stream()
            .flatMap(body -> StatementLists.localsIn(body).elementSet().stream())
            .collect(Collectors.toSet());
    return Stream.concat(
            variables.stream().filter(ReadableProgram::isEnumeration),
            Maps.filterKeys(events, taken::contains).values().stream())
        .toList();
  }

  /** The scratch variables that a step must zero first. */
  public List<Variable> zeroedInEachStep() {
    return StaleScratch.among(variables, draft);
  }

  /** Whether reset reads or writes state that starts free, which must then be set before it. */
  public boolean resetTouchesPresets() {
    EffectIndex.Touched touched = new EffectIndex(draft).of(body(machine().reset()));
    return machine().presets().stream()
        .map(Port::variable)
        .anyMatch(free -> touched.reads().contains(free) || touched.writes().contains(free));
  }

  /** The procedures with such a node, and all that call one of them. */
  public Set<Procedure> reaching(Predicate<Node> wanted) {
    return draft.callersOf(
        procedure -> Trees.find(body(procedure), Node.class).stream().anyMatch(wanted));
  }

  public boolean has(Predicate<Node> wanted) {
    return draft.bodies().values().stream()
        .anyMatch(body -> Trees.find(body, Node.class).stream().anyMatch(wanted));
  }

  public HelperCalls helpers() {
    return draft.helpers();
  }

  public Type storageOf(Variable variable) {
    return draft.storage().of(variable);
  }

  /** Whether it only ever holds one of its labels, which count from zero. */
  public static boolean isEnumeration(Variable variable) {
    return variable.domain().isEnumeration()
        && variable.domain().low() == 0
        && StorageTypes.isInModel(variable.at());
  }

  public ExprBounds boundsIn(Procedure procedure) {
    return new ExprBounds(draft, procedure, body(procedure));
  }
}
