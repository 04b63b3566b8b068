package org.covey.language.table;

import java.util.Objects;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.language.lower.ExprLowering;
import org.covey.language.lower.ExprMutants;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.Purity;
import org.covey.language.lower.Value;
import org.covey.language.model.Binary;
import org.covey.language.model.Expression;
import org.covey.language.model.Named;
import org.covey.language.model.Row;
import org.covey.language.model.RowTest;
import org.covey.language.names.Paths;
import org.covey.language.names.StructPart;

/** Lowers the rows under a table's inputs. Each is one condition, however many tests it joins. */
final class ConditionRows {
  private final Lowering lowering;
  private final ExprLowering expressions;

  ConditionRows(Lowering lowering) {
    this.lowering = lowering;
    expressions = lowering.expressions();
  }

  Expr lower(Row row, Named variable) {
    Expression written = row.getValue();
    Expr test = test(written, expressions.read(variable, written));
    Purity.require(test, "a table's condition", lowering);
    String text =
        (variable instanceof StructPart ? Paths.ownName(variable) : variable.getName())
            + (startsBare(written) ? " is " : " ")
            + lowering.source().textOf(written);
    return new Expr.Condition(text, test, lowering.source().locationOf(written));
  }

  private static boolean startsBare(Expression written) {
    return written instanceof Binary both
        ? startsBare(both.getLeft())
        : ((RowTest) written).getOperator() == null;
  }

  private Expr test(Expression written, Value variable) {
    Code code = lowering.code(written);
    if (written instanceof Binary both) {
      Expr left = test(both.getLeft(), variable);
      Expr right = test(both.getRight(), variable);
      return lowering.mutations().logic(both, left, right);
    }
    RowTest test = (RowTest) written;
    if (test.getHigh() == null) {
      String relation = Objects.requireNonNullElse(test.getOperator(), "==");
      Expr compared = compare(relation, variable, test.getValue());
      // A bare value has no operator, and its slips are those of the row's marks.
      return test.getOperator() == null
          ? compared
          : lowering.mutations().operator(compared, variable.labels(), test);
    }
    return code.and(
        end(">=", variable, test, test.getValue()), end("<=", variable, test, test.getHigh()));
  }

  private Expr end(String relation, Value variable, RowTest range, Expression bound) {
    ExprMutants mutations = lowering.mutations();
    return mutations
        .mutator()
        .operator(
            compare(relation, variable, bound),
            variable.labels(),
            () -> mutations.siteOf(bound, mutations.siteOf(range).text()));
  }

  private Expr compare(String relation, Value variable, Expression bound) {
    return expressions
        .operators()
        .binary(relation, variable, expressions.value(bound), bound)
        .code();
  }
}
