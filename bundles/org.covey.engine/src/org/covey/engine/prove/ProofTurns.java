package org.covey.engine.prove;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.engine.tuning.Tuning;

/**
 * Whose turn it is. Each method has a first turn when it is added. After that the kinds of method
 * share the work by their weights, and one that decides goals is charged less. Within a kind, each
 * has more work at every turn.
 */
final class ProofTurns {
  private static final int FULL_SHARES = 8;
  private static final int SMALLEST_FRACTION = 8;

  record Turn(ProofMethod method, long share) {}

  private static final class Kind {
    final Deque<Turn> waiting = new ArrayDeque<>();
    long charged;
  }

  private final Deque<Turn> first = new ArrayDeque<>();
  private final Map<Class<?>, Kind> kinds = new LinkedHashMap<>();

  /** Many of a kind start with less each, so that they do not hold up the others' next turn. */
  void addAll(List<? extends ProofMethod> methods) {
    int fraction = Math.min(SMALLEST_FRACTION, 1 + methods.size() / FULL_SHARES);
    methods.forEach(method -> add(method, method.firstShare() / fraction));
  }

  void add(ProofMethod method, long share) {
    first.add(new Turn(method, share));
  }

  Optional<Turn> nextFirst() {
    return Optional.ofNullable(first.poll());
  }

  /** A long turn waits until the others have had as much, since most of them cannot be resumed. */
  Optional<Turn> nextLater() {
    return kinds.values().stream()
        .filter(kind -> !kind.waiting.isEmpty())
        .min(
            Comparator.comparingLong(
                kind ->
                    kind.charged
                        + kind.waiting.element().share / kind.waiting.element().method.weight()))
        .map(kind -> kind.waiting.pop());
  }

  void taken(Turn turn, long work, boolean decidedSome, boolean hasMore) {
    Kind kind = kinds.computeIfAbsent(turn.method.getClass(), key -> new Kind());
    kind.charged +=
        work / turn.method.weight() / (decidedSome ? Tuning.FRUITFUL_PROOF_DISCOUNT : 1);
    if (hasMore && turn.share < Tuning.LARGEST_PROOF_SHARE) {
      kind.waiting.add(new Turn(turn.method, turn.share * Tuning.PROOF_GROWTH));
    }
  }
}
