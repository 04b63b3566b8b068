package org.covey.frontend;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.PortLabels;

/**
 * Keeps the ports' labels in an imported model, as in {@code input In1: double // signal: speed}.
 */
final class SignalComments {
  private static final String MARK = "// signal: ";
  private static final Pattern PORT =
      Pattern.compile("(?m)^(?:input|output)(?: block)? (?:'([^'\\n]+)'|(\\w+)) *:.*");

  private SignalComments() {}

  /** The lines stay where they are, as problems name them. */
  static String addTo(String text, Map<String, String> labels) {
    Set<String> names =
        PORT.matcher(text).results().map(SignalComments::nameOf).collect(Collectors.toSet());
    return PORT.matcher(text)
        .replaceAll(
            port ->
                Matcher.quoteReplacement(
                    port.group()
                        + PortLabels.find(nameOf(port), names, labels)
                            .map(label -> " " + MARK + label)
                            .orElse("")));
  }

  /** By the declared names. */
  static Map<String, String> labelsIn(String text) {
    Map<String, String> labels = new HashMap<>();
    if (text.contains(MARK)) {
      PORT.matcher(text)
          .results()
          .forEach(
              port ->
                  labels.put(nameOf(port), StringUtils.substringAfter(port.group(), MARK).strip()));
      labels.values().removeIf(String::isEmpty);
    }
    return labels;
  }

  private static String nameOf(MatchResult port) {
    return port.group(1) == null ? port.group(2) : port.group(1);
  }
}
