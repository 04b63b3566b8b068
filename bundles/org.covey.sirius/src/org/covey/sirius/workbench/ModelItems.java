package org.covey.sirius.workbench;

import org.covey.language.model.ModelPackage;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.edit.provider.ReflectiveItemProviderAdapterFactory;

/** Gives every element of a model the same {@link ModelItem}. */
public final class ModelItems extends ReflectiveItemProviderAdapterFactory {
  public ModelItems() {
    reflectiveItemProviderAdapter = new ModelItem(this);
  }

  @Override
  public boolean isFactoryForType(Object type) {
    return type == ModelPackage.eINSTANCE
        || (type instanceof EObject element
            && element.eClass().getEPackage() == ModelPackage.eINSTANCE)
        || supportedTypes.contains(type);
  }
}
