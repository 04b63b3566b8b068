package org.covey.language.source;

import com.google.inject.Provider;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.util.IResourceScopeCache;

/** Keeps what has been worked out about one model, which never changes. */
final class LastingCache implements IResourceScopeCache {
  private final Map<Object, Object> values = new ConcurrentHashMap<>();

  @Override
  @SuppressWarnings("unchecked")
  public <T> T get(Object key, Resource resource, Provider<T> provider) {
    // Outside the map's lock, since the provider may ask for another value.
    if (!values.containsKey(key)) {
      values.putIfAbsent(key, provider.get());
    }
    return (T) values.get(key);
  }

  @Override
  public void clear(Resource resource) {
    values.clear();
  }
}
