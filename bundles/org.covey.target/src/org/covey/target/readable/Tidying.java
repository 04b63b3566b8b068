package org.covey.target.readable;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/**
 * Takes out the statements that do nothing or cannot be reached, and the jumps that are not needed.
 */
final class Tidying {
  private final HelperCalls helpers;
  private final ExprFolding folding;

  Tidying(HelperCalls helpers, ExprBounds bounds) {
    this.helpers = helpers;
    folding = new ExprFolding(helpers, bounds);
  }

  Stmt stmt(Stmt whole) {
    Stmt stmt = StatementLists.mapParts(StatementLists.mapHead(whole, folding::expr), this::stmt);
    return switch (stmt.kind()) {
      case ASSIGN, EXIT, LOOP, RETURN, PROBE, PRINT, FAIL, STOP -> stmt;
      case EVALUATE -> effectsOf(((Stmt.Evaluate) stmt).value());
      case SEQUENCE -> sequence((Stmt.Sequence) stmt);
      case IF -> branch((Stmt.If) stmt);
      case SWITCH -> select((Stmt.Switch) stmt);
      case BLOCK -> JumpRemoval.withoutLastExits((Stmt.Block) stmt);
    };
  }

  /** Only calls are left to stand as statements. */
  private Stmt effectsOf(Expr expr) {
    Code code = new Code(expr.at());
    if (helpers.isQuiet(expr)) {
      return code.nothing();
    }
    return switch (expr.kind()) {
      case AFTER -> code.evaluate(expr);
      case LOGIC -> {
        Expr.Logic e = (Expr.Logic) expr;
        yield branch(
            new Stmt.If(
                e.isAnd() ? e.left() : ExprFolding.negated(e.left()),
                effectsOf(e.right()),
                code.nothing(),
                e.at()));
      }
      case CHOOSE ->
          branch(
              new Stmt.If(
                  expr.operand(0),
                  effectsOf(expr.operand(1)),
                  effectsOf(expr.operand(2)),
                  expr.at()));
      case CALL ->
          helpers.helperOf(expr).map(Helper::isCheck).orElse(true)
              ? code.evaluate(expr)
              : effectsOfOperands(expr);
      case CONST, GET, LOAD, UNARY, BINARY, COMPARE, CAST, DECISION, CONDITION ->
          effectsOfOperands(expr);
    };
  }

  private Stmt effectsOfOperands(Expr expr) {
    return new Code(expr.at())
        .sequence(Trees.children(expr).stream().map(operand -> effectsOf((Expr) operand)).toList());
  }

  private static Stmt sequence(Stmt.Sequence sequence) {
    List<Stmt> reached = new ArrayList<>();
    for (Stmt each : StatementLists.of(sequence)) {
      reached.add(each);
      if (!StatementLists.completes(each)) {
        break;
      }
    }
    return new Code(sequence.at()).sequence(JumpRemoval.withJunctionsNested(reached));
  }

  private Stmt branch(Stmt.If s) {
    Code code = new Code(s.at());
    if (s.condition() instanceof Expr.Const c) {
      return c.value() != 0 ? s.then() : s.otherwise();
    } else if (StatementLists.isEmpty(s.then())) {
      return StatementLists.isEmpty(s.otherwise())
          ? effectsOf(s.condition())
          : code.when(ExprFolding.negated(s.condition()), s.otherwise());
    } else if (s.otherwise() instanceof Stmt.Exit
        || (s.otherwise() instanceof Stmt.Return && StatementLists.completes(s.then()))) {
      return code.sequence(code.when(ExprFolding.negated(s.condition()), s.otherwise()), s.then());
    } else if (s.then() instanceof Stmt.If inner
        && StatementLists.isEmpty(s.otherwise())
        && StatementLists.isEmpty(inner.otherwise())) {
      return code.when(code.and(s.condition(), inner.condition()), inner.then());
    }
    return s;
  }

  private Stmt select(Stmt.Switch s) {
    if (s.value() instanceof Expr.Const c) {
      return s.cases().getOrDefault((int) c.value(), s.otherwise());
    } else if (!StatementLists.isEmpty(s.otherwise())) {
      return s;
    }
    SortedMap<Integer, Stmt> cases = new TreeMap<>(s.cases());
    cases.values().removeIf(StatementLists::isEmpty);
    return cases.isEmpty()
        ? effectsOf(s.value())
        : new Stmt.Switch(s.value(), cases, s.otherwise(), s.at());
  }
}
