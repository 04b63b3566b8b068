package org.covey.target.java;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Hands out Java names for a user's names: plain ASCII, and no two alike. */
final class JavaNames {
  private final Set<String> taken = new HashSet<>();

  private final @Nullable JavaNames outer;

  JavaNames(String... reserved) {
    this(null, reserved);
  }

  private JavaNames(@Nullable JavaNames outer, String[] reserved) {
    this.outer = outer;
    taken.addAll(List.of(reserved));
  }

  /** Its names avoid these too. */
  JavaNames inner() {
    return new JavaNames(this, new String[0]);
  }

  void reserve(String name) {
    taken.add(name);
  }

  /** Such as {@code lateralTarget}. */
  String member(String name) {
    String camel = camel(name);
    return unique(
        camel.isEmpty() ? "" : camel.substring(0, 1).toLowerCase(Locale.ROOT) + camel.substring(1),
        "value");
  }

  /** Such as {@code LateralTarget}. */
  String type(String name) {
    return unique(camel(name), "Model");
  }

  /** Such as {@code NO_ACTION}. */
  String constant(String name) {
    return unique(
        String.join("_", words(name.replaceAll("(?<=[a-z])(?=[A-Z])", " ")))
            .toUpperCase(Locale.ROOT),
        "VALUE_");
  }

  private String unique(String wanted, String prefix) {
    String base =
        wanted.isEmpty() || Character.isDigit(wanted.charAt(0)) ? prefix + wanted : wanted;
    String name = base;
    for (int i = 2;
        SourceVersion.isKeyword(name)
            || (outer != null && outer.taken.contains(name))
            || !taken.add(name);
        i++) {
      name = base + i;
    }
    return name;
  }

  private static String camel(String name) {
    return words(name).stream()
        .map(
            word ->
                word.equals(word.toUpperCase(Locale.ROOT)) ? word.toLowerCase(Locale.ROOT) : word)
        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
        .collect(Collectors.joining());
  }

  private static List<String> words(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
    return Arrays.stream(plain.split("[^A-Za-z0-9]+")).filter(word -> !word.isEmpty()).toList();
  }
}
