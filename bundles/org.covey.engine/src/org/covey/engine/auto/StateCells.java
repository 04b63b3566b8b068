package org.covey.engine.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.covey.core.analysis.StateComparisons;
import org.covey.core.machine.Layout;
import org.covey.core.machine.Variable;

/**
 * Sums up a state as its cell: a hash of what the branches can tell about the tested variables. The
 * summary starts fine and gets coarser where it would give too many cells.
 */
final class StateCells {
  private final SlotProfile[] slots;
  private final int[] indices;
  private final long[] last;
  private final List<StateComparisons.Pair> pairs;
  private final int[] moved;
  private int movedCount;
  private long ofSlots;
  private long ofPairs;

  StateCells(Layout layout, IntPredicate mattering, StateComparisons thresholds) {
    List<SlotProfile> tested = new ArrayList<>();
    for (Variable variable : layout.variables()) {
      int first = layout.slotOf(variable);
      for (int index = first;
          index < Math.min(layout.stateEnd(), first + variable.length());
          index++) {
        if (mattering.test(index)) {
          tested.add(new SlotProfile(index, variable, thresholds.of(index)));
        }
      }
    }
    slots = tested.toArray(SlotProfile[]::new);
    indices = tested.stream().mapToInt(slot -> slot.index).toArray();
    last = new long[slots.length];
    moved = new int[slots.length];
    pairs = new ArrayList<>(thresholds.pairs());
    settle();
  }

  /** The work of a move. */
  int overhead() {
    return 2 + slots.length / 32;
  }

  /** How many slots the last move changed the magnitude of. */
  int movedCount() {
    return movedCount;
  }

  SlotProfile moved(int number) {
    return slots[moved[number]];
  }

  /** The slots that have changed, but among few values. */
  SlotProfile[] controls() {
    return Arrays.stream(slots).filter(SlotProfile::isControl).toArray(SlotProfile[]::new);
  }

  long cell() {
    return ofSlots + ofPairs;
  }

  /** Moves to a state, and says whether any variable has a magnitude that it never had. */
  boolean moveTo(long[] state) {
    boolean novel = false;
    movedCount = 0;
    for (int i = 0; i < indices.length; i++) {
      long value = state[indices[i]];
      if (value != last[i]) {
        last[i] = value;
        ofSlots ^= slots[i].hash();
        long feature = slots[i].feature();
        novel |= slots[i].moveTo(value);
        if (slots[i].feature() != feature) {
          moved[movedCount++] = i;
        }
        ofSlots ^= slots[i].hash();
      }
    }
    ofPairs = 0;
    for (int i = 0; i < pairs.size(); i++) {
      ofPairs = 2 * ofPairs + (state[pairs.get(i).first()] == state[pairs.get(i).second()] ? 1 : 0);
    }
    return novel;
  }

  /** Marks the busiest variables as too fine, because there are too many cells. */
  void coarsen() {
    List<SlotProfile> busy = Arrays.stream(slots).filter(slot -> slot.changes() > 0).toList();
    busy.stream()
        .sorted(
            Comparator.comparing(SlotProfile::isMode).thenComparingLong(slot -> -slot.changes()))
        .limit(1 + busy.size() / 8)
        .forEach(SlotProfile::markTooFine);
    if (pairs.size() > busy.size() / 2) {
      pairs.remove(pairs.size() - 1);
    }
  }

  /** Makes coarser what has turned out too fine, and says whether anything had. */
  boolean settle() {
    boolean changed = false;
    ofSlots = 0;
    for (int i = 0; i < slots.length; i++) {
      changed |= slots[i].settle(last[i]);
      ofSlots ^= slots[i].hash();
    }
    return changed;
  }
}
