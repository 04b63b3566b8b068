package org.covey.ui.tests;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Widget;

/** Times gestures for the editors' benchmarks, which run with {@code -Dcovey.benchmark=true}. */
final class Stopwatch {
  private Stopwatch() {}

  /**
   * Prints the time from the start of a gesture to the end of the first painting of a widget of the
   * type once the gesture's effect is there.
   */
  static void report(
      String label,
      int runs,
      Runnable setUp,
      Runnable gesture,
      BooleanSupplier done,
      Class<? extends Widget> painted) {
    double[] times = new double[runs];
    for (int i = 0; i < runs; i++) {
      setUp.run();
      Workbench.settle();
      times[i] = milliseconds(gesture, done, painted);
    }
    double first = times[0];
    Arrays.sort(times);
    System.out.printf(
        Locale.ROOT,
        "%-40s first %5.0f ms   median %5.0f ms   worst %5.0f ms   (%d runs)%n",
        label,
        first,
        times[runs / 2],
        times[runs - 1],
        runs);
  }

  private static double milliseconds(
      Runnable gesture, BooleanSupplier done, Class<? extends Widget> painted) {
    Display display = Display.getCurrent();
    long[] end = {0};
    Listener painting =
        event -> {
          if (painted.isInstance(event.widget) && done.getAsBoolean()) {
            // A filter runs before the widget paints, and this after it.
            display.asyncExec(() -> end[0] = end[0] == 0 ? System.nanoTime() : end[0]);
          }
        };
    display.addFilter(SWT.Paint, painting);
    try {
      long start = System.nanoTime();
      gesture.run();
      Workbench.await("the painting", () -> end[0] != 0);
      return (end[0] - start) / 1e6;
    } finally {
      display.removeFilter(SWT.Paint, painting);
    }
  }
}
