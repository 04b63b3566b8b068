package org.covey.api.counterpart;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Finds which name of one list stands for which of another. */
final class NamePairs {
  private final List<String> left;
  private final List<String> right;
  private final Map<String, String> pairs = new LinkedHashMap<>();
  private final List<String> guessed = new ArrayList<>();
  private final List<String> byEnding;

  /**
   * Names that the user has paired come first, then equal ones, then those that differ only in
   * spelling or in what stands before a dot. A pair of arrays stands for their elements.
   */
  NamePairs(List<String> first, List<String> second, Map<String, String> given) {
    left = new ArrayList<>(first);
    right = new ArrayList<>(second);
    pairBy(name -> renamed(name, given), name -> name);
    pairBy(name -> name, name -> name);
    pairBy(NamePairs::plain, NamePairs::plain);
    UnaryOperator<String> last = name -> plain(name.substring(name.lastIndexOf('.') + 1));
    List<String> open = List.copyOf(left);
    pairBy(last, last);
    byEnding = open.stream().filter(pairs::containsKey).map(this::inWords).toList();
  }

  /** Empty, which is no name, unless the user has paired it. */
  private static String renamed(String name, Map<String, String> given) {
    String array = StringUtils.substringBefore(name, '[');
    return given.getOrDefault(
        name, given.containsKey(array) ? given.get(array) + name.substring(array.length()) : "");
  }

  private static String plain(String name) {
    return name.replaceAll("[_ ]", "").toLowerCase(Locale.ROOT);
  }

  private void pairBy(UnaryOperator<String> leftKey, UnaryOperator<String> rightKey) {
    Map<String, List<String>> offered = right.stream().collect(Collectors.groupingBy(rightKey));
    Map<String, List<String>> wanted = left.stream().collect(Collectors.groupingBy(leftKey));
    for (String name : left) {
      String key = leftKey.apply(name);
      List<String> found = offered.getOrDefault(key, List.of());
      if (found.size() == 1 && wanted.getOrDefault(key, List.of()).size() == 1) {
        pairs.put(name, found.get(0));
      }
    }
    left.removeAll(pairs.keySet());
    right.removeAll(Set.copyOf(pairs.values()));
  }

  /** Takes the names that are left as renamed, if both lists have as many. */
  NamePairs andInOrder() {
    if (left.size() == right.size()) {
      for (int i = 0; i < left.size(); i++) {
        pairs.put(left.get(i), right.get(i));
        guessed.add(inWords(left.get(i)));
      }
      left.clear();
      right.clear();
    }
    return this;
  }

  private String inWords(String name) {
    return "'%s' to be '%s'".formatted(name, pairs.get(name));
  }

  /** Those that agree only after the last dot, in the form of {@link #guessed}. */
  List<String> byEnding() {
    return byEnding;
  }

  Map<String, String> pairs() {
    return pairs;
  }

  /** Each as {@code 'a' to be 'b'}. */
  List<String> guessed() {
    return guessed;
  }
}
