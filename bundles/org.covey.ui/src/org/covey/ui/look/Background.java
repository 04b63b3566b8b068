package org.covey.ui.look;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.covey.core.source.InputException;
import org.eclipse.core.runtime.jobs.Job;

/** Does work that reads or writes files without holding up the window. */
public final class Background {
  private Background() {}

  /** The result goes to the UI thread; unusable input goes to the user in a dialog. */
  public static <T> void run(String name, Supplier<T> work, Consumer<T> then) {
    run(name, work, then, reason -> Ui.refuse(name, reason));
  }

  public static <T> void run(
      String name, Supplier<T> work, Consumer<T> then, Consumer<String> refused) {
    Job job =
        Job.create(
            name,
            monitor -> {
              try {
                T result = work.get();
                Ui.later(() -> then.accept(result));
              } catch (InputException e) {
                Ui.later(() -> refused.accept(String.valueOf(e.getMessage())));
              }
            });
    job.setPriority(Job.SHORT);
    job.schedule();
  }
}
