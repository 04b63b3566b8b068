package org.covey.ui.plot;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.covey.ui.look.Colour;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.trace.BriefNumbers;
import org.covey.ui.trace.Lane;
import org.covey.ui.trace.LaneReadout;
import org.covey.ui.trace.RunPair;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;

/** Paints the plot around its curves: names and values, the scales, the axis and the cursor. */
final class PlotPainter {
  private static final int GAP = 6;
  private static final int TICK_SPACING = 95;
  private static final int SHADE = 50;

  private final GC gc;
  private final PlotLayout layout;
  private final PlotContent content;
  private final RunPair pair;
  private final Rectangle area;
  private final Font small;

  PlotPainter(GC gc, PlotLayout layout, Font small) {
    this.gc = gc;
    this.layout = layout;
    this.small = small;
    content = layout.content();
    pair = content.picture().pair();
    area = layout.area();
  }

  /** The chosen row is less than 0 if there is none. */
  void paint(long cursor, int chosenRow, boolean inSeconds) {
    Optional<BigDecimal> period = pair.run().period().filter(any -> inSeconds);
    gc.setBackground(Colour.PANEL.color());
    gc.fillRectangle(0, area.y, area.x, area.height);
    int end = layout.scale().x((double) pair.length());
    gc.fillRectangle(end, area.y, area.x + area.width - end, area.height);
    axis(AxisTicks.of(layout.scale().window(), period, area.width / TICK_SPACING));
    for (int row = layout.firstRow(); row < layout.firstRow() + layout.rows(); row++) {
      int bottom = layout.top(row + 1) - 1;
      if (row == chosenRow) {
        gc.setBackground(Colour.SELECTED_FILL.color());
        gc.fillRectangle(0, layout.top(row), area.x, layout.height(row));
      }
      gc.setForeground(Colour.GRID.color());
      gc.drawLine(0, bottom, area.x + area.width, bottom);
      LanePainter curves = new LanePainter(gc, layout, row);
      curves.paint();
      readout(row, scale(row, curves.levels()));
    }
    content
        .violation()
        .ifPresent(shown -> ViolationMarks.paint(gc, layout.scale(), pair.run().length(), shown));
    cursor(cursor);
  }

  private void axis(List<AxisTicks.AxisTick> ticks) {
    int free = area.x - GAP;
    for (AxisTicks.AxisTick tick : ticks) {
      int x = layout.scale().x(tick.position());
      gc.setForeground(Colour.GRID.color());
      gc.drawLine(x, area.y, x, layout.bottom() + 2);
      int width = gc.stringExtent(tick.text()).x;
      int left = Math.max(area.x, Math.min(x - width / 2, area.x + area.width + GAP - width));
      if (left >= free + GAP) {
        gc.setForeground(Colour.MUTED.color());
        gc.drawString(tick.text(), left, layout.bottom() + 3, true);
        free = left + width;
      }
    }
    double length = (double) content.length();
    if (layout.scale().window().span() < length) {
      // Which part of the run is in sight.
      gc.setBackground(Colour.SELECTED.color());
      gc.fillRectangle(
          area.x + (int) (area.width * layout.scale().window().from() / length),
          layout.bottom(),
          Math.max(GAP, (int) (area.width * layout.scale().window().span() / length)),
          3);
    }
  }

  /** Writes the levels at the lane's top and bottom, and gives the width that they take. */
  private int scale(int row, LevelScale levels) {
    if (!content.lane(row).signal().isNumber() || levels.low() == levels.high()) {
      return 0;
    }
    Font usual = gc.getFont();
    gc.setFont(small);
    gc.setForeground(Colour.MUTED.color());
    String high = BriefNumbers.brief(levels.high());
    String low = BriefNumbers.brief(levels.low());
    Point highSize = gc.stringExtent(high);
    Point lowSize = gc.stringExtent(low);
    gc.drawString(high, area.x - highSize.x - 3, layout.top(row), true);
    gc.drawString(low, area.x - lowSize.x - 3, layout.top(row + 1) - lowSize.y - 1, true);
    gc.setFont(usual);
    return Math.max(highSize.x, lowSize.x) + 3;
  }

  private void readout(int row, int taken) {
    Lane lane = content.lane(row);
    int index = content.lanes().get(row);
    LaneReadout values = content.picture().readout(index);
    boolean differs = content.picture().differs(index);
    int limit = area.x - taken - 3;
    boolean hasThirdLine =
        lane.isMatched() && lane.signal().isNumber() && layout.height(row) >= 3 * layout.line();
    int y = layout.top(row) + (layout.height(row) - layout.line() * (hasThirdLine ? 3 : 2)) / 2;
    String marks =
        (differs ? "✗ " : "")
            + (content.filter().isPinned(lane.name()) ? SignalFilter.PIN_MARK : "");
    Colour colour = LanePainter.colourOf(lane);
    int x = write(marks, GAP, y, limit, differs ? Colour.ERROR : colour);
    write(nameOf(lane, limit - x), x, y, limit, differs ? Colour.ERROR : colour);
    y += layout.line() - 1;
    String value = values.value().isEmpty() && !values.reference().isEmpty() ? "–" : values.value();
    String reference = values.reference();
    if (GAP + gc.stringExtent(value + "  " + reference).x > limit && lane.signal().isNumber()) {
      value = BriefNumbers.brief(value);
      reference = BriefNumbers.brief(reference);
    }
    reference = reference.isEmpty() ? "" : "  " + reference;
    x =
        write(
            value,
            GAP,
            y,
            limit - Math.min(gc.stringExtent(reference).x, (limit - GAP) / 2),
            Colour.TEXT);
    x = write(reference, x, y, limit, LanePainter.REFERENCE) + GAP;
    if (hasThirdLine) {
      x = GAP;
      y += layout.line() - 1;
    }
    String difference = "Δ " + values.difference();
    if (!values.difference().isEmpty() && x + gc.stringExtent(difference).x <= limit) {
      write(difference, x, y, limit, values.differs() ? Colour.ERROR : Colour.MUTED);
    }
  }

  /** The states of a chart differ at the end of their paths, so those lose their start. */
  private String nameOf(Lane lane, int room) {
    String name = content.filter().label(lane.name());
    while (name.contains(".") && gc.stringExtent(name).x > room) {
      name = "…" + name.substring(name.indexOf('.') + 1);
    }
    return name;
  }

  /** Shortens the text in its middle to end by the limit, and gives where it ends. */
  private int write(String text, int x, int y, int limit, Colour colour) {
    String shown = text;
    for (int length = text.length() - 1;
        length >= 3 && x + gc.stringExtent(shown).x > limit;
        length -= 1 + length / 20) {
      shown = StringUtils.abbreviateMiddle(text, "…", length);
    }
    gc.setForeground(colour.color());
    gc.drawString(shown, x, y, true);
    return shown.isEmpty() ? x : x + gc.stringExtent(shown).x;
  }

  private void cursor(long step) {
    double middle = Math.max(0, step - 0.5);
    if (layout.scale().shows(middle)) {
      int x = layout.scale().x(middle);
      gc.setForeground(Colour.TEXT.color());
      gc.drawLine(x, area.y, x, layout.bottom());
    }
    write(
        StepTimes.describe(step, pair.run().period()),
        GAP,
        layout.bottom() + 3,
        area.x - GAP,
        Colour.TEXT);
  }

  /** The stretch that will be zoomed into. */
  void paintRange(int from, int to) {
    gc.setAlpha(SHADE);
    gc.setBackground(Colour.SELECTED.color());
    gc.fillRectangle(Math.min(from, to), area.y, Math.abs(to - from), area.height);
    gc.setAlpha(255);
  }

  /** The stroke under the pen, with what it will write. */
  void paintStroke(int row, LevelScale levels, PenStroke stroke) {
    Lane lane = content.lane(row);
    int left = layout.scale().x(stroke.firstStep() - 1.0);
    int right = layout.scale().x((double) stroke.lastStep());
    int y = levels.y(lane.level(stroke.last()));
    gc.setBackground(Colour.SELECTED_FILL.color());
    gc.fillRectangle(left, layout.top(row), right - left, layout.height(row) - 1);
    gc.setForeground(Colour.SELECTED.color());
    gc.setLineWidth(2);
    gc.drawLine(left, levels.y(lane.level(stroke.first())), right, y);
    gc.setLineWidth(1);
    String text = " " + stroke.describe() + " ";
    Point size = gc.stringExtent(text);
    gc.setForeground(Colour.TEXT.color());
    gc.setBackground(Colour.PANEL.color());
    gc.drawString(
        text,
        Math.min(right + GAP, area.x + area.width - size.x),
        y > (levels.top() + levels.bottom()) / 2 ? levels.top() : levels.bottom() - size.y);
  }
}
