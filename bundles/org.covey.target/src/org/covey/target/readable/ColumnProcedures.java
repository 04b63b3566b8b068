package org.covey.target.readable;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.Code;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;

/** Gives each column of a table a procedure of its own, as a table may have thousands. */
public final class ColumnProcedures {
  private ColumnProcedures() {}

  /** For the tables with more than so many columns. */
  public static Machine in(Machine machine, int columns) {
    Machine.Builder builder = machine.toBuilder();
    machine.structure().tables().stream()
        .filter(table -> table.rules().size() > columns)
        .forEach(table -> divide(table, machine, builder));
    return builder.build();
  }

  /** A table's body has a statement for each rule, which returns true if the rule fires. */
  private static void divide(Structure.Table table, Machine machine, Machine.Builder builder) {
    Stmt body = machine.body(table.procedure());
    List<Stmt> rules = body instanceof Stmt.Sequence all ? all.statements() : List.of(body);
    // What counts a table's calls against the limits is no rule, so such a table stays whole.
    if (rules.size() != table.rules().size()
        || !rules.stream().allMatch(Stmt.If.class::isInstance)) {
      return;
    }
    Code code = new Code(table.at());
    String prefix = machine.structure().tables().size() > 1 ? table.name() + " rule " : "rule ";
    List<Stmt> attempts = new ArrayList<>();
    for (int i = 0; i < rules.size(); i++) {
      Procedure rule =
          new Procedure(prefix + table.rules().get(i).goal().label())
              .serving(Procedure.Duty.COLUMN, table.name());
      builder.define(rule, rules.get(i));
      attempts.add(code.when(code.call(rule), code.giveBack(code.bool(true))));
    }
    builder.define(table.procedure(), code.sequence(attempts));
  }
}
