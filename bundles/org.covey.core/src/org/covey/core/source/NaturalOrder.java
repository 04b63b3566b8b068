package org.covey.core.source;

import java.util.Comparator;

/** Orders names as people do: ACC-2 comes before ACC-10, and letter case only breaks ties. */
public final class NaturalOrder {
  /** Consistent with {@link String#equals}. */
  public static final Comparator<String> NAMES =
      ((Comparator<String>) NaturalOrder::compare).thenComparing(Comparator.naturalOrder());

  private NaturalOrder() {}

  private static int compare(String a, String b) {
    int i = 0;
    int j = 0;
    while (i < a.length() && j < b.length()) {
      int order;
      if (isDigit(a, i) && isDigit(b, j)) {
        String left = numberAt(a, i);
        String right = numberAt(b, j);
        i += left.length();
        j += right.length();
        order = compareNumbers(withoutZeros(left), withoutZeros(right));
      } else {
        order = Character.toLowerCase(a.charAt(i++)) - Character.toLowerCase(b.charAt(j++));
      }
      if (order != 0) {
        return order;
      }
    }
    return (a.length() - i) - (b.length() - j);
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private static String numberAt(String text, int start) {
    int end = start;
    while (isDigit(text, end)) {
      end++;
    }
    return text.substring(start, end);
  }

  private static String withoutZeros(String digits) {
    int start = 0;
    while (start < digits.length() && digits.charAt(start) == '0') {
      start++;
    }
    return digits.substring(start);
  }

  /** As text, since a number in a name may be of any length. */
  private static int compareNumbers(String a, String b) {
    return a.length() == b.length() ? a.compareTo(b) : a.length() - b.length();
  }
}
