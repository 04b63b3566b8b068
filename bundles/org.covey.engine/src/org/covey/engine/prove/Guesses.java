package org.covey.engine.prove;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Valuation;
import org.covey.engine.prove.ranges.RangeAnalysis;

/**
 * Relations that hold in all sampled states and so may be invariants: bounds on differences, sums,
 * and multiples. Each is guessed for all states, or else for those of one mode.
 */
final class Guesses {
  private static final int MOST_VARIABLES = 24;
  private static final int MOST_FOR_SUMS = 10;
  private static final int MOST_GUESSES = 1500;
  private static final int FEW_VALUES = 16;
  private static final long SMALL_DIFFERENCE = 4;

  private final Terms terms;
  private final List<Valuation> samples;
  private final List<Term> numbers;
  private final BiPredicate<Term, Term> related;
  private final Set<Term> general = new LinkedHashSet<>();

  Guesses(Inquiry inquiry, Set<Term> cone, RangeAnalysis ranges) {
    terms = inquiry.terms;
    samples = inquiry.samples.states();
    numbers =
        cone.stream()
            .filter(TransitionSystem::isState)
            .filter(symbol -> symbol.type() != Type.BOOL && !isMode(symbol))
            .sorted(
                Comparator.comparing((Term symbol) -> variableOf(symbol).length())
                    .thenComparing(Comparator.naturalOrder()))
            .limit(MOST_VARIABLES)
            .toList();
    related =
        (a, b) ->
            numbers.size() <= MOST_FOR_SUMS || ranges.areRelated(variableOf(a), variableOf(b));
  }

  private static Variable variableOf(Term symbol) {
    return TransitionSystem.portOf(symbol).variable();
  }

  private static boolean isMode(Term symbol) {
    return variableOf(symbol).role() == Role.MODE || variableOf(symbol).domain().isEnumeration();
  }

  Set<Term> all(Set<Term> cone) {
    general.addAll(holdingIn(samples));
    Set<Term> guesses = new LinkedHashSet<>(general);
    for (Term symbol : cone) {
      if (TransitionSystem.isState(symbol) && symbol.range().hasAtMost(FEW_VALUES)) {
        Map<Long, List<Valuation>> byValue =
            samples.stream()
                .collect(
                    Collectors.groupingBy(
                        state -> state.of(symbol), TreeMap::new, Collectors.toList()));
        byValue.forEach((value, some) -> guessFor(symbol, value, some, guesses));
      }
    }
    return guesses;
  }

  private void guessFor(Term mode, long value, List<Valuation> some, Set<Term> guesses) {
    if (guesses.size() < MOST_GUESSES) {
      Term otherMode = terms.compare(Relation.NE, mode, value);
      for (Term guess : holdingIn(some)) {
        if (!general.contains(guess) && !guess.support().contains(mode)) {
          guesses.add(terms.or(otherMode, guess));
        }
      }
    }
  }

  private List<Term> holdingIn(List<Valuation> states) {
    List<Term> guesses = new ArrayList<>();
    if (states.isEmpty()) {
      return guesses;
    }
    for (Term x : numbers) {
      multiples(x, states).ifPresent(guesses::add);
      for (Term y : numbers) {
        if (!x.equals(y) && x.type().isFloat() == y.type().isFloat() && related.test(x, y)) {
          guesses.addAll(relations(x, y, states));
        }
      }
    }
    terms.work().spend(guesses.size() * 2L + states.size() * (long) numbers.size());
    guesses.removeIf(
        guess -> guess.isConstant() || !states.stream().allMatch(state -> state.holds(guess)));
    return guesses;
  }

  private Optional<Term> multiples(Term x, List<Valuation> states) {
    if (x.type().isFloat()) {
      return Optional.empty();
    }
    BigInteger first = x.type().exact(states.get(0).of(x));
    BigInteger stride =
        states.stream()
            .map(state -> x.type().exact(state.of(x)).subtract(first))
            .reduce(BigInteger.ZERO, BigInteger::gcd);
    if (stride.compareTo(BigInteger.ONE) <= 0 || !x.type().holds(stride)) {
      return Optional.empty();
    }
    Term offset =
        terms.binary(BinaryOp.SUBTRACT, x, terms.constant(x.type(), first.mod(stride).longValue()));
    return Optional.of(
        terms.compare(
            Relation.EQ,
            terms.binary(BinaryOp.REMAINDER, offset, terms.constant(x.type(), stride.longValue())),
            0));
  }

  private List<Term> relations(Term first, Term second, List<Valuation> states) {
    Type type = first.type();
    if (type != second.type()) {
      type = type.isFloat() ? Type.F64 : Type.I64;
    }
    Term x = terms.cast(type, first);
    Term y = terms.cast(type, second);
    List<Term> guesses =
        new ArrayList<>(
            List.of(terms.compare(Relation.LE, x, y), terms.compare(Relation.LT, x, y)));
    if (type.isFloat()) {
      return guesses;
    }
    Term difference =
        terms.binary(BinaryOp.SUBTRACT, terms.cast(Type.I64, x), terms.cast(Type.I64, y));
    long greatest = states.stream().mapToLong(state -> state.of(difference)).max().orElseThrow();
    if (greatest != 0
        && greatest != -1
        && (states == samples || Math.abs(greatest) <= SMALL_DIFFERENCE)) {
      guesses.add(terms.compare(Relation.LE, difference, greatest));
    }
    Valuation some = states.get(0);
    // An equation is written in the variables' own type, in which it outlasts a wrap.
    List<Term> constants = new ArrayList<>();
    if (first.compareTo(second) < 0) {
      Term sum = terms.binary(BinaryOp.ADD, x, y);
      constants.addAll(List.of(sum, terms.binary(BinaryOp.SUBTRACT, x, y)));
      for (Term z : numbers.size() <= MOST_FOR_SUMS ? numbers : List.<Term>of()) {
        if (z.type() == type && !z.equals(first) && !z.equals(second)) {
          constants.add(terms.binary(BinaryOp.SUBTRACT, sum, z));
        }
      }
    }
    for (long factor = 2; factor <= SMALL_DIFFERENCE; factor++) {
      constants.add(
          terms.binary(
              BinaryOp.SUBTRACT,
              x,
              terms.binary(BinaryOp.MULTIPLY, y, terms.constant(type, factor))));
    }
    if (states.stream().anyMatch(state -> state.of(x) != some.of(x))
        && states.stream().anyMatch(state -> state.of(y) != some.of(y))) {
      constants.forEach(term -> guesses.add(terms.compare(Relation.EQ, term, some.of(term))));
    }
    return guesses;
  }
}
