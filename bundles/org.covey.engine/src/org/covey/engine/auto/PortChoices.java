package org.covey.engine.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.covey.core.machine.Port;
import org.covey.engine.range.Range;
import org.covey.engine.range.Ranks;

/** Numbers every way to give values to those of some ports that matter. The rest are simplest. */
final class PortChoices {
  private final long[] simplest;
  private final List<long[]> values = new ArrayList<>();
  private final List<Integer> places = new ArrayList<>();
  private long count = 1;

  PortChoices(List<Port> ports, Predicate<Port> mattering, int most) {
    simplest = ports.stream().mapToLong(port -> port.domain().simplest()).toArray();
    for (int i = 0; i < simplest.length && count > 0; i++) {
      if (mattering.test(ports.get(i))) {
        long[] all = valuesOf(Range.of(ports.get(i).domain()), most / count);
        count *= all.length;
        values.add(all);
        places.add(i);
      }
    }
  }

  private static long[] valuesOf(Range range, long most) {
    return range.hasAtMost(most)
        ? LongStream.rangeClosed(range.low(), range.high())
            .map(rank -> Ranks.roundedValueAt(range.type(), rank))
            .toArray()
        : new long[0];
  }

  /** Zero if there are too many. */
  int count() {
    return (int) count;
  }

  long[] get(int number) {
    long[] choice = simplest.clone();
    int rest = number;
    for (int i = 0; i < values.size(); i++) {
      long[] all = values.get(i);
      choice[places.get(i)] = all[rest % all.length];
      rest /= all.length;
    }
    return choice;
  }
}
