package org.covey.ui.simulate;

import com.google.common.base.Ascii;
import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.ui.look.ChartTheme;
import org.covey.ui.look.Colour;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.annotations.XYTitleAnnotation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** A run's signals as a chart, one above the other over a shared axis of steps. */
final class SignalLanes {

  private static final int TALLEST = 4;
  private static final int LABELS_A_UNIT = 3;
  private static final int LONGEST_LABEL = 18;
  private static final double MARGIN = 0.35;

  private SignalLanes() {}

  /** A signal with many names needs more than one unit of height. */
  static int heightOf(TracedSignal signal) {
    return Math.max(
        1, Math.min(TALLEST, (signal.labels().size() + LABELS_A_UNIT - 1) / LABELS_A_UNIT));
  }

  /** How many of the signals, taken in order, fit in so many units; one at least. */
  static int fitting(List<TracedSignal> signals, int units) {
    int count = 0;
    for (int left = units;
        count < signals.size() && left >= heightOf(signals.get(count));
        count++) {
      left -= heightOf(signals.get(count));
    }
    return Math.max(1, count);
  }

  /** Of some of the trace's signals, with so many pixels left free above them. */
  static JFreeChart chart(SignalTrace trace, long length, List<TracedSignal> shown, int headroom) {
    NumberAxis steps = ChartTheme.wholeAxis(null);
    steps.setRange(0, (double) Math.max(1, length));
    CombinedDomainXYPlot lanes = new CombinedDomainXYPlot(steps);
    lanes.setGap(4);
    lanes.setInsets(new RectangleInsets(4.0 + headroom, 4, 2, 20));
    for (TracedSignal signal : shown) {
      lanes.add(lane(trace, trace.signals().indexOf(signal)), heightOf(signal));
    }
    return ChartTheme.chart(lanes, false);
  }

  /** A step's value is drawn over the stretch of the axis that ends at that step. */
  private static XYSeries series(SignalTrace trace, int signal) {
    XYSeries series = new XYSeries(signal, false);
    double last = Double.NaN;
    for (int bucket = 0; bucket < trace.buckets(); bucket++) {
      double low = trace.low(bucket, signal);
      double high = trace.high(bucket, signal);
      // Starting at the nearer end makes the line leave the bucket at its later value.
      boolean falling = Math.abs(high - last) < Math.abs(low - last);
      for (double value : new double[] {falling ? high : low, falling ? low : high}) {
        if (Double.compare(value, last) != 0) {
          long start = trace.firstStepOf(bucket) - 1;
          add(series, start, last);
          add(series, start, value);
          last = value;
        }
      }
    }
    add(series, trace.steps(), last);
    return series;
  }

  private static void add(XYSeries series, long step, double value) {
    series.add((double) step, Double.isFinite(value) ? value : Double.NaN, false);
  }

  private static XYPlot lane(SignalTrace trace, int index) {
    TracedSignal signal = trace.signals().get(index);
    Color colour =
        ChartTheme.paint(
            switch (signal.kind()) {
              case INPUT -> Colour.SELECTED;
              case OUTPUT -> Colour.COVERED;
              case STATE -> Colour.ACTIVE;
            });
    XYSeries series = series(trace, index);
    XYPlot plot =
        ChartTheme.plot(
            new XYSeriesCollection(series),
            null,
            axis(signal, series),
            ChartTheme.steps(List.of(colour)));
    plot.setRangeGridlinesVisible(false);
    TextTitle name = new TextTitle(signal.name(), ChartTheme.FONT);
    name.setPaint(colour);
    name.setPadding(new RectangleInsets(0, 3, 0, 3));
    Color paper = ChartTheme.paint(Colour.BACKGROUND);
    name.setBackgroundPaint(new Color(paper.getRed(), paper.getGreen(), paper.getBlue(), 200));
    plot.addAnnotation(new XYTitleAnnotation(0.005, 0.98, name, RectangleAnchor.TOP_LEFT));
    return plot;
  }

  private static ValueAxis axis(TracedSignal signal, XYSeries series) {
    List<String> labels = signal.labels();
    if (!labels.isEmpty()) {
      SymbolAxis axis =
          ChartTheme.styled(
              new SymbolAxis(
                  null,
                  labels.stream()
                      .map(label -> Ascii.truncate(label, LONGEST_LABEL, "…"))
                      .toArray(String[]::new)));
      axis.setGridBandsVisible(false);
      axis.setRange(-MARGIN - 0.1, labels.size() - 1 + 2 * MARGIN);
      return axis;
    }
    boolean whole =
        IntStream.range(0, series.getItemCount())
            .mapToDouble(i -> series.getY(i).doubleValue())
            .noneMatch(y -> Math.abs(y % 1) > 0);
    NumberAxis axis = whole ? ChartTheme.wholeAxis(null) : ChartTheme.styled(new NumberAxis());
    axis.setAutoRangeIncludesZero(false);
    axis.setAutoRangeStickyZero(false);
    axis.setAutoRangeMinimumSize(whole ? 1 : 1e-9);
    axis.setLowerMargin(0.2);
    axis.setUpperMargin(MARGIN);
    return axis;
  }
}
