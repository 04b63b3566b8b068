package org.covey.suite;

import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Words the values of a row's steps as one cell, with as few constants and ramps as it finds. */
final class WaveformFit {
  private final CellSyntax syntax;
  private final long[] wanted;
  private final long[] actual;
  private final @Nullable Tolerance[] tolerances;

  /**
   * There is an element for each step.
   *
   * @param wanted the values that the parts start and end with
   * @param actual the values that must pass
   * @param tolerances null where nothing is checked
   */
  WaveformFit(CellSyntax syntax, long[] wanted, long[] actual, @Nullable Tolerance[] tolerances) {
    this.syntax = syntax;
    this.wanted = wanted;
    this.actual = actual;
    this.tolerances = tolerances;
  }

  /** Empty if it takes more parts. */
  Optional<String> cell(int mostParts) {
    List<String> parts = new ArrayList<>();
    for (int start = 0; start < wanted.length; ) {
      if (parts.size() >= mostParts) {
        return Optional.empty();
      }
      Tolerance tolerance = tolerances[start];
      int limit = end(start, wanted.length, i -> Objects.equals(tolerances[i], tolerance));
      long first = wanted[start];
      int end = tolerance == null ? limit : end(start, limit, i -> passes(i, first));
      String text = tolerance == null ? Waveform.ANY : syntax.format(first, tolerance);
      int rampEnd = syntax.isNumber() && end < limit ? rampEnd(start, limit) : 0;
      if (tolerance != null && rampEnd > end) {
        end = rampEnd;
        text = syntax.formatRamp(first, wanted[end - 1], tolerance);
      } else if (tolerance != null && syntax.isNumber() && end < limit) {
        Optional<Range<Integer>> slow = slowRamp(start, end, limit);
        if (slow.isPresent()) {
          if (slow.get().lowerEndpoint() > start) {
            parts.add(text + " for " + (slow.get().lowerEndpoint() - start));
          }
          start = slow.get().lowerEndpoint();
          end = slow.get().upperEndpoint();
          text = syntax.formatRamp(wanted[start], wanted[end - 1], tolerance);
        }
      }
      parts.add(end == wanted.length ? text : text + " for " + (end - start));
      start = end;
    }
    return Optional.of(String.join(" then ", parts))
        .filter(cell -> parts.size() <= mostParts && readsBack(cell));
  }

  /** The first step after the start that fails the test. */
  private static int end(int start, int limit, IntPredicate test) {
    int end = start + 1;
    while (end < limit && test.test(end)) {
      end++;
    }
    return end;
  }

  private boolean passes(int step, long value) {
    Tolerance tolerance = tolerances[step];
    return tolerance == null
        || value == actual[step]
        || (!tolerance.isNone() && tolerance.window(syntax.type(), value).contains(actual[step]));
  }

  /** Tries where the values end, turn, level out and bend. It is 0 if none of these will do. */
  private int rampEnd(int start, int limit) {
    double direction = Math.signum(rise(Math.min(limit - 1, end(start, limit, i -> rise(i) == 0))));
    int turn = end(start, limit, i -> rise(i) * direction >= 0);
    int level = end(start, turn, i -> wanted[i - 1] != wanted[turn - 1]);
    double slope = rise(start + 1);
    int bend = end(start, limit, i -> Math.abs(rise(i) - slope) <= Math.abs(slope) * 1e-4);
    return IntStream.of(limit, turn, level, bend)
        .distinct()
        .filter(end -> isRamp(start, end))
        .max()
        .orElse(0);
  }

  /**
   * A ramp of whole numbers that rises by less than one a step stays at each end for half as long
   * as at the values between. So it begins within the level before its first change, and may end
   * within the level after its last.
   */
  private Optional<Range<Integer>> slowRamp(int start, int firstChange, int limit) {
    double direction = Math.signum(rise(firstChange));
    int turn = end(firstChange, limit, i -> rise(i) == 0 || rise(i) == direction);
    int lastChange = end(firstChange - 1, turn, i -> wanted[i] != wanted[turn - 1]);
    long between = Math.abs(wanted[turn - 1] - wanted[firstChange]);
    if (syntax.type().isFloat() || rise(firstChange) != direction || between == 0) {
      return Optional.empty();
    }
    int half = (int) ((lastChange - firstChange) / between / 2);
    for (int from = firstChange - half; from >= Math.max(start, firstChange - half - 2); from--) {
      for (int to = lastChange + half; to <= Math.min(turn, lastChange + half + 2); to++) {
        if (isRamp(from, to)) {
          return Optional.of(Range.closedOpen(from, to));
        }
      }
    }
    return Optional.empty();
  }

  private double rise(int step) {
    return syntax.type().decode(wanted[step]) - syntax.type().decode(wanted[step - 1]);
  }

  /** A single jump is none. */
  private boolean isRamp(int start, int end) {
    long from = wanted[start];
    long to = wanted[end - 1];
    if (!Double.isFinite(syntax.type().decode(from))
        || !Double.isFinite(syntax.type().decode(to))
        || IntStream.range(start, end).allMatch(i -> wanted[i] == from || wanted[i] == to)) {
      return false;
    }
    Ramp ramp = new Ramp(syntax.type(), from, to, end - start);
    return IntStream.range(start, end).allMatch(i -> passes(i, ramp.at(i - start)));
  }

  /** A label may hold the very words that join the parts. */
  private boolean readsBack(String cell) {
    if (syntax.isNumber()) {
      return true;
    }
    try {
      Waveform read = syntax.waveform(cell, new RowLength(wanted.length, ""));
      return IntStream.range(0, wanted.length)
          .allMatch(
              i ->
                  Objects.equals(read.toleranceAt(i), tolerances[i]) && passes(i, read.valueAt(i)));
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
