package org.covey.ui.plot;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.covey.core.task.CancellationToken;
import org.covey.ui.look.Ui;
import org.covey.ui.trace.RunPair;
import org.covey.ui.trace.RunSurvey;
import org.covey.ui.trace.StepWindow;
import org.covey.ui.trace.SurveyPicture;
import org.jspecify.annotations.Nullable;

/** Surveys the plotted runs on a thread of its own, and reports pictures as it goes. */
public final class Surveyor {
  private static final Duration REPORT_EVERY = Duration.ofMillis(150);

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("Covey plot").build());
  private volatile @Nullable SurveyOrder wanted;
  private final Consumer<SurveyPicture> reported;

  // Only the surveyor's thread touches these.
  private @Nullable RunSurvey survey;
  private boolean isUnderWay;

  private record SurveyOrder(RunPair pair, StepWindow window, long cursor) {}

  public Surveyor(Consumer<SurveyPicture> reported) {
    this.reported = reported;
  }

  /** Takes the place of what was asked for before. */
  public void survey(RunPair pair, StepWindow window, long cursor) {
    SurveyOrder order = new SurveyOrder(pair, window, cursor);
    if (!order.equals(wanted)) {
      wanted = order;
      thread.execute(
          () -> {
            if (!isUnderWay) {
              work();
            }
          });
    }
  }

  public void rest() {
    wanted = null;
  }

  public void close() {
    rest();
    thread.shutdownNow();
  }

  /** One slice, so that a search for a difference need not wait for a long run's end. */
  private void work() {
    SurveyOrder order = wanted;
    isUnderWay = false;
    if (order == null) {
      return;
    }
    if (survey == null || !survey.pair().equals(order.pair)) {
      survey = new RunSurvey(order.pair, survey);
    }
    CancellationToken slice = CancellationToken.NEVER.orAfter(REPORT_EVERY);
    do {
      isUnderWay = !survey.advance(order.window, slice);
    } while (isUnderWay && !slice.isCancelled());
    SurveyPicture picture = survey.picture(order.cursor);
    Ui.later(() -> reported.accept(picture));
    if (isUnderWay && !thread.isShutdown()) {
      thread.execute(this::work);
    }
  }

  /**
   * Looks among the steps that are surveyed by then, and past the last goes on with the first. The
   * answer comes on the UI thread.
   */
  public void findDifference(
      RunPair pair, long from, boolean forwards, List<Integer> lanes, LongConsumer found) {
    thread.execute(
        () -> {
          if (survey != null && survey.pair().equals(pair)) {
            OptionalLong near = survey.difference(from, forwards, lanes);
            OptionalLong step =
                near.isPresent()
                    ? near
                    : survey.difference(forwards ? 0 : pair.length() + 1, forwards, lanes);
            Ui.later(() -> step.ifPresent(found));
          }
        });
  }
}
