package org.covey.core.criteria;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.covey.core.machine.Local;
import org.covey.core.machine.Type;

/** Lends locals to one decision after another, so that a long procedure has a small frame. */
final class LocalPool {
  private final Map<Type, List<Local>> locals = new EnumMap<>(Type.class);
  private final Map<Type, Integer> lent = new EnumMap<>(Type.class);
  private int borrowers;

  /** Nothing is lent twice until the outermost borrower, and all inside it, are done. */
  <T> T lending(Supplier<T> borrower) {
    borrowers++;
    T result = borrower.get();
    if (--borrowers == 0) {
      lent.clear();
    }
    return result;
  }

  Local take(Type type) {
    List<Local> all = locals.computeIfAbsent(type, key -> new ArrayList<>());
    int count = lent.merge(type, 1, Integer::sum);
    if (count > all.size()) {
      all.add(new Local("$kept", type));
    }
    return all.get(count - 1);
  }
}
