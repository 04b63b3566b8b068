package org.covey.core.criteria;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/** The locals whose values are certain at one point of one path. */
final class Knowledge {
  private final Map<Local, OptionalLong> values;

  private Knowledge(Map<Local, OptionalLong> values) {
    this.values = values;
  }

  static Knowledge onEntry(Procedure procedure) {
    Knowledge knowledge = new Knowledge(new HashMap<>());
    procedure.parameters().forEach(local -> knowledge.values.put(local, OptionalLong.empty()));
    return knowledge;
  }

  Knowledge copy() {
    return new Knowledge(new HashMap<>(values));
  }

  void forgetAssignedIn(Node code) {
    Trees.forEach(
        code,
        node -> {
          if (node instanceof Stmt.Assign assign && assign.target() instanceof Expr.Get target) {
            values.put(target.local(), OptionalLong.empty());
          }
        });
  }

  void assign(Stmt.Assign assign) {
    forgetAssignedIn(assign.target());
    OptionalLong value = evaluate(assign.value());
    if (assign.target() instanceof Expr.Get target) {
      values.put(target.local(), value);
    }
  }

  OptionalLong evaluate(Expr expr) {
    forgetAssignedIn(expr);
    return folded(expr) instanceof Expr.Const c ? OptionalLong.of(c.value()) : OptionalLong.empty();
  }

  private Expr folded(Expr expr) {
    Code code = Snippets.CODE;
    if (expr instanceof Expr.Get e) {
      OptionalLong value = values.getOrDefault(e.local(), OptionalLong.of(0));
      return value.isPresent() ? code.constant(e.type(), value.getAsLong()) : e;
    } else if (expr instanceof Expr.Unary e) {
      return code.unary(e.op(), folded(e.operand()));
    } else if (expr instanceof Expr.Binary e) {
      return code.binary(e.op(), folded(e.left()), folded(e.right()));
    } else if (expr instanceof Expr.Compare e) {
      return code.compare(e.relation(), folded(e.left()), folded(e.right()));
    } else if (expr instanceof Expr.Logic e) {
      Expr left = folded(e.left());
      Expr right = folded(e.right());
      boolean swap = right instanceof Expr.Const;
      return e.isAnd()
          ? code.and(swap ? right : left, swap ? left : right)
          : code.or(swap ? right : left, swap ? left : right);
    } else if (expr instanceof Expr.Choose e) {
      return code.choose(folded(e.condition()), folded(e.ifTrue()), folded(e.ifFalse()));
    } else if (expr instanceof Expr.Cast e) {
      return code.cast(e.type(), folded(e.operand()));
    } else if (expr instanceof Expr.Decision e) {
      return folded(e.condition());
    }
    return expr instanceof Expr.Condition e ? folded(e.code()) : expr;
  }
}
