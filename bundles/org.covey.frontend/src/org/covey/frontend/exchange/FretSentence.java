package org.covey.frontend.exchange;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a sentence of FRET with the language's expressions, and leaves its other words as they
 * are.
 */
final class FretSentence {
  private static final Set<String> BEFORE_EXPRESSION =
      Set.of(
          "while",
          "upon",
          "whenever",
          "when",
          "unless",
          "where",
          "if",
          "until",
          "before",
          "after",
          "satisfy");
  private static final Pattern UNIT =
      Pattern.compile("(tick|(micro|milli)?sec(ond)?|minute|hour)s?");

  private final FretExpressions input;
  private final Function<String, FretTerm> names;
  private final String component;
  private final List<String> words = new ArrayList<>();

  private FretSentence(String sentence, Function<String, FretTerm> names) {
    this.names = names;
    component = componentOf(sentence);
    input = new FretExpressions(FretExpressions.Dialect.FRETISH, sentence, names);
  }

  /** Throws {@link FretTerm.Untranslatable}. */
  static String translate(String sentence, Function<String, FretTerm> names) {
    return new FretSentence(sentence, names).translate();
  }

  /** The name before "shall", or after "shall the". Empty with no "shall". */
  static String componentOf(String sentence) {
    Matcher found =
        Pattern.compile("(?i)\\bshall\\s+the\\s+(\\w+)|\\b(\\w++)\\s+shall\\b(?!\\s+the\\b)")
            .matcher(sentence);
    return found.find() ? Objects.requireNonNullElse(found.group(1), found.group(2)) : "";
  }

  private String translate() {
    while (!words.contains("satisfy")) {
      String word = input.peek(0);

      String written = input.next();
      if (word.equals("probability")) {
        throw new FretTerm.Untranslatable("probabilities are not supported");
      } else if (word.equals("in") || word.equals("during")) {
        mode(word);
      } else {
        words.add(written.equals(component) ? written : word);
        if (BEFORE_EXPRESSION.contains(word) && !isModeOrDurationNext()) {
          boolean isMode = input.skip("mode");
          words.add(input.expression().text());
          if (!isMode) {
            input.skip("mode");
          }
        }
      }
    }
    input.skip(".");
    input.expect("");
    return String.join(" ", words).replace(" , ", ", ");
  }

  private boolean isModeOrDurationNext() {
    return input.peek(0).equals("in")
        || (input.peek(0).equals("not") && input.peek(1).equals("in"))
        || (input.peek(0).matches("\\d.*") && UNIT.matcher(input.peek(1)).matches());
  }

  /**
   * A mode that is an element of a signal is a condition, and "while" is the scope that takes one.
   */
  private void mode(String preposition) {
    input.skip("mode");
    String name = input.next();
    input.skip("mode");
    String condition = names.apply(name).text();
    if (condition.matches("\\w+")) {
      words.addAll(List.of(preposition, condition, "mode"));
      return;
    }
    boolean isOutside =
        words.contains("not") || words.contains("unless") || words.contains("except");
    boolean isOnly = words.contains("only");
    words.clear();
    words.add((isOnly ? "only " : isOutside ? "except " : "") + "while " + condition);
  }
}
