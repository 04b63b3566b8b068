package org.covey.ui.text;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.language.assist.TimingSketch;
import org.covey.language.assist.TimingSketch.Stretch;
import org.covey.language.formula.FormulaParser;
import org.covey.ui.look.Colour;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.TextLayout;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** A small timing diagram of what a sentence asks, with the same in words above it. */
public final class TimingDiagram {
  private static final int MARGIN = 6;
  private static final int MOST_LANES = 4;
  private static final int WIDEST = 900;
  private static final int WAVE_INSET = 4;
  private static final double LABEL_SHARE = 0.3;

  private final Canvas canvas;
  private Optional<TimingSketch> sketch = Optional.empty();
  private String excuse = "";

  /** The parent has a grid layout. */
  public TimingDiagram(Composite parent) {
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.NO_FOCUS);
    GC gc = new GC(canvas);
    int line = gc.getFontMetrics().getHeight();
    gc.dispose();
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(1, 3 * line + MOST_LANES * (line + WAVE_INSET) + 3 * MARGIN)
        .applyTo(canvas);
    canvas.addPaintListener(event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> canvas.redraw());
    canvas
        .getAccessible()
        .addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = words()));
    Colour.follow(canvas, () -> {});
  }

  public Control control() {
    return canvas;
  }

  public void show(String formula) {
    sketch = TimingSketch.of(formula);
    excuse =
        FormulaParser.read(formula).tree().isPresent()
            ? "Only a formula that says what a sentence can say has a timing diagram."
            : "The timing diagram appears once the sentence is whole, as in: upon button the lamp shall within 2 seconds satisfy lit";
    canvas.redraw();
  }

  /** What stands above the diagram, or in its place. */
  public String words() {
    return sketch.map(TimingSketch::meaning).orElse(excuse);
  }

  private void paint(GC gc) {
    Rectangle area = canvas.getClientArea();
    gc.setBackground(Colour.PANEL.color());
    gc.fillRectangle(area);
    int line = gc.getFontMetrics().getHeight();
    int width = Math.max(1, area.width - 2 * MARGIN);
    TextLayout words = new TextLayout(canvas.getDisplay());
    words.setFont(gc.getFont());
    words.setWidth(width);
    words.setText(words());
    if (words.getLineCount() > 2) {
      words.setText(
          StringUtils.abbreviate(words(), "…", Math.max(2, words.getLineOffsets()[2] - MARGIN)));
    }
    gc.setForeground((sketch.isPresent() ? Colour.TEXT : Colour.MUTED).color());
    words.draw(gc, MARGIN, MARGIN);
    int top = 2 * MARGIN + words.getBounds().height;
    words.dispose();
    sketch.ifPresent(shown -> new Lanes(gc, shown, Math.min(width, WIDEST), top, line).paint());
  }

  /** Draws one sketch: a lane for each signal, and the bound under them. */
  private static final class Lanes {
    private final GC gc;
    private final TimingSketch sketch;
    private final int left;
    private final double step;
    private final int top;
    private final int lane;

    Lanes(GC gc, TimingSketch sketch, int width, int top, int line) {
      this.gc = gc;
      this.sketch = sketch;
      this.top = top;
      lane = line + WAVE_INSET;
      int longest =
          Stream.concat(
                  sketch.given().stream().map(TimingSketch.Lane::label),
                  Stream.of(sketch.response()))
              .mapToInt(label -> gc.stringExtent(label).x)
              .max()
              .orElse(0);
      left = 3 * MARGIN + Math.min(longest, (int) (width * LABEL_SHARE));
      step = (double) (width + MARGIN - left) / TimingSketch.STEPS;
    }

    void paint() {
      int y = top;
      for (TimingSketch.Lane given : sketch.given()) {
        label(given.label(), y);
        wave(given.high(), y);
        y += lane;
      }
      label(sketch.response(), y);
      gc.setForeground(Colour.GRID.color());
      gc.drawRectangle(left, y + 2, x(TimingSketch.STEPS) - left, lane - WAVE_INSET);
      for (TimingSketch.Demand demand : sketch.demands()) {
        demand(demand, y);
      }
      marks(y + lane);
    }

    private int x(int steps) {
      return left + (int) Math.round(steps * step);
    }

    private void label(String text, int y) {
      String shown = text;
      for (int kept = Math.min(text.length(), WIDEST);
          kept > 1 && gc.stringExtent(shown).x > left - 3 * MARGIN;
          kept--) {
        shown = text.substring(0, kept - 1) + "…";
      }
      gc.setForeground(Colour.TEXT.color());
      gc.drawString(shown, left - 2 * MARGIN - gc.stringExtent(shown).x, y + 2, true);
    }

    private void wave(List<Stretch> high, int y) {
      int up = y + WAVE_INSET;
      int down = y + lane - WAVE_INSET;
      IntStream.Builder points = IntStream.builder();
      for (int at = 0; at < TimingSketch.STEPS; at++) {
        int now = at;
        int level =
            high.stream().anyMatch(part -> part.from() <= now && now < part.to()) ? up : down;
        points.add(x(at)).add(level).add(x(at + 1)).add(level);
      }
      gc.setForeground(Colour.SELECTED.color());
      gc.setLineWidth(2);
      gc.drawPolyline(points.build().toArray());
      gc.setLineWidth(1);
    }

    private void demand(TimingSketch.Demand demand, int y) {
      int from = x(demand.stretch().from());
      int width = x(demand.stretch().to()) - from;
      Colour ink = demand.value() ? Colour.COVERED : Colour.ERROR;
      gc.setBackground((demand.value() ? Colour.COVERED_FILL : Colour.ERROR_FILL).color());
      gc.fillRectangle(from, y + 2, width, lane - WAVE_INSET);
      gc.setForeground(ink.color());
      gc.setLineStyle(demand.inEveryStep() ? SWT.LINE_SOLID : SWT.LINE_DASH);
      gc.drawRectangle(from, y + 2, width, lane - WAVE_INSET);
      gc.setLineStyle(SWT.LINE_SOLID);
      String value = String.valueOf(demand.value());
      String whole = value + (demand.inEveryStep() ? " throughout" : " at least once");
      String words =
          demand.inEveryStep() && gc.stringExtent(whole).x > width - MARGIN ? value : whole;
      int length = gc.stringExtent(words).x;
      boolean endsRun = demand.stretch().to() > TimingSketch.STEPS - WAVE_INSET;
      int beside = endsRun ? from - length - MARGIN : from + width + MARGIN;
      gc.setForeground(Colour.TEXT.color());
      gc.drawString(words, length + 2 < width ? from + (width - length) / 2 : beside, y + 2, true);
    }

    private void marks(int bottom) {
      int start = x(sketch.trigger());
      int end = sketch.bound().isEmpty() ? start : x(sketch.measured().to());
      int middle = bottom + lane / 2;
      gc.setForeground(Colour.MUTED.color());
      gc.setLineStyle(SWT.LINE_DOT);
      gc.drawLine(start, top, start, middle + WAVE_INSET);
      gc.setLineStyle(SWT.LINE_SOLID);
      String trigger = sketch.trigger() == 0 ? "first step" : "trigger";
      gc.drawString(
          trigger, Math.max(0, start - MARGIN - gc.stringExtent(trigger).x), bottom + 1, true);
      if (end > start) {
        gc.drawLine(start, middle, end, middle);
        gc.drawLine(end, bottom, end, middle + WAVE_INSET);
        gc.drawString(sketch.bound(), end + MARGIN, bottom + 1, true);
      }
    }
  }
}
