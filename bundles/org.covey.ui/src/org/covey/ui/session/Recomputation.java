package org.covey.ui.session;

import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.covey.core.task.CancellationToken;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.text.IDocument;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;

/** Computes something from a document's text in the background, and stops what is outdated. */
public final class Recomputation<T> {
  private final Display display = Display.getCurrent();
  private final IDocument document;
  private final Consumer<T> publish;
  private final Runnable start = this::start;
  private final Job job;
  private volatile @Nullable Request wanted;

  /** Told apart by identity: the same text gives another result once a file it needs changes. */
  private static final class Request {
    private final String text;

    Request(String text) {
      this.text = text;
    }
  }

  public Recomputation(
      String name, IDocument document, Function<String, T> compute, Consumer<T> publish) {
    this(name, document, (text, outdated) -> compute.apply(text), publish);
  }

  /** The computation may throw a {@link CancellationException} once its token is cancelled. */
  public Recomputation(
      String name,
      IDocument document,
      BiFunction<String, CancellationToken, T> compute,
      Consumer<T> publish) {
    this.document = document;
    this.publish = publish;
    job =
        Job.createSystem(
            name,
            monitor -> {
              Request request = wanted;
              if (request != null) {
                run(request, compute);
              }
            });
    job.setPriority(Job.SHORT);
  }

  /** Starts once the text has been left alone for so long. */
  public void schedule(int milliseconds) {
    wanted = null;
    display.timerExec(milliseconds, start);
  }

  public void cancel() {
    schedule(-1);
  }

  private void start() {
    wanted = new Request(document.get());
    job.schedule();
  }

  private void run(Request request, BiFunction<String, CancellationToken, T> compute) {
    try {
      T result = compute.apply(request.text, () -> request != wanted);
      Ui.later(() -> deliver(request, result));
    } catch (CancellationException stopped) {
      if (request == wanted) {
        throw stopped;
      }
    }
  }

  private void deliver(Request request, T result) {
    if (request == wanted) {
      publish.accept(result);
    }
  }
}
