package org.covey.ui.session;

import java.util.Set;

/**
 * Where a simulation or a test stands, as goal ids.
 *
 * @param active the active states
 * @param fired the transitions taken and the columns fired in the last step
 */
public record Highlight(Set<String> active, Set<String> fired) {
  public static final Highlight NONE = new Highlight(Set.of(), Set.of());
}
