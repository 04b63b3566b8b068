package org.covey.engine.prove.ranges;

import org.covey.engine.formula.Store;
import org.covey.engine.range.Range;

/** A set of machine states: a range for each slot of memory and each local. */
record Box(Store<Value> memory, Store<Value> frame) {
  Value at(boolean local, int slot) {
    return (local ? frame : memory).get(slot);
  }

  Box with(boolean local, int slot, Value value) {
    return local
        ? new Box(memory, frame.with(slot, value))
        : new Box(memory.with(slot, value), frame);
  }

  /** The value in a slot. To narrow it narrows the slot, for as long as that holds it. */
  Value read(boolean local, int slot) {
    Value stored = at(local, slot);
    return stored.copy(
        stored.range(),
        (later, range) -> {
          Value now = later.at(local, slot);
          if (!now.isCopyOf(stored)) {
            return stored.narrow(later, range);
          }
          Range narrower = now.range().meet(range);
          return narrower.isEmpty()
              ? null
              : stored.narrow(later.with(local, slot, now.within(narrower)), range);
        });
  }

  Box join(Box other) {
    return new Box(memory.merge(other.memory, Value::join), frame.merge(other.frame, Value::join));
  }
}
