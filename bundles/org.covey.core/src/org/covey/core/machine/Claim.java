package org.covey.core.machine;

import java.util.List;
import org.covey.core.source.Location;

/**
 * An assumption or an invariant, as the user wrote it.
 *
 * @param text its condition
 * @param requirements its tags
 */
public record Claim(String name, String text, List<String> requirements, Location at) {
  public Claim {
    requirements = List.copyOf(requirements);
  }
}
