package org.covey.language.syntax;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** The words of sentences and formulas, which are read in any letter case. */
public final class FormulaWords {
  /** The temporal operators that stand before their operand. */
  public static final List<String> PREFIXES =
      List.of("always", "eventually", "historically", "once");

  /** What starts a condition of a sentence. */
  public static final List<String> QUALIFIERS =
      List.of("upon", "whenever", "when", "if", "where", "unless");

  /** What can follow a whole operand, and so does not start the next. */
  private static final Set<String> FOLLOWERS =
      words("until since xor mod and or then is the shall satisfy upon whenever when where unless");

  private static final Set<String> OTHERS =
      words(
          "always eventually historically once if not in during while only except after before mode"
              + " within for at first same next last previous timepoint occurrence of immediately"
              + " initially finally never true false");

  private static final Set<String> TICKS = words("tick ticks step steps");
  private static final Map<Set<String>, String> SECONDS =
      Map.of(
          words("us usec microsec microsecs microsecond microseconds"), "0.000001",
          words("ms msec millisec millisecs millisecond milliseconds"), "0.001",
          words("s sec secs second seconds"), "1",
          words("min minute minutes"), "60",
          words("h hour hours"), "3600");

  private FormulaWords() {}

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  /** Whether the word is a keyword somewhere. */
  public static boolean isKeyword(String word) {
    return followsOperand(word) || OTHERS.contains(lower(word));
  }

  public static boolean followsOperand(String word) {
    return FOLLOWERS.contains(lower(word));
  }

  public static boolean isUnit(String word) {
    return TICKS.contains(lower(word)) || secondsOf(word).isPresent();
  }

  /** Empty for ticks. */
  public static Optional<BigDecimal> secondsOf(String unit) {
    return SECONDS.entrySet().stream()
        .filter(entry -> entry.getKey().contains(lower(unit)))
        .map(entry -> new BigDecimal(entry.getValue()))
        .findFirst();
  }

  /** Whether the token is a bracket with a comma, and so no index. The last token is empty. */
  public static boolean opensWindow(IntFunction<String> tokens, int index) {
    if (!tokens.apply(index).equals("[")) {
      return false;
    }
    int depth = 1;
    for (int at = index + 1; depth > 0 && !tokens.apply(at).isEmpty(); at++) {
      String token = tokens.apply(at);
      depth += "([".contains(token) ? 1 : ")]".contains(token) ? -1 : 0;
      if (depth == 1 && token.equals(",")) {
        return true;
      }
    }
    return false;
  }

  private static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }
}
