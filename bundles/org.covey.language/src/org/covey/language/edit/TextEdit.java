package org.covey.language.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Replaces a stretch of text. In a list, edits are sorted, apart, and all about the old text. */
public record TextEdit(int offset, int length, String text) {
  public int end() {
    return offset + length;
  }

  int growth() {
    return text.length() - length;
  }

  public static String apply(String text, List<TextEdit> edits) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (TextEdit edit : edits) {
      result.append(text, done, edit.offset).append(edit.text);
      done = edit.end();
    }
    return result.append(text, done, text.length()).toString();
  }

  /** The edits that do the first list and then the second, which ends in the given text. */
  static List<TextEdit> compose(List<TextEdit> first, List<TextEdit> second, String result) {
    // In the text between the two lists.
    record Stretch(int start, int end, int firstGrowth, int secondGrowth) {}
    List<Stretch> stretches = new ArrayList<>();
    int shift = 0;
    for (TextEdit edit : first) {
      int start = edit.offset + shift;
      stretches.add(new Stretch(start, start + edit.text.length(), edit.growth(), 0));
      shift += edit.growth();
    }
    second.forEach(edit -> stretches.add(new Stretch(edit.offset, edit.end(), 0, edit.growth())));
    stretches.sort(Comparator.comparingInt(Stretch::start));

    List<TextEdit> composed = new ArrayList<>();
    int before = 0;
    int after = 0;
    for (int i = 0; i < stretches.size(); ) {
      int end = stretches.get(i).start;
      int oldStart = end - before;
      int newStart = end + after;
      for (; i < stretches.size() && stretches.get(i).start <= end; i++) {
        end = Math.max(end, stretches.get(i).end);
        before += stretches.get(i).firstGrowth;
        after += stretches.get(i).secondGrowth;
      }
      composed.add(
          new TextEdit(oldStart, end - before - oldStart, result.substring(newStart, end + after)));
    }
    return composed;
  }
}
