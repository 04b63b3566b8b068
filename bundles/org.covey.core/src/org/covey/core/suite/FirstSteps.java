package org.covey.core.suite;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A test's column of the coverage matrix, in a fifth of the room that a tree takes. Immutable. */
@SuppressWarnings("JdkObsolete") // A replay promises no more than a SortedMap.
final class FirstSteps extends AbstractMap<Integer, Long> implements SortedMap<Integer, Long> {
  private final int[] goals;
  private final long[] steps;

  private FirstSteps(int[] goals, long[] steps) {
    this.goals = goals;
    this.steps = steps;
  }

  static SortedMap<Integer, Long> copyOf(SortedMap<Integer, Long> firstSteps) {
    return new FirstSteps(
        firstSteps.keySet().stream().mapToInt(Integer::intValue).toArray(),
        firstSteps.values().stream().mapToLong(Long::longValue).toArray());
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public @Nullable Long get(Object key) {
    int place = key instanceof Integer goal ? Arrays.binarySearch(goals, goal) : -1;
    return place < 0 ? null : steps[place];
  }

  @Override
  public Set<Entry<Integer, Long>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<Integer, Long>> iterator() {
        return IntStream.range(0, goals.length)
            .<Entry<Integer, Long>>mapToObj(i -> new SimpleImmutableEntry<>(goals[i], steps[i]))
            .iterator();
      }

      @Override
      public int size() {
        return goals.length;
      }
    };
  }

  @Override
  public @Nullable Comparator<Integer> comparator() {
    return null;
  }

  @Override
  public SortedMap<Integer, Long> subMap(Integer from, Integer to) {
    return between(placeOf(from), placeOf(to));
  }

  @Override
  public SortedMap<Integer, Long> headMap(Integer to) {
    return between(0, placeOf(to));
  }

  @Override
  public SortedMap<Integer, Long> tailMap(Integer from) {
    return between(placeOf(from), goals.length);
  }

  private int placeOf(int goal) {
    int place = Arrays.binarySearch(goals, goal);
    return place < 0 ? -place - 1 : place;
  }

  private FirstSteps between(int from, int to) {
    return new FirstSteps(Arrays.copyOfRange(goals, from, to), Arrays.copyOfRange(steps, from, to));
  }

  @Override
  public Integer firstKey() {
    return keyAt(0);
  }

  @Override
  public Integer lastKey() {
    return keyAt(goals.length - 1);
  }

  private int keyAt(int place) {
    if (goals.length == 0) {
      throw new NoSuchElementException();
    }
    return goals[place];
  }
}
