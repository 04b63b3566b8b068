package org.covey.ui.look;

import java.util.List;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.part.ViewPart;

/** A view of results: a heading, links to what may come next, and a list. */
@SuppressWarnings("NullAway.Init") // The workbench has the controls made before it asks anything.
public abstract class ListingView extends ViewPart {
  private Label heading;
  private ActionLinks offers;
  private DetailList listing;

  /** Adds the panel below whatever the parent has already. */
  protected final void createPanel(Composite parent, DetailList.Column... columns) {
    GridLayoutFactory.fillDefaults().spacing(0, 2).applyTo(parent);
    heading = Ui.heading(parent);
    offers = new ActionLinks(parent);
    listing = new DetailList(parent, columns);
  }

  protected final void show(String text, List<ActionLinks.Offer> next, List<DetailList.Row> rows) {
    Ui.setText(heading, text);
    offers.show(next);
    listing.show(rows);
  }

  protected final void showDetail(String text) {
    listing.showDetail(text);
  }

  @Override
  public final void setFocus() {
    listing.setFocus();
  }
}
