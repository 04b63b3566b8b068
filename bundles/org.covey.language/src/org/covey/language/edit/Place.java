package org.covey.language.edit;

import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;

/**
 * Where text goes among the lines of a parent's body.
 *
 * @param anchor the neighbour; without one, the end of the body
 */
public record Place(EObject parent, @Nullable EObject anchor, boolean before) {
  public static Place last(EObject parent) {
    return new Place(parent, null, false);
  }

  public static Place after(EObject sibling) {
    return new Place(sibling.eContainer(), sibling, false);
  }

  /** Above the sibling and the comments that lead up to it. */
  public static Place before(EObject sibling) {
    return new Place(sibling.eContainer(), sibling, true);
  }
}
