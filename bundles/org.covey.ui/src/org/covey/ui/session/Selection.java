package org.covey.ui.session;

import org.covey.core.source.Location;

/**
 * What the user last pointed at, in any page or view.
 *
 * @param goal the id of a goal, or empty if the thing is none
 * @param at where it is in the text, or {@link Location#NONE}
 * @param origin who set it, so that it can ignore its own
 */
public record Selection(String goal, Location at, Object origin) {
  public static final Selection NONE = new Selection("", Location.NONE, "");
}
