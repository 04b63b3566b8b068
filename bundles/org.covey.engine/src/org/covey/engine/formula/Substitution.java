package org.covey.engine.formula;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Rewrites terms with others in place of their symbols, as far as it is asked to. */
public final class Substitution {
  private final Terms terms;
  private final UnaryOperator<Term> replacement;
  private final Map<Term, Term> done = new HashMap<>();

  /** The function is asked once for each symbol and unknown. */
  public Substitution(Terms terms, UnaryOperator<Term> replacement) {
    this.terms = terms;
    this.replacement = replacement;
  }

  /** Gives the result for a term, which must mean what rewriting it would give. */
  public void define(Term term, Term result) {
    done.put(term, result);
  }

  public Term of(Term term) {
    term.visit(done::containsKey, below -> done.put(below, rewrite(below)));
    return known(term);
  }

  private Term rewrite(Term term) {
    return term.isFree()
        ? replacement.apply(term)
        : terms.rebuild(term, term.operands().stream().map(this::known).toList());
  }

  private Term known(Term term) {
    return Objects.requireNonNull(done.get(term));
  }
}
