package org.covey.ui.navigation;

import org.covey.ui.look.Ui;
import org.covey.ui.text.Markers;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Link;
import org.eclipse.ui.menus.WorkbenchWindowControlContribution;

/** Counts the problems in the status bar, and leads to their view, which may be closed. */
public final class ProblemCount extends WorkbenchWindowControlContribution {
  @Override
  protected Control createControl(Composite parent) {
    Composite frame = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(6, 0).applyTo(frame);
    Link link = Ui.link(frame);
    // The status bar does not make room for a text that grows.
    link.setText("0,000 errors, 0,000 warnings");
    GridDataFactory.swtDefaults()
        .grab(false, true)
        .hint(link.computeSize(SWT.DEFAULT, SWT.DEFAULT))
        .applyTo(link);
    link.addListener(SWT.Selection, event -> Ui.activateView(ProblemsView.ID));
    Markers.all()
        .watch(link, problems -> link.setText("<a>" + ProblemsView.count(problems) + "</a>"));
    return frame;
  }
}
