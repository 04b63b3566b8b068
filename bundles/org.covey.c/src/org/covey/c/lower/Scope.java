package org.covey.c.lower;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that a file or a block declares. */
public final class Scope {
  private record Entry(Symbol symbol, int order) {}

  private final @Nullable Scope outer;
  private final Map<String, Entry> entries;
  private final int visible;

  private Scope(@Nullable Scope outer, Map<String, Entry> entries, int visible) {
    this.outer = outer;
    this.entries = entries;
    this.visible = visible;
  }

  static Scope ofFile() {
    return new Scope(null, new LinkedHashMap<>(), Integer.MAX_VALUE);
  }

  public Scope inner() {
    return new Scope(this, new HashMap<>(), Integer.MAX_VALUE);
  }

  /** A view that will not show what is declared from now on. */
  Scope soFar() {
    return new Scope(outer, entries, entries.size());
  }

  public void declare(String name, Symbol symbol) {
    Entry earlier = entries.get(name);
    entries.put(name, new Entry(symbol, earlier == null ? entries.size() : earlier.order()));
  }

  @Nullable Symbol find(String name) {
    Entry entry = entries.get(name);
    if (entry != null && entry.order() < visible) {
      return entry.symbol();
    }
    return outer == null ? null : outer.find(name);
  }

  /** Looks in this scope alone. */
  @Nullable Symbol findHere(String name) {
    Entry entry = entries.get(name);
    return entry == null ? null : entry.symbol();
  }

  /** Looks through the whole file, below the present place too. */
  @Nullable Symbol findInFile(String name) {
    return outer == null ? findHere(name) : outer.findInFile(name);
  }

  Stream<Symbol> symbols() {
    return entries.values().stream().map(Entry::symbol);
  }
}
