package org.covey.language.table;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.source.Location;
import org.covey.language.lower.Assignments;
import org.covey.language.lower.Expressions;
import org.covey.language.lower.Footprint;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Report;
import org.covey.language.lower.Value;
import org.covey.language.model.Binary;
import org.covey.language.model.Column;
import org.covey.language.model.Expression;
import org.covey.language.model.GroupKind;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.RowTest;
import org.covey.language.model.Table;
import org.covey.language.names.Lookup;
import org.covey.language.names.Paths;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/**
 * Lowers one table. A column needs one of its marked rows for each variable; the leftmost column
 * that has them fires, and its updates run from top to bottom.
 */
final class TableLowering {
  private final Table table;
  private final Tables tables;
  private final Lowering lowering;
  private final Expressions expressions;
  private final Map<Named, Map<Named, Expr>> conditions = new HashMap<>();
  private final ListMultimap<Named, Stmt> updates = ArrayListMultimap.create();

  TableLowering(Table table, Tables tables, Lowering lowering) {
    this.table = table;
    this.tables = tables;
    this.lowering = lowering;
    expressions = lowering.expressions();
  }

  Structure.Table define(Procedure procedure) {
    for (RowGroup group : table.getGroups()) {
      if (group.getKind() != GroupKind.CALL) {
        Report.attempt(() -> variableOf(group));
      }
      for (Row row : group.getRows()) {
        Set<Named> columns = columnsMarking(row);
        if (group.getKind() == GroupKind.WHEN) {
          Report.attempt(() -> condition(row, group))
              .ifPresent(test -> require(test, group, columns));
        } else {
          Report.attempt(() -> update(row, group))
              .ifPresent(update -> columns.forEach(column -> updates.put(column, update)));
        }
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
              code.sequence(updates.get(column)),
              code.giveBack(code.bool(true)));
      steps.add(code.when(rule.condition(), fire));
    }
    lowering.define(procedure, lowering.code(table).sequence(steps));
    return new Structure.Table(table.getName(), procedure, rules, lowering.code(table).at());
  }

  private Structure.Rule ruleOf(Column column) {
    Code code = lowering.code(column);
    Goal goal = new Goal(Paths.goalId(column), Criterion.COLUMN, column.getName(), code.at());
    Expr enabled =
        conditions.getOrDefault(column, Map.of()).values().stream()
            .reduce(code.bool(true), code::and);
    return new Structure.Rule(
        goal,
        enabled instanceof Expr.Const
            ? enabled
            : new Expr.Decision(goal.id(), goal.label(), enabled, code.at()));
  }

  private void require(Expr test, RowGroup group, Set<Named> columns) {
    Named variable = variableOf(group);
    for (Named column : columns) {
      conditions
          .computeIfAbsent(column, key -> new LinkedHashMap<>())
          .merge(variable, test, lowering.code(group)::or);
    }
  }

  private Set<Named> columnsMarking(Row row) {
    Set<Named> columns = new LinkedHashSet<>();
    for (int i = 0; i < row.getMarks().size(); i++) {
      Lookup lookup = lowering.names().column(row, row.getMarks().get(i));
      int position = i;
      lookup
          .found()
          .or(() -> Report.attempt(() -> lowering.require(lookup, row, markAt(row, position))))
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
        lowering.names().resolve(group),
        group,
        lowering.source().locationOf(group, ModelPackage.Literals.ROW_GROUP__VARIABLE));
  }

  private Expr condition(Row row, RowGroup group) {
    Expression written = row.getValue();
    Value variable = expressions.read(variableOf(group), written);
    Expr test = test(written, variable);
    Footprint.requirePure(test, "a table's condition", lowering);
    boolean isBare = written instanceof RowTest single && single.getOperator() == null;
    String text = group.getVariable() + (isBare ? " is " : " ") + lowering.source().textOf(written);
    return new Expr.Condition(text, test, lowering.source().locationOf(written));
  }

  private Expr test(Expression written, Value variable) {
    Code code = lowering.code(written);
    if (written instanceof Binary both) {
      Expr left = test(both.getLeft(), variable);
      Expr right = test(both.getRight(), variable);
      return both.getOperator().equals("&&") ? code.and(left, right) : code.or(left, right);
    }
    RowTest test = (RowTest) written;
    return test.getHigh() == null
        ? compare(Objects.requireNonNullElse(test.getOperator(), "=="), variable, test.getValue())
        : code.and(
            compare(">=", variable, test.getValue()), compare("<=", variable, test.getHigh()));
  }

  private Expr compare(String relation, Value variable, Expression bound) {
    return expressions
        .operators()
        .binary(relation, variable, expressions.value(bound), bound)
        .code();
  }

  private Stmt update(Row row, RowGroup group) {
    if (group.getKind() == GroupKind.CALL) {
      return lowering.code(row).run(tables.calledBy(row));
    }
    String operator = Objects.requireNonNullElse(row.getOperator(), "=");
    return new Assignments(expressions)
        .update(variableOf(group), operator, row.getValue(), row.getValue());
  }
}
