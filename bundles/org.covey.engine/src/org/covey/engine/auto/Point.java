package org.covey.engine.auto;

/**
 * A snapshot and the way to it.
 *
 * @param open whether a run can go on from here
 * @param feats how many of the solver's answers are in the trail
 */
@SuppressWarnings("ArrayRecordComponent") // The state is never changed or compared.
record Point(Trail trail, long[] state, boolean open, int feats) {
  Point helped() {
    return new Point(trail, state, open, feats + 1);
  }

  long steps() {
    return trail.steps;
  }
}
