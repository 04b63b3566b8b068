package org.covey.engine;

/**
 * How far a run had come at one time: a point of its coverage curve.
 *
 * @param steps how many steps of the model the engine had run
 */
public record Sample(double seconds, long steps, int covered, int unreachable, int total) {}
