package org.covey.engine.reduce;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;

/** Takes holds and steps out of a test. */
final class TestTrimming {
  /** Windows of up to this many holds are tried at every place, to find short detours. */
  private static final int SHORT_WINDOW = 4;

  /** How far ahead to look for a hold that can take over dropped steps. */
  private static final int REACH = 64;

  private static final int FIRST_CAP = 16;
  private static final int CAP_GROWTH = 2;

  private static final int LARGE_PARTS = 16;
  private static final int MANY_HOLDS = 64;

  private TestTrimming() {}

  /**
   * Tries one limit on the length of all holds at once. Every later trial replays the test, so this
   * is done first, and only with limits that leave little of it.
   */
  static void capHolds(TestDraft draft) {
    List<Hold> holds = IntStream.range(0, draft.remaining()).mapToObj(draft::hold).toList();
    long worthwhile = Stimulus.stepsOf(holds) / CAP_GROWTH;
    for (long cap = FIRST_CAP; cap <= worthwhile && draft.remaining() > 1; cap *= CAP_GROWTH) {
      List<Hold> capped = new ArrayList<>();
      for (Hold hold : holds) {
        capped.add(new Hold(hold.inputs(), Math.min(cap, hold.repeat())));
      }
      if (Stimulus.stepsOf(capped) > worthwhile || draft.replace(holds.size(), capped)) {
        return;
      }
    }
  }

  /** Takes out only large parts, which costs few trials however long the test is. */
  static void dropLargeParts(TestDraft draft) {
    for (int size = draft.remaining() / 2;
        draft.remaining() > MANY_HOLDS && size >= draft.remaining() / LARGE_PARTS;
        size /= 2) {
      while (draft.remaining() > size) {
        if (!draft.replace(size, List.of())) {
          draft.advance(size);
        }
      }
      draft.rewind();
    }
    long large =
        Stimulus.stepsOf(IntStream.range(0, draft.remaining()).mapToObj(draft::hold).toList())
            / LARGE_PARTS;
    while (draft.remaining() > 1) {
      long length = draft.hold(0).repeat();
      if (length <= Math.max(large, MANY_HOLDS)
          || !(shorten(draft, 1) || shorten(draft, length / 2))) {
        draft.advance(1);
      }
    }
  }

  /** Drops ever smaller windows of holds, as delta debugging does. */
  static void dropHolds(TestDraft draft) {
    int size = draft.remaining();
    while (size > 0) {
      boolean dropped = sweep(draft, size);
      draft.rewind();
      if (size > 1 || !dropped) {
        size =
            Math.min(
                draft.remaining(),
                size > SHORT_WINDOW ? Math.max(SHORT_WINDOW, size / 2) : size - 1);
      }
    }
  }

  private static boolean sweep(TestDraft draft, int size) {
    boolean dropped = false;
    while (draft.remaining() > size) {
      if (drop(draft, size)) {
        dropped = true;
      } else {
        draft.advance(size > SHORT_WINDOW ? size : 1);
      }
    }
    return dropped;
  }

  /** Leaves out a window, or, since time often matters, gives its steps to another hold. */
  private static boolean drop(TestDraft draft, int size) {
    if (draft.replace(size, List.of())) {
      return true;
    }
    long steps = 0;
    for (int i = 0; i < size; i++) {
      steps += draft.hold(i).repeat();
    }
    int longest = size;
    for (int i = size; i < Math.min(draft.remaining(), size + REACH); i++) {
      longest = draft.hold(i).repeat() > draft.hold(longest).repeat() ? i : longest;
    }
    Hold merged = new Hold(draft.hold(0).inputs(), steps + draft.hold(size).repeat());
    return lengthen(draft, size, size, steps)
        || (longest > size && lengthen(draft, size, longest, steps))
        || draft.replace(size + 1, List.of(merged));
  }

  private static boolean lengthen(TestDraft draft, int dropped, int heir, long steps) {
    List<Hold> kept = new ArrayList<>();
    for (int i = dropped; i < heir; i++) {
      kept.add(draft.hold(i));
    }
    kept.add(new Hold(draft.hold(heir).inputs(), draft.hold(heir).repeat() + steps));
    return draft.replace(heir + 1, kept);
  }

  /** Makes each hold as short as a binary search finds that it can be. */
  static void shortenHolds(TestDraft draft) {
    // The last hold is always cut to size.
    while (draft.remaining() > 1) {
      long enough = draft.hold(0).repeat();
      long tooFew = 0;
      for (int trial = 0; enough - tooFew > 1 && draft.remaining() > 1; trial++) {
        long length = trial == 0 ? 1 : trial == 1 ? enough - 1 : (tooFew + enough) / 2;
        // A held input may toggle something, so that only every other length will do.
        long alike = length - (enough - length) % 2;
        if (shorten(draft, length)) {
          enough = length;
        } else if (alike < length && alike > tooFew && shorten(draft, alike)) {
          enough = alike;
        } else {
          tooFew = length;
        }
      }
      draft.advance(1);
    }
  }

  private static boolean shorten(TestDraft draft, long length) {
    return draft.replace(1, List.of(new Hold(draft.hold(0).inputs(), length)));
  }
}
