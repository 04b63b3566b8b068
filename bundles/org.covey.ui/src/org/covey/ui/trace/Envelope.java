package org.covey.ui.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.covey.suite.ToleranceBand;
import org.covey.suite.recording.SignalValue;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a pair of runs, in bounded memory. Steps are pooled in buckets that keep the least
 * and the greatest value, so a pulse or a difference of one step still shows among millions.
 */
public final class Envelope {
  private static final int BUCKETS = 2048;
  private static final int DIFFERS = 1;
  private static final int BEGINS_TO_DIFFER = 2;

  /** What a lane draws. */
  public enum Track {
    RUN,
    REFERENCE,
    BAND,
    /** Above 0 where the two differ. */
    DIFFERENCE
  }

  private final List<Lane> lanes;
  private final long first;

  /** Where each lane's numbers start in a bucket: a least and a greatest for each of its tracks. */
  private final int[] offsets;

  private final List<double[]> buckets = new ArrayList<>();
  private final boolean[] differing;
  private final long[] firstDifferences;

  /** Of the run and of the reference, for each lane. */
  private final @Nullable SignalValue[] firstValues;

  private final BitSet changing = new BitSet();
  private long width = 1;
  private long steps;

  Envelope(List<Lane> lanes, long first) {
    this.lanes = lanes;
    this.first = first;
    offsets = new int[lanes.size() + 1];
    for (int i = 0; i < lanes.size(); i++) {
      int tracks = lanes.get(i).otherIndex() == Lane.ABSENT ? 1 : Track.values().length;
      offsets[i + 1] = offsets[i] + 2 * tracks;
    }
    differing = new boolean[lanes.size()];
    firstDifferences = new long[lanes.size()];
    firstValues = new SignalValue[2 * lanes.size()];
  }

  public long first() {
    return first;
  }

  /** The last step that is recorded. */
  public long last() {
    return first + steps - 1;
  }

  /** The steps in a bucket. */
  public long width() {
    return width;
  }

  public int bucketOf(long step) {
    return (int) ((step - first) / width);
  }

  public long firstStepOf(int bucket) {
    return first + bucket * width;
  }

  public long lastStepOf(int bucket) {
    return Math.min(last(), firstStepOf(bucket + 1) - 1);
  }

  /** Not a number where the track has no value. */
  public double low(int bucket, int lane, Track track) {
    return at(bucket, lane, 2 * track.ordinal());
  }

  public double high(int bucket, int lane, Track track) {
    return at(bucket, lane, 2 * track.ordinal() + 1);
  }

  private double at(int bucket, int lane, int place) {
    int index = offsets[lane] + place;
    return index < offsets[lane + 1] ? buckets.get(bucket)[index] : Double.NaN;
  }

  public boolean differs(int bucket, int lane) {
    return high(bucket, lane, Track.DIFFERENCE) >= DIFFERS;
  }

  boolean beginsToDiffer(int bucket, int lane) {
    return high(bucket, lane, Track.DIFFERENCE) >= BEGINS_TO_DIFFER;
  }

  /** The step, or 0 if the lane never differs. */
  public long firstDifference(int lane) {
    return firstDifferences[lane];
  }

  /** The lanes in which either run has more than one value. */
  BitSet changing() {
    return (BitSet) changing.clone();
  }

  /** Adds the step after the last, at which the reader stands. */
  void record(RunPair.PairReader reader, boolean heedsRulings) {
    if (steps == BUCKETS * width) {
      halve();
    }
    if (steps++ % width == 0) {
      double[] unknown = new double[offsets[lanes.size()]];
      Arrays.fill(unknown, Double.NaN);
      buckets.add(unknown);
    }
    double[] bucket = buckets.get(buckets.size() - 1);
    for (int i = 0; i < differing.length; i++) {
      Lane lane = lanes.get(i);
      SignalValue value = reader.value(lane);
      SignalValue reference = reader.reference(lane);
      if (value != null && value.isReadable()) {
        widen(bucket, i, Track.RUN, lane.level(value.raw()));
        noteChange(i, Track.RUN, value);
      }
      if (reference != null && reference.isReadable()) {
        widen(bucket, i, Track.REFERENCE, lane.otherLevel(reference.raw()));
        noteChange(i, Track.REFERENCE, reference);
        ToleranceBand band = lane.bandOf(reference);
        if (band != null) {
          widen(bucket, i, Track.BAND, band.type().decode(band.low()));
          widen(bucket, i, Track.BAND, band.type().decode(band.high()));
        }
      }
      boolean differs = lane.isMatched() && lane.differs(value, reference, heedsRulings);
      if (differs) {
        widen(bucket, i, Track.DIFFERENCE, differing[i] ? DIFFERS : BEGINS_TO_DIFFER);
        firstDifferences[i] = firstDifferences[i] == 0 ? last() : firstDifferences[i];
      }
      differing[i] = differs;
    }
  }

  /** The levels would not tell: they lack NaN and the infinities, and round large integers. */
  private void noteChange(int lane, Track track, SignalValue value) {
    int at = 2 * lane + track.ordinal();
    SignalValue earliest = firstValues[at];
    if (earliest == null) {
      firstValues[at] = value;
    } else if (earliest.raw() != value.raw()) {
      changing.set(lane);
    }
  }

  private void widen(double[] bucket, int lane, Track track, double value) {
    if (Double.isFinite(value)) {
      widen(bucket, offsets[lane] + 2 * track.ordinal(), value);
    }
  }

  private static void widen(double[] bucket, int at, double value) {
    if (Double.isNaN(bucket[at]) || value < bucket[at]) {
      bucket[at] = value;
    }
    if (Double.isNaN(bucket[at + 1]) || value > bucket[at + 1]) {
      bucket[at + 1] = value;
    }
  }

  private void halve() {
    for (int i = 0; i < BUCKETS / 2; i++) {
      double[] pooled = buckets.get(2 * i).clone();
      double[] second = buckets.get(2 * i + 1);
      for (int at = 0; at < pooled.length; at += 2) {
        widen(pooled, at, second[at]);
        widen(pooled, at, second[at + 1]);
      }
      buckets.set(i, pooled);
    }
    buckets.subList(BUCKETS / 2, BUCKETS).clear();
    width *= 2;
  }

  /** A copy for another thread. Only the last bucket ever changes, so the others are shared. */
  Envelope copy() {
    Envelope copy = new Envelope(lanes, first);
    copy.width = width;
    copy.steps = steps;
    copy.buckets.addAll(buckets);
    if (!buckets.isEmpty()) {
      copy.buckets.set(buckets.size() - 1, buckets.get(buckets.size() - 1).clone());
    }
    System.arraycopy(differing, 0, copy.differing, 0, differing.length);
    System.arraycopy(firstDifferences, 0, copy.firstDifferences, 0, differing.length);
    System.arraycopy(firstValues, 0, copy.firstValues, 0, firstValues.length);
    copy.changing.or(changing);
    return copy;
  }
}
