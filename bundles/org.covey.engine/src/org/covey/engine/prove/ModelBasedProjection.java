package org.covey.engine.prove;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.smt.TermSolver;

/**
 * Generalises one state to a cube of states that take the same way through a step, given the same
 * inputs: the comparisons on that way, with all but the state replaced by its value.
 */
final class ModelBasedProjection {
  private final Terms terms;
  private final TransitionSystem system;
  private final TermSolver solver;
  private final Valuation example;
  private final Set<Term> literals = new LinkedHashSet<>();
  private final Set<Term> queued = new HashSet<>();
  private final Deque<Term> pending = new ArrayDeque<>();
  private final Map<Term, Term> resolved = new HashMap<>();

  private ModelBasedProjection(TransitionSystem system, TermSolver solver, Valuation example) {
    this.system = system;
    terms = system.terms;
    this.solver = solver;
    this.example = example;
  }

  /** Conditions on the state that hold in the solver's example and make the targets hold. */
  static List<Term> of(
      TransitionSystem system, TermSolver solver, Valuation example, List<Term> targets) {
    ModelBasedProjection projection = new ModelBasedProjection(system, solver, example);
    targets.forEach(projection::need);
    while (!projection.pending.isEmpty()) {
      system.terms.work().spend(1);
      projection.justify(projection.pending.pop());
    }
    Set<Term> pinned =
        projection.literals.stream()
            .filter(ModelBasedProjection::pins)
            .map(literal -> literal.operand(0))
            .collect(Collectors.toSet());
    // That a mode is one state says that it is no other.
    return projection.literals.stream()
        .filter(
            literal ->
                !(literal.is(UnaryOp.NOT)
                    && pins(literal.operand(0))
                    && pinned.contains(literal.operand(0).operand(0))))
        .toList();
  }

  private static boolean pins(Term literal) {
    return literal.is(Relation.EQ) && literal.operand(1).isConstant();
  }

  /** The boolean must keep the value that it has in the example. */
  private void need(Term condition) {
    if (system.dependencies.readsState(condition) && queued.add(condition)) {
      pending.push(condition);
    }
  }

  private void justify(Term condition) {
    boolean holds = example.holds(condition);
    Term seen = solver.asSeen(condition);
    if (!seen.equals(condition) && !queued.contains(seen)) {
      need(seen);
    } else if (condition.is(UnaryOp.NOT) || condition.is(holds ? BinaryOp.AND : BinaryOp.OR)) {
      condition.operands().forEach(this::need);
    } else if (condition.operator() instanceof TermOperator.Binary) {
      // One operand settles it. One that is needed anyway, or is an input, adds nothing.
      condition.operands().stream()
          .filter(operand -> example.holds(operand) == holds)
          .min(
              Comparator.comparing(
                  operand -> !queued.contains(operand) && system.dependencies.readsState(operand)))
          .ifPresent(this::need);
    } else if (condition.operator() instanceof TermOperator.Choose) {
      need(condition.operand(0));
      need(taken(condition));
    } else {
      Term atom = resolve(condition);
      (holds ? atom : terms.not(atom)).conjuncts().forEach(this::add);
    }
  }

  private void add(Term literal) {
    Term atom = literal.is(UnaryOp.NOT) ? literal.operand(0) : literal;
    boolean isSplit =
        atom.is(Relation.EQ) && atom.operand(1).isConstant() && !Pdr.isControl(literal, system);
    if (isSplit && atom.equals(literal)) {
      // Two bounds can be dropped, widened or jumped one by one.
      keep(terms.compare(Relation.GE, atom.operand(0), atom.operand(1)));
      keep(terms.compare(Relation.LE, atom.operand(0), atom.operand(1)));
    } else if (isSplit && atom.operand(0).type().isInteger()) {
      Term below = terms.compare(Relation.LT, atom.operand(0), atom.operand(1));
      keep(
          example.holds(below)
              ? below
              : terms.compare(Relation.GT, atom.operand(0), atom.operand(1)));
    } else {
      keep(literal);
    }
  }

  private void keep(Term condition) {
    for (Term literal : condition.conjuncts()) {
      if (!literal.isConstant()) {
        literals.add(literal);
      }
    }
  }

  private Term taken(Term choice) {
    return choice.operand(example.holds(choice.operand(0)) ? 1 : 2);
  }

  private Term resolve(Term term) {
    Term result = resolved.get(term);
    if (result != null) {
      return result;
    }
    if (TransitionSystem.isState(term) || term.isConstant()) {
      result = term;
    } else if (!system.dependencies.readsState(term) || !solver.follows(term)) {
      result = terms.constant(term.type(), example.of(term));
    } else if (term.operator() instanceof TermOperator.Choose) {
      need(term.operand(0));
      result = resolve(taken(term));
    } else {
      result = terms.rebuild(term, term.operands().stream().map(this::resolve).toList());
    }
    resolved.put(term, result);
    return result;
  }
}
