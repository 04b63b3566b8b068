package org.covey.c.lower;

import org.covey.c.memory.Value;
import org.covey.c.parse.Syntax;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;

/** Lowers conditions, and marks the decisions and conditions that the user wrote. */
final class Conditions {
  private final Context context;

  Conditions(Context context) {
    this.context = context;
  }

  /** Whether it is a decision wherever it stands: a comparison, {@code &&} or {@code ||}. */
  static boolean isBoolean(IASTExpression expression) {
    return expression instanceof IASTBinaryExpression binary
        && (isLogic(binary) || Operators.relationOf(binary) != null);
  }

  private static boolean isLogic(IASTBinaryExpression binary) {
    return binary.getOperator() == IASTBinaryExpression.op_logicalAnd
        || binary.getOperator() == IASTBinaryExpression.op_logicalOr;
  }

  Expr decision(IASTExpression expression) {
    IASTExpression inner = Syntax.withoutBrackets(expression);
    Expr condition = structure(inner);
    if (condition instanceof Expr.Const) {
      return condition;
    }
    return context
        .nameOf(inner, () -> context.text(inner))
        .<Expr>map(name -> new Expr.Decision(name.key(), name.label(), condition, name.at()))
        .orElse(condition);
  }

  private Expr structure(IASTExpression expression) {
    IASTExpression inner = Syntax.withoutBrackets(expression);
    Code code = new Code(context.at(inner));
    if (inner instanceof IASTBinaryExpression binary && isLogic(binary)) {
      Expr left = context.nested(inner, () -> structure(binary.getOperand1()));
      Expr right = context.nested(inner, () -> structure(binary.getOperand2()));
      Expr joined =
          binary.getOperator() == IASTBinaryExpression.op_logicalAnd
              ? code.and(left, right)
              : code.or(left, right);
      return left instanceof Expr.Const ? joined : context.mutations.operator(inner, joined);
    }
    if (Syntax.isUnary(inner, IASTUnaryExpression.op_not)) {
      Expr operand =
          context.nested(inner, () -> structure(((IASTUnaryExpression) inner).getOperand()));
      return context.mutations.operator(inner, code.not(operand));
    }
    Expr truth = truth(inner, code);
    return truth instanceof Expr.Const
        ? truth
        : new Expr.Condition(Marks.shortened(context.text(inner)), truth, code.at());
  }

  private Expr truth(IASTExpression expression, Code code) {
    if (expression instanceof IASTBinaryExpression binary) {
      Relation relation = Operators.relationOf(binary);
      if (relation != null) {
        Value left = context.expressions.value(binary.getOperand1());
        Value right = context.expressions.value(binary.getOperand2());
        Expr compared = new Operators(context, code).compare(relation, left, right);
        return context.mutations.operator(binary, compared, left, right);
      }
    }
    return Conversions.truth(context.expressions.value(expression), code);
  }
}
