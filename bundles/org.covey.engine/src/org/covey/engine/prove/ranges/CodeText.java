package org.covey.engine.prove.ranges;

import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.engine.wording.Phrases;
import org.covey.engine.wording.Text;

/** Expressions as a user would write them. */
final class CodeText {
  private final Phrases phrases;

  CodeText(Phrases phrases) {
    this.phrases = phrases;
  }

  /** Whether it names nothing that Covey added to the model. */
  boolean isReadable(Expr expr) {
    if (expr instanceof Expr.Get get) {
      return !get.local().name().startsWith("$");
    } else if (expr instanceof Expr.After after) {
      return isReadable(after.value());
    }
    return expr instanceof Expr.Condition
        || Trees.children(expr).stream().allMatch(part -> isReadable((Expr) part));
  }

  String of(Expr expr) {
    return write(expr).text();
  }

  private Text write(Expr expr) {
    if (expr instanceof Expr.Const e) {
      return Text.atom(Phrases.value(Domain.of(e.type()), e.value()));
    } else if (expr instanceof Expr.Get e) {
      return Text.atom(e.local().name());
    } else if (expr instanceof Expr.Load e) {
      return Text.atom(
          e.index() instanceof Expr.Const c
              ? e.variable().nameOf((int) c.value())
              : e.variable().name() + "[" + of(e.index()) + "]");
    } else if (expr instanceof Expr.Unary e) {
      return Text.unary(e.op(), write(e.operand()));
    } else if (expr instanceof Expr.Binary e) {
      return Text.binary(e.op(), e.type(), write(e.left()), write(e.right()));
    } else if (expr instanceof Expr.Compare e) {
      return e.left() instanceof Expr.Load load && e.right() instanceof Expr.Const c
          ? phrases.comparison(of(load), load.variable(), e.relation(), c.value())
          : Text.compare(e.relation(), write(e.left()), write(e.right()));
    } else if (expr instanceof Expr.Logic e) {
      return Text.binary(
          e.isAnd() ? BinaryOp.AND : BinaryOp.OR, Type.BOOL, write(e.left()), write(e.right()));
    } else if (expr instanceof Expr.Choose e) {
      return Text.choose(write(e.condition()), write(e.ifTrue()), write(e.ifFalse()));
    } else if (expr instanceof Expr.Cast e) {
      return write(e.operand());
    } else if (expr instanceof Expr.Call e) {
      return Text.call(e.procedure().name(), e.arguments().stream().map(this::write).toList());
    } else if (expr instanceof Expr.After e) {
      return write(e.value());
    } else if (expr instanceof Expr.Decision e) {
      return write(e.condition());
    }
    return Text.quoted(((Expr.Condition) expr).text());
  }
}
