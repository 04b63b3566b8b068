package org.covey.engine.prove.ranges;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.engine.range.Range;
import org.covey.engine.range.Ranks;
import org.jspecify.annotations.Nullable;

/** What one {@link RangeAnalysis} has shown, for runs of every length. */
public final class RangeResult {
  private static final int MOST_VALUES = 64;

  /** Between steps, while the control has the value, the subject lies in the range. */
  public record Bound(Port control, long value, Port subject, Range range) {}

  private final RangeSlots cells;
  private final List<Port> controls;
  private final List<List<Range>> states;
  private final ReachedCode reached;
  private final Machine machine;
  private @Nullable BlockingCondition blocking;

  RangeResult(
      Machine machine,
      RangeSlots cells,
      List<Port> controls,
      List<List<Range>> states,
      ReachedCode reached) {
    this.machine = machine;
    this.cells = cells;
    this.controls = controls;
    this.states = states;
    this.reached = reached;
  }

  public boolean hasCases() {
    return !controls.isEmpty();
  }

  public boolean excludes(int goal) {
    return !reached.goals.get(goal);
  }

  /** What stands in the way of a goal that it excludes, if the model has words for it. */
  public Optional<String> obstacle(int goal) {
    if (blocking == null) {
      blocking = new BlockingCondition(machine, reached);
    }
    return blocking.of(machine.goals().get(goal));
  }

  /** The ranges for each value of each control, where they are tighter than those for all. */
  public List<Bound> bounds() {
    List<Bound> bounds = new ArrayList<>();
    List<Range> overall = hull(states);
    for (Port control : controls) {
      int cell = cells.of(control.variable(), control.element());
      Range values = overall.get(cell);
      for (int i = 0;
          values.hasAtMost(MOST_VALUES) && values.hasNumbers() && i <= values.high() - values.low();
          i++) {
        long value = Ranks.valueAt(values.type(), values.low() + i);
        List<Range> given =
            hull(states.stream().filter(state -> state.get(cell).contains(value)).toList());
        for (int other = 0; other < given.size(); other++) {
          Port subject = cells.state().get(other);
          // An empty range says that the control never has the value, which is said once.
          if ((other == cell) == given.get(other).isEmpty()
              && !given.get(other).equals(overall.get(other))
              && !RangeSlots.isShared(subject.variable())) {
            bounds.add(new Bound(control, value, subject, given.get(other)));
          }
        }
      }
    }
    return bounds;
  }

  private List<Range> hull(List<List<Range>> some) {
    List<Range> hull = new ArrayList<>();
    for (Port port : cells.state()) {
      int cell = hull.size();
      hull.add(
          some.stream()
              .map(state -> state.get(cell))
              .reduce(Range.none(port.variable().type()), Range::join));
    }
    return hull;
  }
}
