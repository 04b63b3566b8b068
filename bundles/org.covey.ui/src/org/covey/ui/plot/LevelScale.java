package org.covey.ui.plot;

import org.covey.core.machine.Domain;
import org.covey.ui.trace.Envelope;
import org.covey.ui.trace.Lane;
import org.covey.ui.trace.StepWindow;

/** Where the levels from low to high lie between two heights on the screen. */
record LevelScale(double low, double high, int top, int bottom) {
  /** A range wider than this is that of a type, and no use to draw in. */
  private static final double WIDEST_TO_DRAW = 60_000;

  private static final double ROOM_TO_DRAW = 10;

  /** Of all labels, or of the numbers in sight. */
  static LevelScale fitting(
      Lane lane, int index, Envelope envelope, StepWindow window, int top, int bottom) {
    boolean isNumber = lane.signal().isNumber();
    double low = isNumber ? Double.POSITIVE_INFINITY : 0;
    double high = isNumber ? Double.NEGATIVE_INFINITY : Math.max(1, lane.labels().size() - 1);
    long last = Math.min(window.lastStep(), envelope.last());
    for (int bucket = envelope.bucketOf(window.firstStep());
        envelope.firstStepOf(bucket) <= last;
        bucket++) {
      for (Envelope.Track track : Envelope.Track.values()) {
        if (track != Envelope.Track.DIFFERENCE
            && !Double.isNaN(envelope.low(bucket, index, track))) {
          low = Math.min(low, envelope.low(bucket, index, track));
          high = Math.max(high, envelope.high(bucket, index, track));
        }
      }
    }
    return low > high ? new LevelScale(0, 0, top, bottom) : new LevelScale(low, high, top, bottom);
  }

  /** Widened to the input's range, or else to leave room beyond its values. */
  LevelScale forDrawing(Lane lane) {
    Domain domain = lane.signal().domain();
    double least = lane.level(domain.low());
    double most = lane.level(domain.high());
    if (most - least <= WIDEST_TO_DRAW) {
      return new LevelScale(least, most, top, bottom);
    }
    double room = high > low ? (high - low) / 2 : Math.max(ROOM_TO_DRAW, Math.abs(high));
    return new LevelScale(Math.max(least, low - room), Math.min(most, high + room), top, bottom);
  }

  /** Halved, as the difference of two doubles may be too great for one. */
  int y(double level) {
    double share = high > low ? (level / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
    return bottom - (int) Math.round((bottom - top) * Math.max(0, Math.min(1, share)));
  }

  /** Beyond the lane it goes on in the same measure. */
  double level(int y) {
    return low + (high / 2 - low / 2) * (2.0 * (bottom - y) / Math.max(1, bottom - top));
  }
}
