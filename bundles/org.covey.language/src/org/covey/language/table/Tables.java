package org.covey.language.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Structure;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Unit;
import org.covey.language.model.GroupKind;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Table;
import org.eclipse.xtext.EcoreUtil2;

/** Lowers a model's tables. One that another calls runs only then. */
public final class Tables {
  private final Lowering lowering;
  private final Set<Named> called = new HashSet<>();
  private final Set<Table> underWay = new HashSet<>();
  private final Map<Table, Procedure> procedures = new HashMap<>();
  private final List<Structure.Table> lowered = new ArrayList<>();

  public Tables(Lowering lowering) {
    this.lowering = lowering;
    for (Table table : EcoreUtil2.typeSelect(lowering.source().model().getMembers(), Table.class)) {
      for (RowGroup group : table.getGroups()) {
        if (group.getKind() == GroupKind.CALL) {
          group
              .getRows()
              .forEach(
                  row ->
                      lowering
                          .names()
                          .resolve((Reference) row.getValue())
                          .found()
                          .ifPresent(called::add));
        }
      }
    }
  }

  /** Empty for a sub-table. */
  public Optional<Unit> lower(Table table) {
    Procedure procedure = procedureOf(table);
    return called.contains(table)
        ? Optional.empty()
        : Optional.of(Unit.of(table, lowering.code(table).run(procedure)));
  }

  Procedure calledBy(Row row) {
    Table table = (Table) lowering.expressions().meaningOf((Reference) row.getValue());
    if (underWay.contains(table)) {
      throw lowering.report().reject(row.getValue(), table.getName() + " would call itself");
    }
    return procedureOf(table);
  }

  private Procedure procedureOf(Table table) {
    Procedure procedure = procedures.get(table);
    if (procedure == null) {
      procedure = new Procedure(table.getName());
      procedures.put(table, procedure);
      underWay.add(table);
      lowered.add(new TableLowering(table, this, lowering).define(procedure));
      underWay.remove(table);
    }
    return procedure;
  }

  public List<Structure.Table> structure() {
    return lowered;
  }

  public List<Goal> goals() {
    return lowered.stream()
        .flatMap(table -> table.rules().stream())
        .map(Structure.Rule::goal)
        .toList();
  }
}
