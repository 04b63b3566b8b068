package org.covey.engine.formula;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Type;

/** A value for every symbol, and so for every term, exactly as the interpreter computes it. */
public final class Valuation {
  private final Map<Term, Long> chosen;
  private final Map<Term, Long> computed;

  /**
   * A symbol that is not given has the value of its range that is nearest to zero. Any other term
   * that is given is not computed.
   */
  public Valuation(Map<Term, Long> chosen) {
    this.chosen = chosen;
    computed = new HashMap<>(chosen);
  }

  /** The terms that were given. */
  public Map<Term, Long> chosen() {
    return chosen;
  }

  public Valuation with(Map<Term, Long> changes) {
    Map<Term, Long> all = new LinkedHashMap<>(chosen);
    all.putAll(changes);
    return new Valuation(all);
  }

  public boolean holds(Term condition) {
    return of(condition) != 0;
  }

  public long of(Term term) {
    if (!computed.containsKey(term)) {
      term.visit(computed::containsKey, below -> computed.put(below, compute(below)));
    }
    return known(term);
  }

  private long known(Term term) {
    return Objects.requireNonNull(computed.get(term));
  }

  private long compute(Term term) {
    Operator operator = term.operator();

    if (term.operands().isEmpty()) {
      return term.range().simplest();
    }
    Type from = term.operand(0).type();
    long first = known(term.operand(0));
    if (operator instanceof Operator.Unary unary) {
      return unary.op().apply(from, first);
    } else if (operator instanceof Operator.Binary binary) {
      long second = known(term.operand(1));
      return binary
          .op()
          .apply(from, first, binary.op().needsNonZero(from) && second == 0 ? 1 : second);
    } else if (operator instanceof Operator.Compare compare) {
      return compare.relation().test(from, first, known(term.operand(1))) ? 1 : 0;
    } else if (operator instanceof Operator.Choose) {
      return known(term.operand(first != 0 ? 1 : 2));
    }
    return Casts.apply(from, term.type(), first);
  }
}
