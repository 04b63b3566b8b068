package org.covey.engine.formula;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Type;
import org.jspecify.annotations.Nullable;

/** A value for every symbol, and so for every term, exactly as the interpreter computes it. */
public final class Valuation {
  private final Map<Term, Long> chosen;
  private final Map<Term, Long> computed;
  private final Function<Term, @Nullable Long> atHand;

  /**
   * A symbol that is not given has the value of its range that is nearest to zero. Any other term
   * that is given is not computed.
   */
  public Valuation(Map<Term, Long> chosen) {
    this(chosen, term -> null);
  }

  /**
   * The function gives the value of each term that its maker has at hand, and null for the rest.
   */
  public Valuation(Map<Term, Long> chosen, Function<Term, @Nullable Long> atHand) {
    this.chosen = chosen;
    this.atHand = atHand;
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
    if (!isKnown(term)) {
      term.visit(this::isKnown, below -> computed.put(below, compute(below)));
    }
    return known(term);
  }

  private boolean isKnown(Term term) {
    return computed.computeIfAbsent(term, atHand) != null;
  }

  private long known(Term term) {
    return Objects.requireNonNull(computed.get(term));
  }

  private long compute(Term term) {
    TermOperator operator = term.operator();
    Type from = term.operands().isEmpty() ? term.type() : term.operand(0).type();
    long first = term.operands().isEmpty() ? 0 : known(term.operand(0));
    return switch (operator.kind()) {
      case CONSTANT, SYMBOL, UNKNOWN -> term.range().simplest();
      case UNARY -> ((TermOperator.Unary) operator).op().apply(from, first);
      case BINARY -> {
        BinaryOp op = ((TermOperator.Binary) operator).op();
        long second = known(term.operand(1));
        yield op.apply(from, first, op.needsNonZero(from) && second == 0 ? 1 : second);
      }
      case COMPARE ->
          ((TermOperator.Compare) operator).relation().test(from, first, known(term.operand(1)))
              ? 1
              : 0;
      case CHOOSE -> known(term.operand(first != 0 ? 1 : 2));
      case CAST -> Casts.apply(from, term.type(), first);
    };
  }
}
