package org.covey.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.covey.exchange.suite.Finding;

/** Phrases that several commands print. */
final class Wording {
  private static final int TRACE_ROWS_SHOWN = 10;

  private Wording() {}

  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  static String finding(Finding finding, Path model) {
    List<String> lines = new ArrayList<>();
    String test = finding.test().isEmpty() ? "" : " (test " + finding.test() + ")";
    lines.add(
        finding.at(model)
            + ": "
            + (finding.isWarning() ? "warning" : finding.kind())
            + ": "
            + finding.message()
            + test);
    if (!finding.initial().isEmpty()) {
      lines.add("from " + values(finding.initial()));
    }
    for (Map<String, Object> row :
        finding.trace().subList(0, Math.min(finding.trace().size(), TRACE_ROWS_SHOWN))) {
      Map<String, Object> inputs = new LinkedHashMap<>(row);
      lines.add(inputs.remove("repeat") + " x " + (inputs.isEmpty() ? "step" : values(inputs)));
    }
    if (finding.trace().size() > TRACE_ROWS_SHOWN) {
      lines.add("... and " + count(finding.trace().size() - TRACE_ROWS_SHOWN, "more row"));
    }
    return String.join(System.lineSeparator() + "    ", lines);
  }

  static String values(Map<String, Object> named) {
    return named.entrySet().stream()
        .map(e -> e.getKey() + " = " + e.getValue())
        .collect(Collectors.joining(", "));
  }
}
