package org.covey.ui.plot;

import java.util.OptionalInt;
import org.covey.ui.trace.Envelope;
import org.covey.ui.trace.StepWindow;
import org.eclipse.swt.graphics.Rectangle;

/**
 * Where the parts of the plot lie: names and values on the left, the lanes, and the axis below.
 *
 * @param line the height of a line of text
 * @param firstRow the row at the top, of the content's lanes
 * @param rows how many are in sight
 */
record PlotLayout(
    PlotContent content, TimeScale scale, int line, int firstRow, int rows, int rowHeight) {
  private static final int RIGHT_MARGIN = 10;
  private static final int PADDING = 5;
  private static final int LINES_OF_THE_TALLEST = 7;

  static PlotLayout of(
      PlotContent content, StepWindow window, Rectangle client, int line, int scrolledTo) {
    boolean compares = content.picture().pair().reference().isPresent();
    int gutter = Math.min(client.width * 2 / 5, line * (compares ? 15 : 12));
    int top = content.violation().isPresent() ? line : 1;
    int room = Math.max(1, client.height - top - line - PADDING);
    int least = content.isDrawing() ? 4 * line : 2 * line;
    int rows = Math.min(content.lanes().size(), Math.max(1, room / least));
    int height = Math.min(LINES_OF_THE_TALLEST * line, room / Math.max(1, rows));
    Rectangle area =
        new Rectangle(
            gutter, top, Math.max(1, client.width - gutter - RIGHT_MARGIN), rows * height);
    int firstRow = Math.max(0, Math.min(scrolledTo, content.lanes().size() - rows));
    return new PlotLayout(content, new TimeScale(area, window), line, firstRow, rows, height);
  }

  Rectangle area() {
    return scale.area();
  }

  int top(int row) {
    return area().y + (row - firstRow) * rowHeight;
  }

  int bottom() {
    return area().y + area().height;
  }

  OptionalInt rowAt(int y) {
    return y < area().y || y >= bottom()
        ? OptionalInt.empty()
        : OptionalInt.of(firstRow + (y - area().y) / rowHeight);
  }

  Envelope envelope() {
    return content.picture().envelopeFor(scale.window());
  }

  LevelScale levels(int row) {
    LevelScale levels =
        LevelScale.fitting(
            content.lane(row),
            content.lanes().get(row),
            envelope(),
            scale.window(),
            top(row) + PADDING,
            top(row) + rowHeight - PADDING - 1);
    return content.canDraw(row) ? levels.forDrawing(content.lane(row)) : levels;
  }
}
