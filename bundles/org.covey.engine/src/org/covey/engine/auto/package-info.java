/**
 * The default engine: an archive of snapshots, mutation, slices and exhaustion, helped by a solver.
 * Start at {@code AutoEngine}.
 */
package org.covey.engine.auto;
