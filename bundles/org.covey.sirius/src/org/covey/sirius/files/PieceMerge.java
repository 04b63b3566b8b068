package org.covey.sirius.files;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.compare.rangedifferencer.IRangeComparator;
import org.eclipse.compare.rangedifferencer.RangeDifference;
import org.eclipse.compare.rangedifferencer.RangeDifferencer;

/**
 * A three-way merge by lines and, where both sides have changed the same lines, by their clauses.
 * It goes no finer: two edits of one guard would give a guard that nobody wrote.
 */
final class PieceMerge {
  private static final Pattern LINES = Pattern.compile("[^\n]*+\n|[^\n]++");

  /** A comma or a colon inside brackets, or after a question mark, is part of an expression. */
  private static final Pattern CLAUSES =
      Pattern.compile("[\n,:]|(?:[^\n,:(\\[?]++|\\([^\n]*\\)|\\[[^\n]*]|[(\\[?][^\n]*+)++");

  /** Replaces the base's pieces from the start up to the end. */
  private record Hunk(int start, int end, List<String> pieces, boolean isSaved) {
    /** Whether it adds what the other adds too, apart from what is nested in a new block. */
    boolean repeats(Hunk other) {
      int least = words().mapToInt(Hunk::indentOf).min().orElse(0);
      return isSaved != other.isSaved
          && words().filter(piece -> indentOf(piece) == least).anyMatch(other.pieces::contains);
    }

    private Stream<String> words() {
      return pieces.stream().filter(piece -> piece.chars().anyMatch(Character::isLetterOrDigit));
    }

    private static int indentOf(String piece) {
      return piece.length() - piece.stripLeading().length();
    }
  }

  private record Pieces(List<String> all) implements IRangeComparator {
    @Override
    public int getRangeCount() {
      return all.size();
    }

    @Override
    public boolean rangesEqual(int index, IRangeComparator other, int otherIndex) {
      return all.get(index).equals(((Pieces) other).all.get(otherIndex));
    }

    @Override
    public boolean skipRangeComparison(int length, int maxLength, IRangeComparator other) {
      return false;
    }
  }

  private final Pattern piece;
  private final List<String> base;

  private PieceMerge(Pattern piece, String base) {
    this.piece = piece;
    this.base = split(base);
  }

  static TextMerge ofLines(String base, String unsaved, String saved) {
    return new PieceMerge(LINES, base).merge(unsaved, saved);
  }

  private List<String> split(String text) {
    return piece.matcher(text).results().map(MatchResult::group).toList();
  }

  private TextMerge merge(String unsaved, String saved) {
    List<Hunk> hunks = new ArrayList<>(hunks(split(saved), true));
    hunks.addAll(hunks(split(unsaved), false));
    hunks.sort(Comparator.comparingInt(Hunk::start).thenComparingInt(Hunk::end));
    List<TextMerge> parts = new ArrayList<>();
    int done = 0;
    for (int i = 0; i < hunks.size(); ) {
      List<Hunk> group = new ArrayList<>();
      int start = hunks.get(i).start;
      int end = start;
      do {
        group.add(hunks.get(i));
        end = Math.max(end, hunks.get(i++).end);
      } while (i < hunks.size()
          && (meets(hunks.get(i), start, end)
              || (hunks.get(i).start == end && isRepeated(hunks.get(i), group))));
      parts.add(TextMerge.agreed(text(done, start, List.of())));
      parts.add(settle(start, end, group));
      done = end;
    }
    parts.add(TextMerge.agreed(text(done, base.size(), List.of())));
    return new TextMerge(
        String.join("", parts.stream().map(TextMerge::keepingUnsaved).toList()),
        String.join("", parts.stream().map(TextMerge::keepingSaved).toList()),
        parts.stream().flatMap(part -> part.clashes().stream()).toList());
  }

  private static boolean meets(Hunk next, int start, int end) {
    return next.start < end || next.end == start;
  }

  /** Side by side, the two would double what both have added. */
  private static boolean isRepeated(Hunk hunk, List<Hunk> others) {
    return others.stream().anyMatch(other -> hunk.repeats(other) || other.repeats(hunk));
  }

  private TextMerge settle(int start, int end, List<Hunk> group) {
    String was = text(start, end, List.of());
    String unsaved = text(start, end, group.stream().filter(hunk -> !hunk.isSaved).toList());
    String saved = text(start, end, group.stream().filter(Hunk::isSaved).toList());
    if (unsaved.equals(was) || unsaved.equals(saved)) {
      return TextMerge.agreed(saved);
    } else if (saved.equals(was)) {
      return TextMerge.agreed(unsaved);
    } else if (!piece.equals(LINES) || group.stream().anyMatch(hunk -> isRepeated(hunk, group))) {
      return TextMerge.clash(unsaved, saved);
    } else if (start == end) {
      return TextMerge.agreed(saved + unsaved);
    }
    TextMerge finer = new PieceMerge(CLAUSES, was).merge(unsaved, saved);
    return finer.clashes().isEmpty()
        ? finer
        : new TextMerge(
            finer.keepingUnsaved(),
            finer.keepingSaved(),
            List.of(new TextMerge.Clash(finer.keepingUnsaved(), finer.keepingSaved())));
  }

  private String text(int start, int end, List<Hunk> hunks) {
    List<String> pieces = new ArrayList<>();
    int done = start;
    for (Hunk hunk : hunks) {
      pieces.addAll(base.subList(done, hunk.start));
      pieces.addAll(hunk.pieces);
      done = hunk.end;
    }
    pieces.addAll(base.subList(done, end));
    return String.join("", pieces);
  }

  private List<Hunk> hunks(List<String> edited, boolean isSaved) {
    RangeDifference[] found =
        RangeDifferencer.findDifferences(new Pieces(base), new Pieces(edited));
    List<Hunk> hunks = new ArrayList<>();
    for (int i = 0; i < found.length; i++) {
      RangeDifference each = found[i];
      int limit = i + 1 < found.length ? found[i + 1].leftStart() : base.size();
      // A new block could as well begin with the brace before it. Taken as late as it can be, it
      // is whole, and the other side's lines cannot land inside it.
      int shift = 0;
      while (each.leftLength() == 0
          && each.leftStart() + shift < limit
          && edited.get(each.rightStart() + shift).equals(base.get(each.leftStart() + shift))) {
        shift++;
      }
      hunks.add(
          new Hunk(
              each.leftStart() + shift,
              each.leftEnd() + shift,
              edited.subList(each.rightStart() + shift, each.rightEnd() + shift),
              isSaved));
    }
    return hunks;
  }
}
