package org.covey.engine.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A bounded table of niches by key, which favours the new and the little tried. */
final class Pool {
  private static final int WAYS = 8;
  private static final int RECENT = 32;
  private static final int TOURNAMENT = 3;

  private final @Nullable Niche[] table;
  private final long[] keys;
  private final List<Niche> live = new ArrayList<>();
  private final @Nullable Niche[] recent = new Niche[RECENT];
  private int newest;
  private int size;

  /** The capacity is a power of two. */
  Pool(int capacity) {
    table = new Niche[capacity];
    keys = new long[capacity];
  }

  static long mix(long a, long b) {
    long hash = (a * 0x9E3779B97F4A7C15L + b + 1) * 0xBF58476D1CE4E5B9L;
    return (hash ^ (hash >>> 31)) * 0x94D049BB133111EBL;
  }

  private int firstWay(long key) {
    return (int) (mix(key, 0) >>> Integer.SIZE) & (table.length - WAYS);
  }

  @Nullable Niche find(long key) {
    int first = firstWay(key);
    for (int way = first; way < first + WAYS; way++) {
      if (keys[way] == key) {
        return table[way];
      }
    }
    return null;
  }

  /** Adds a niche with a new key, if need be in the place of a much tried one. */
  void add(Niche niche) {
    int first = firstWay(niche.key);
    int chosen = first;
    Niche loser = null;
    for (int way = first; way < first + WAYS; way++) {
      Niche other = table[way];
      if (other == null) {
        chosen = way;
        loser = null;
        size++;
        break;
      } else if (loser == null || other.work > loser.work) {
        chosen = way;
        loser = other;
      }
    }
    if (loser != null) {
      retire(loser);
    }
    table[chosen] = niche;
    keys[chosen] = niche.key;
    niche.place = live.size();
    live.add(niche);
    refresh(niche);
  }

  /** Puts the niche among those that are picked most. */
  void refresh(Niche niche) {
    if (recent[newest] != niche) {
      newest = (newest + 1) % RECENT;
      recent[newest] = niche;
    }
  }

  /** The niche can still be found, but is never picked again. */
  void retire(Niche niche) {
    if (niche.isLive()) {
      Niche last = live.remove(live.size() - 1);
      if (last != niche) {
        live.set(niche.place, last);
        last.place = niche.place;
      }
      niche.place = -1;
    }
  }

  boolean isCrowded() {
    return size > table.length / 2;
  }

  List<Niche> live() {
    return live;
  }

  void clear() {
    live.forEach(niche -> niche.place = -1);
    live.clear();
    Arrays.fill(table, null);
    Arrays.fill(keys, 0);
    Arrays.fill(recent, null);
    size = 0;
  }

  @Nullable Niche pick(SplittableRandom random) {
    Niche best = null;
    for (int i = 0; i < TOURNAMENT && !live.isEmpty(); i++) {
      Niche other =
          i == 0 && random.nextInt(4) > 0
              ? recent[Math.floorMod(newest - Dice.skewed(random, RECENT) + 1, RECENT)]
              : live.get(random.nextInt(live.size()));
      if (other != null && other.isLive() && (best == null || other.work < best.work)) {
        best = other;
      }
    }
    return best;
  }
}
