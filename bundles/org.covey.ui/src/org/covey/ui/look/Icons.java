package org.covey.ui.look;

import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.ImageRegistry;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.resource.ResourceLocator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** The pictures in this bundle's {@code icons} folder, which suit both themes. */
public final class Icons {
  private Icons() {}

  public static ImageDescriptor of(String name) {
    return ResourceLocator.imageDescriptorFromBundle(Icons.class, "icons/" + name + ".svg")
        .orElseThrow();
  }

  /** A shared image, which must not be disposed. */
  public static Image image(String name) {
    ImageRegistry registry = JFaceResources.getImageRegistry();
    String key = Icons.class.getName() + name;
    if (registry.getDescriptor(key) == null) {
      registry.put(key, of(name));
    }
    return registry.get(key);
  }

  /** Adds a tool with one of the pictures. */
  public static ToolItem tool(ToolBar bar, String icon, String tip, Runnable action) {
    ToolItem tool = new ToolItem(bar, SWT.PUSH);
    tool.setImage(image(icon));
    tool.setToolTipText(tip);
    tool.addListener(SWT.Selection, event -> action.run());
    return tool;
  }
}
