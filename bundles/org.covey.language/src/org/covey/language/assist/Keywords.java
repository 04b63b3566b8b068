package org.covey.language.assist;

import java.util.List;
import org.covey.language.syntax.Spelling;
import org.covey.language.syntax.TextToken;

/** Tells keywords from names without parsing, so that colours keep up with typing. */
public final class Keywords {

  private Keywords() {}

  /** A word that may be either is a keyword if what it introduces follows on its line. */
  public static boolean isKeyword(String text, List<TextToken> tokens, int index) {
    TextToken word = tokens.get(index);
    if (!Spelling.isKeyword(word.text()) || Spelling.isReserved(word.text())) {
      return Spelling.isReserved(word.text());
    }
    if (index + 1 == tokens.size()) {
      return false;
    }
    TextToken next = tokens.get(index + 1);
    boolean introduces =
        word.text().equals("call")
            ? next.text().equals("{")
            : word.text().equals("import")
                ? next.text().startsWith("\"")
                : next.isName() || next.kind() == TextToken.Kind.NUMBER;
    return introduces
        && !text.substring(word.end(), next.offset()).contains("\n")
        && (word.text().equals("event")
            || index == 0
            || !isDeclaring(tokens.get(index - 1).text(), word.text()));
  }

  /** As in {@code state on parallel}, but not in {@code output block sum}. */
  private static boolean isDeclaring(String before, String word) {
    return (before.equals("state") || before.equals("chart")) && !word.equals("state");
  }
}
