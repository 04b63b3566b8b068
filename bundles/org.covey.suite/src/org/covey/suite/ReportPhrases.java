package org.covey.suite;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** How counts and values read, in reports and on the command line alike. */
public final class ReportPhrases {
  private static final int MOST_NAMES = 5;

  private ReportPhrases() {}

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** As in "1 test" and "1,200 tests". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A row of a finding's trace, as in "3 x a = 1, b = off". */
  public static String hold(Map<String, Object> row) {
    Map<String, Object> inputs = new LinkedHashMap<>(row);
    return inputs.remove("repeat") + " x " + (inputs.isEmpty() ? "step" : values(inputs));
  }

  /** As in "a = 1, b = off". */
  public static String values(Map<String, ?> named) {
    return named.entrySet().stream()
        .map(e -> e.getKey() + " = " + e.getValue())
        .collect(Collectors.joining(", "));
  }

  /** As in "t1, t2, t5 and 12 more". */
  public static String firstOf(List<String> names) {
    int shown = names.size() > MOST_NAMES + 1 ? MOST_NAMES : names.size();
    return String.join(", ", names.subList(0, shown))
        + (shown < names.size() ? " and " + number(names.size() - shown) + " more" : "");
  }
}
