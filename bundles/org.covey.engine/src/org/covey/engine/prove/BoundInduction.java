package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.Type;
import org.covey.engine.formula.Term;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.range.Range;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.TermSolver;
import org.covey.engine.tuning.Tuning;

/**
 * Finds bounds that intervals lose, as those of a value that moves towards another or passes
 * through masks and shifts. Each starts at what the samples show, and gives way whenever the solver
 * finds a step that breaks it. The range analysis then starts again from those that are left.
 */
final class BoundInduction implements ProofMethod {
  /** A range gives way to a constant of the code so often, and from then on to powers of two. */
  private static final int TO_CONSTANTS = 2;

  private static final int MOST_GROWTHS = 8;

  private final ProofContext context;
  private final TransitionSystem system;
  private final RangeAnalysis ranges;
  private final Runnable tightened;
  private final Map<Term, Range> claims = new LinkedHashMap<>();
  private final Map<Term, Integer> growths = new HashMap<>();
  private final Set<Term> unchecked = new LinkedHashSet<>();
  private boolean started;

  BoundInduction(ProofContext context, RangeAnalysis ranges, Runnable tightened) {
    this.context = context;
    this.ranges = ranges;
    this.tightened = tightened;
    system = context.system;
  }

  @Override
  public String name() {
    return "induction over bounds";
  }

  @Override
  public long firstShare() {
    return Tuning.BOUNDS_WORK;
  }

  @Override
  public boolean run(long share) {
    Set<Term> slice = system.slice(context.recorder.open());
    if (!started) {
      guess(slice);
    }
    try (TermSolver solver = context.searcher(Precision.ROUGH)) {
      context.invariants.within(slice).forEach(solver::assume);
      while (!unchecked.isEmpty()) {
        Term symbol = unchecked.iterator().next();
        if (context.work.attempt(Tuning.WORK_PER_CLAIM, () -> check(solver, symbol)).isEmpty()) {
          // The claim is to blame only if there is work left.
          context.work.spend(1);
          weaken(symbol, symbol.range());
        }
      }
    }
    claims
        .keySet()
        .forEach(symbol -> context.invariants.propose(claim(symbol), name(), Precision.ROUGH));

    boolean isNews = false;
    for (Term symbol :
        context.work.attemptApart(Tuning.CONFIRMATION_WORK, this::needed).orElse(List.of())) {
      List<Term> lemma = List.of(claim(symbol));
      isNews |=
          context
                  .work
                  .attemptApart(
                      Tuning.CONFIRMATION_WORK, () -> context.invariants.confirm(lemma).isPresent())
                  .orElse(false)
              && ranges.tighten(TransitionSystem.portOf(symbol), rangeOf(symbol));
    }

    if (isNews) {
      tightened.run();
    }
    return false;
  }

  /** Z3 is slow on some bounds, so it is asked only about a few that prove as much as all do. */
  private List<Term> needed() {
    List<Term> needed = List.copyOf(claims.keySet());
    long most = needed.isEmpty() ? 0 : provedWith(needed);
    if (most == 0) {
      return List.of();
    }
    for (int size = needed.size() / 2; size > 0; size = Math.min(size, needed.size()) / 2) {
      for (int first = 0; first < needed.size() && size < needed.size(); ) {
        List<Term> fewer = new ArrayList<>(needed);
        fewer.subList(first, Math.min(first + size, fewer.size())).clear();
        if (provedWith(fewer) >= most) {
          needed = fewer;
        } else {
          first += size;
        }
      }
    }

    return needed;
  }

  private long provedWith(List<Term> symbols) {
    RangeAnalysis trial = ranges.copy();
    symbols.forEach(symbol -> trial.tighten(TransitionSystem.portOf(symbol), rangeOf(symbol)));
    return context.recorder.open().stream().filter(trial.run(List.of())::excludes).count();
  }

  private Range rangeOf(Term symbol) {
    return claims.getOrDefault(symbol, symbol.range());
  }

  private void guess(Set<Term> slice) {
    context.samples.refresh();
    List<long[]> samples = context.samples.snapshots();
    for (Term symbol : slice) {
      if (TransitionSystem.isState(symbol)
          && symbol.type().isInteger()
          && !symbol.range().hasAtMost(Tuning.CONTROL_VALUES)) {
        int slot = system.slotOf(symbol);
        Range seen =
            samples.stream()
                .map(sample -> Range.of(symbol.type(), sample[slot]))
                .reduce(system.initial(symbol).range(), Range::join);
        claims.put(symbol, seen);
        weaken(symbol, seen);
      }
    }
    started = true;
  }

  private Term claim(Term symbol) {
    return system.terms.within(symbol, rangeOf(symbol));
  }

  /** Looks for a step that breaks the claim, given those on what the step computes it from. */
  private boolean check(TermSolver solver, Term symbol) {
    Term next = system.next(symbol);
    List<Term> conditions =
        new ArrayList<>(system.dependencies.of(next).stream().map(this::claim).toList());
    conditions.add(system.terms.not(system.next(claim(symbol))));
    if (solver.canHold(conditions)) {
      Range before = rangeOf(symbol);
      Range after = before.join(Range.of(symbol.type(), solver.example().of(next)));
      int growth = growths.merge(symbol, 1, Integer::sum);
      Range wider = toPowersOfTwo(before, after);
      if (growth <= TO_CONSTANTS) {
        wider = wider.meet(ranges.widen(TransitionSystem.portOf(symbol), before, after));
      }
      weaken(symbol, growth > MOST_GROWTHS || after.equals(before) ? symbol.range() : wider);
    } else {
      unchecked.remove(symbol);
    }
    return true;
  }

  /** Bounds of this kind agree with each other when one variable is another shifted. */
  private static Range toPowersOfTwo(Range before, Range after) {
    Type type = after.type();
    Range wider = after;
    if (after.high() > before.high()) {
      long high = after.greatest();
      wider = wider.join(Range.of(type, type.isSigned() && high < 0 ? -1 : ones(high)));
    }
    if (after.low() < before.low()) {
      long low = after.least();
      wider = wider.join(Range.of(type, type.isSigned() && low < 0 ? ~ones(~low) : 0));
    }
    return wider;
  }

  private static long ones(long value) {
    return value == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(value);
  }

  private void weaken(Term symbol, Range wider) {
    if (wider.includes(symbol.range())) {
      claims.remove(symbol);
      unchecked.remove(symbol);
    } else {
      claims.put(symbol, wider.meet(symbol.range()));
      unchecked.add(symbol);
    }
    if (started) {
      claims.keySet().stream()
          .filter(other -> system.dependencies.reads(system.next(other), symbol))
          .forEach(unchecked::add);
    }
  }
}
