package org.covey.ui.diagram.layout;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The positions on one diagram, by the keys of its parts. */
public record Layout(Map<String, Box> boxes, Map<String, Route> routes) {
  public static final Layout NONE = new Layout(Map.of(), Map.of());

  public Layout {
    boxes = Collections.unmodifiableMap(new HashMap<>(boxes));
    routes = Collections.unmodifiableMap(new HashMap<>(routes));
  }

  /** With the other's entries in place of its own. */
  public Layout overlaid(Layout other) {
    Map<String, Box> allBoxes = new HashMap<>(boxes);
    Map<String, Route> allRoutes = new HashMap<>(routes);
    allBoxes.putAll(other.boxes);
    allRoutes.putAll(other.routes);
    return new Layout(allBoxes, allRoutes);
  }
}
