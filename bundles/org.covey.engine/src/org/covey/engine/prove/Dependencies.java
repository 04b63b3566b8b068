package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.covey.engine.formula.Term;

/**
 * The symbols that terms depend on, in one step or over any number. Each term is walked once,
 * however many goals ask, so that slicing for a thousand goals costs little more than for one.
 */
final class Dependencies {
  private static final BitSet NONE = new BitSet();

  private final TransitionSystem system;
  private final List<Term> symbols = new ArrayList<>();
  private final BitSet state = new BitSet();
  private final Map<Term, BitSet> direct = new HashMap<>();
  private final Map<BitSet, BitSet> closures = new HashMap<>();
  private final Map<BitSet, Set<Term>> slices = new HashMap<>();

  Dependencies(TransitionSystem system) {
    this.system = system;
  }

  /** The symbols and unknowns of the term itself. */
  List<Term> of(Term term) {
    return numbers(term).stream().mapToObj(symbols::get).toList();
  }

  boolean reads(Term term, Term symbol) {
    return numbers(term).intersects(numbers(symbol));
  }

  boolean readsState(Term term) {
    return numbers(term).intersects(state);
  }

  /** Those of the terms, and all that a step computes any of these from. */
  Set<Term> slice(Collection<Term> roots) {
    BitSet first = new BitSet();
    roots.forEach(root -> first.or(numbers(root)));
    // Most goals of a model have one of a few slices, which they share.
    return slices.computeIfAbsent(
        closures.computeIfAbsent(first, this::closure),
        all ->
            Collections.unmodifiableSet(
                new LinkedHashSet<>(all.stream().mapToObj(symbols::get).toList())));
  }

  private BitSet closure(BitSet first) {
    BitSet done = new BitSet();
    BitSet pending = (BitSet) first.clone();
    for (int next = pending.nextSetBit(0); next >= 0; next = pending.nextSetBit(0)) {
      done.set(next);
      if (TransitionSystem.isState(symbols.get(next))) {
        pending.or(numbers(system.next(symbols.get(next))));
      }
      pending.andNot(done);
    }
    return done;
  }

  private BitSet numbers(Term term) {
    if (!direct.containsKey(term)) {
      term.visit(direct::containsKey, below -> direct.put(below, union(below)));
    }
    return direct.getOrDefault(term, NONE);
  }

  private BitSet union(Term term) {
    BitSet all = new BitSet();
    if (term.isFree()) {
      all.set(symbols.size());
      state.set(symbols.size(), TransitionSystem.isState(term));
      symbols.add(term);
    }
    term.operands().forEach(operand -> all.or(numbers(operand)));
    for (Term operand : term.operands()) {
      if (numbers(operand).equals(all)) {
        return numbers(operand);
      }
    }
    return all;
  }
}
