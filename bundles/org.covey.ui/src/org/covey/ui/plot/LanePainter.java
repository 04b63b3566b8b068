package org.covey.ui.plot;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import org.covey.ui.look.Colour;
import org.covey.ui.trace.Envelope;
import org.covey.ui.trace.Envelope.Track;
import org.covey.ui.trace.Lane;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;

/** Paints one lane's curves: the differing stretches, the band, the reference and the run. */
final class LanePainter {
  static final Colour REFERENCE = Colour.UNDECIDED;

  private static final int BAND_ALPHA = 60;
  private static final int NARROWEST = 3;
  private static final int[] DASHES = {5, 3};

  private final GC gc;
  private final PlotLayout layout;
  private final int row;
  private final int index;
  private final Lane lane;
  private final Envelope envelope;
  private final LevelScale levels;

  /** Pixels from left to right over which a track keeps between two levels. */
  private record Stretch(int left, int right, double low, double high) {}

  LanePainter(GC gc, PlotLayout layout, int row) {
    this.gc = gc;
    this.layout = layout;
    this.row = row;
    index = layout.content().lanes().get(row);
    lane = layout.content().lane(row);
    envelope = layout.envelope();
    levels = layout.levels(row);
  }

  static Colour colourOf(Lane lane) {
    return switch (lane.signal().kind()) {
      case INPUT -> Colour.SELECTED;
      case OUTPUT -> Colour.COVERED;
      case STATE -> Colour.ACTIVE;
      case VARIABLE -> Colour.TYPE;
    };
  }

  LevelScale levels() {
    return levels;
  }

  void paint() {
    int top = layout.top(row);
    for (Stretch stretch : stretches(Track.DIFFERENCE)) {
      int width = Math.max(NARROWEST, stretch.right - stretch.left);
      gc.setBackground(Colour.ERROR_FILL.color());
      gc.fillRectangle(stretch.left, top, width, layout.height(row) - 1);
      gc.setBackground(Colour.ERROR.color());
      gc.fillRectangle(stretch.left, top + layout.height(row) - 3, width, 2);
    }
    gc.setBackground(REFERENCE.color());
    gc.setAlpha(BAND_ALPHA);
    for (Stretch stretch : stretches(Track.BAND)) {
      int y = levels.y(stretch.high);
      gc.fillRectangle(
          stretch.left, y, stretch.right - stretch.left, levels.y(stretch.low) - y + 1);
    }
    gc.setAlpha(255);
    List<Stretch> own = stretches(Track.RUN);
    gc.setLineWidth(2);
    gc.setForeground(colourOf(lane).color());
    curve(own);
    dashed(gc, () -> curve(stretches(Track.REFERENCE)));
    if (!lane.labels().isEmpty()) {
      own.forEach(this::label);
    }
  }

  /** Draws with the reference's pen. */
  static void dashed(GC gc, Runnable drawing) {
    gc.setLineWidth(2);
    gc.setForeground(REFERENCE.color());
    gc.setLineDash(DASHES);
    drawing.run();
    gc.setLineStyle(SWT.LINE_SOLID);
    gc.setLineWidth(1);
  }

  /** Equal neighbours are joined, and so are buckets that fall on one pixel. */
  private List<Stretch> stretches(Track track) {
    TimeScale scale = layout.scale();
    List<Stretch> all = new ArrayList<>();
    long last = Math.min(scale.window().lastStep(), envelope.last());
    for (int bucket = envelope.bucketOf(scale.window().firstStep());
        envelope.firstStepOf(bucket) <= last;
        bucket++) {
      double low = envelope.low(bucket, index, track);
      double high = envelope.high(bucket, index, track);
      if (Double.isNaN(low)) {
        continue;
      }
      int left = scale.x(envelope.firstStepOf(bucket) - 1.0);
      int right = scale.x((double) envelope.lastStepOf(bucket));
      Stretch before = all.isEmpty() ? null : all.get(all.size() - 1);
      if (before != null
          && before.right == left
          && (before.left == left || (before.low == low && before.high == high))) {
        all.set(
            all.size() - 1,
            new Stretch(
                before.left, right, Math.min(low, before.low), Math.max(high, before.high)));
      } else {
        all.add(new Stretch(left, right, low, high));
      }
    }
    return all;
  }

  /** Each value holds for the width of its step. Pooled steps fill the room between their ends. */
  private void curve(List<Stretch> stretches) {
    List<Integer> points = new ArrayList<>();
    int end = -1;
    for (Stretch stretch : stretches) {
      if (stretch.left != end) {
        stroke(points);
      }
      int low = levels.y(stretch.low);
      int high = levels.y(stretch.high);
      if (low != high) {
        gc.setBackground(gc.getForeground());
        gc.fillRectangle(stretch.left, high, Math.max(1, stretch.right - stretch.left), low - high);
      }
      int last = points.isEmpty() ? low : points.get(points.size() - 1);
      int y = Math.max(high, Math.min(low, last));
      points.addAll(List.of(stretch.left, y, stretch.right, y));
      end = stretch.right;
    }
    stroke(points);
  }

  private void stroke(List<Integer> points) {
    if (!points.isEmpty()) {
      // A value that stands alone must show even where its step is narrower than a pixel.
      int lastX = points.size() - 2;
      points.set(lastX, Math.max(points.get(lastX), points.get(0) + NARROWEST));
      gc.drawPolyline(Ints.toArray(points));
      points.clear();
    }
  }

  /** Names a level where it lasts long enough, on the side of the line that has more room. */
  private void label(Stretch stretch) {
    int level = (int) stretch.low;
    int room = stretch.right - stretch.left - 6;
    if (stretch.low != stretch.high
        || level < 0
        || level >= lane.labels().size()
        || room < layout.line()) {
      return;
    }
    String text = lane.labels().get(level);
    Point size = gc.stringExtent(text);
    int y = levels.y(level);
    if (size.x <= room) {
      gc.setForeground(Colour.MUTED.color());
      boolean above = y > (levels.top() + levels.bottom()) / 2;
      gc.drawString(text, stretch.left + 4, above ? y - size.y - 1 : y + 1, true);
    }
  }
}
