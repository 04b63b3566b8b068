package org.covey.engine.sat;

import java.util.Arrays;

/** Clauses in one array, each watched at its first two literals. */
final class ClauseStore {
  /** A clause is its length, its glue, and its literals. */
  static final int HEADER = 2;

  /** The glue of a clause that was not learnt. */
  static final int GIVEN = 0;

  private static final int TIGHT_GLUE = 3;
  private static final int FIRST_LIMIT = 3_000;
  private static final int LIMIT_GROWTH = 300;

  IntStack memory = new IntStack();

  /** For each literal, pairs of a clause that watches it and another literal of that clause. */
  IntStack[] watches = new IntStack[0];

  private int loose;
  private int limit = FIRST_LIMIT;

  void reserve(int variables) {
    int known = watches.length;
    watches = Arrays.copyOf(watches, 2 * variables);
    IntStack none = new IntStack();
    none.items = new int[0];
    Arrays.fill(watches, known, watches.length, none);
  }

  int add(int[] literals, int count, int glue) {
    int clause = memory.size;
    memory.push(count);
    memory.push(glue);
    for (int i = 0; i < count; i++) {
      memory.push(literals[i]);
    }
    watch(literals[0], clause, literals[1]);
    watch(literals[1], clause, literals[0]);
    loose += glue > TIGHT_GLUE ? 1 : 0;
    return clause;
  }

  void watch(int literal, int clause, int other) {
    if (watches[literal].items.length == 0) {
      watches[literal] = new IntStack();
    }
    watches[literal].push(clause);
    watches[literal].push(other);
  }

  boolean isCrowded() {
    return loose > limit;
  }

  /** Forgets the older half of the learnt clauses that span many decisions. All clauses move. */
  void reduce() {
    IntStack old = memory;
    int dropped = loose / 2;
    memory = new IntStack();
    loose = 0;
    limit += LIMIT_GROWTH;
    for (IntStack watching : watches) {
      watching.size = 0;
    }
    for (int clause = 0; clause < old.size; clause += HEADER + old.items[clause]) {
      int glue = old.items[clause + 1];
      if (glue <= TIGHT_GLUE || dropped-- <= 0) {
        int count = old.items[clause];
        add(Arrays.copyOfRange(old.items, clause + HEADER, clause + HEADER + count), count, glue);
      }
    }
  }
}
