package org.covey.language.resource;

import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.resource.IResourceFactory;

/** What EMF's editors open {@code .covey} files with. */
public final class TextResourceFactory implements IResourceFactory {
  @Override
  public Resource createResource(URI uri) {
    return new TextResource(uri);
  }
}
