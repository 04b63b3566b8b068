package org.covey.ui.session;

import java.util.List;
import java.util.stream.Stream;
import org.covey.language.load.Language;
import org.covey.language.model.ImportClause;
import org.covey.language.source.Source;

/**
 * Parses the successive texts of one file. Undo finds its text parsed already, and any other text
 * is parsed only where it differs from the last good one. Any thread may ask.
 */
final class RecentParses {
  private static final int MOST_KEPT = 3;

  private final String file;

  /** Those without syntax problems, the latest first. */
  private volatile List<Source> kept = List.of();

  RecentParses(String file) {
    this.file = file;
  }

  Source parse(String text) {
    List<Source> recent = kept;
    return recent.stream()
        // A parse remembers the files that it has imported, which may have changed.
        .filter(old -> old.text().equals(text) && old.topLevel(ImportClause.class).isEmpty())
        .findFirst()
        .orElseGet(
            () ->
                recent.isEmpty()
                    ? Language.parse(file, text)
                    : Language.reparse(recent.get(0), text));
  }

  synchronized void keep(Source good) {
    kept = Stream.concat(Stream.of(good), kept.stream()).distinct().limit(MOST_KEPT).toList();
  }
}
