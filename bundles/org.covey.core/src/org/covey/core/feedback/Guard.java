package org.covey.core.feedback;

import org.covey.core.source.Location;

/**
 * A decision of the model.
 *
 * @param name {@code T1}, {@code T2} and so on for the transitions in order, and {@code D1}, {@code
 *     D2} and so on for other decisions
 * @param id the decision's, which for a transition or a column is its goal's
 */
public record Guard(String name, String id, String label, Location at) {}
