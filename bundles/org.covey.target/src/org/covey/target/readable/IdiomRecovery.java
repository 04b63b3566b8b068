package org.covey.target.readable;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.NumberFormulas;
import org.covey.core.machine.Observations;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.jspecify.annotations.Nullable;

/**
 * The first pass. It takes out what only serves coverage, turns what the lowering has spelled out
 * back into {@link Helper}s, and makes a check of each fault that an operator has by itself.
 */
final class IdiomRecovery extends Rewriter {
  /** Their probes stay, and become comments. */
  private static final Set<Criterion> COMMENTED = Set.of(Criterion.TRANSITION, Criterion.COLUMN);

  private final HelperCalls helpers;

  private final Set<Variable> written = new HashSet<>();

  IdiomRecovery(ProgramDraft draft) {
    helpers = draft.helpers();
    draft.bodies().values().forEach(body -> written.addAll(Footprint.of(body, Map.of()).writes()));
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    boolean isForCoverage =
        Observations.isOne(stmt)
            || (stmt instanceof Stmt.Probe probe && !COMMENTED.contains(probe.goal().criterion()));
    return isForCoverage ? new Code(stmt.at()).nothing() : super.stmt(stmt);
  }

  @Override
  public Expr.Place place(Expr.Place place) {
    if (!(place instanceof Expr.Load load) || load.fixedElement() >= 0) {
      return place;
    }
    Code code = new Code(load.at());
    Variable array = load.variable();
    Expr index =
        code.cast(
            load.index().type().bits() < Integer.SIZE ? Type.I32 : load.index().type(),
            expr(load.index()));
    Expr checked = inRange(index, 0, array.length() - 1L, "the index is outside " + array.name());
    // A scalar has no index to write, so its check comes first.
    return code.load(
        array,
        array.shape().isEmpty() ? code.after(code.evaluate(checked), code.int32(0)) : checked);
  }

  @Override
  public Expr expr(Expr expr) {
    Code code = new Code(expr.at());
    return switch (expr.kind()) {
      case CONST, GET, UNARY, COMPARE, LOGIC, CALL -> super.expr(expr);
      case LOAD ->
          isAlwaysZero((Expr.Load) expr) ? code.constant(expr.type(), 0) : super.expr(expr);
      case DECISION, CONDITION -> expr(expr.operand(0));
      case BINARY -> {
        Expr.Binary e = (Expr.Binary) expr;
        yield new Expr.Binary(e.type(), e.op(), expr(e.left()), rightOf(e), e.at());
      }
      case CAST ->
          expr.type() == Type.BOOL
              ? code.compare(
                  Relation.NE, expr(expr.operand(0)), code.constant(expr.operand(0).type(), 0))
              : super.expr(expr);
      case CHOOSE -> formula((Expr.Choose) expr, code).orElseGet(() -> super.expr(expr));
      case AFTER -> rangeCheck((Expr.After) expr, code).orElseGet(() -> super.expr(expr));
    };
  }

  private boolean isAlwaysZero(Expr.Load load) {
    return load.variable().role() == Variable.Role.SCRATCH
        && load.fixedElement() >= 0
        && !written.contains(load.variable());
  }

  private Expr rightOf(Expr.Binary e) {
    return e.mayDivideByZero()
        ? helpers.check(Helper.NON_ZERO, "division by zero", new Code(e.at()), expr(e.right()))
        : expr(e.right());
  }

  private Expr inRange(Expr value, long low, long high, String fault) {
    Code code = new Code(value.at());
    return helpers.check(
        Helper.IN_RANGE,
        fault,
        code,
        value,
        code.constant(value.type(), low),
        code.constant(value.type(), high));
  }

  /** Guesses the operands, and asks whether the formula of them is this very code. */
  private Optional<Expr> formula(Expr.Choose e, Code code) {
    if (e.ifFalse() instanceof Expr.Binary rest
        && rest.op() == BinaryOp.REMAINDER
        && Trees.isHarmless(rest.left())
        && Trees.isHarmless(rest.right())
        && e.equals(NumberFormulas.modulo(code, rest, rest.right()))) {
      return Optional.of(helpers.call(Helper.MODULO, code, expr(rest.left()), rightOf(rest)));
    }
    if (!(e.condition() instanceof Expr.Compare test)
        || e.type() == Type.BOOL
        || test.left().type() != e.type()
        || !Trees.isHarmless(e)) {
      return Optional.empty();
    }
    Expr x = test.left();
    Expr limit = test.right();
    if (e.ifFalse() instanceof Expr.Choose inner
        && e.equals(NumberFormulas.saturate(code, x, limit, inner.ifTrue()))) {
      return Optional.of(
          helpers.call(Helper.SATURATE, code, expr(x), expr(limit), expr(inner.ifTrue())));
    } else if (e.equals(NumberFormulas.atMost(code, x, limit))) {
      return Optional.of(helpers.call(Helper.MIN, code, expr(x), expr(limit)));
    } else if (e.equals(NumberFormulas.atLeast(code, x, limit))) {
      return Optional.of(helpers.call(Helper.MAX, code, expr(x), expr(limit)));
    }
    return e.equals(NumberFormulas.sign(code, x))
        ? Optional.of(helpers.call(Helper.SIGN, code, expr(x)))
        : Optional.empty();
  }

  /** A value is held, fails if it is outside two constants, and is then the result. */
  private Optional<Expr> rangeCheck(Expr.After e, Code code) {
    Expr result = e.value() instanceof Expr.Cast cast ? cast.operand() : e.value();
    List<Stmt> steps = StatementLists.of(e.effect());
    if (!(steps.size() == 2
        && steps.get(0) instanceof Stmt.Assign held
        && result instanceof Expr.Get
        && held.target().equals(result)
        && steps.get(1) instanceof Stmt.If check
        && check.then() instanceof Stmt.Fail fail
        && StatementLists.isEmpty(check.otherwise())
        && StorageTypes.isInModel(e.at()))) {
      return Optional.empty();
    }
    boolean isNegated = check.condition() instanceof Expr.Unary;
    Expr test = isNegated ? check.condition().operand(0) : check.condition();
    if (test instanceof Expr.Logic both
        && both.isAnd() == isNegated
        && (isNegated || result.type() == Type.I64)
        && bound(both.left(), result, isNegated ? Relation.GE : Relation.LT)
            instanceof Expr.Const low
        && bound(both.right(), result, isNegated ? Relation.LE : Relation.GE)
            instanceof Expr.Const high) {
      long last = isNegated ? high.value() : high.value() - 1;
      return Optional.of(
          code.cast(e.type(), inRange(expr(held.value()), low.value(), last, fail.message())));
    }
    return Optional.empty();
  }

  private static @Nullable Expr bound(Expr test, Expr subject, Relation relation) {
    return test instanceof Expr.Compare compare
            && compare.relation() == relation
            && compare.left().equals(subject)
        ? compare.right()
        : null;
  }
}
