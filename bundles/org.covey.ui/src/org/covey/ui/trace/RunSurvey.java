package org.covey.ui.trace;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.covey.core.task.CancellationToken;
import org.covey.suite.ReportPhrases;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a pair of runs once for an overview, and again through any stretch that is zoomed
 * into. The work can be put down and taken up again. It is for one thread.
 */
public final class RunSurvey {
  /** A window with fewer buckets than this looks coarse. */
  private static final int FINE_ENOUGH = 500;

  private static final int STEPS_A_GLANCE = 64;

  private final RunPair pair;
  private final Sweep whole;
  private final RunPair.PairReader probe;
  private @Nullable Sweep zoomed;
  private Optional<Envelope> detail = Optional.empty();
  private Envelope published;

  /** Goes on from where the earlier survey is, if its runs only lacked some later steps. */
  public RunSurvey(RunPair pair, @Nullable RunSurvey earlier) {
    this.pair = pair;
    probe = pair.new PairReader();
    published = new Envelope(pair.lanes(), 1);
    boolean continues =
        earlier != null
            && earlier.whole.ending.isEmpty()
            && earlier.whole.referenceEnding.isEmpty()
            && pair.startsLike(earlier.pair, earlier.whole.envelope.last());
    whole =
        new Sweep(
            continues && earlier != null ? earlier.whole.envelope : published.copy(),
            pair.length());
  }

  public RunPair pair() {
    return pair;
  }

  /** Works until told to stop, on the window before the rest. True once nothing is left to do. */
  public boolean advance(StepWindow window, CancellationToken pause) {
    long last = Math.min(window.lastStep(), whole.isDone ? whole.envelope.last() : Long.MAX_VALUE);
    long span = last - window.firstStep() + 1;
    if (last > whole.envelope.last()
        || isFine(whole.envelope, window.firstStep(), last)
        || detail.filter(part -> isFine(part, window.firstStep(), last)).isPresent()) {
      zoomed = null;
      if (whole.isDone) {
        return true;
      }
      whole.advance(pause);
      return false;
    }
    // The margins let the window be panned a little without more work.
    long from = Math.max(1, window.firstStep() - span / 2);
    if (zoomed == null || zoomed.envelope.first() != from) {
      zoomed =
          new Sweep(
              new Envelope(pair.lanes(), from), Math.min(whole.envelope.last(), last + span / 2));
    }
    zoomed.advance(pause);
    if (zoomed.isDone) {
      detail = Optional.of(zoomed.envelope);
      zoomed = null;
    }
    return false;
  }

  private static boolean isFine(Envelope envelope, long first, long last) {
    return first > last
        || (envelope.first() <= first
            && envelope.last() >= last
            && (envelope.width() == 1 || (last - first + 1) / envelope.width() >= FINE_ENOUGH));
  }

  /** With the values at that step, once the survey has come so far. */
  public SurveyPicture picture(long cursor) {
    if (published.last() != whole.envelope.last()) {
      published = whole.envelope.copy();
    }
    List<LaneReadout> readouts =
        cursor >= 1 && cursor <= published.last() && probe.moveTo(cursor)
            ? pair.lanes().stream()
                .map(lane -> lane.readout(probe.value(lane), probe.reference(lane), differs(lane)))
                .toList()
            : List.of();
    return new SurveyPicture(
        pair,
        published,
        whole.isDone,
        detail,
        published.changing(),
        readouts,
        whole.ending,
        whole.referenceEnding);
  }

  private boolean differs(Lane lane) {
    return lane.isMatched() && probe.differs(lane);
  }

  /** The nearest step after or before this one in which one of the lanes begins to differ. */
  public OptionalLong difference(long from, boolean forwards, List<Integer> lanes) {
    Envelope all = whole.envelope;
    int direction = forwards ? 1 : -1;
    int end = all.last() == 0 ? -1 : all.bucketOf(all.last());
    for (int bucket = Math.min(end, all.bucketOf(Math.max(1, from)));
        bucket >= 0 && bucket <= end;
        bucket += direction) {
      int candidate = bucket;
      List<Lane> beginning =
          lanes.stream()
              .filter(lane -> all.beginsToDiffer(candidate, lane))
              .map(pair.lanes()::get)
              .toList();
      OptionalLong found =
          beginning.isEmpty()
              ? OptionalLong.empty()
              : beginningAmong(
                  Math.max(all.firstStepOf(bucket), forwards ? from + 1 : 1),
                  Math.min(all.lastStepOf(bucket), forwards ? Long.MAX_VALUE : from - 1),
                  forwards,
                  beginning);
      if (found.isPresent()) {
        return found;
      }
    }
    return OptionalLong.empty();
  }

  private OptionalLong beginningAmong(long first, long last, boolean earliest, List<Lane> lanes) {
    OptionalLong found = OptionalLong.empty();
    boolean[] before = new boolean[lanes.size()];
    for (long step = Math.max(1, first - 1);
        step <= last && !(earliest && found.isPresent()) && probe.moveTo(step);
        step++) {
      for (int i = 0; i < before.length; i++) {
        boolean differs = differs(lanes.get(i));
        found = differs && !before[i] && step >= first ? OptionalLong.of(step) : found;
        before[i] = differs;
      }
    }
    return found;
  }

  private static String inStep(long step, String ending) {
    return ending.isEmpty() ? "" : "step " + ReportPhrases.number(step) + ": " + ending;
  }

  /** Fills an envelope up to a step. */
  private final class Sweep {
    private final Envelope envelope;
    private final long last;
    private final RunPair.PairReader reader = pair.new PairReader();
    private boolean isDone;
    private String ending = "";
    private String referenceEnding = "";

    Sweep(Envelope envelope, long last) {
      this.envelope = envelope;
      this.last = last;
    }

    void advance(CancellationToken pause) {
      do {
        for (int i = 0; i < STEPS_A_GLANCE && !isDone; i++) {
          long step = envelope.last() + 1;
          isDone = step > last || !reader.moveTo(step);
          if (!isDone) {
            envelope.record(reader, pair.rules().isTest());
            ending = ending.isEmpty() ? inStep(step, reader.ending()) : ending;
            referenceEnding =
                referenceEnding.isEmpty()
                    ? inStep(step, reader.referenceEnding())
                    : referenceEnding;
          }
        }
      } while (!isDone && !pause.isCancelled());
    }
  }
}
