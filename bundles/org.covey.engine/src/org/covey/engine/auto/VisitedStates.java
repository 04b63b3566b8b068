package org.covey.engine.auto;

import java.util.Arrays;

/**
 * A set of states, told apart by some of their slots, and numbered in the order of their first
 * visit. Each remembers the state and the choice that led to it.
 */
final class VisitedStates {
  static final int NONE = -1;

  /** One state of a large array takes megabytes. */
  private static final int FIRST_CAPACITY = 1;

  private final int[] slots;

  /** For each state, the number before it and the choice in one word, and then its slots. */
  private long[] rows;

  /** Open addressing; a state's number plus one. */
  private int[] table = new int[2 * FIRST_CAPACITY];

  private int size;

  VisitedStates(int[] slots) {
    this.slots = slots;
    rows = new long[FIRST_CAPACITY * width()];
  }

  /** The words that a state takes. */
  int width() {
    return 1 + slots.length;
  }

  int size() {
    return size;
  }

  void add(long[] state, int before, int choice) {
    if (2 * size == table.length) {
      grow();
    }
    int start = size * width();
    rows[start] = (long) before << Integer.SIZE | choice;
    for (int i = 0; i < slots.length; i++) {
      rows[start + 1 + i] = state[slots[i]];
    }
    int place = placeOf(size);
    if (table[place] == 0) {
      table[place] = ++size;
    }
  }

  private void grow() {
    rows = Arrays.copyOf(rows, 2 * rows.length);
    table = new int[2 * table.length];
    for (int number = 0; number < size; number++) {
      table[placeOf(number)] = number + 1;
    }
  }

  /** Where an equal state is, or else a free place. */
  private int placeOf(int number) {
    int from = number * width() + 1;
    int to = from + slots.length;
    long hash = 0;
    for (int i = from; i < to; i++) {
      hash = EntryPool.mix(hash, rows[i]);
    }
    int place = (int) (hash >>> Integer.SIZE) & (table.length - 1);
    for (; table[place] != 0; place = (place + 1) & (table.length - 1)) {
      int other = (table[place] - 1) * width() + 1;
      if (Arrays.equals(rows, from, to, rows, other, other + slots.length)) {
        break;
      }
    }
    return place;
  }

  /** Writes the state's slots, and leaves the others. */
  void copyInto(long[] state, int number) {
    for (int i = 0; i < slots.length; i++) {
      state[slots[i]] = rows[number * width() + 1 + i];
    }
  }

  /** {@link #NONE} for a state that reset led to. */
  int before(int number) {
    return (int) (rows[number * width()] >> Integer.SIZE);
  }

  int choice(int number) {
    return (int) rows[number * width()];
  }
}
