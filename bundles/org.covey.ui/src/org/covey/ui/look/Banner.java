package org.covey.ui.look;

import java.util.function.Consumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;

/** A notice across a grid layout, with links. It takes no room while it has nothing to say. */
public final class Banner {
  private final Composite frame;
  private final Link link;

  public Banner(Composite parent, Consumer<String> linked) {
    frame = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(6, 3).spacing(6, 0).numColumns(2).applyTo(frame);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(frame);
    new Label(frame, SWT.NONE).setImage(Icons.image("notice"));
    link = Ui.link(frame);
    GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(link);
    link.addListener(SWT.Selection, event -> linked.accept(event.text));
    hide();
  }

  /** The text is Covey's own, with each link between {@code <a>} and {@code </a>}. */
  public void show(String text) {
    link.setText(text);
    Ui.setShown(frame, true);
  }

  public void hide() {
    Ui.setShown(frame, false);
  }
}
