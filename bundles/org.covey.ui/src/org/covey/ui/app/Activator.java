package org.covey.ui.app;

import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * Readies Eclipse Collections, without which NatTable paints nothing. Its factories look for their
 * implementation once, in the context class loader, and this bundle's is one that sees it.
 */
public final class Activator implements BundleActivator {
  @Override
  public void start(BundleContext context) throws ClassNotFoundException {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(Activator.class.getClassLoader());
    try {
      for (Class<?> factory : List.of(Lists.class, Maps.class, Sets.class)) {
        Class.forName(factory.getName());
      }
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Override
  public void stop(BundleContext context) {}
}
