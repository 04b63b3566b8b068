package org.covey.ui.look;

import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;

/** A line of links to what the user may want to do next. It takes no room while it has none. */
public final class ActionLinks {
  private final Link link;
  private List<Offer> offers = List.of();

  /** The text is Covey's own. */
  public record Offer(String text, Runnable action) {}

  public ActionLinks(Composite parent) {
    link = Ui.link(parent);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(1, SWT.DEFAULT)
        .indent(6, 2)
        .applyTo(link);
    link.addListener(
        SWT.Selection,
        event ->
            offers.stream()
                .filter(offer -> offer.text().equals(event.text))
                .findFirst()
                .ifPresent(offer -> offer.action().run()));
    show(List.of());
  }

  /** Makes it only as wide as its links, for a place beside other controls. */
  public ActionLinks compact() {
    GridData data = (GridData) link.getLayoutData();
    data.widthHint = SWT.DEFAULT;
    data.grabExcessHorizontalSpace = false;
    data.verticalAlignment = SWT.CENTER;
    return this;
  }

  public void show(List<Offer> shown) {
    offers = shown;
    link.setText(
        shown.stream()
            .map(offer -> "<a>" + offer.text() + "</a>")
            .collect(Collectors.joining("     ")));
    Ui.setShown(link, !shown.isEmpty());
    link.requestLayout();
  }
}
