package org.covey.engine.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.covey.core.machine.Layout;
import org.covey.core.machine.Variable;

/**
 * Sums up a state. Its cell is a hash of the control state: the tested variables that have shown
 * only a few values. Each tested variable also has magnitudes that it has or has not had.
 */
final class Cells {
  private static final int FEW_VALUES = 12;
  private static final int EXACT_UP_TO = 32;
  private static final int MAGNITUDES = 256;

  private static final class Slot {
    final int index;
    final Variable variable;
    final long[] values = new long[FEW_VALUES];
    final long[] magnitudes = new long[MAGNITUDES / Long.SIZE];
    int distinct;
    long changes;
    boolean isControl;

    Slot(int index, Variable variable) {
      this.index = index;
      this.variable = variable;
      isControl = variable.role() != Variable.Role.TIMER;
    }

    boolean isMode() {
      return variable.role() == Variable.Role.MODE || variable.domain().isEnumeration();
    }
  }

  private final Slot[] slots;
  private final int[] indices;
  private final long[] last;
  private final List<Slot> tooVaried = new ArrayList<>();
  private long cell;

  Cells(Terrain terrain) {
    Layout layout = terrain.machine.layout();
    List<Slot> tested = new ArrayList<>();
    for (Variable variable : layout.variables()) {
      if (variable.role().isState() && terrain.flow.isTested(variable)) {
        for (int i = 0; i < variable.length(); i++) {
          tested.add(new Slot(layout.slotOf(variable) + i, variable));
        }
      }
    }
    slots = tested.toArray(Slot[]::new);
    indices = tested.stream().mapToInt(slot -> slot.index).toArray();
    last = new long[slots.length];
  }

  int size() {
    return slots.length;
  }

  long cell() {
    return cell;
  }

  /** Moves to a state, and says whether any variable has a magnitude that it never had. */
  boolean moveTo(long[] state) {
    boolean novel = false;
    for (int i = 0; i < indices.length; i++) {
      long value = state[indices[i]];
      if (value != last[i]) {
        novel |= change(slots[i], last[i], value);
        last[i] = value;
      }
    }
    return novel;
  }

  private boolean change(Slot slot, long from, long to) {
    if (slot.isControl) {
      cell ^= hash(slot, from) ^ hash(slot, to);
      slot.changes++;
      count(slot, to);
    }
    int magnitude = magnitude(slot.variable.type().decode(to));
    long bit = 1L << magnitude;
    boolean novel = (slot.magnitudes[magnitude / Long.SIZE] & bit) == 0;
    slot.magnitudes[magnitude / Long.SIZE] |= bit;
    return novel;
  }

  private static long hash(Slot slot, long value) {
    return value == 0 ? 0 : Pool.mix(Pool.mix(slot.index, 0), value);
  }

  private void count(Slot slot, long value) {
    if (slot.distinct > FEW_VALUES || slot.isMode()) {
      return;
    }
    for (int i = 0; i < slot.distinct; i++) {
      if (slot.values[i] == value) {
        return;
      }
    }
    if (slot.distinct < FEW_VALUES) {
      slot.values[slot.distinct] = value;
    } else {
      tooVaried.add(slot);
    }
    slot.distinct++;
  }

  /** Small whole numbers stand for themselves; others are rounded to a power of two. */
  private static int magnitude(double value) {
    double size = Math.abs(value);
    int rank =
        size < EXACT_UP_TO && size == Math.rint(size)
            ? (int) size
            : Math.max(EXACT_UP_TO, Math.min(MAGNITUDES / 2 - 1, 48 + Math.getExponent(size)));
    return 2 * rank + (value < 0 ? 1 : 0);
  }

  /** Takes the busiest variables out of the control state, because there are too many cells. */
  void coarsen() {
    List<Slot> control = Arrays.stream(slots).filter(s -> s.isControl && s.changes > 0).toList();
    control.stream()
        .sorted(Comparator.comparing(Slot::isMode).thenComparingLong(slot -> -slot.changes))
        .limit(1 + control.size() / 8)
        .forEach(tooVaried::add);
  }

  /** Drops from the control state what has shown too many values; says whether cells changed. */
  boolean settle() {
    boolean changed = !tooVaried.isEmpty();
    tooVaried.forEach(slot -> slot.isControl = false);
    tooVaried.clear();
    cell = 0;
    for (int i = 0; i < slots.length; i++) {
      cell ^= slots[i].isControl ? hash(slots[i], last[i]) : 0;
    }
    return changed;
  }
}
