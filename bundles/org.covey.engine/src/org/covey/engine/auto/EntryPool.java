package org.covey.engine.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.covey.core.machine.Layout;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/** A bounded table of entries by key, which favours the new and the little tried. */
final class EntryPool {
  private static final int WAYS = 8;
  private static final int RECENT = 32;
  private static final int TOURNAMENT = 3;

  private final @Nullable ArchiveEntry[] table;
  private final long[] keys;
  private final List<ArchiveEntry> live = new ArrayList<>();
  private final @Nullable ArchiveEntry[] recent = new ArchiveEntry[RECENT];
  private int newest;
  private int size;

  /** The capacity is a power of two. */
  EntryPool(int capacity) {
    table = new ArchiveEntry[capacity];
    keys = new long[capacity];
  }

  /** Each entry holds a snapshot, so a pool's capacity follows from the size of the state. */
  static int capacityFor(Layout layout) {
    long fitting = Tuning.BYTES_PER_POOL / Long.BYTES / (1 + layout.stateEnd());
    return (int)
        Long.highestOneBit(Math.max(Tuning.SMALLEST_POOL, Math.min(Tuning.LARGEST_POOL, fitting)));
  }

  /** Whether the saving is worth a new snapshot. */
  static boolean isCheaper(long cost, long than) {
    return cost < than - than / 8;
  }

  static long mix(long a, long b) {
    long hash = (a * 0x9E3779B97F4A7C15L + b + 1) * 0xBF58476D1CE4E5B9L;
    return (hash ^ (hash >>> 31)) * 0x94D049BB133111EBL;
  }

  private int firstWay(long key) {
    return (int) (mix(key, 0) >>> Integer.SIZE) & (table.length - WAYS);
  }

  @Nullable ArchiveEntry find(long key) {
    int first = firstWay(key);
    for (int way = first; way < first + WAYS; way++) {
      if (keys[way] == key) {
        return table[way];
      }
    }
    return null;
  }

  /** Adds an entry with a new key, if need be in the place of a much tried one. */
  void add(ArchiveEntry entry) {
    int first = firstWay(entry.key);
    int chosen = first;
    ArchiveEntry loser = null;
    for (int way = first; way < first + WAYS; way++) {
      ArchiveEntry other = table[way];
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
    table[chosen] = entry;
    keys[chosen] = entry.key;
    entry.place = live.size();
    live.add(entry);
    refresh(entry);
  }

  /** Makes the step the entry for the key, unless one about as cheap is there. */
  void keepCheapest(long key, WalkObserver.Step step) {
    ArchiveEntry entry = find(key);
    if (entry == null) {
      add(new ArchiveEntry(key, ArchiveEntry.NO_AIM, step.point(), step.base()));
    } else if (isCheaper(step.cost(), entry.point.trail().cost())) {
      entry.point = step.point();
      entry.base = step.base();
    }
  }

  /** Puts the entry among those that are picked most. */
  void refresh(ArchiveEntry entry) {
    if (recent[newest] != entry) {
      newest = (newest + 1) % RECENT;
      recent[newest] = entry;
    }
  }

  /** The entry can still be found, but is never picked again. */
  void retire(ArchiveEntry entry) {
    if (entry.isLive()) {
      ArchiveEntry last = live.remove(live.size() - 1);
      if (last != entry) {
        live.set(entry.place, last);
        last.place = entry.place;
      }
      entry.place = -1;
    }
  }

  boolean isCrowded() {
    return size > table.length / 2;
  }

  List<ArchiveEntry> live() {
    return live;
  }

  void clear() {
    live.forEach(entry -> entry.place = -1);
    live.clear();
    Arrays.fill(table, null);
    Arrays.fill(keys, 0);
    Arrays.fill(recent, null);
    size = 0;
  }

  @Nullable ArchiveEntry pick(SplittableRandom random) {
    ArchiveEntry best = null;
    for (int i = 0; i < TOURNAMENT && !live.isEmpty(); i++) {
      ArchiveEntry other =
          i == 0 && random.nextInt(4) > 0
              ? recent[Math.floorMod(newest - RandomDraw.skewed(random, RECENT) + 1, RECENT)]
              : live.get(random.nextInt(live.size()));
      if (other != null && other.isLive() && (best == null || other.work < best.work)) {
        best = other;
      }
    }
    return best;
  }
}
