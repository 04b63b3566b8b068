package org.covey.ui.binding;

import java.util.List;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** A labelled field that takes any text, and offers a list that may change as the user types. */
final class OfferField {
  private final Label label;
  private final Combo combo;
  private List<String> offered = List.of();
  private boolean isQuiet;

  /** The listener hears only of the user's changes. */
  OfferField(Composite parent, String title, String tip, Runnable changed) {
    label = Ui.label(parent, title);
    GridDataFactory.swtDefaults().applyTo(label);
    combo = new Combo(parent, SWT.DROP_DOWN);
    combo.setToolTipText(tip);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(combo);
    // Scrolling the form must not change a choice that happens to pass under the pointer.
    combo.addListener(SWT.MouseWheel, event -> event.doit = false);
    combo.addModifyListener(
        event -> {
          if (!isQuiet) {
            changed.run();
          }
        });
  }

  String text() {
    return combo.getText().strip();
  }

  void setText(String text) {
    quietly(() -> combo.setText(text));
  }

  void offer(List<String> choices) {
    if (!choices.equals(offered)) {
      offered = choices;
      quietly(
          () -> {
            // New items clear the text.
            String text = combo.getText();
            Point selection = combo.getSelection();
            combo.setItems(choices.toArray(String[]::new));
            combo.setText(text);
            combo.setSelection(selection);
          });
    }
  }

  private void quietly(Runnable change) {
    isQuiet = true;
    change.run();
    isQuiet = false;
  }

  void setShown(boolean shown) {
    Ui.setShown(label, shown);
    Ui.setShown(combo, shown);
  }

  void setWrong(boolean isWrong) {
    label.setForeground((isWrong ? Colour.ERROR : Colour.TEXT).color());
  }

  void setFocus() {
    combo.setFocus();
  }
}
