package org.covey.language.source;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.covey.language.model.ModelFactory;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.impl.BasicEObjectImpl;

/**
 * Copies elements with all that they contain, but without their targets. It goes by the features'
 * numbers, since EMF's own copier is no faster than the parser.
 */
final class ElementCopies {
  private final IdentityHashMap<EObject, EObject> copies = new IdentityHashMap<>();

  /** Adds a copy to the list of the owner that corresponds to the one that holds the element. */
  void addCopy(EObject element, EObject owner) {
    listOf(owner.eGet(element.eContainmentFeature())).add(copy(element));
  }

  EObject of(EObject original) {
    return Objects.requireNonNull(copies.get(original));
  }

  private EObject copy(Object element) {
    BasicEObjectImpl original = (BasicEObjectImpl) element;
    EClass kind = original.eClass();
    BasicEObjectImpl copy = (BasicEObjectImpl) ModelFactory.eINSTANCE.create(kind);
    copies.put(original, copy);
    for (int id = 0, count = kind.getFeatureCount(); id < count; id++) {
      if (!original.eIsSet(id)) {
        continue;
      }
      Object value = original.eGet(id, false, true);
      if (!(kind.getEStructuralFeature(id) instanceof EReference reference)) {
        copy.eSet(id, value);
      } else if (value instanceof List<?> parts) {
        List<EObject> list = listOf(copy.eGet(id, false, true));
        parts.forEach(part -> list.add(copy(part)));
      } else if (reference.isContainment()) {
        copy.eSet(id, copy(value));
      }
    }
    return copy;
  }

  @SuppressWarnings("unchecked")
  private static List<EObject> listOf(Object value) {
    return (List<EObject>) value;
  }
}
