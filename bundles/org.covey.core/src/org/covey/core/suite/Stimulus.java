package org.covey.core.suite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a test does to a machine: a value for each preset, then held inputs. Neighbouring holds with
 * equal inputs are joined.
 */
public record Stimulus(List<Long> presets, List<Hold> holds) {
  public Stimulus {
    presets = List.copyOf(presets);
    holds = holds instanceof PackedHolds ? holds : joined(holds);
  }

  public static Stimulus of(long[] presets, List<Hold> holds) {
    return new Stimulus(Arrays.stream(presets).boxed().toList(), holds);
  }

  private static List<Hold> joined(List<Hold> holds) {
    List<Hold> joined = new ArrayList<>();
    for (Hold hold : holds) {
      int last = joined.size() - 1;
      if (last >= 0 && Arrays.equals(joined.get(last).inputs(), hold.inputs())) {
        joined.set(last, new Hold(hold.inputs(), joined.get(last).repeat() + hold.repeat()));
      } else {
        joined.add(hold);
      }
    }
    return List.copyOf(joined);
  }

  public long[] presetValues() {
    return presets.stream().mapToLong(Long::longValue).toArray();
  }

  public long steps() {
    return stepsOf(holds);
  }

  public static long stepsOf(List<Hold> holds) {
    return holds.stream().mapToLong(Hold::repeat).sum();
  }

  public Stimulus followedBy(List<Hold> more) {
    return new Stimulus(presets, Stream.concat(holds.stream(), more.stream()).toList());
  }

  /** Its first steps only. */
  public Stimulus cutTo(long steps) {
    if (steps >= steps()) {
      return this;
    }
    List<Hold> kept = new ArrayList<>();
    long left = steps;
    for (int i = 0; i < holds.size() && left > 0; i++) {
      Hold hold = holds.get(i);
      kept.add(new Hold(hold.inputs(), Math.min(left, hold.repeat())));
      left -= hold.repeat();
    }
    return new Stimulus(presets, kept);
  }
}
