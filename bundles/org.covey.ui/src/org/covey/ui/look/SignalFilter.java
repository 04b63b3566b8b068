package org.covey.ui.look;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.covey.core.machine.PortLabels;

/**
 * Which of a model's signals the user wants to see, and what they are called. A signal is known by
 * its port's name.
 *
 * @param text words, of which a signal's name or label must hold one
 * @param labels what is shown in place of some ports' names
 */
public record SignalFilter(
    String text, Set<String> pinned, boolean hidesUnchanging, Map<String, String> labels) {
  public static final SignalFilter USUAL = new SignalFilter("", Set.of(), true, Map.of());

  /** Stands before a pinned signal's label where there is no room for a picture. */
  public static final String PIN_MARK = "• ";

  private static final Splitter WORDS = Splitter.onPattern("[\\s,;]+").omitEmptyStrings();

  public SignalFilter {
    pinned = Set.copyOf(pinned);
    labels = Map.copyOf(labels);
  }

  /**
   * The pinned signals, then the others that pass. What is asked for by name shows even if it never
   * changes, and so does everything if nothing changes.
   */
  public <T> List<T> apply(List<T> signals, Function<T, String> name, Predicate<T> changes) {
    List<String> words = WORDS.splitToList(text.toLowerCase(Locale.ROOT));
    Predicate<T> passes;
    if (!words.isEmpty()) {
      passes = signal -> mentions(name.apply(signal), words);
    } else if (hidesUnchanging && signals.stream().anyMatch(changes)) {
      passes = changes;
    } else {
      passes = any -> true;
    }
    Predicate<T> isPinned = signal -> isPinned(name.apply(signal));
    return Stream.concat(
            signals.stream().filter(isPinned),
            signals.stream().filter(isPinned.negate().and(passes)))
        .toList();
  }

  private boolean mentions(String name, List<String> words) {
    return words.stream().anyMatch(describe(name).toLowerCase(Locale.ROOT)::contains);
  }

  public boolean isPinned(String name) {
    return pinned.contains(name);
  }

  /** What a header or a lane shows. */
  public String label(String name) {
    return labels.getOrDefault(name, name);
  }

  /** The label with the port's name, as in {@code speed (In1)}. */
  public String describe(String name) {
    return PortLabels.describe(name, labels);
  }

  public SignalFilter withText(String words) {
    return new SignalFilter(words, pinned, hidesUnchanging, labels);
  }

  public SignalFilter withPinned(Set<String> names) {
    return new SignalFilter(text, names, hidesUnchanging, labels);
  }

  public SignalFilter withPinToggled(String name) {
    return withPinned(Sets.symmetricDifference(pinned, Set.of(name)));
  }

  public SignalFilter hidingUnchanging(boolean hides) {
    return new SignalFilter(text, pinned, hides, labels);
  }

  public SignalFilter withLabels(Map<String, String> byName) {
    return new SignalFilter(text, pinned, hidesUnchanging, byName);
  }
}
