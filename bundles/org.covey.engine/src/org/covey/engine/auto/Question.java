package org.covey.engine.auto;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Asks the solver for inputs that reach any of some targets within a few steps.
 *
 * @param from null for reset, with free presets
 * @param targets goals of the terrain's machine with outcome goals
 * @param aim the one outcome among the targets, if they are not the user's goals
 */
record Question(
    Terrain terrain, @Nullable Point from, BitSet targets, int aim, int steps, long work) {}
