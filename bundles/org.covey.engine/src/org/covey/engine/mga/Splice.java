package org.covey.engine.mga;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Cut and splice: where to cut each of two parents. */
record Splice(int inFirst, int inSecond) {
  /** Both cuts are in the same configuration, if the parents share one, and otherwise anywhere. */
  static Splice of(long[] first, long[] second, SplittableRandom random) {
    Set<Long> shared = new HashSet<>();
    for (int i = 0; i < second.length; i++) {
      if (i == 0 || second[i] != second[i - 1]) {
        shared.add(second[i]);
      }
    }
    int inFirst = anyPlace(first, shared::contains, random);
    return new Splice(inFirst, anyPlace(second, other -> other == first[inFirst], random));
  }

  private static int anyPlace(long[] configurations, LongPredicate fits, SplittableRandom random) {
    int guess = random.nextInt(configurations.length);
    if (fits.test(configurations[guess])) {
      return guess;
    }
    int[] places =
        IntStream.range(0, configurations.length)
            .filter(i -> fits.test(configurations[i]))
            .toArray();
    return places.length == 0 ? guess : places[random.nextInt(places.length)];
  }

  /** The head of the first parent, then the tail of the second. */
  <T> List<T> join(List<T> first, List<T> second) {
    List<T> child = new ArrayList<>(first.subList(0, inFirst));
    child.addAll(second.subList(inSecond, second.size()));
    return child;
  }

  /** The cuts for the other child. */
  Splice swapped() {
    return new Splice(inSecond, inFirst);
  }
}
