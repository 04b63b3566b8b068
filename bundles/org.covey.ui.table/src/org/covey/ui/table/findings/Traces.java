package org.covey.ui.table.findings;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.covey.exchange.suite.Finding;

/** Puts the run that leads to a finding into words. */
final class Traces {
  private Traces() {}

  /** After the first step, a line names only the inputs that change. */
  static String describe(Finding finding) {
    List<String> lines = new ArrayList<>();
    if (!finding.initial().isEmpty()) {
      lines.add("Start with " + values(finding.initial()) + ".");
    }
    Map<String, Object> held = Map.of();
    long step = 1;
    for (Map<String, Object> row : finding.trace()) {
      Map<String, Object> changed = new LinkedHashMap<>(row);
      long repeat = new BigDecimal(String.valueOf(changed.remove("repeat"))).longValue();
      for (Map.Entry<String, Object> old : held.entrySet()) {
        changed.computeIfPresent(
            old.getKey(),
            (name, value) -> value.toString().equals(old.getValue().toString()) ? null : value);
      }
      String steps = repeat == 1 ? "Step " + step : "Steps " + step + " to " + (step + repeat - 1);
      lines.add(steps + (changed.isEmpty() ? "" : ": " + values(changed)) + ".");
      held = row;
      step += repeat;
    }
    return String.join("\n", lines);
  }

  private static String values(Map<String, Object> values) {
    return values.entrySet().stream()
        .map(entry -> entry.getKey() + " = " + entry.getValue())
        .collect(Collectors.joining(", "));
  }
}
