package org.covey.ui.session;

import java.util.function.Consumer;
import java.util.function.Function;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.text.IDocument;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;

/** Computes something from a document's text in the background, and drops outdated results. */
final class Recomputation<T> {
  private final Display display = Display.getCurrent();
  private final IDocument document;
  private final Consumer<T> publish;
  private final Runnable start = this::start;
  private final Job job;
  private volatile @Nullable String wanted;

  Recomputation(String name, IDocument document, Function<String, T> compute, Consumer<T> publish) {
    this.document = document;
    this.publish = publish;
    job =
        Job.createSystem(
            name,
            monitor -> {
              String text = wanted;
              if (text != null) {
                T result = compute.apply(text);
                Ui.later(() -> deliver(text, result));
              }
            });
    job.setPriority(Job.SHORT);
  }

  /** Starts once the text has been left alone for so long. */
  void schedule(int milliseconds) {
    wanted = null;
    display.timerExec(milliseconds, start);
  }

  void cancel() {
    schedule(-1);
  }

  private void start() {
    wanted = document.get();
    job.schedule();
  }

  private void deliver(String text, T result) {
    if (text.equals(wanted)) {
      publish.accept(result);
    }
  }
}
