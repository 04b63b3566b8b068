package org.covey.target.binding;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** How much a name in C looks like a name in a model. */
final class NameSimilarity {
  /** From here on, the words of one name are all in the other. */
  static final int MATCH = 100;

  private static final int SHOWN = 8;
  private static final int SHORTEST_ABBREVIATION = 3;
  private static final Pattern GAP = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");

  private NameSimilarity() {}

  static int of(String name, String symbol) {
    List<String> wanted = words(name);
    List<String> all = words(symbol);
    List<String> last = words(symbol.substring(symbol.lastIndexOf('.') + 1));
    String joined = String.join("", wanted);
    if (wanted.isEmpty() || last.isEmpty()) {
      return 0;
    } else if (joined.equals(String.join("", all)) || joined.equals(String.join("", last))) {
      return 4 * MATCH;
    } else if (isWithin(wanted, all)) {
      return 3 * MATCH - Math.max(0, last.size() - wanted.size());
    } else if (isWithin(last, wanted)) {
      return 2 * MATCH - (wanted.size() - last.size());
    }
    Set<String> common = pairs(joined);
    Set<String> others = pairs(String.join("", all));
    int total = common.size() + others.size() + 1;
    common.retainAll(others);
    return Math.min(MATCH - 1, 2 * MATCH * common.size() / total);
  }

  static List<String> words(String name) {
    return Arrays.stream(GAP.split(name))
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  private static boolean isWithin(List<String> some, List<String> all) {
    return some.stream().allMatch(word -> all.stream().anyMatch(other -> isSame(word, other)));
  }

  private static boolean isSame(String a, String b) {
    return a.equals(b)
        || (Math.min(a.length(), b.length()) >= SHORTEST_ABBREVIATION
            && Character.isLetter(a.charAt(0))
            && (a.startsWith(b) || b.startsWith(a)));
  }

  private static Set<String> pairs(String text) {
    Set<String> pairs = new HashSet<>();
    for (int i = 1; i < text.length(); i++) {
      pairs.add(text.substring(i - 1, i + 1));
    }
    return pairs;
  }

  static List<String> mostLike(String name, Collection<String> all, int most) {
    record Ranked(String symbol, int likeness) {}
    return all.stream()
        .distinct()
        .map(symbol -> new Ranked(symbol, of(name, symbol)))
        .sorted(Comparator.comparingInt(Ranked::likeness).reversed())
        .limit(most)
        .map(Ranked::symbol)
        .toList();
  }

  /** Ends a message with the candidates that look most like the name. */
  static String candidates(String name, Collection<String> all) {
    String shown = String.join(", ", mostLike(name, all, SHOWN));
    return all.isEmpty() ? "" : "; candidates: " + shown + (all.size() > SHOWN ? ", ..." : "");
  }
}
