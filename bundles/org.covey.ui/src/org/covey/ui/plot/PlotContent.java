package org.covey.ui.plot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.trace.Lane;
import org.covey.ui.trace.SurveyPicture;
import org.covey.ui.trace.TracedSignal;

/**
 * What the plot shows.
 *
 * @param lanes places among the pair's lanes, from the top
 * @param isDrawing whether a drag on an input draws it
 */
public record PlotContent(
    SurveyPicture picture,
    List<Integer> lanes,
    SignalFilter filter,
    Optional<ShownViolation> violation,
    boolean isDrawing) {
  private static final int FEW_LABELS = 3;

  /**
   * Few lanes fit in the view, so those that differ come first, then those that a violated
   * requirement reads, the pinned ones and the outputs. No choice of kinds hides the first three,
   * nor what is asked for by name. While drawing, the inputs stay on top, so that no lane moves
   * away from under the pen.
   */
  public static PlotContent of(
      SurveyPicture picture,
      Set<TracedSignal.Kind> kinds,
      SignalFilter filter,
      Optional<ShownViolation> violation,
      boolean isDrawing) {
    List<Lane> all = picture.pair().lanes();
    long[] ranks = new long[all.size()];
    for (int i = 0; i < ranks.length; i++) {
      TracedSignal signal = all.get(i).signal();
      if (isDrawing && signal.kind() == TracedSignal.Kind.INPUT) {
        ranks[i] = 0;
      } else if (picture.differs(i)) {
        ranks[i] = picture.whole().firstDifference(i);
      } else {
        boolean isRead = violation.filter(shown -> shown.reads(signal)).isPresent();
        ranks[i] = isRead ? Long.MAX_VALUE - 1 : Long.MAX_VALUE;
      }
    }
    List<Integer> offered =
        IntStream.range(0, ranks.length)
            .filter(
                i ->
                    ranks[i] < Long.MAX_VALUE
                        || kinds.contains(all.get(i).signal().kind())
                        || filter.isPinned(all.get(i).name())
                        || !filter.text().isBlank())
            .boxed()
            .sorted(
                Comparator.comparing(i -> all.get(i).signal().kind() != TracedSignal.Kind.OUTPUT))
            .toList();
    List<Integer> lanes =
        new ArrayList<>(
            filter.apply(
                offered,
                i -> all.get(i).name(),
                i -> ranks[i] < Long.MAX_VALUE || picture.changing().get(i)));
    lanes.sort(Comparator.comparingLong(i -> ranks[i]));
    return new PlotContent(picture, lanes, filter, violation, isDrawing);
  }

  Lane lane(int row) {
    return picture.pair().lanes().get(lanes.get(row));
  }

  /** The lane's least height, in lines of text. A band or a stroke needs more than a curve. */
  int linesOf(int row) {
    boolean hasManyLevels = lane(row).signal().isNumber() || lane(row).labels().size() > FEW_LABELS;
    return hasManyLevels && (isDrawing ? canDraw(row) : picture.differs(lanes.get(row))) ? 4 : 2;
  }

  boolean canDraw(int row) {
    return isDrawing && lane(row).signal().kind() == TracedSignal.Kind.INPUT;
  }

  /** While drawing, the axis goes on past the end, so that a stroke can make the test longer. */
  long length() {
    long steps = picture.pair().length();
    return isDrawing ? steps + Math.max(10, steps / 4) : steps;
  }
}
