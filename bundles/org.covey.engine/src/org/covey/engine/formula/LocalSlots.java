package org.covey.engine.formula;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.machine.Local;
import org.covey.core.machine.Type;

/** Numbers locals as they are met, so that a {@link Store} can be a procedure's frame. */
public final class LocalSlots {
  private final Map<Local, Integer> slots = new HashMap<>();
  private final List<Type> types = new ArrayList<>();
  private final Map<Type, Local> results = new HashMap<>();

  public int of(Local local) {
    return slots.computeIfAbsent(
        local,
        key -> {
          types.add(key.type());
          return types.size() - 1;
        });
  }

  /** Where a frame keeps a result of the type. */
  public int ofResult(Type type) {
    return of(results.computeIfAbsent(type, key -> new Local("result", key)));
  }

  public Type typeAt(int slot) {
    return types.get(slot);
  }
}
