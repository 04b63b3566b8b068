package org.covey.report.diagram.graph;

import java.util.List;
import org.covey.report.diagram.geometry.Size;

/** Measures text, so that geometry needs no toolkit. */
public interface TextMetrics {
  double width(String line, TextStyle style);

  default Size size(List<String> lines, TextStyle style) {
    double width = lines.stream().mapToDouble(line -> width(line, style)).max().orElse(0);
    return new Size(Math.ceil(width), lines.size() * style.lineHeight());
  }
}
