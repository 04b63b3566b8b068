package org.covey.core.machine;

import java.util.List;
import org.covey.core.source.Location;

/**
 * The requirements that one element of a model carries, and the goals that stem from the element.
 *
 * @param keys as {@link Goal#isOf} takes them
 * @param places a goal within one of these stems from the element too
 */
public record Tag(List<String> requirements, List<String> keys, List<Location> places) {
  public Tag {
    requirements = List.copyOf(requirements);
    keys = List.copyOf(keys);
    places = List.copyOf(places);
  }

  public boolean reaches(Goal goal) {
    return keys.stream().anyMatch(goal::isOf)
        || places.stream().anyMatch(place -> holds(place, goal.at()));
  }

  private static boolean holds(Location outer, Location inner) {
    return outer.offset() <= inner.offset()
        && inner.offset() < outer.offset() + outer.length()
        && outer.file().equals(inner.file());
  }
}
