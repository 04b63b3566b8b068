package org.covey.sirius.files;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.emf.common.util.URI;

/** Files that were renamed or moved: where each is now, by where it was. */
public record FileMoves(Map<URI, URI> places) {
  public static final FileMoves NONE = new FileMoves(Map.of());

  public URI after(URI file) {
    return places.getOrDefault(file, file);
  }

  public URI before(URI file) {
    return places.entrySet().stream()
        .filter(move -> move.getValue().equals(file))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(file);
  }

  /** These moves and then the next, as if they were made at once. */
  public FileMoves then(FileMoves next) {
    Map<URI, URI> all = new HashMap<>(places);
    next.places.forEach((from, to) -> all.put(before(from), to));
    return new FileMoves(all);
  }

  /**
   * Where a representations file belongs if it is named after a model that has moved without it.
   */
  public URI following(URI positions) {
    URI model = after(positions.trimFileExtension().appendFileExtension(AirdLinks.MODEL));
    return !places.containsKey(positions) && AirdLinks.MODEL.equals(model.fileExtension())
        ? AirdLinks.besides(model)
        : after(positions);
  }
}
