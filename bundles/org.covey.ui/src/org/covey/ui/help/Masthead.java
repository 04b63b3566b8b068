package org.covey.ui.help;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.resource.ResourceLocator;
import org.eclipse.jface.resource.ResourceManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Covey's icon and name, with a line under the name. */
final class Masthead {
  private static final int POINTS = 20;

  private Masthead() {}

  static void create(Composite parent, String line) {
    Composite frame = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(14, 0).applyTo(frame);
    ResourceManager resources = JFaceResources.managerFor(frame);
    Label icon = new Label(frame, SWT.NONE);
    ResourceLocator.imageDescriptorFromBundle(Masthead.class, "icons/covey48.png")
        .map(resources::create)
        .ifPresent(icon::setImage);
    GridDataFactory.swtDefaults().span(1, 2).applyTo(icon);
    Label name = new Label(frame, SWT.NONE);
    name.setFont(
        resources.create(
            JFaceResources.getDefaultFontDescriptor().setHeight(POINTS).setStyle(SWT.BOLD)));
    name.setText("Covey");
    new Label(frame, SWT.NONE).setText(line);
  }
}
