package org.covey.ui.app;

import org.covey.exchange.suite.SuiteFolder;
import org.covey.ui.suite.Suites;
import org.eclipse.core.resources.IFolder;
import org.eclipse.jface.viewers.DoubleClickEvent;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.ui.navigator.CommonNavigator;

/** The workspace's files. A double click on a suite's folder opens the suite. */
public final class ModelsView extends CommonNavigator {
  public static final String ID = "org.covey.ui.models";

  @Override
  protected void handleDoubleClick(DoubleClickEvent event) {
    if (((IStructuredSelection) event.getSelection()).getFirstElement() instanceof IFolder folder
        && folder.getFile(SuiteFolder.SUITE_FILE).exists()) {
      Suites.open(new SuiteFolder(folder.getLocation().toPath()));
    }
    super.handleDoubleClick(event);
  }
}
