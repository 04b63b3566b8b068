package org.covey.engine.table;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Structure;
import org.covey.engine.formula.SymbolBounds;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.formula.Work;
import org.covey.engine.range.ValueSet;
import org.covey.engine.tuning.Tuning;

/**
 * Inputs that cover the goals of tables, if the state lets them: each column fired, with each of
 * its rows, and missed by each of its variables alone.
 */
public final class ColumnSeeds {
  private final List<Port> ports;
  private final TableConditions conditions;
  private final IdentityHashMap<Expr, SymbolBounds> rows = new IdentityHashMap<>();

  private ColumnSeeds(Machine machine, TableConditions conditions) {
    ports = machine.inputs();
    this.conditions = conditions;
  }

  /** Those that fire come first, as each is a near miss of other columns too. */
  public static List<long[]> of(Machine machine) {
    boolean byRows =
        machine.goals().stream()
            .map(Goal::criterion)
            .anyMatch(Set.of(Criterion.CONDITION, Criterion.MCDC)::contains);
    List<long[]> firing = new ArrayList<>();
    List<long[]> missing = new ArrayList<>();
    for (Structure.Table table : machine.structure().tables()) {
      Work work = new Work();
      TableConditions conditions = TableConditions.of(machine, table, new Terms(work));
      ColumnGrid grid = new ColumnGrid(conditions, work);
      ColumnSeeds seeds = new ColumnSeeds(machine, conditions);
      for (int i = 0; i < table.rules().size(); i++) {
        int column = i;
        Optional<SymbolBounds> exposed =
            work.attempt(
                    Tuning.COLUMN_SEED_WORK / table.rules().size(), () -> grid.exposedPart(column))
                .flatMap(part -> part);
        exposed.ifPresent(
            box ->
                firing.addAll(
                    seeds.firing(
                        box,
                        byRows
                            ? RowTerms.rowsOf(table.rules().get(column).condition())
                            : List.of())));
        if (byRows) {
          missing.addAll(seeds.missing(conditions.boxes().get(column)));
        }
      }
    }
    firing.addAll(missing);
    return firing;
  }

  /** All inputs go through their rows at once. */
  private List<long[]> firing(SymbolBounds box, List<Expr> marked) {
    long[] plain = inputs(box);
    List<long[]> seeds = new ArrayList<>(List.of(plain));
    int[] used = new int[plain.length];

    for (Expr row : marked) {
      SymbolBounds bounds =
          rows.computeIfAbsent(
              row, key -> SymbolBounds.of(conditions.rows().apply(key).conjuncts()));
      for (int input = 0; input < plain.length; input++) {
        Term symbol = conditions.variables().get(ports.get(input));
        if (symbol != null && bounds.sides().containsKey(symbol)) {
          ValueSet values = bounds.side(symbol).and(box.side(symbol));
          if (!values.isEmpty()) {
            if (used[input] == seeds.size()) {
              seeds.add(inputs(box));
            }
            seeds.get(used[input]++)[input] = values.example();
          }
        }
      }
    }
    return seeds;
  }

  private List<long[]> missing(SymbolBounds box) {
    List<long[]> seeds = new ArrayList<>();
    long[] inside = box.isEmpty() ? new long[0] : inputs(box);
    for (int input = 0; input < inside.length; input++) {
      Term symbol = conditions.variables().get(ports.get(input));
      ValueSet outside =
          symbol == null ? ValueSet.NONE : box.side(symbol).complement(symbol.range());
      if (!outside.isEmpty()) {
        long[] seed = inside.clone();
        seed[input] = outside.example();
        seeds.add(seed);
      }
    }
    return seeds;
  }

  private long[] inputs(SymbolBounds box) {
    Valuation example = box.example();
    long[] inputs = new long[ports.size()];
    for (int i = 0; i < inputs.length; i++) {
      Term symbol = conditions.variables().get(ports.get(i));
      inputs[i] = symbol == null ? ports.get(i).domain().simplest() : example.of(symbol);
    }
    return inputs;
  }
}
