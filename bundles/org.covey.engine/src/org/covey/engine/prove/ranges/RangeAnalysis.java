package org.covey.engine.prove.ranges;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.engine.formula.LocalSlots;
import org.covey.engine.formula.Store;
import org.covey.engine.formula.Work;
import org.covey.engine.range.Range;
import org.covey.engine.tuning.Tuning;

/**
 * Finds ranges that the state never leaves, by abstract interpretation over intervals (Cousot and
 * Cousot, 1977) with widening to thresholds. It can keep a set of ranges for each combination of
 * control variables, such as a chart's modes. It needs no solver, so floats cost no more than
 * integers.
 */
public final class RangeAnalysis {
  /** The states that share their control variables' values. */
  private static final class Region {
    List<Range> ranges;
    final int[] growths;

    Region(List<Range> ranges) {
      this.ranges = ranges;
      growths = new int[ranges.size()];
    }
  }

  final Machine machine;
  final Work work;
  final RangeSlots cells;
  final LocalSlots locals = new LocalSlots();
  final WideningThresholds thresholds;
  private final IdentityHashMap<Stmt, Footprint> effects = new IdentityHashMap<>();
  private final List<Range> bounds = new ArrayList<>();

  private boolean isCheap;

  public RangeAnalysis(Machine machine, Work work) {
    this.machine = machine;
    this.work = work;
    cells = new RangeSlots(machine);
    thresholds = new WideningThresholds(machine);
    cells.state().forEach(port -> bounds.add(Range.all(port.variable().type())));
  }

  public Machine machine() {
    return machine;
  }

  /** One that knows as much, and keeps what it learns to itself. */
  public RangeAnalysis copy() {
    RangeAnalysis copy = new RangeAnalysis(machine, work);
    Collections.copy(copy.bounds, bounds);
    return copy;
  }

  /** The tightest range that any analysis so far has shown for an element of the state. */
  public Range rangeOf(Port port) {
    return bounds.get(cells.of(port.variable(), port.element()));
  }

  /** Takes in a range that the element was proved to keep to, and says whether that is news. */
  public boolean tighten(Port port, Range range) {
    if (RangeSlots.isShared(port.variable()) || range.includes(rangeOf(port))) {
      return false;
    }
    bounds.set(cells.of(port.variable(), port.element()), range.meet(rangeOf(port)));
    return true;
  }

  /** Includes both ranges. A bound that has moved goes on to a constant that the variable meets. */
  public Range widen(Port port, Range before, Range after) {
    return thresholds.widen(port.variable(), before, after, WideningThresholds.PLAIN_ROUNDS);
  }

  /** Whether an analysis has ended after little work. */
  public boolean isCheap() {
    return isCheap;
  }

  /** Whether the variables meet in the code, directly or through others. */
  public boolean areRelated(Variable first, Variable second) {
    return thresholds.familyOf(first).equals(thresholds.familyOf(second));
  }

  /** The state that seems to steer more than to measure, modes first. */
  public List<Port> controls() {
    return cells.state().stream()
        .filter(port -> port.variable().length() == 1 || port.variable().role() == Role.MODE)
        .filter(port -> !RangeSlots.isShared(port.variable()) && !rangeOf(port).isSingle())
        .filter(this::steers)
        .sorted(Comparator.comparing(port -> port.variable().role() != Role.MODE))
        .toList();
  }

  private boolean steers(Port port) {
    Variable variable = port.variable();
    return variable.role() == Role.MODE
        || variable.domain().isEnumeration()
        || rangeOf(port).hasAtMost(Tuning.CONTROL_VALUES)
        || (variable.role() == Role.DATA && thresholds.areSmall(variable));
  }

  /** Analyses the machine, keeping apart the states that differ in the controls. */
  public RangeResult run(List<Port> controls) {
    StatePartition partition =
        new StatePartition(
            controls.stream().map(port -> cells.of(port.variable(), port.element())).toList(),
            work);
    long before = work.spent();
    Collection<List<Range>> states = widened(partition);
    ReachedCode reached = new ReachedCode(false);
    // What reset and a step make of ranges that hold every state holds them too, and is tighter.
    for (int round = 0; round <= Tuning.NARROWING_ROUNDS; round++) {
      reached = new ReachedCode(round == Tuning.NARROWING_ROUNDS);
      Map<List<Range>, List<Range>> next = new LinkedHashMap<>();
      BiConsumer<List<Range>, List<Range>> join =
          (key, ranges) -> next.merge(key, ranges, RangeAnalysis::join);
      follow(partition, reached, machine.reset(), cells.beforeReset(), join);
      for (List<Range> ranges : states) {
        follow(partition, reached, machine.step(), cells.beforeStep(ranges), join);
      }
      states = next.values();
    }
    states.stream().reduce(RangeAnalysis::join).ifPresent(all -> Collections.copy(bounds, all));
    isCheap |= work.spent() - before < Tuning.CHEAP_RANGES_WORK;
    return new RangeResult(machine, cells, controls, List.copyOf(states), reached);
  }

  private List<List<Range>> widened(StatePartition partition) {
    ReachedCode ignored = new ReachedCode(false);
    Map<List<Range>, Region> regions = new LinkedHashMap<>();
    Set<Region> pending = new LinkedHashSet<>();
    long start = work.spent();
    BiConsumer<List<Range>, List<Range>> absorb =
        (key, ranges) -> {
          boolean isNew = !regions.containsKey(key);
          Region region = regions.computeIfAbsent(key, unused -> new Region(ranges));
          // Where passes are dear, each growth counts as several, and bounds get to their ends
          // sooner.
          long haste = 1 + (work.spent() - start) / regions.size() / Tuning.PATIENT_RANGES_WORK;
          if (grow(region, ranges, (int) Math.min(haste, Short.MAX_VALUE)) || isNew) {
            pending.add(region);
          }
        };
    follow(partition, ignored, machine.reset(), cells.beforeReset(), absorb);
    while (!pending.isEmpty()) {
      Region region = pending.iterator().next();
      pending.remove(region);
      follow(partition, ignored, machine.step(), cells.beforeStep(region.ranges), absorb);
    }
    return regions.values().stream().map(region -> region.ranges).toList();
  }

  private boolean grow(Region region, List<Range> ranges, int haste) {
    List<Range> wider = new ArrayList<>(region.ranges);
    for (int cell = 0; cell < wider.size(); cell++) {
      if (!wider.get(cell).includes(ranges.get(cell))) {
        work.spend(20);
        Variable variable = cells.state().get(cell).variable();
        Range widened =
            thresholds.widen(
                variable, wider.get(cell), ranges.get(cell), haste * ++region.growths[cell] - 1);
        wider.set(cell, widened.meet(bounds.get(cell)));
      }
    }
    boolean grown = !wider.equals(region.ranges);
    region.ranges = wider;
    return grown;
  }

  /** Gives the consumer the key and the ranges of each box that the procedure ends in. */
  private void follow(
      StatePartition partition,
      ReachedCode reached,
      Procedure entry,
      Store<RangeValue> memory,
      BiConsumer<List<Range>, List<Range>> consumer) {
    for (RangeState end : new RangePass(this, partition, reached).start(entry, memory)) {
      for (RangeState box : partition.split(end)) {
        work.spend(1 + bounds.size() / 2);
        List<Range> ranges =
            IntStream.range(0, bounds.size())
                .mapToObj(cell -> box.memory().get(cell).range().meet(bounds.get(cell)))
                .toList();
        if (ranges.stream().noneMatch(Range::isEmpty)) {
          consumer.accept(partition.keyOf(box), ranges);
        }
      }
    }
  }

  private static List<Range> join(List<Range> first, List<Range> second) {
    return IntStream.range(0, first.size())
        .mapToObj(i -> first.get(i).join(second.get(i)))
        .toList();
  }

  Footprint effectsOf(Stmt code) {
    return effects.computeIfAbsent(code, key -> Footprint.inOrder(key, machine));
  }
}
