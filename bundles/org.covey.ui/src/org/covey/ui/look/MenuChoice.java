package org.covey.ui.look;

import java.util.List;
import java.util.Optional;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** A tool that chooses one of some words from a menu, or none. It is narrower than a combo box. */
public final class MenuChoice {
  private final ToolItem tool;
  private final String title;
  private final Runnable changed;
  private List<String> choices = List.of();
  private Optional<String> chosen = Optional.empty();

  /** The title shows while nothing is chosen. */
  public MenuChoice(ToolBar bar, String title, Runnable changed) {
    this.title = title;
    this.changed = changed;
    tool = new ToolItem(bar, SWT.PUSH);
    tool.setToolTipText(title);
    tool.addListener(SWT.Selection, event -> open());
    offer(List.of());
  }

  public Optional<String> chosen() {
    return chosen;
  }

  /** The user's choice stays if it is among them. */
  public void offer(List<String> words) {
    choices = words;
    tool.setEnabled(!words.isEmpty());
    show(chosen.filter(words::contains));
  }

  private void show(Optional<String> next) {
    chosen = next;
    tool.setText(LegacyActionTools.escapeMnemonics(next.orElse(title)) + " ▾");
    tool.getParent().requestLayout();
  }

  private void open() {
    Menu menu = Ui.popup(tool.getParent());
    add(menu, Optional.empty());
    choices.forEach(word -> add(menu, Optional.of(word)));
    Ui.dropDown(menu, tool);
  }

  private void add(Menu menu, Optional<String> word) {
    Ui.checkItem(
        menu,
        word.orElse("Any"),
        word.equals(chosen),
        () -> {
          show(word);
          changed.run();
        });
  }
}
