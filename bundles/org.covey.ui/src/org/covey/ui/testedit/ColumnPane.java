package org.covey.ui.testedit;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The inputs or the outputs of a grid, which scroll sideways each by themselves, so that no number
 * of inputs pushes the outputs out of sight.
 *
 * @param first the place of its first column among all that are shown
 * @param widths of its columns, in pixels
 * @param pinned how many of the first stay where they are, as far as that leaves room for another
 * @param offset how many of the others are scrolled away
 */
record ColumnPane(int first, List<Integer> widths, int pinned, int room, int offset) {
  ColumnPane {
    int widest = widths.isEmpty() || sum(widths) <= room ? 0 : Collections.max(widths);
    while (pinned > 0 && sum(widths.subList(0, pinned)) + Math.min(widest, room / 2) > room) {
      pinned--;
    }
    offset = Math.max(0, Math.min(offset, offsetEndingAt(widths, pinned, room, widths.size() - 1)));
  }

  /** The room of the inputs: what the outputs leave, if those can all be seen, and else half. */
  static int share(List<Integer> inputs, List<Integer> outputs, int room) {
    int left = room - sum(outputs);
    return Math.min(sum(inputs), left >= room * 2 / 5 ? left : room / 2);
  }

  private static int sum(List<Integer> widths) {
    return widths.stream().mapToInt(Integer::intValue).sum();
  }

  private static int offsetEndingAt(List<Integer> widths, int pinned, int room, int last) {
    if (last <= pinned) {
      return 0;
    }
    int start = last;
    int used = sum(widths.subList(0, pinned)) + widths.get(last);
    while (start > pinned && used + widths.get(start - 1) <= room) {
      start--;
      used += widths.get(start);
    }
    return start - pinned;
  }

  int lastOffset() {
    return offsetEndingAt(widths, pinned, room, widths.size() - 1);
  }

  boolean scrolls() {
    return lastOffset() > 0;
  }

  /**
   * The widths of the columns in sight, by their places. They take all the room if there are more.
   */
  Map<Integer, Integer> inSight() {
    Map<Integer, Integer> seen = new TreeMap<>();
    int left = room;
    for (int i = 0; i < pinned; i++) {
      seen.put(first + i, widths.get(i));
      left -= widths.get(i);
    }
    for (int i = pinned + offset;
        i < widths.size() && (seen.size() == pinned || widths.get(i) <= left);
        i++) {
      int width = Math.min(widths.get(i), left);
      seen.put(first + i, width);
      left -= width;
    }
    if (scrolls()) {
      int each = left / seen.size();
      seen.replaceAll((place, width) -> width + each);
      seen.merge(first + pinned + offset, left % seen.size(), Integer::sum);
    }
    return seen;
  }

  ColumnPane scrolledTo(int other) {
    return new ColumnPane(first, widths, pinned, room, other);
  }

  /** Scrolled as little as brings a column into sight, if that is one of its own. */
  ColumnPane revealing(int place) {
    int own = place - first;
    return own < pinned || own >= widths.size()
        ? this
        : scrolledTo(
            Math.min(own - pinned, Math.max(offset, offsetEndingAt(widths, pinned, room, own))));
  }
}
