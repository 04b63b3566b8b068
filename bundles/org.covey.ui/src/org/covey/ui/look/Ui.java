package org.covey.ui.look;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.program.Program;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/** Small things that every view needs. */
public final class Ui {
  private Ui() {}

  /** Whether this is Covey's own product, and not an Eclipse that it was installed in. */
  public static boolean isOwnProduct() {
    return "org.covey.ui.product".equals(System.getProperty("eclipse.product"));
  }

  /** Runs on the UI thread, unless the workbench closes first. */
  public static void later(Runnable action) {
    Display display = PlatformUI.getWorkbench().getDisplay();
    if (!display.isDisposed()) {
      display.asyncExec(action);
    }
  }

  public static IWorkbenchPage page() {
    IWorkbench workbench = PlatformUI.getWorkbench();
    return Objects.requireNonNullElse(
            workbench.getActiveWorkbenchWindow(), workbench.getWorkbenchWindows()[0])
        .getActivePage();
  }

  public static Shell shell() {
    return page().getWorkbenchWindow().getShell();
  }

  /** Brings a view to the front if it is open in this perspective. */
  public static void showViewIfOpen(String id) {
    if (page().findViewReference(id) != null) {
      showView(id);
    }
  }

  /**
   * Brings a view to the front, in the perspective where it belongs, and leaves the keyboard where
   * it is.
   */
  public static void showView(String id) {
    Perspective.toReach(id).ifPresent(Perspective::show);
    try {
      page().bringToTop(page().showView(id, null, IWorkbenchPage.VIEW_VISIBLE));
    } catch (PartInitException e) {
      refuse("Cannot show the view", e.getMessage());
    }
  }

  /** As {@link #showView}, and gives it the keyboard. */
  public static void activateView(String id) {
    showView(id);
    page().activate(page().findView(id));
  }

  public static Label label(Composite parent, String text) {
    Label label = new Label(parent, SWT.NONE);
    label.setText(text);
    return label;
  }

  /** Adds a label, and returns the parent for the field that follows it. */
  public static Composite labelled(Composite parent, String label) {
    return label(parent, label).getParent();
  }

  public static Button button(Composite parent, String text, Runnable action) {
    Button button = new Button(parent, SWT.PUSH);
    button.setText(text);
    button.addListener(SWT.Selection, event -> action.run());
    return button;
  }

  /** A label across the top of a grid layout. */
  public static Label heading(Composite parent) {
    Label label = new Label(parent, SWT.WRAP);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(1, SWT.DEFAULT)
        .indent(6, 3)
        .applyTo(label);
    return label;
  }

  /** The platform would leave it in the dark theme's colour after a change to the light one. */
  public static Link link(Composite parent) {
    Link link = new Link(parent, SWT.NONE);
    Colour.follow(link, () -> link.setLinkForeground(Colour.SELECTED.color()));
    return link;
  }

  /** Sets a text that may hold the user's names, and may need more room. */
  public static void setText(Label label, String text) {
    label.setText(LegacyActionTools.escapeMnemonics(text));
    label.requestLayout();
  }

  /** Hides a control of a grid layout so that it takes no room, or shows it again. */
  public static void setShown(Control control, boolean shown) {
    GridData data = (GridData) control.getLayoutData();
    if (data.exclude == shown) {
      data.exclude = !shown;
      control.setVisible(shown);
      control.requestLayout();
    }
  }

  /** Gives a virtual table so many rows, and has it ask anew for what they show. */
  public static void setRowCount(Table table, int rows) {
    // Removing several at once makes GTK ask for some of them again. Those items outlive their
    // rows,
    // and the next change of theme touches them and ends the process.
    for (int last = table.getItemCount() - 1; last >= rows; last--) {
      table.remove(last);
    }
    table.setItemCount(rows);
    table.clearAll();
  }

  /** Asks where to write a file, and whether to replace one that is there. */
  public static Optional<Path> chooseNewFile(Path suggested, String... patterns) {
    FileDialog dialog = new FileDialog(shell(), SWT.SAVE);
    dialog.setFilterPath(Objects.toString(suggested.getParent(), ""));
    dialog.setFileName(String.valueOf(suggested.getFileName()));
    dialog.setFilterExtensions(patterns);
    dialog.setOverwrite(true);
    return Optional.ofNullable(dialog.open()).map(Path::of);
  }

  /** Shows an HTML file in the user's browser. */
  public static void browse(Path page) {
    if (!Program.launch(page.toString())) {
      refuse("Cannot start a browser", "Open this file in your browser:\n\n" + page);
    }
  }

  /** A menu that is shown once. */
  public static Menu popup(Control owner) {
    Menu menu = new Menu(owner);
    menu.addListener(SWT.Hide, event -> later(menu::dispose));
    return menu;
  }

  public static void dropDown(Menu menu, ToolItem under) {
    Rectangle tool = under.getBounds();
    menu.setLocation(under.getParent().toDisplay(tool.x, tool.y + tool.height));
    menu.setVisible(true);
  }

  public static void item(Menu menu, String text, Runnable run) {
    MenuItem item = new MenuItem(menu, SWT.PUSH);
    item.setText(LegacyActionTools.escapeMnemonics(text));
    item.addListener(SWT.Selection, event -> run.run());
  }

  public static void checkItem(Menu menu, String text, boolean isChecked, Runnable run) {
    MenuItem item = new MenuItem(menu, SWT.CHECK);
    item.setText(LegacyActionTools.escapeMnemonics(text));
    item.setSelection(isChecked);
    item.addListener(SWT.Selection, event -> run.run());
  }

  public static IAction action(String text, Runnable run) {
    return new CommandItem(text, run);
  }

  /** Tells the user why something could not be done. */
  public static void refuse(String title, @Nullable String reason) {
    MessageDialog.openError(shell(), title, reason);
  }
}
