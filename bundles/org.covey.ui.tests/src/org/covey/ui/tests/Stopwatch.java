package org.covey.ui.tests;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.look.Ui;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Widget;

/** Times gestures for the editors' benchmarks, which run with {@code -Dcovey.benchmark=true}. */
final class Stopwatch {
  private static final String TYPED = " // a remark, typed by hand";
  private static final int SHORTEST_PAUSE_MS = 60;
  private static final int PAUSE_STEP_MS = 17;

  private Stopwatch() {}

  /** In milliseconds. The CPU time says more than the clock on a busy machine. */
  private record Time(double wall, double cpu) {
    static Time now() {
      long cpu = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      return new Time(System.nanoTime() / 1e6, cpu / 1e6);
    }
  }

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
    List<Time> times = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      setUp.run();
      Workbench.settle();
      times.add(time(Time.now(), gesture, done, painted));
    }
    print(label, times);
  }

  /**
   * Types a comment on the Source page, after the given text. The pauses vary, so that keys meet
   * the parse, the check and what follows them. A key counts from when it is due, however busy the
   * window is then.
   */
  static void reportTyping(CoveyEditor editor, String after) {
    editor.showSource();
    StyledText text = Widgets.find(Ui.shell(), StyledText.class, StyledText::isVisible);
    text.setSelection(text.getText().indexOf(after) + after.length());
    Workbench.awaitChecked(editor);
    List<Time> times = new ArrayList<>();
    for (char letter : TYPED.toCharArray()) {
      double due = Time.now().wall() + SHORTEST_PAUSE_MS + times.size() * PAUSE_STEP_MS;
      Workbench.await("the next key", () -> Time.now().wall() >= due);
      int length = text.getCharCount();
      times.add(
          time(
              new Time(due, Time.now().cpu()),
              () -> InputEvents.key(text, SWT.NONE, letter),
              () -> text.getCharCount() > length,
              StyledText.class));
    }
    print("type in the source", times);
  }

  private static void print(String label, List<Time> times) {
    int runs = times.size();
    double[] wall = times.stream().mapToDouble(Time::wall).sorted().toArray();
    double[] cpu = times.stream().mapToDouble(Time::cpu).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "%-24s first %5.0f ms, median %5.0f ms, worst %5.0f ms; median UI-thread CPU %5.0f ms (%d runs)%n",
        label,
        times.get(0).wall(),
        wall[runs / 2],
        wall[runs - 1],
        cpu[runs / 2],
        runs);
  }

  private static Time time(
      Time start, Runnable gesture, BooleanSupplier done, Class<? extends Widget> painted) {
    Display display = Display.getCurrent();
    List<Time> ends = new ArrayList<>();
    Listener painting =
        event -> {
          if (painted.isInstance(event.widget) && done.getAsBoolean()) {
            // A filter runs before the widget paints, and this after it.
            display.asyncExec(() -> ends.add(Time.now()));
          }
        };
    display.addFilter(SWT.Paint, painting);
    try {
      gesture.run();
      Workbench.await("the painting", () -> !ends.isEmpty());
      return new Time(ends.get(0).wall() - start.wall(), ends.get(0).cpu() - start.cpu());
    } finally {
      display.removeFilter(SWT.Paint, painting);
    }
  }
}
