package org.covey.engine.auto;

/** The best point so far that has some feature, and the work that was spent on it. */
final class ArchiveEntry {
  static final int NO_AIM = -1;

  final long key;

  /** The branch outcome that this entry's point came closest to. */
  final int aim;

  SearchPoint point;

  /** An earlier point of the same trail, from which later ones can be replayed. */
  SearchPoint base;

  /** How far the point's last step was from the aim. */
  double distance = Double.POSITIVE_INFINITY;

  /** The steps between the last two approaches. */
  long stride;

  /** The rarest outcome on the way to the last approach, which may bring the next one too. */
  int enabler = NO_AIM;

  long work;

  /** How often the solver was asked about it. */
  int asked;

  /** Whether it was asked how to go on from the present point. */
  boolean askedOnward;

  /** Its index in the pool's list of live entries, or -1 once its aim is reached. */
  int place = -1;

  ArchiveEntry(long key, int aim, SearchPoint point, SearchPoint base) {
    this.key = key;
    this.aim = aim;
    this.point = point;
    this.base = base;
  }

  /** An entry of no pool, for the start of a run. */
  static ArchiveEntry at(SearchPoint start) {
    return new ArchiveEntry(0, NO_AIM, start, start);
  }

  /** One long walk must not end an entry's chances. */
  void charge(long spent) {
    work += Math.min(spent, 64 + work / 4);
  }

  boolean isLive() {
    return place >= 0;
  }
}
