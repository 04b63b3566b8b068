package org.covey.ui.app;

import org.eclipse.ui.views.markers.MarkerSupportView;

/** The platform's list of problems, but flat, so that a message shows without a click. */
public final class ProblemsView extends MarkerSupportView {
  public static final String ID = "org.covey.ui.problems";

  public ProblemsView() {
    super(ID);
  }
}
