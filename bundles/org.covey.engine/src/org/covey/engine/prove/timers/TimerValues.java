package org.covey.engine.prove.timers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;

/**
 * Numbers the values that a float timer goes through, with their rounding: from each of its starts,
 * until it is past all that it is compared with. It then keeps its number, since no comparison
 * changes any more. Zero has the number 0.
 */
final class TimerValues {
  private static final int MOST_VALUES = 5_000_000;

  /** That the timer stands in the relation to the limit. */
  record Test(Relation relation, long limit) {}

  private final Map<Long, Integer> starts = new HashMap<>();
  private final List<Integer> ends = new ArrayList<>();

  /** The numbers at which a test changes, the first to true. */
  private final Map<Test, List<Integer>> changes = new LinkedHashMap<>();

  private int count;

  private TimerValues() {}

  /** None if there are too many. */
  static Optional<TimerValues> of(Type type, Set<Long> starts, long step, Set<Test> tests) {
    TimerValues values = new TimerValues();
    tests.forEach(test -> values.changes.put(test, new ArrayList<>()));
    double direction = Math.signum(type.decode(step));
    double last =
        tests.stream().mapToDouble(test -> direction * type.decode(test.limit)).max().orElseThrow();
    for (long start : Stream.concat(Stream.of(0L), starts.stream()).distinct().toList()) {
      if (direction == 0
          || (last - direction * type.decode(start)) / Math.abs(type.decode(step)) > MOST_VALUES) {
        return Optional.empty();
      }
      values.starts.put(start, values.count);
      long value = start;
      for (values.add(type, value);
          direction * type.decode(value) <= last;
          values.add(type, value)) {
        long next = BinaryOp.ADD.apply(type, value, step);
        if (next == value || values.count > MOST_VALUES) {
          return Optional.empty();
        }
        value = next;
      }
      values.ends.add(values.count - 1);
    }
    return Optional.of(values);
  }

  private void add(Type type, long value) {
    changes.forEach(
        (test, numbers) -> {
          if (test.relation.test(type, value, test.limit) != (numbers.size() % 2 == 1)) {
            numbers.add(count);
          }
        });
    count++;
  }

  int numberOf(long start) {
    return Objects.requireNonNull(starts.get(start));
  }

  Expr next(Code code, Expr number) {
    Expr isLast = code.bool(false);
    for (int end : ends) {
      isLast =
          code.or(
              isLast,
              code.compare(end == count - 1 ? Relation.GE : Relation.EQ, number, code.int32(end)));
    }
    return code.choose(isLast, number, code.binary(BinaryOp.ADD, number, code.int32(1)));
  }

  Expr passes(Code code, Test test, Expr number) {
    List<Integer> numbers = Objects.requireNonNull(changes.get(test));
    Expr passes = code.bool(false);
    for (int i = 0; i < numbers.size(); i += 2) {
      Expr from = code.compare(Relation.GE, number, code.int32(numbers.get(i)));
      passes =
          code.or(
              passes,
              i + 1 == numbers.size()
                  ? from
                  : code.and(
                      from, code.compare(Relation.LT, number, code.int32(numbers.get(i + 1)))));
    }
    return passes;
  }
}
