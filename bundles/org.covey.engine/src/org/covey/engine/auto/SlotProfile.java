package org.covey.engine.auto;

import java.util.Arrays;
import org.covey.core.machine.Variable;

/**
 * What the search has seen of one slot of the state, and how finely cells tell its values apart.
 */
final class SlotProfile {
  private enum Grain {
    /** Each value counts. */
    VALUE,
    /** Only its place among the constants that it is compared with counts. */
    RANK,
    NONE
  }

  private static final int FEW_VALUES = 12;
  private static final int EXACT_UP_TO = 32;
  private static final int MAGNITUDES = 256;
  private static final int MAGNITUDE_OF_ONE = 48;

  final int index;

  private final Variable variable;
  private final double[] thresholds;
  private final long[] values = new long[FEW_VALUES];
  private final long[] magnitudes = new long[MAGNITUDES / Long.SIZE];
  private Grain grain;
  private boolean tooFine;
  private int distinct;
  private long changes;
  private long hash;
  private long feature;

  SlotProfile(int index, Variable variable, double[] thresholds) {
    this.index = index;
    this.variable = variable;
    this.thresholds = thresholds;
    grain = variable.role() == Variable.Role.TIMER ? Grain.RANK : Grain.VALUE;
    hash = hashOf(0);
    feature = featureOf(0);
  }

  /** Its part of the cell. */
  long hash() {
    return hash;
  }

  /** How often its part of the cell has changed, at the present grain. */
  long changes() {
    return changes;
  }

  /** An odd hash of the slot and its present magnitude. */
  long feature() {
    return feature;
  }

  private long featureOf(int magnitude) {
    return EntryPool.mix(EntryPool.mix(index, 0), magnitude) | 1;
  }

  /** Whether it has changed, but among few values. */
  boolean isControl() {
    return grain == Grain.VALUE && changes > 1;
  }

  boolean isMode() {
    return variable.role() == Variable.Role.MODE || variable.domain().isEnumeration();
  }

  /** Says whether the value has a magnitude that the slot never had. */
  boolean moveTo(long value) {
    long next = hashOf(value);
    changes += next == hash ? 0 : 1;
    hash = next;
    if (grain == Grain.VALUE && !tooFine && !isMode()) {
      count(value);
    }
    int magnitude = magnitude(variable.type().decode(value));
    feature = featureOf(magnitude);
    long bit = 1L << magnitude;
    boolean novel = (magnitudes[magnitude / Long.SIZE] & bit) == 0;
    magnitudes[magnitude / Long.SIZE] |= bit;
    return novel;
  }

  private long hashOf(long value) {
    return switch (grain) {
      case VALUE -> EntryPool.mix(EntryPool.mix(index, 0), value);
      case RANK ->
          EntryPool.mix(index, Arrays.binarySearch(thresholds, variable.type().decode(value)));
      case NONE -> 0;
    };
  }

  private void count(long value) {
    for (int i = 0; i < distinct; i++) {
      if (values[i] == value) {
        return;
      }
    }
    tooFine = distinct == FEW_VALUES;
    if (!tooFine) {
      values[distinct++] = value;
    }
  }

  /** Small whole numbers stand for themselves; others are rounded to a power of two. */
  private static int magnitude(double value) {
    double size = Math.abs(value);
    int power = Math.min(MAGNITUDES / 2 - 1, MAGNITUDE_OF_ONE + Math.getExponent(size));
    int rank =
        size < EXACT_UP_TO && size == Math.rint(size) ? (int) size : Math.max(EXACT_UP_TO, power);
    return 2 * rank + (value < 0 ? 1 : 0);
  }

  void markTooFine() {
    tooFine = true;
  }

  /** Takes the next coarser grain if this one is too fine, and says whether it did. */
  boolean settle(long value) {
    if (!tooFine) {
      return false;
    }
    grain = grain == Grain.VALUE ? Grain.RANK : Grain.NONE;
    tooFine = false;
    changes = 0;
    hash = hashOf(value);
    return true;
  }
}
