package org.covey.ui.plot;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.covey.ui.trace.Envelope;
import org.covey.ui.trace.StepWindow;
import org.eclipse.swt.graphics.Rectangle;

/**
 * Where the parts of the plot lie: names and values on the left, the lanes, and the axis below.
 *
 * @param line the height of a line of text
 * @param firstRow the row at the top, of the content's lanes
 * @param edges the top of each row in sight, and the bottom of the last
 * @param lastPage how many rows are in sight when it is scrolled to the end
 */
record PlotLayout(
    PlotContent content,
    TimeScale scale,
    int line,
    int firstRow,
    List<Integer> edges,
    int lastPage) {
  private static final int RIGHT_MARGIN = 10;
  private static final int PADDING = 5;

  /** How many times its least height a lane may have, where there are few. */
  private static final double MOST_STRETCH = 3;

  static PlotLayout of(
      PlotContent content, StepWindow window, Rectangle client, int line, int scrolledTo) {
    boolean compares = content.picture().pair().reference().isPresent();
    int gutter =
        Math.min(client.width * 2 / 5, Math.max(client.width / 5, line * (compares ? 14 : 12)));
    int top = content.violation().isPresent() ? line : 1;
    int room = Math.max(1, client.height - top - line - PADDING);
    List<Integer> least =
        IntStream.range(0, content.lanes().size())
            .mapToObj(row -> line * content.linesOf(row))
            .toList();
    int lastPage = fitting(Lists.reverse(least), room).size();
    int firstRow = Math.max(0, Math.min(scrolledTo, least.size() - lastPage));
    List<Integer> shown = fitting(least.subList(firstRow, least.size()), room);
    double stretch =
        Math.min(MOST_STRETCH, (double) room / shown.stream().mapToInt(Integer::intValue).sum());
    List<Integer> edges = new ArrayList<>(List.of(top));
    shown.forEach(height -> edges.add(edges.get(edges.size() - 1) + (int) (height * stretch)));
    Rectangle area =
        new Rectangle(
            gutter,
            top,
            Math.max(1, client.width - gutter - RIGHT_MARGIN),
            edges.get(edges.size() - 1) - top);
    return new PlotLayout(content, new TimeScale(area, window), line, firstRow, edges, lastPage);
  }

  /** The first heights that fit in the room; one at least. */
  private static List<Integer> fitting(List<Integer> heights, int room) {
    int count = 1;
    for (int left = room - heights.get(0);
        count < heights.size() && left >= heights.get(count);
        count++) {
      left -= heights.get(count);
    }
    return heights.subList(0, count);
  }

  /** How many are in sight. */
  int rows() {
    return edges.size() - 1;
  }

  int height(int row) {
    return top(row + 1) - top(row);
  }

  Rectangle area() {
    return scale.area();
  }

  int top(int row) {
    return edges.get(row - firstRow);
  }

  int bottom() {
    return area().y + area().height;
  }

  OptionalInt rowAt(int y) {
    return IntStream.range(firstRow, firstRow + rows())
        .filter(row -> y >= top(row) && y < top(row + 1))
        .findFirst();
  }

  Envelope envelope() {
    return content.picture().envelopeFor(scale.window());
  }

  LevelScale levels(int row) {
    int margin = Math.max(PADDING, height(row) / 8);
    LevelScale levels =
        LevelScale.fitting(
            content.lane(row),
            content.lanes().get(row),
            envelope(),
            scale.window(),
            top(row) + margin,
            top(row + 1) - margin - 1);
    return content.canDraw(row) ? levels.forDrawing(content.lane(row)) : levels;
  }
}
