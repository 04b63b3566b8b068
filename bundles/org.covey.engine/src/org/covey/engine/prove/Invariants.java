package org.covey.engine.prove;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.TermSolver;
import org.jspecify.annotations.Nullable;

/**
 * Conditions on the state that hold after reset and after every step, shared by all goals. Those
 * that a search proposes are only believed until a proof needs them. Z3 must then confirm them, and
 * the others that they rest on.
 */
final class Invariants {
  private static final class Lemma {
    final List<Term> support;
    final String method;
    final Precision precision;

    /** The lemmas, and perhaps that the run goes on, given which a step keeps it. */
    @Nullable List<Term> premises;

    boolean isKept;

    Lemma(List<Term> support, String method, Precision precision) {
      this.support = support;
      this.method = method;
      this.precision = precision;
    }
  }

  private final ProofContext context;
  private final TransitionSystem system;
  private final Map<Term, Lemma> lemmas = new LinkedHashMap<>();

  Invariants(ProofContext context, TransitionSystem system) {
    this.context = context;
    this.system = system;
  }

  /** For what an analysis has proved by itself. */
  void learn(Term invariant) {
    if (!invariant.isConstant()) {
      Lemma lemma = new Lemma(system.dependencies.of(invariant), "", Precision.ROUGH);
      lemma.premises = List.of();
      lemma.isKept = true;

      lemmas.put(invariant, lemma);
    }
  }

  void propose(Term invariant, String method, Precision precision) {
    if (!invariant.isConstant()) {
      lemmas.putIfAbsent(
          invariant, new Lemma(system.dependencies.of(invariant), method, precision));
    }
  }

  int size() {
    return lemmas.size();
  }

  /** Those that speak only of what is in the slice. */
  List<Term> within(Set<Term> slice) {
    system.terms.work().spend(lemmas.size() / 8);
    return lemmas.entrySet().stream()
        .filter(entry -> slice.containsAll(entry.getValue().support))
        .map(Map.Entry::getKey)
        .toList();
  }

  boolean speaksOf(Term invariant, Set<Term> symbols) {
    return lemma(invariant).support.stream().anyMatch(symbols::contains);
  }

  /** The method that proposed the first of them, if any was proposed. */
  Optional<String> methodOf(List<Term> used) {
    return used.stream()
        .map(each -> lemma(each).method)
        .filter(name -> !name.isEmpty())
        .findFirst();
  }

  private Lemma lemma(Term invariant) {
    return Objects.requireNonNull(lemmas.get(invariant));
  }

  /** The lemmas with all that they rest on, if Z3 confirms that these uphold each other. */
  Optional<List<Term>> confirm(List<Term> used) {
    Set<Term> all = new LinkedHashSet<>(used);
    try (TermSolver finder = context.searcher(Precision.ROUGH)) {
      for (Deque<Term> pending = new ArrayDeque<>(all); !pending.isEmpty(); ) {
        Term invariant = pending.pop();
        for (Term premise : premises(invariant, finder)) {
          if (!premise.equals(system.step.running()) && all.add(premise)) {
            pending.add(premise);
          }
        }
      }
    }
    if (!all.stream().allMatch(this::isKept)) {
      return Optional.empty();
    }
    return Optional.of(List.copyOf(all));
  }

  private List<Term> premises(Term invariant, TermSolver finder) {
    Lemma lemma = lemma(invariant);
    if (lemma.premises == null) {
      Term broken = system.terms.not(system.next(invariant));
      // The fewer premises, the less Z3 has to read. Most lemmas need only those near them.
      Set<Term> read = Set.copyOf(system.dependencies.of(broken));
      List<Term> needed = new ArrayList<>(List.of(invariant, broken));
      List<Supplier<Collection<Term>>> wider =
          List.of(
              () -> within(read),
              () -> within(system.dependencies.slice(List.of(invariant, system.step.running()))),
              () -> List.of(system.step.running()),
              lemmas::keySet);
      for (Supplier<Collection<Term>> more : wider) {
        needed.addAll(needed.size() - 1, more.get());
        if (lemma.precision == Precision.ROUGH && !finder.canHold(needed)) {
          needed = finder.core();
          break;
        }
      }
      lemma.premises = needed.stream().filter(term -> !term.equals(broken)).distinct().toList();
    }
    return lemma.premises;
  }

  /** Whether reset makes it true, and so does a step from where its premises hold. */
  private boolean isKept(Term invariant) {
    Lemma lemma = lemma(invariant);
    if (!lemma.isKept) {
      Terms terms = system.terms;
      List<Term> breach = new ArrayList<>(Objects.requireNonNull(lemma.premises));
      breach.add(terms.not(system.next(invariant)));
      lemma.isKept =
          context.refutes(
                  List.of(system.reset.running(), terms.not(system.initial(invariant))),
                  lemma.precision)
              && context.refutes(breach, lemma.precision);
    }
    return lemma.isKept;
  }
}
