package org.covey.engine.sat;

import java.util.Arrays;

/**
 * Which variable to decide next: of those in the question, the one that was last in a conflict
 * (variable move to front: Ryan, 2004). It costs nothing to keep up between conflicts.
 */
final class DecisionOrder {
  private static final int END = -1;

  private int[] earlier = new int[0];
  private int[] later = new int[0];
  private long[] stamps = new long[0];
  private long[] bumps = new long[0];
  private long clock;
  private long ticks;
  private int last = END;
  private int cursor = END;

  void reserve(int variables) {
    earlier = Arrays.copyOf(earlier, variables);
    later = Arrays.copyOf(later, variables);
    stamps = Arrays.copyOf(stamps, variables);
    bumps = Arrays.copyOf(bumps, variables);
  }

  /**
   * Starts a question. The first variables come first, after those that were in conflicts lately.
   */
  void restrictTo(IntStack variables) {
    long recent = clock - 4L * variables.size - 20_000;
    last = END;
    IntStack bumped = new IntStack();
    for (int i = variables.size - 1; i >= 0; i--) {
      int variable = variables.items[i];
      if (bumps[variable] > Math.max(0, recent)) {
        bumped.push(variable);
      } else {
        append(variable);
      }
    }
    for (int variable : sorted(bumped, bumps)) {
      append(variable);
    }
    cursor = last;
  }

  private static int[] sorted(IntStack variables, long[] by) {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < variables.size; i++) {
      least = Math.min(least, by[variables.items[i]]);
    }
    long[] keys = new long[variables.size];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = ((by[variables.items[i]] - least) << Integer.SIZE) | variables.items[i];
    }
    Arrays.sort(keys);
    int[] sorted = new int[keys.length];
    Arrays.setAll(sorted, i -> (int) keys[i]);
    return sorted;
  }

  private void append(int variable) {
    earlier[variable] = last;
    later[variable] = END;
    if (last != END) {
      later[last] = variable;
    }
    last = variable;
    stamps[variable] = ++ticks;
  }

  /** Moves assigned variables of the question to the front, in the order that they had. */
  void bump(IntStack variables) {
    for (int variable : sorted(variables, stamps)) {
      bumps[variable] = ++clock;
      if (variable != last) {
        if (cursor == variable) {
          cursor = later[variable];
        }
        if (earlier[variable] != END) {
          later[earlier[variable]] = later[variable];
        }
        earlier[later[variable]] = earlier[variable];
        append(variable);
      }
    }
  }

  void unassigned(int variable) {
    if (cursor == END || stamps[variable] > stamps[cursor]) {
      cursor = variable;
    }
  }

  /** Negative if all have values, which are by literal. */
  int next(byte[] values) {
    while (cursor != END && values[2 * cursor] != 0) {
      cursor = earlier[cursor];
    }
    return cursor;
  }
}
