package org.covey.language.table;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Structure;
import org.covey.language.lower.LoweredUnit;
import org.covey.language.lower.Lowering;
import org.covey.language.model.GroupKind;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.Row;
import org.covey.language.model.Table;
import org.covey.language.names.Paths;
import org.eclipse.xtext.EcoreUtil2;

/** Lowers a model's tables. One that another calls runs only then. */
public final class ModelTables {
  private static final int DEEPEST = 32;

  private final Lowering lowering;
  private final Set<Named> called = new HashSet<>();
  private final Set<Table> underWay = new HashSet<>();
  private final Map<Table, Integer> heights = new HashMap<>();
  private final Map<Table, Procedure> procedures = new HashMap<>();
  private final Map<Table, Structure.Table> lowered = new HashMap<>();
  private final List<Table> all;

  public ModelTables(Lowering lowering) {
    this.lowering = lowering;
    all = EcoreUtil2.typeSelect(lowering.source().members(), Table.class);
    all.stream()
        .flatMap(table -> table.getGroups().stream())
        .filter(group -> group.getKind() == GroupKind.CALL)
        .flatMap(group -> group.getRows().stream())
        .map(row -> lowering.names().resolve((Reference) row.getValue()))
        .forEach(lookup -> lookup.found().ifPresent(called::add));
  }

  /** Empty for a sub-table. */
  public Optional<LoweredUnit> lower(Table table) {
    Procedure procedure = procedureOf(table);
    return called.contains(table)
        ? Optional.empty()
        : Optional.of(LoweredUnit.of(table, lowering.code(table).run(procedure)));
  }

  Procedure calledBy(Row row, Table caller) {
    Table table = (Table) lowering.expressions().meaningOf((Reference) row.getValue());
    if (underWay.contains(table)) {
      throw lowering.reject(row.getValue(), table.getName() + " would call itself");
    }
    requireShallow(underWay.size() + 1, row);
    Procedure procedure = procedureOf(table);
    requireShallow(heights.merge(caller, heights.getOrDefault(table, 1) + 1, Math::max), row);
    return procedure;
  }

  private void requireShallow(int depth, Row call) {
    if (depth > DEEPEST) {
      throw lowering.reject(
          call.getValue(), "sub-tables are nested more than " + DEEPEST + " deep");
    }
  }

  private Procedure procedureOf(Table table) {
    Procedure procedure = procedures.get(table);
    if (procedure == null) {
      procedure =
          new Procedure(Paths.ownName(table)).serving(Procedure.Duty.TABLE, Paths.ownName(table));
      procedures.put(table, procedure);
      underWay.add(table);
      lowered.put(table, new TableLowering(table, this, lowering).define(procedure));
      underWay.remove(table);
    }
    return procedure;
  }

  /** In the order of the text. */
  public List<Structure.Table> structure() {
    return all.stream().filter(lowered::containsKey).map(lowered::get).toList();
  }

  public List<Goal> goals() {
    return structure().stream()
        .flatMap(table -> table.rules().stream())
        .map(Structure.Rule::goal)
        .toList();
  }
}
