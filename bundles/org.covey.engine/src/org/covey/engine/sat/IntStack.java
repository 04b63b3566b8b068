package org.covey.engine.sat;

import java.util.Arrays;

/** A growing array of ints, open to the solver's inner loops. */
final class IntStack {
  int[] items = new int[4];
  int size;

  void push(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, 2 * size);
    }
    items[size++] = item;
  }

  int pop() {
    return items[--size];
  }

  int[] toArray() {
    return Arrays.copyOf(items, size);
  }
}
