package org.covey.ui.navigation;

import org.covey.suite.SuiteFolder;
import org.eclipse.core.resources.IFolder;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.viewers.DoubleClickEvent;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.actions.CloseUnrelatedProjectsAction;
import org.eclipse.ui.navigator.CommonNavigator;

/** The workspace's files. A double click on a suite's folder opens the suite. */
public final class ModelsView extends CommonNavigator {
  public static final String ID = "org.covey.ui.models";

  @Override
  public void createPartControl(Composite parent) {
    super.createPartControl(parent);
    getViewSite().getActionBars().getMenuManager().removeAll();
    // In a narrow view its one tool would take a row.
    getViewSite().getActionBars().getToolBarManager().removeAll();
    // Projects do not refer to each other here.
    ((IMenuManager) getCommonViewer().getTree().getMenu().getData(MenuManager.MANAGER_KEY))
        .addMenuListener(menu -> menu.remove(CloseUnrelatedProjectsAction.ID));
  }

  @Override
  protected void handleDoubleClick(DoubleClickEvent event) {
    if (((IStructuredSelection) event.getSelection()).getFirstElement() instanceof IFolder folder
        && folder.getFile(SuiteFolder.SUITE_FILE).exists()) {
      Suites.open(new SuiteFolder(folder.getLocation().toPath()));
    }
    super.handleDoubleClick(event);
  }
}
