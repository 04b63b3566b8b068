package org.covey.language.table;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.source.Location;
import org.covey.language.lower.AssignLowering;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.ProblemLog;
import org.covey.language.model.Column;
import org.covey.language.model.GroupKind;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Table;
import org.covey.language.names.NameLookup;
import org.covey.language.names.Paths;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/**
 * Lowers one table. A column needs one of its marked rows for each variable; the leftmost column
 * that has them fires, and its updates run from top to bottom.
 */
final class TableLowering {
  private final Table table;
  private final ModelTables tables;
  private final Lowering lowering;
  private final MarkMutants marks;

  /** By column, then by variable. */
  private final Map<Named, Map<Named, List<Expr>>> conditions = new HashMap<>();

  private final ListMultimap<Named, Stmt> updates = ArrayListMultimap.create();

  TableLowering(Table table, ModelTables tables, Lowering lowering) {
    this.table = table;
    this.tables = tables;
    this.lowering = lowering;
    marks = new MarkMutants(lowering);
  }

  Structure.Table define(Procedure procedure) {
    for (RowGroup group : table.getGroups()) {
      if (group.getKind() != GroupKind.CALL
          && ProblemLog.attempt(() -> variableOf(group)).isEmpty()) {
        continue;
      }
      if (group.getKind() == GroupKind.WHEN) {
        collectConditions(group);
      } else {
        collectUpdates(group);
      }
    }
    List<Structure.Rule> rules = new ArrayList<>();
    List<Stmt> steps = new ArrayList<>();
    for (Column column : table.getColumns()) {
      Code code = lowering.code(column);
      Structure.Rule rule = ruleOf(column);
      rules.add(rule);
      Stmt fire =
          code.sequence(
              code.probe(rule.goal()),
              code.sequence(marks.updates(column, updates.get(column))),
              code.giveBack(code.bool(true)));
      steps.add(code.when(rule.condition(), fire));
    }
    lowering.define(procedure, lowering.code(table).sequence(steps));
    return new Structure.Table(Paths.ownName(table), procedure, rules, lowering.code(table).at());
  }

  private void collectConditions(RowGroup group) {
    ConditionRows rows = new ConditionRows(lowering);
    for (Row row : group.getRows()) {
      Set<Named> columns = columnsMarking(row);
      for (Expr test :
          ProblemLog.attempt(() -> rows.lower(row, variableOf(group))).stream().toList()) {
        marks.add(row, test, columns);
        Named variable = variableOf(group);
        for (Named column : columns) {
          conditions
              .computeIfAbsent(column, key -> new LinkedHashMap<>())
              .computeIfAbsent(variable, key -> new ArrayList<>())
              .add(test);
        }
      }
    }
  }

  private void collectUpdates(RowGroup group) {
    Set<Named> written = new HashSet<>();
    for (Row row : group.getRows()) {
      Set<Named> columns = columnsMarking(row);
      for (Stmt update : ProblemLog.attempt(() -> update(row, group)).stream().toList()) {
        marks.add(row, update, columns);
        columns.forEach(column -> updates.put(column, update));
        if (group.getKind() == GroupKind.THEN) {
          columns.stream()
              .filter(written::contains)
              .findFirst()
              .ifPresent(column -> warnIfOverwrites(row, update, column));
          written.addAll(columns);
        }
      }
    }
  }

  /** Two values in one column are a slip of the mouse more often than not. */
  private void warnIfOverwrites(Row row, Stmt update, Named column) {
    Footprint footprint = Footprint.of(update, lowering.bodies());
    if (footprint.writes().stream().noneMatch(footprint.reads()::contains)) {
      lowering.warn(
          row.getValue(),
          "in column " + column.getName() + " this replaces the value that a row above it gives");
    }
  }

  private Structure.Rule ruleOf(Column column) {
    Code code = lowering.code(column);
    Goal goal = new Goal(Paths.goalId(column), Criterion.COLUMN, column.getName(), code.at());
    List<Expr> sides =
        conditions.getOrDefault(column, Map.of()).values().stream()
            .map(rows -> join(marks.conditions(column, rows), code::or))
            .toList();
    return new Structure.Rule(
        goal,
        sides.isEmpty()
            ? code.bool(true)
            : new Expr.Decision(
                goal.id(),
                Paths.inInstance(column, ": ", goal.label()),
                join(sides, code::and),
                code.at()));
  }

  /** As a balanced tree, so that a tall table is no deep expression. */
  private static Expr join(List<Expr> operands, BinaryOperator<Expr> operator) {
    int half = (operands.size() + 1) / 2;
    return operands.size() == 1
        ? operands.get(0)
        : operator.apply(
            join(operands.subList(0, half), operator),
            join(operands.subList(half, operands.size()), operator));
  }

  private Set<Named> columnsMarking(Row row) {
    Set<Named> columns = new LinkedHashSet<>();
    for (int i = 0; i < row.getMarks().size(); i++) {
      NameLookup lookup = lowering.names().column(row, row.getMarks().get(i));
      int position = i;
      lookup
          .found()
          .or(() -> ProblemLog.attempt(() -> lowering.require(lookup, row, markAt(row, position))))
          .ifPresent(columns::add);
    }
    return columns;
  }

  private Location markAt(Row row, int position) {
    return lowering
        .source()
        .locationOf(
            NodeModelUtils.findNodesForFeature(row, ModelPackage.Literals.ROW__MARKS)
                .get(position));
  }

  private Named variableOf(RowGroup group) {
    return lowering.require(
        lowering.names().resolve(group), group, ModelPackage.Literals.ROW_GROUP__VARIABLE);
  }

  private Stmt update(Row row, RowGroup group) {
    if (group.getKind() == GroupKind.CALL) {
      return lowering.code(row).run(tables.calledBy(row, table));
    }
    String operator = Objects.requireNonNullElse(row.getOperator(), "=");
    return new AssignLowering(lowering.expressions())
        .update(variableOf(group), operator, row.getValue(), row.getValue());
  }
}
