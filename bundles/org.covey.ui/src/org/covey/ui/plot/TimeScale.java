package org.covey.ui.plot;

import org.covey.ui.trace.StepWindow;
import org.eclipse.swt.graphics.Rectangle;

/** Where the steps in sight lie in the area of the lanes. */
record TimeScale(Rectangle area, StepWindow window) {
  /** What is out of sight lies on the edge. */
  int x(double position) {
    double share = Math.max(0, Math.min(1, (position - window.from()) / window.span()));
    return area.x + (int) Math.round(area.width * share);
  }

  double position(int x) {
    return window.from() + window.span() * (x - area.x) / Math.max(1, area.width);
  }

  /** The nearest in sight. */
  long step(int x) {
    return Math.max(window.firstStep(), Math.min(window.lastStep(), (long) Math.ceil(position(x))));
  }

  boolean shows(double position) {
    return position >= window.from() && position <= window.to();
  }
}
