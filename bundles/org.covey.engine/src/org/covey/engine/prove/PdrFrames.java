package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.covey.core.machine.Relation;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.range.Range;
import org.covey.engine.range.Ranks;
import org.covey.engine.smt.TermSolver;
import org.jspecify.annotations.Nullable;

/**
 * The lemmas of one {@link Pdr} run. A lemma at level n excludes a cube of states that no run
 * reaches within n steps.
 */
final class PdrFrames {
  /** A level whose frame holds only the invariants. */
  private static final int BEYOND = Integer.MAX_VALUE;

  /** So many lemmas that differ only in their numbers show that a bound is creeping. */
  private static final int CREEPING = 4;

  private final ProofContext context;
  private final TransitionSystem system;
  private final Terms terms;
  private final Map<List<Term>, Lemma> lemmas = new LinkedHashMap<>();
  private final Map<Set<Object>, Set<List<Term>>> shapes = new HashMap<>();
  private final List<Term> initial = new ArrayList<>();

  /** That the run goes on, once a fault has been seen to matter. */
  Term running;

  private static final class Lemma {
    final Term clause;
    int level;

    Lemma(Term clause) {
      this.clause = clause;
    }
  }

  PdrFrames(ProofContext context) {
    this.context = context;
    system = context.system;
    terms = context.terms;
    running =
        system.machine.specification().assumptions().isEmpty()
            ? terms.bool(true)
            : system.step.running();
    initial.add(system.reset.running());
  }

  /** From now on the variable starts as reset leaves it, and not anywhere. */
  void reveal(Term symbol) {
    Term value = system.initial(symbol);
    Term bothNan =
        terms.and(
            terms.compare(Relation.NE, symbol, symbol), terms.compare(Relation.NE, value, value));
    initial.add(terms.or(terms.compare(Relation.EQ, symbol, value), bothNan));
  }

  private Term excluding(List<Term> cube) {
    return terms.not(terms.all(cube));
  }

  /** What holds in every state that is reached within so many steps. */
  List<Term> at(int level) {
    List<Term> known = new ArrayList<>(level == 0 ? initial : List.of());
    for (Lemma lemma : level == 0 ? List.<Lemma>of() : lemmas.values()) {
      if (lemma.level >= level) {
        known.add(lemma.clause);
      }
    }
    return known;
  }

  /** Null unless reset can end in the cube. */
  @Nullable Valuation startIn(TermSolver solver, List<Term> cube) {
    if (cube.stream().anyMatch(literal -> system.initial(literal).isFalse())) {
      return null;
    }
    Term holds =
        terms.and(system.reset.running(), terms.all(cube.stream().map(system::initial).toList()));
    if (holds.isConstant()) {
      return holds.isTrue() ? new Valuation(Map.of()) : null;
    }
    return solver.canHold(holds) ? solver.example() : null;
  }

  /** Whether a step leads into the cube from a state outside it at the level below. */
  boolean canEnter(TermSolver solver, List<Term> cube, int level) {
    List<Term> conditions = at(level - 1);
    conditions.add(excluding(cube));
    conditions.add(running);
    cube.forEach(literal -> conditions.add(system.next(literal)));
    return solver.canHold(conditions);
  }

  /** Adds a lemma for a cube that the solver has just shown cannot be entered. */
  void block(TermSolver solver, List<Term> blocked, int level, int top) {
    // That a counter is low holds only for a while, so a reason without its bounds is sought first.
    List<Term> order = blocked.stream().sorted(Comparator.comparing(this::worth)).toList();
    List<Term> cube = needed(solver, blocked);
    for (Term literal : order) {
      List<Term> smaller = cube.stream().filter(other -> !other.equals(literal)).toList();
      if (smaller.size() < cube.size() && canBlock(solver, smaller, level)) {
        cube = needed(solver, smaller);
      }
    }
    int height = level;
    while (height <= top && !canEnter(solver, cube, height + 1)) {
      height++;
    }
    add(cube, height);
    if (cube.stream().anyMatch(literal -> worth(literal) != 1)) {
      // Without a frame to lean on, a bound that is widened holds for good, and not just so far.
      boolean holdsAlone = !canEnter(solver, cube, BEYOND);
      if (holdsAlone || isCreeping(cube)) {
        for (int place = 0; place < cube.size(); place++) {
          cube = widened(solver, cube, place, holdsAlone ? BEYOND : height);
        }
        add(cube, height);
      }
    }
  }

  /** Least for a bound on one variable that has many values, and most for one on a sum. */
  private int worth(Term literal) {
    if (Pdr.isControl(literal, system)) {
      return 1;
    }
    return system.dependencies.of(literal).size() > 1 ? 2 : 0;
  }

  private boolean isCreeping(List<Term> cube) {
    Set<Object> shape = new HashSet<>();
    for (Term literal : cube) {
      LinearBound bound = LinearBound.of(literal, system);
      shape.add(bound == null ? literal : bound.factors());
    }
    Set<List<Term>> alike = shapes.computeIfAbsent(shape, key -> new HashSet<>());
    alike.add(cube.stream().sorted().toList());
    return alike.size() > CREEPING;
  }

  /** The literals that the solver used, and enough others to keep out the states that are known. */
  private List<Term> needed(TermSolver solver, List<Term> cube) {
    Set<Term> core = new HashSet<>(solver.core());
    List<Term> used = cube.stream().filter(literal -> core.contains(system.next(literal))).toList();
    return used.size() == cube.size() || isReached(solver, used) ? cube : used;
  }

  private void add(List<Term> cube, int level) {
    lemmas
        .entrySet()
        .removeIf(other -> other.getValue().level <= level && other.getKey().containsAll(cube));
    Lemma lemma =
        lemmas.computeIfAbsent(cube.stream().sorted().toList(), key -> new Lemma(excluding(key)));
    lemma.level = Math.max(lemma.level, level);
    context.work.spend(lemmas.size() / 4);
  }

  private boolean isReached(TermSolver solver, List<Term> cube) {
    return startIn(solver, cube) != null || context.samples.in(cube) != null;
  }

  private boolean canBlock(TermSolver solver, List<Term> cube, int level) {
    return !isReached(solver, cube) && !canEnter(solver, cube, level);
  }

  /** Moves an integer bound outwards as far as the cube stays blocked. */
  private List<Term> widened(TermSolver solver, List<Term> cube, int place, int level) {
    boolean holds = !cube.get(place).is(UnaryOp.NOT);
    Term bound = holds ? cube.get(place) : cube.get(place).operand(0);
    if (!bound.is(Relation.LT)
        || !bound.operand(0).type().isInteger()
        || bound.operands().stream().noneMatch(Term::isConstant)) {
      return cube;
    }
    boolean mirrored = bound.operand(0).isConstant();
    Term subject = bound.operand(mirrored ? 1 : 0);
    Range range = subject.range();
    Range now =
        range.where(
            mirrored ? Relation.GT : Relation.LT, bound.operand(mirrored ? 0 : 1).range(), holds);
    boolean upper = holds != mirrored;
    LongFunction<List<Term>> moved =
        rank -> {
          List<Term> wider = new ArrayList<>(cube);
          wider.set(
              place,
              terms.compare(
                  upper ? Relation.LE : Relation.GE, subject, Ranks.valueAt(range.type(), rank)));
          return wider;
        };
    long next = upper ? now.high() + 1 : now.low() - 1;
    if (!canBlock(solver, moved.apply(next), level)) {
      return cube;
    }
    return moved.apply(
        Ranks.farthest(
            next,
            upper ? range.high() : range.low(),
            rank -> canBlock(solver, moved.apply(rank), level)));
  }

  /** Raises every lemma as far as it holds, up to the level. */
  void propagate(TermSolver solver, int top) {
    for (int level = 1; level < top; level++) {
      for (Map.Entry<List<Term>, Lemma> entry : lemmas.entrySet()) {
        if (entry.getValue().level == level && !canEnter(solver, entry.getKey(), level + 1)) {
          entry.getValue().level++;
        }
      }
    }
  }

  /** Forgets the lemmas that have become invariants. */
  void remove(List<Term> invariants) {
    lemmas.values().removeIf(lemma -> invariants.contains(lemma.clause));
  }
}
