package org.covey.ui.look;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.covey.core.source.InputException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.custom.BusyIndicator;
import org.eclipse.swt.widgets.Display;

/** The work on suites' folders that follows the user's edits. It is done in the order asked for. */
public final class SuiteQueue {
  private static final OneAtATime TURN = new OneAtATime();

  private static final Deque<Runnable> WAITING = new ArrayDeque<>();

  /** Those whose result the UI thread has not had yet. */
  private static int unfinished;

  private SuiteQueue() {}

  /** The result, or the reason that there is none, goes to the UI thread. */
  public static <T> void add(
      String name, Supplier<T> work, Consumer<T> then, Consumer<String> refused) {
    unfinished++;
    Job job =
        Job.createSystem(
            name,
            monitor -> {
              Runnable answer = () -> refused.accept("an internal error; the log has the details");
              try {
                T result = work.get();
                answer = () -> then.accept(result);
              } catch (InputException e) {
                answer = () -> refused.accept(String.valueOf(e.getMessage()));
              } finally {
                deliver(answer);
              }
            });
    job.setRule(TURN);
    job.setPriority(Job.SHORT);
    job.schedule();
  }

  private static void deliver(Runnable answer) {
    Ui.later(
        () -> {
          unfinished--;
          answer.run();
          while (!isBusy() && !WAITING.isEmpty()) {
            WAITING.remove().run();
          }
        });
  }

  /** Runs the action now, or else once no work is left. */
  public static void whenIdle(Runnable action) {
    if (isBusy()) {
      WAITING.add(action);
    } else {
      action.run();
    }
  }

  private static boolean isBusy() {
    return unfinished > 0;
  }

  /** Returns once the folders hold all that the user has entered. The window stays alive. */
  public static void finish() {
    Display display = Display.getCurrent();
    if (display == null) {
      return;
    }
    InlineEditor.leaveFocused(display);
    if (isBusy()) {
      BusyIndicator.showWhile(
          display,
          () -> {
            while (isBusy() && !display.isDisposed()) {
              if (!display.readAndDispatch()) {
                display.sleep();
              }
            }
          });
    }
  }
}
