package org.covey.sirius.files;

import java.util.List;
import java.util.stream.Stream;
import org.covey.language.assist.Formatter;
import org.covey.language.edit.TextEdit;
import org.covey.language.load.Language;
import org.covey.language.source.Source;

/**
 * Two sets of edits to one model's text, put together. Unless they clash, both results are the
 * same.
 *
 * @param keepingUnsaved the result if the unsaved edits win each clash
 * @param keepingSaved the result if the saved ones do
 */
public record TextMerge(String keepingUnsaved, String keepingSaved, List<Clash> clashes) {
  /** A stretch that both have changed, as each has left it. */
  public record Clash(String unsaved, String saved) {}

  /** Merges an editor's text with a file's, which both began as the base. */
  public static TextMerge of(String base, String unsaved, String saved) {
    if (unsaved.equals(base) || unsaved.equals(saved)) {
      return agreed(saved);
    } else if (saved.equals(base)) {
      return agreed(unsaved);
    }
    List<Source> sources =
        Stream.of(base, unsaved, saved).map(text -> Language.parse("", text)).toList();
    if (!sources.stream().allMatch(TextMerge::isWhole)) {
      return PieceMerge.ofLines(base, unsaved, saved);
    }
    // A tool formats the whole file, which must not count as an edit of every line.
    List<String> texts =
        sources.stream().map(each -> TextEdit.apply(each.text(), Formatter.format(each))).toList();
    TextMerge merge = PieceMerge.ofLines(texts.get(0), texts.get(1), texts.get(2));
    return Stream.of(merge.keepingUnsaved, merge.keepingSaved)
            .distinct()
            .allMatch(text -> isWhole(Language.parse("", text)))
        ? merge
        : clash(unsaved, saved);
  }

  static TextMerge agreed(String text) {
    return new TextMerge(text, text, List.of());
  }

  static TextMerge clash(String unsaved, String saved) {
    return new TextMerge(unsaved, saved, List.of(new Clash(unsaved, saved)));
  }

  private static boolean isWhole(Source source) {
    return source.syntaxProblems().isEmpty();
  }
}
