package org.covey.ui.look;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** One row that edits a {@link SignalFilter}, and says how many signals it lets through. */
public final class SignalFilterBar {
  private static final int MOST_OFFERED = 24;
  private static final int FIELD_WIDTH = 130;

  private final Composite row;
  private final Text search;
  private final Label count;
  private final ToolItem hiding;
  private final ToolItem pins;
  private final Consumer<SignalFilter> changed;
  private SignalFilter filter = SignalFilter.USUAL;
  private List<String> signals = List.of();

  /** The parent has a grid layout. The listener hears only of the user's changes. */
  public SignalFilterBar(Composite parent, Consumer<SignalFilter> changed) {
    this.changed = changed;
    row = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).spacing(4, 0).applyTo(row);
    GridDataFactory.fillDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false).applyTo(row);
    search = new Text(row, SWT.SEARCH | SWT.ICON_CANCEL);
    search.setMessage("Filter signals");
    search.setToolTipText("Shows the signals whose names hold any of these words");
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(FIELD_WIDTH, SWT.DEFAULT)
        .applyTo(search);
    search.addModifyListener(
        event -> {
          if (!search.getText().equals(filter.text())) {
            change(filter.withText(search.getText()));
          }
        });
    count = new Label(row, SWT.NONE);
    GridDataFactory.swtDefaults().applyTo(count);
    Ui.setShown(count, false);
    ToolBar tools = new ToolBar(row, SWT.FLAT);
    hiding = new ToolItem(tools, SWT.CHECK);
    hiding.setImage(Icons.image("changing"));
    hiding.setToolTipText("Hide the signals that never change");
    hiding.addListener(
        SWT.Selection, event -> change(filter.hidingUnchanging(hiding.getSelection())));
    pins =
        Icons.tool(
            tools, "pin", "Pin signals, so that they come first and always show", this::offerPins);
    show(filter);
  }

  public Control control() {
    return row;
  }

  public void show(SignalFilter next) {
    filter = next;
    if (!search.getText().equals(next.text())) {
      search.setText(next.text());
    }
    hiding.setSelection(next.hidesUnchanging());
  }

  /** Tells it the names of all the view's signals, and how many of them are shown. */
  public void offer(List<String> all, int shown) {
    signals = all;
    String text = shown + " of " + all.size();
    if (!text.equals(count.getText())) {
      Ui.setText(count, text);
    }
    Ui.setShown(count, shown < all.size());
  }

  /** Puts the keyboard in the field. */
  public void setFocus() {
    search.setFocus();
    search.selectAll();
  }

  private void change(SignalFilter next) {
    filter = next;
    changed.accept(next);
  }

  private void offerPins() {
    Menu menu = Ui.popup(row);
    List<String> passing = filter.apply(signals, name -> name, any -> true);
    int most = MOST_OFFERED + filter.pinned().size();
    for (String name : passing.subList(0, Math.min(most, passing.size()))) {
      Ui.checkItem(
          menu,
          filter.describe(name),
          filter.isPinned(name),
          () -> change(filter.withPinToggled(name)));
    }
    if (passing.size() > most || passing.isEmpty()) {
      MenuItem rest = new MenuItem(menu, SWT.PUSH);
      rest.setText(
          passing.isEmpty()
              ? "No signals"
              : "Use the filter to find the other " + (passing.size() - most));
      rest.setEnabled(false);
    }
    if (!filter.pinned().isEmpty()) {
      new MenuItem(menu, SWT.SEPARATOR);
      Ui.item(menu, "Unpin All", () -> change(filter.withPinned(Set.of())));
    }
    Ui.dropDown(menu, pins);
  }
}
