package org.covey.engine.range;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Some numbers of one type, as rising ranges with room between them. */
public record ValueSet(List<Range> ranges) {
  public static final ValueSet NONE = new ValueSet(List.of());

  public static ValueSet of(Range range) {
    return range.hasNumbers() ? new ValueSet(List.of(range.withNan(false))) : NONE;
  }

  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  public boolean includes(ValueSet other) {
    return and(other).equals(other);
  }

  public ValueSet and(ValueSet other) {
    List<Range> common = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < ranges.size() && j < other.ranges.size()) {
      Range both = ranges.get(i).meet(other.ranges.get(j));
      if (both.hasNumbers()) {
        common.add(both);
      }
      if (ranges.get(i).high() < other.ranges.get(j).high()) {
        i++;
      } else {
        j++;
      }
    }
    return new ValueSet(common);
  }

  public ValueSet or(ValueSet other) {
    if (isEmpty()) {
      return other;
    }
    Range all = Range.all(ranges.get(0).type());
    return complement(all).and(other.complement(all)).complement(all);
  }

  /** The numbers of the range that are not in this set. */
  public ValueSet complement(Range whole) {
    List<Range> holes = new ArrayList<>();
    Range rest = whole.withNan(false);
    for (Range range : ranges) {
      holes.add(rest.below(range.low()));
      rest = rest.above(range.high());
    }
    holes.add(rest);
    return new ValueSet(holes.stream().filter(Range::hasNumbers).toList());
  }

  /** A value that is near zero and easy to read. */
  public long example() {
    Range nearest =
        Collections.min(
            ranges,
            Comparator.comparingDouble(range -> Math.abs(range.type().decode(range.simplest()))));
    long value = nearest.simplest();
    return !nearest.type().isFloat() || RoundNumbers.isRound(nearest.type(), value)
        ? value
        : RoundNumbers.near(nearest.type(), value).stream()
            .filter(nearest::contains)
            .findFirst()
            .orElse(value);
  }
}
