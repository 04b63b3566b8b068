package org.covey.engine.prove;

import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Valuation;
import org.jspecify.annotations.Nullable;

/**
 * The states that meet some conditions, with the bounds on sums apart from the rest.
 *
 * @param bounds the tightest on each sum
 * @param slack the bounds that those imply
 */
record Cube(
    SortedSet<Term> fixed,
    Map<SortedMap<Term, BigInteger>, LinearBound> bounds,
    Set<LinearBound> slack) {
  private static final int MOST_MOVING = 8;

  /** The literals must hold in the state, and so does the cube. */
  static Cube of(Collection<Term> literals, Valuation state, TransitionSystem system) {
    Cube cube = new Cube(new TreeSet<>(), new LinkedHashMap<>(), new LinkedHashSet<>());
    for (Term literal : literals) {
      LinearBound bound = LinearBound.of(literal, system);
      if (bound != null && state.holds(bound.toTerm(system))) {
        cube.add(bound);
      } else {
        cube.fixed.add(literal);
      }
    }
    return cube;
  }

  private void add(LinearBound bound) {
    LinearBound other = bounds.putIfAbsent(bound.factors(), bound);
    if (other != null && !other.equals(bound)) {
      boolean tighter = bound.most().compareTo(other.most()) < 0;
      bounds.put(bound.factors(), tighter ? bound : other);
      slack.add(tighter ? other : bound);
    }
  }

  List<Term> literals(TransitionSystem system) {
    return Stream.concat(
            fixed.stream(), bounds.values().stream().map(bound -> bound.toTerm(system)))
        .filter(literal -> !literal.isTrue())
        .distinct()
        .toList();
  }

  /** Its bounds on wide variables that the next cube, if there is one, does not bound likewise. */
  List<LinearBound> guards(@Nullable Cube next) {
    return bounds.values().stream()
        .filter(
            bound -> bound.isWide() && (next == null || !next.bounds.containsKey(bound.factors())))
        .limit(MOST_MOVING)
        .toList();
  }

  Cube without(LinearBound bound) {
    Cube fewer = new Cube(fixed, new LinkedHashMap<>(bounds), new LinkedHashSet<>(slack));
    fewer.bounds.remove(bound.factors());
    fewer.slack.removeIf(weaker -> weaker.factors().equals(bound.factors()));
    return fewer;
  }

  /** What two cubes have in common if they differ only in their numbers. */
  List<Set<?>> shape() {
    return List.of(fixed, bounds.keySet());
  }

  /** How far a bound lies beyond that of a cube of the same shape. */
  BigInteger gain(LinearBound bound, Cube later) {
    return bound.most().subtract(later.bounds.getOrDefault(bound.factors(), bound).most());
  }

  /**
   * Where some steps lead from this cube to a later one of its shape, the states from which going
   * round any number of times should lead here. Each bound moves by its gain in every round, and
   * the number of rounds is eliminated (Fourier and Motzkin), which leaves differences of counters.
   * Null if no counter is waited for.
   */
  @Nullable Cube extrapolated(Cube later) {
    List<LinearBound> awaited =
        bounds.values().stream().filter(each -> gain(each, later).signum() > 0).toList();
    List<LinearBound> limits =
        bounds.values().stream().filter(each -> gain(each, later).signum() < 0).toList();
    if (awaited.stream().noneMatch(LinearBound::isWide)
        || awaited.size() + limits.size() > MOST_MOVING) {
      return null;
    }
    Cube all = new Cube(fixed, new LinkedHashMap<>(), new LinkedHashSet<>());
    bounds.values().stream().filter(bound -> !awaited.contains(bound)).forEach(all::add);
    // A bound that both rounds have guards the way, and stays where it is.
    slack.stream().filter(later.slack::contains).forEach(all::add);
    for (LinearBound first : awaited) {
      for (LinearBound limit : limits) {
        LinearBound both =
            first.times(gain(limit, later).negate()).plus(limit, gain(first, later)).lowest();
        if (both != null) {
          all.add(both);
        }
      }
    }
    return all;
  }

  /** How many of those rounds lead from the state to this cube, or as near as its limits allow. */
  long rounds(Cube later, Valuation state) {
    BigInteger needed = BigInteger.ZERO;
    BigInteger allowed = BigInteger.valueOf(Long.MAX_VALUE);
    for (LinearBound bound : bounds.values()) {
      BigInteger gain = gain(bound, later);
      BigInteger excess = bound.in(state).subtract(bound.most());
      if (gain.signum() > 0) {
        needed = needed.max(excess.add(gain).subtract(BigInteger.ONE).divide(gain));
      } else if (gain.signum() < 0) {
        allowed = allowed.min(excess.divide(gain));
      }
    }
    return needed.min(allowed).max(BigInteger.ZERO).longValue();
  }
}
