package org.covey.core.bytecode;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.covey.core.analysis.Slice;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.source.Location;

/**
 * Numbers what a step's course can turn on: each comparison, each other boolean that is tested, and
 * each case of a switch. Branch {@code b} has the outcomes {@code 2b} (false) and {@code 2b + 1}
 * (true); a case only ever has the second.
 */
public final class Branches {
  private final List<Expr> tests = new ArrayList<>();
  private final List<Location> places = new ArrayList<>();
  private final Machine marked;

  public Branches(Machine machine) {
    marked = machine.toBuilder().rewrite(new Marker()::stmt).build();
  }

  public int outcomeCount() {
    return 2 * tests.size();
  }

  /** The boolean that the outcome is a value of; for a case, the constant true. */
  public Expr testOf(int outcome) {
    return tests.get(outcome / 2);
  }

  /** Where the branch is, or else the decision or statement that it is part of. */
  public Location placeOf(int outcome) {
    return places.get(outcome / 2);
  }

  /** The machine, with a decision around each branch and no other. */
  public Machine marked() {
    return marked;
  }

  /** The number of a branch in the marked machine. */
  public static int numberOf(Expr.Decision mark) {
    return Integer.parseInt(mark.id());
  }

  /** The numbers of the branches in a slice of the marked machine. */
  public static BitSet numbersIn(Slice slice) {
    BitSet numbers = new BitSet();
    slice.find(Expr.Decision.class).forEach(mark -> numbers.set(numberOf(mark)));
    for (Stmt.Switch select : slice.find(Stmt.Switch.class)) {
      for (Stmt body :
          Stream.concat(select.cases().values().stream(), Stream.of(select.otherwise())).toList()) {
        // Only the switches within an assumption have no marks.
        if (body instanceof Stmt.Sequence parts
            && !parts.statements().isEmpty()
            && parts.statements().get(0) instanceof Stmt.Evaluate first
            && first.value() instanceof Expr.Decision mark) {
          numbers.set(numberOf(mark));
        }
      }
    }
    return numbers;
  }

  /** Compiles the machine so that its runners trace each step's outcomes and distances. */
  public CompiledMachine compile() {
    return new CompiledMachine(marked, outcomeCount());
  }

  /** The machine with a further goal for each outcome, in order, after its own goals. */
  public Machine withOutcomeGoals() {
    List<Goal> goals = new ArrayList<>(marked.goals());
    int first = goals.size();
    for (int outcome = 0; outcome < outcomeCount(); outcome++) {
      goals.add(new Goal("#outcome " + outcome, Criterion.CONDITION, "", placeOf(outcome)));
    }
    Rewriter prober =
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            if (!(expr instanceof Expr.Decision mark)) {
              return super.expr(expr);
            }
            Code code = new Code(mark.at());
            int ifFalse = first + 2 * numberOf(mark);
            return code.choose(
                expr(mark.condition()),
                code.after(code.probe(goals.get(ifFalse + 1)), code.bool(true)),
                code.after(code.probe(goals.get(ifFalse)), code.bool(false)));
          }
        };
    return marked.toBuilder().rewrite(prober::stmt).goals(goals).build();
  }

  private final class Marker extends Rewriter {
    private Location around = Location.NONE;

    @Override
    public Expr expr(Expr expr) {
      return expr.type() == Type.BOOL ? bool(expr, false) : chosen(expr);
    }

    private Expr chosen(Expr expr) {
      return expr instanceof Expr.Choose e
          ? new Expr.Choose(bool(e.condition(), true), expr(e.ifTrue()), expr(e.ifFalse()), e.at())
          : super.expr(expr);
    }

    private Expr bool(Expr expr, boolean tested) {
      enter(expr);
      if (expr instanceof Expr.Decision e) {
        return bool(e.condition(), tested);
      } else if (expr instanceof Expr.Condition e) {
        return bool(e.code(), tested);
      } else if (expr instanceof Expr.Logic e) {
        return new Expr.Logic(e.isAnd(), bool(e.left(), true), bool(e.right(), tested), e.at());
      } else if (expr instanceof Expr.Unary e) {
        return new Expr.Unary(UnaryOp.NOT, bool(e.operand(), tested), e.at());
      } else if (expr instanceof Expr.After e) {
        return new Expr.After(stmt(e.effect()), bool(e.value(), tested), e.at());
      } else if (expr instanceof Expr.Cast e && e.operand().type() != Type.BOOL) {
        return mark(OperatorEmitter.isNonZero(expr(e.operand()), e.at()));
      }
      boolean isBranch = expr instanceof Expr.Compare || (tested && !(expr instanceof Expr.Const));
      return isBranch ? mark(chosen(expr)) : chosen(expr);
    }

    private void enter(Node node) {
      around = node.at().line() > 0 ? node.at() : around;
    }

    private Expr mark(Expr test) {
      tests.add(test);
      places.add(test.at().line() > 0 ? test.at() : around);
      return new Expr.Decision(Integer.toString(tests.size() - 1), "", test, test.at());
    }

    @Override
    public Stmt stmt(Stmt stmt) {
      enter(stmt);
      if (stmt instanceof Stmt.If s
          && s.otherwise() instanceof Stmt.Fail fail
          && fail.isAssumption()) {
        // A search has no use for breaking an assumption.
        return stmt;
      } else if (stmt instanceof Stmt.If s) {
        return new Stmt.If(bool(s.condition(), true), stmt(s.then()), stmt(s.otherwise()), s.at());
      } else if (stmt instanceof Stmt.Switch s) {
        Expr value = expr(s.value());
        SortedMap<Integer, Stmt> cases = new TreeMap<>();
        s.cases().forEach((key, body) -> cases.put(key, markCase(body)));
        return new Stmt.Switch(value, cases, markCase(s.otherwise()), s.at());
      }
      return super.stmt(stmt);
    }

    private Stmt markCase(Stmt body) {
      Code code = new Code(body.at());
      return code.sequence(code.evaluate(mark(code.bool(true))), stmt(body));
    }
  }
}
