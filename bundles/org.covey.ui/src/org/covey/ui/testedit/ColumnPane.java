package org.covey.ui.testedit;

import java.util.ArrayList;
import java.util.List;

/**
 * The inputs or the outputs of a grid, which scroll sideways each by themselves, so that no number
 * of inputs pushes the outputs out of sight.
 *
 * @param first the place of its first column among all that are shown
 * @param widths of its columns
 * @param offset how many of them are scrolled away
 */
record ColumnPane(int first, List<Integer> widths, int room, int offset) {
  ColumnPane {
    offset = Math.max(0, Math.min(offset, offsetEndingAt(widths, room, widths.size() - 1)));
  }

  /** The room of the inputs. Each side has half, and what the other does not need. */
  static int share(List<Integer> inputs, List<Integer> outputs, int room) {
    return Math.min(sum(inputs), Math.max(room / 2, room - sum(outputs)));
  }

  private static int sum(List<Integer> widths) {
    return widths.stream().mapToInt(Integer::intValue).sum();
  }

  private static int offsetEndingAt(List<Integer> widths, int room, int last) {
    int offset = Math.max(0, last);
    int used = last < 0 ? 0 : widths.get(last);
    while (offset > 0 && used + widths.get(offset - 1) <= room) {
      offset--;
      used += widths.get(offset);
    }
    return offset;
  }

  int lastOffset() {
    return offsetEndingAt(widths, room, widths.size() - 1);
  }

  boolean scrolls() {
    return lastOffset() > 0;
  }

  /** The widths of the columns in sight. They take all the room if there are more. */
  List<Integer> inSight() {
    List<Integer> seen = new ArrayList<>();
    int left = room;
    for (int i = offset; i < widths.size() && (seen.isEmpty() || widths.get(i) <= left); i++) {
      seen.add(Math.min(widths.get(i), left));
      left -= widths.get(i);
    }
    for (int i = 0; scrolls() && i < left; i++) {
      seen.set(i % seen.size(), seen.get(i % seen.size()) + 1);
    }
    return seen;
  }

  ColumnPane scrolledTo(int other) {
    return new ColumnPane(first, widths, room, other);
  }

  /** Scrolled as little as brings a column into sight, if that is one of its own. */
  ColumnPane revealing(int place) {
    int own = place - first;
    return own < 0 || own >= widths.size()
        ? this
        : scrolledTo(Math.min(own, Math.max(offset, offsetEndingAt(widths, room, own))));
  }
}
