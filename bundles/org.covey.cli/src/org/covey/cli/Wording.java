package org.covey.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.covey.core.source.Setting;
import org.covey.suite.FindingEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RunResults;

/** Phrases that several commands print. */
final class Wording {
  private static final int TRACE_ROWS_SHOWN = 10;

  private static final String NEXT_LINE = System.lineSeparator() + "    ";

  private Wording() {}

  /** Advice names settings, which a command line gives as flags. */
  static String withFlags(Object message) {
    return Setting.spell(message.toString(), Wording::flag);
  }

  static String flag(Setting setting) {
    return Map.of(Setting.DEFINE, "-D", Setting.INCLUDE, "-I")
        .getOrDefault(setting, "--" + setting.words().replace(' ', '-'));
  }

  static String failure(RunResults.Test test, String verb) {
    return "%s: %s %s: %s".formatted(test.at(), test.name(), verb, withFlags(test.failure()));
  }

  /** With a capital at its start. */
  static String sentence(String words) {
    return Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  /** As it is typed in a command. */
  static String argument(Path path) {
    return path.toString().contains(" ") ? "\"" + path + "\"" : path.toString();
  }

  /** Its message, a sentence to a line. */
  static String finding(FindingEntry finding, Path model) {
    String kind = finding.isWarning() ? "warning" : finding.kind();
    String test = finding.test().isEmpty() ? "" : " (test " + finding.test() + ")";
    return finding.at(model)
        + ": "
        + kind
        + ": "
        + finding.message().replaceAll("(?<=\\.) (?=[A-Z])", NEXT_LINE)
        + test;
  }

  /** For a finding whose message does not tell how to get there. */
  static String findingWithTrace(FindingEntry finding, Path model) {
    List<String> lines = new ArrayList<>(List.of(finding(finding, model)));
    if (finding.isFault() && !finding.test().isEmpty()) {
      return lines.get(0);
    }
    lines.addAll(trace(finding.initial(), finding.trace()));
    return String.join(NEXT_LINE, lines);
  }

  /** A line for the start, and for each of the first rows. */
  static List<String> trace(Map<String, Object> initial, List<Map<String, Object>> trace) {
    List<String> lines = new ArrayList<>();
    if (!initial.isEmpty()) {
      lines.add("from " + ReportPhrases.values(initial));
    }
    for (Map<String, Object> row : trace.subList(0, Math.min(trace.size(), TRACE_ROWS_SHOWN))) {
      lines.add(ReportPhrases.hold(row));
    }
    if (trace.size() > TRACE_ROWS_SHOWN) {
      lines.add("... and " + ReportPhrases.count(trace.size() - TRACE_ROWS_SHOWN, "more row"));
    }
    return lines;
  }
}
