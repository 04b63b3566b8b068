package org.covey.frontend.exchange;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.covey.core.source.Location;
import org.covey.frontend.file.RelativePaths;

/** The object of a ReqIF file that a requirement came from, so that an export can give it back. */
public record ReqIfOrigin(Path file, String identifier) {
  /** Holds {@code FILE#IDENTIFIER}, the path starting from the requirement's own file. */
  public static final String ATTRIBUTE = "ReqIF";

  public static Optional<ReqIfOrigin> of(Map<String, String> attributes, Location at) {
    String value = attributes.getOrDefault(ATTRIBUTE, "");
    int sign = value.lastIndexOf('#');
    try {
      return sign <= 0
          ? Optional.empty()
          : Optional.of(
              new ReqIfOrigin(
                  Path.of(at.file()).resolveSibling(value.substring(0, sign)).normalize(),
                  value.substring(sign + 1)));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The attribute's value in that file. */
  public String seenFrom(Path holder) {
    return RelativePaths.besides(holder, file) + "#" + identifier;
  }

  /** The attributes of a requirement as another file has to hold them. */
  public static Map<String, String> moved(
      Map<String, String> attributes, Location at, Path holder) {
    Map<String, String> moved = new LinkedHashMap<>(attributes);
    of(attributes, at).ifPresent(origin -> moved.put(ATTRIBUTE, origin.seenFrom(holder)));
    return moved;
  }
}
