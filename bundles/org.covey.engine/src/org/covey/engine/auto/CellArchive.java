package org.covey.engine.auto;

import java.util.List;
import org.covey.engine.tuning.Tuning;

/** The snapshots that are kept for the state that they hold, however it came about. */
final class CellArchive {
  /** The cheapest way to each cell. */
  final EntryPool cells;

  /** The first way to each magnitude of each variable. */
  final EntryPool magnitudes;

  final StateCells summary;

  private long serial;

  CellArchive(StateCells summary, int capacity) {
    this.summary = summary;
    cells = new EntryPool(Math.max(Tuning.SMALLEST_POOL, capacity / 2));
    magnitudes = new EntryPool(Math.max(Tuning.SMALLEST_POOL, capacity / 8));
  }

  /** Takes an open step, and says whether a variable has a magnitude that it never had. */
  boolean observe(long[] state, WalkObserver.Step step) {
    boolean novel = summary.moveTo(state);
    if (novel) {
      magnitudes.add(new ArchiveEntry(++serial, ArchiveEntry.NO_AIM, step.point(), step.base()));
    }
    cells.keepCheapest(summary.cell(), step);
    return novel;
  }

  /** Makes the cells coarser where they have turned out too fine, and says whether any had. */
  boolean tidy() {
    boolean crowded = cells.isCrowded();
    if (crowded) {
      summary.coarsen();
    }
    if (!summary.settle() && !crowded) {
      return false;
    }
    List<ArchiveEntry> old = List.copyOf(cells.live());
    cells.clear();
    old.forEach(this::refile);
    return true;
  }

  private void refile(ArchiveEntry old) {
    summary.moveTo(old.point.state());
    ArchiveEntry entry = cells.find(summary.cell());
    if (entry == null) {
      cells.add(new ArchiveEntry(summary.cell(), ArchiveEntry.NO_AIM, old.point, old.base));
    } else if (old.point.trail().cost() < entry.point.trail().cost()) {
      entry.point = old.point;
      entry.base = old.base;
    }
  }
}
