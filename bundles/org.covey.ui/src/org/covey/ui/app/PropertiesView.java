package org.covey.ui.app;

import org.covey.ui.editor.CoveyEditor;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.IStatusLineManager;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.ToolBarManager;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.part.IPage;
import org.eclipse.ui.part.MessagePage;
import org.eclipse.ui.part.PageBook;
import org.eclipse.ui.views.properties.IPropertySource;
import org.eclipse.ui.views.properties.PropertySheet;
import org.eclipse.ui.views.properties.PropertySheetPage;
import org.eclipse.ui.views.properties.ResourcePropertySource;

/**
 * The platform's view of properties, for a model's pages only and without the tools it has no use
 * for.
 */
public final class PropertiesView extends PropertySheet {
  public static final String ID = "org.covey.ui.properties";

  @Override
  public void createPartControl(Composite parent) {
    super.createPartControl(parent);
    IActionBars bars = getViewSite().getActionBars();
    bars.getToolBarManager().removeAll();
    bars.getMenuManager().removeAll();
  }

  @Override
  protected boolean isImportant(IWorkbenchPart part) {
    return part instanceof CoveyEditor;
  }

  @Override
  protected IPage createDefaultPage(PageBook book) {
    MessagePage page = new MessagePage();
    initPage(page);
    page.createControl(book);
    page.setMessage("Select something in a diagram.");
    return page;
  }

  @Override
  protected PageRec doCreatePage(IWorkbenchPart part) {
    PropertySheetPage page =
        new PropertySheetPage() {
          @Override
          public void makeContributions(
              IMenuManager menu, IToolBarManager tools, IStatusLineManager status) {
            super.makeContributions(new MenuManager(), new ToolBarManager(), status);
          }
        };
    // A page without properties of its own would show those of its file.
    page.setPropertySourceProvider(
        element -> {
          IPropertySource source = Adapters.adapt(element, IPropertySource.class);
          return source instanceof ResourcePropertySource ? null : source;
        });
    initPage(page);
    page.createControl(getPageBook());
    page.getControl().setMenu(null);
    return new PageRec(part, page);
  }
}
