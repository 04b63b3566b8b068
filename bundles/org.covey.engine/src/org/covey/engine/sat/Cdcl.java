package org.covey.engine.sat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.covey.engine.formula.Work;

/**
 * Conflict-driven clause learning under assumptions (Eén and Sörensson, 2003). Each question names
 * the variables that it is about, and the others get no values (Su, Yang and Ci, 2025). That is
 * right where the others are defined by gates, and makes a question cost what its cone does.
 */
final class Cdcl {
  private static final int NO_CLAUSE = -1;
  private static final int RESTART_CONFLICTS = 64;

  /** So many visits to a watch or a variable take as long as a unit of {@link Work}. */
  private static final int VISITS_PER_UNIT = 16;

  private final Work work;
  private final ClauseStore clauses = new ClauseStore();
  private final DecisionOrder order = new DecisionOrder();
  private final IntStack trail = new IntStack();
  private final IntStack levelStarts = new IntStack();
  private final IntStack learnt = new IntStack();
  private final IntStack involved = new IntStack();
  private final Set<Integer> core = new HashSet<>();

  /** By literal: 1 for true, -1 for false and 0 for neither. */
  private byte[] values = new byte[0];

  private int[] levels = new int[0];
  private int[] reasons = new int[0];
  private int[] questions = new int[0];
  private boolean[] phases = new boolean[0];
  private boolean[] seen = new boolean[0];
  private int variables;
  private int question;
  private int propagated;
  private long visits;
  private boolean contradictory;

  Cdcl(Work work) {
    this.work = work;
  }

  int newVariable() {
    if (variables == levels.length) {
      int room = Math.max(256, 2 * variables);
      values = Arrays.copyOf(values, 2 * room);
      levels = Arrays.copyOf(levels, room);
      reasons = Arrays.copyOf(reasons, room);
      questions = Arrays.copyOf(questions, room);
      phases = Arrays.copyOf(phases, room);
      seen = Arrays.copyOf(seen, room);
      clauses.reserve(room);
      order.reserve(room);
    }
    return variables++;
  }

  /** The literals must be of different variables. */
  void add(int... literals) {
    backtrack(0);
    int count = 0;
    for (int literal : literals) {
      if (values[literal] > 0) {
        return;
      } else if (values[literal] == 0) {
        literals[count++] = literal;
      }
    }
    if (count > 1) {
      clauses.add(literals, count, ClauseStore.GIVEN);
    } else if (count == 1) {
      assign(literals[0], NO_CLAUSE);
    } else {
      contradictory = true;
    }
  }

  /** What the last answer gave the literal: 1, -1, or 0 if it was not in the question. */
  int valueOf(int literal) {
    return values[literal];
  }

  /** Whether the assumption is among those that were enough for the last answer to be no. */
  boolean isInCore(int assumption) {
    return core.contains(assumption);
  }

  /** The domain must hold all that the assumptions and the clauses outside gates depend on. */
  boolean solve(int[] assumptions, IntStack domain) {
    backtrack(0);
    core.clear();
    question++;
    for (int i = 0; i < domain.size; i++) {
      questions[domain.items[i]] = question;
    }
    order.restrictTo(domain);
    visits += 3L * domain.size;
    for (int restart = 1; !contradictory; restart++) {
      if (clauses.isCrowded()) {
        visits += clauses.memory.size;
        clauses.reduce();
      }
      // The reluctant doubling of Luby, Sinclair and Zuckerman, near enough.
      int answer = search(assumptions, RESTART_CONFLICTS * Integer.lowestOneBit(restart));
      charge();
      if (answer != 0) {
        return answer > 0;
      }
      backtrack(0);
    }
    return false;
  }

  private void charge() {
    long units = 1 + visits / VISITS_PER_UNIT;
    visits = 0;
    work.spend(units);
  }

  /** Zero if the conflicts ran out. */
  private int search(int[] assumptions, int conflicts) {
    for (int left = conflicts; ; ) {
      int conflict = propagate();
      int level = levelStarts.size;
      if (conflict != NO_CLAUSE && level == 0) {
        contradictory = true;
        return -1;
      } else if (conflict != NO_CLAUSE) {
        learn(conflict);
        charge();
        left--;
      } else if (left <= 0) {
        return 0;
      } else if (level < assumptions.length) {
        if (values[assumptions[level]] < 0) {
          blame(assumptions[level]);
          return -1;
        }
        decide(assumptions[level]);
      } else {
        int variable = order.next(values);
        if (variable < 0) {
          return 1;
        }
        decide(2 * variable + (phases[variable] ? 0 : 1));
      }
    }
  }

  private void decide(int literal) {
    levelStarts.push(trail.size);
    if (values[literal] == 0) {
      assign(literal, NO_CLAUSE);
    }
  }

  private void assign(int literal, int reason) {
    values[literal] = 1;
    values[literal ^ 1] = -1;
    levels[literal >> 1] = levelStarts.size;
    reasons[literal >> 1] = reason;
    trail.push(literal);
  }

  private void backtrack(int level) {
    if (levelStarts.size > level) {
      for (int start = levelStarts.items[level]; trail.size > start; ) {
        int literal = trail.pop();
        values[literal] = 0;
        values[literal ^ 1] = 0;
        phases[literal >> 1] = (literal & 1) == 0;
        order.unassigned(literal >> 1);
      }
      levelStarts.size = level;
      propagated = trail.size;
    }
  }

  private int propagate() {
    int conflict = NO_CLAUSE;
    while (conflict == NO_CLAUSE && propagated < trail.size) {
      conflict = falsify(trail.items[propagated++] ^ 1);
    }
    return conflict;
  }

  /** Visits the clauses that watch a literal which has become false. */
  private int falsify(int literal) {
    IntStack watching = clauses.watches[literal];
    int[] items = watching.items;
    int[] memory = clauses.memory.items;
    // What holds before any decision is for all questions.
    boolean everywhere = levelStarts.size == 0;
    int conflict = NO_CLAUSE;
    int kept = 0;
    visits += 2 + watching.size / 2;
    for (int i = 0; i < watching.size; i += 2) {
      int clause = items[i];
      int other = items[i + 1];
      if (conflict == NO_CLAUSE && !isSettled(other, everywhere)) {
        int first = clause + ClauseStore.HEADER;
        other = memory[first] ^ memory[first + 1] ^ literal;
        if (!isSettled(other, everywhere)) {
          memory[first] = other;
          memory[first + 1] = literal;
          int end = first + memory[clause];
          int free = first + 2;
          while (free < end && values[memory[free]] < 0) {
            free++;
          }
          visits += 1 + (free - first) / 4;
          if (free < end) {
            memory[first + 1] = memory[free];
            memory[free] = literal;
            clauses.watch(memory[first + 1], clause, other);
            continue;
          } else if (values[other] < 0) {
            conflict = clause;
          } else {
            assign(other, clause);
          }
        }
      }
      items[kept++] = clause;
      items[kept++] = other;
    }
    watching.size = kept;
    return conflict;
  }

  /** Whether a clause with the literal needs no attention in this question. */
  private boolean isSettled(int literal, boolean everywhere) {
    int value = values[literal];
    return value > 0 || (value == 0 && !everywhere && questions[literal >> 1] != question);
  }

  /** Adds the clause at the first unique implication point, and goes back to where it acts. */
  private void learn(int conflict) {
    int[] memory = clauses.memory.items;
    learnt.size = 1;
    involved.size = 0;
    int open = 0;
    int place = trail.size;
    for (int clause = conflict; ; clause = reasons[trail.items[place] >> 1]) {
      visits += memory[clause];
      for (int i = 0; i < memory[clause]; i++) {
        int literal = memory[clause + ClauseStore.HEADER + i];
        if (!seen[literal >> 1] && levels[literal >> 1] > 0) {
          seen[literal >> 1] = true;
          involved.push(literal >> 1);
          if (levels[literal >> 1] == levelStarts.size) {
            open++;
          } else {
            learnt.push(literal);
          }
        }
      }
      do {
        place--;
      } while (!seen[trail.items[place] >> 1]);
      if (--open == 0) {
        break;
      }
    }
    learnt.items[0] = trail.items[place] ^ 1;
    shorten();
    for (int i = 0; i < involved.size; i++) {
      seen[involved.items[i]] = false;
    }
    visits += 4L * involved.size;
    order.bump(involved);
    assertLearnt();
  }

  /** Drops the literals that the others imply. */
  private void shorten() {
    int[] memory = clauses.memory.items;
    int kept = 1;
    for (int i = 1; i < learnt.size; i++) {
      int reason = reasons[learnt.items[i] >> 1];
      boolean needed = reason == NO_CLAUSE;
      for (int j = 0; !needed && j < memory[reason]; j++) {
        int variable = memory[reason + ClauseStore.HEADER + j] >> 1;
        needed = !seen[variable] && levels[variable] > 0;
      }
      if (needed) {
        learnt.items[kept++] = learnt.items[i];
      }
    }
    learnt.size = kept;
  }

  private void assertLearnt() {
    int[] literals = learnt.items;
    if (learnt.size == 1) {
      backtrack(0);
      assign(literals[0], NO_CLAUSE);
      return;
    }
    long spanned = 0;
    for (int i = 1; i < learnt.size; i++) {
      int literal = literals[i];
      spanned |= 1L << (levels[literal >> 1] % Long.SIZE);
      if (levels[literal >> 1] > levels[literals[1] >> 1]) {
        literals[i] = literals[1];
        literals[1] = literal;
      }
    }
    backtrack(levels[literals[1] >> 1]);
    assign(literals[0], clauses.add(literals, learnt.size, 1 + Long.bitCount(spanned)));
  }

  /** Finds the assumptions that make this one false. */
  private void blame(int assumption) {
    int[] memory = clauses.memory.items;
    core.add(assumption);
    seen[assumption >> 1] = levels[assumption >> 1] > 0;
    for (int place = trail.size - 1; place >= 0 && levels[trail.items[place] >> 1] > 0; place--) {
      int variable = trail.items[place] >> 1;
      int reason = reasons[variable];
      if (seen[variable] && reason == NO_CLAUSE) {
        core.add(trail.items[place]);
      }
      for (int i = 0; seen[variable] && reason != NO_CLAUSE && i < memory[reason]; i++) {
        int cause = memory[reason + ClauseStore.HEADER + i] >> 1;
        seen[cause] = levels[cause] > 0;
      }
      seen[variable] = false;
    }
  }
}
