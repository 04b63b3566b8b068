package org.covey.core.criteria;

import static org.covey.core.criteria.ProbeCode.CODE;
import static org.covey.core.criteria.ProbeCode.all;
import static org.covey.core.criteria.ProbeCode.when;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.source.Location;

/**
 * One decision as a tree of conditions, with its probes.
 *
 * <p>Each run of {@code &&} or {@code ||} notes the last operand that it evaluated. From the
 * outcome, that tells which conditions were not masked: in a true {@code &&} those of every
 * operand, and in a false one those of the last alone.
 */
final class ConditionTree {
  private sealed interface Term {
    Expr code();
  }

  private record Fixed(Expr code) implements Term {}

  private record Leaf(Expr code, String key, String text, Location at) implements Term {}

  private record Not(Expr code, Term operand) implements Term {}

  private record Run(Expr code, boolean isAnd, List<Term> operands, Local last) implements Term {}

  private final Expr.Decision written;
  private final Rewriter inner;
  private final GoalFactory goals;
  private final LocalPool pool;
  private final boolean compound;
  private final Map<String, Integer> ranks = new HashMap<>();
  private final Term root;

  /** The rewriter serves the decisions that stand inside conditions. */
  ConditionTree(Expr.Decision written, Rewriter inner, GoalFactory goals, LocalPool pool) {
    this.pool = pool;
    this.written = written;
    this.inner = inner;
    this.goals = goals;
    compound = conditionsIn(written.condition()) > 1;
    root = term(written.condition());
  }

  private static boolean isNot(Expr expr) {
    return expr instanceof Expr.Unary unary && unary.op() == UnaryOp.NOT;
  }

  private static int conditionsIn(Node node) {
    if (node instanceof Expr.Logic || isNot((Expr) node)) {
      return Trees.children(node).stream().mapToInt(ConditionTree::conditionsIn).sum();
    }
    return isFixed((Expr) node) ? 0 : 1;
  }

  private static boolean isFixed(Expr expr) {
    return expr instanceof Expr.Const
        || (expr instanceof Expr.Condition marked && marked.code() instanceof Expr.Const);
  }

  /** The decision with the probes of its conditions. */
  Expr decision() {
    return new Expr.Decision(written.id(), written.label(), root.code(), written.at());
  }

  private Term term(Expr expr) {
    if (isFixed(expr)) {
      return new Fixed(expr);
    } else if (isNot(expr)) {
      Term operand = term(((Expr.Unary) expr).operand());
      return new Not(new Expr.Unary(UnaryOp.NOT, operand.code(), expr.at()), operand);
    } else if (expr instanceof Expr.Logic logic) {
      return run(logic);
    }
    return leaf(
        expr instanceof Expr.Condition marked
            ? marked
            : new Expr.Condition(written.label(), expr, expr.at()));
  }

  private Term run(Expr.Logic logic) {
    Local last = pool.take(Type.I32);
    List<Term> operands = new ArrayList<>();
    List<Expr> codes = new ArrayList<>();
    for (Expr each : ProbeCode.operands(logic, logic.isAnd())) {
      Term operand = term(each);
      Stmt note = CODE.assign(last, CODE.int32(operands.size()));
      operands.add(operand);
      codes.add(
          compound && goals.wants(Criterion.MCDC)
              ? CODE.after(note, operand.code())
              : operand.code());
    }
    Expr code =
        codes.stream()
            .reduce((a, b) -> new Expr.Logic(logic.isAnd(), a, b, logic.at()))
            .orElseThrow();
    return new Run(code, logic.isAnd(), operands, last);
  }

  private Term leaf(Expr.Condition condition) {
    String text = condition.text();
    int rank = ranks.merge(text, 1, Integer::sum);
    String key = written.id() + (compound ? ":" + text + (rank == 1 ? "" : "#" + rank) : "");
    if (compound) {
      goals.noteCondition(written.id(), written.label(), written.at(), key, text);
    }
    List<Stmt> before = new ArrayList<>();
    Expr code = inner.expr(condition.code());
    boolean bounded =
        goals.wants(Criterion.BOUNDARY)
            && condition.code() instanceof Expr.Compare compare
            && Boundaries.hasBound(compare);
    boolean counted = compound && goals.wants(Criterion.CONDITION);
    if ((bounded || counted) && !Trees.isHarmless(code)) {
      code =
          code instanceof Expr.Compare c
              ? new Expr.Compare(
                  c.relation(), kept(c.left(), before), kept(c.right(), before), c.at())
              : kept(code, before);
    }
    if (bounded && code instanceof Expr.Compare compare) {
      for (Boundaries.Point point :
          Boundaries.of((Expr.Compare) condition.code(), compare.left(), compare.right())) {
        before.add(
            when(
                point.test(),
                goals.probe(
                    Criterion.BOUNDARY,
                    key + ":" + point.side(),
                    text + ", " + point.label(),
                    condition.at())));
      }
    }
    Leaf leaf = new Leaf(code, key, text, condition.at());
    if (counted) {
      before.add(when(code, probe(leaf, true), probe(leaf, false)));
    }
    Expr marked = new Expr.Condition(text, code, condition.at());
    return new Leaf(
        before.isEmpty() ? marked : CODE.after(all(before), marked), key, text, leaf.at());
  }

  private Expr kept(Expr value, List<Stmt> before) {
    if (value instanceof Expr.Const) {
      return value;
    }
    Local local = pool.take(value.type());
    before.add(CODE.assign(local, value));
    return CODE.get(local);
  }

  private Stmt probe(Leaf leaf, boolean value) {
    return goals.probe(
        Criterion.CONDITION, leaf.key() + ":" + value, label(leaf, value, ""), leaf.at());
  }

  private String label(Leaf leaf, boolean value, String role) {
    return leaf.text() + " is " + value + role + " in " + written.label();
  }

  /** The probes to run once the outcome is known. */
  Stmt report(boolean outcome) {
    if (ranks.isEmpty()) {
      return CODE.nothing();
    }
    // With one condition the three criteria ask the same, so only the first wanted has the goal.
    Criterion criterion =
        Stream.of(Criterion.DECISION, Criterion.CONDITION, Criterion.MCDC)
            .filter(each -> !compound && goals.wants(each))
            .findFirst()
            .orElse(Criterion.DECISION);
    return all(
        goals.probe(
            criterion,
            written.id() + ":" + outcome,
            outcome + ": " + written.label(),
            written.at()),
        compound && goals.wants(Criterion.MCDC)
            ? unmasked(root, outcome, ConditionWays.FREE)
            : CODE.nothing());
  }

  /** For a term that had this value and was not masked, by way of the conditions to its left. */
  private Stmt unmasked(Term term, boolean value, ConditionWays left) {
    if (term instanceof Leaf leaf) {
      return goals.half(
          List.of(leaf.key()), left, value, label(leaf, value, " and decides"), leaf.at());
    } else if (term instanceof Not not) {
      return unmasked(not.operand(), !value, left);
    } else if (term instanceof Run run) {
      List<Stmt> parts = new ArrayList<>();
      List<ConditionWays> earlier = new ArrayList<>(List.of(left));
      for (Term operand : run.operands()) {
        Expr reached = value == run.isAnd() ? CODE.bool(true) : isLast(run, parts.size());
        parts.add(when(reached, unmasked(operand, value, ConditionWays.all(earlier))));
        if (goals.needsUniqueCause()) {
          addWays(earlier, operand, run.isAnd());
        }
      }
      return all(parts);
    }
    return CODE.nothing();
  }

  /**
   * Adds the ways in which a term can have got its value, if there are several. Only conditions to
   * the left of the one under test are evaluated in both halves of a pair, so holding them to one
   * way makes the pair unique-cause.
   */
  private static void addWays(List<ConditionWays> factors, Term term, boolean value) {
    if (term instanceof Not not) {
      addWays(factors, not.operand(), !value);
    } else if (term instanceof Run run && value == run.isAnd()) {
      run.operands().forEach(operand -> addWays(factors, operand, value));
    } else if (term instanceof Run run) {
      List<ConditionWays> endings = new ArrayList<>();
      List<ConditionWays> passed = new ArrayList<>();
      for (Term operand : run.operands()) {
        List<ConditionWays> ending = new ArrayList<>(passed);
        ending.add(ConditionWays.only(isLast(run, endings.size())));
        addWays(ending, operand, value);
        endings.add(ConditionWays.all(ending));
        addWays(passed, operand, !value);
      }
      factors.add(ConditionWays.either(endings));
    }
  }

  private static Expr isLast(Run run, int position) {
    return CODE.compare(Relation.EQ, CODE.get(run.last()), CODE.int32(position));
  }
}
