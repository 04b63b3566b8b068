package org.covey.core.analysis;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;

/**
 * What some goals depend on, by data or by control, over any number of steps. Two steps that agree
 * on its slots, inputs included, and that both run to their end, cover the same of its goals and
 * agree on those slots afterwards. That does not hold of one that was {@link Slicer#near cut
 * short}.
 */
public final class Slice {
  /** A slot, or a variable where the element is not fixed, and how many stores away it is. */
  private record Pending(Object holder, int distance, int order) {}

  private static final int HUB_FRACTION = 4;

  /** The sites of which it matters whether they run. */
  final BitSet run = new BitSet();

  /** Those whose values matter too. An assignment matters if its target does. */
  final BitSet valued = new BitSet();

  private final Slicer code;
  private final Deque<Integer> toRun = new ArrayDeque<>();
  private final Deque<Integer> toValue = new ArrayDeque<>();
  private final Set<Object> holders = new HashSet<>();
  private final Set<Label> labels = new HashSet<>();
  private final Set<Procedure> effective = new HashSet<>();
  private final BitSet slots = new BitSet();
  private final BitSet read = new BitSet();
  private final Queue<Pending> pending =
      new PriorityQueue<>(
          Comparator.comparingInt(Pending::distance).thenComparingInt(Pending::order));
  private int distance;
  private int order;

  Slice(Slicer code, List<Integer> events, List<Integer> values, long mostStores) {
    this.code = code;
    events.forEach(this::needEffect);
    values.forEach(this::needEffect);
    values.forEach(this::needValue);
    followCode();
    int direct = order;
    for (long left = mostStores; !pending.isEmpty(); followCode()) {
      Pending next = pending.remove();
      boolean isHub = next.order() >= direct && storesOf(next.holder()) > mostStores / HUB_FRACTION;
      if (storesOf(next.holder()) <= left && !isHub) {
        left -= storesOf(next.holder());
        distance = next.distance();
        needStores(next.holder());
      }
    }
  }

  private void followCode() {
    while (!toRun.isEmpty() || !toValue.isEmpty()) {
      if (toRun.isEmpty()) {
        followValue(toValue.pop());
      } else {
        followControl(toRun.pop());
      }
    }
  }

  /** How many nodes of the code it has. */
  public int size() {
    return run.cardinality();
  }

  /** Whether it has this slot of the machine's layout. */
  public boolean has(int slot) {
    return slots.get(slot);
  }

  public int slotCount() {
    return slots.cardinality();
  }

  /** Its nodes of one kind. */
  public <T extends Node> List<T> find(Class<T> kind) {
    return run.stream().mapToObj(code::node).filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The goals of which it has a probe. */
  public BitSet goals() {
    BitSet goals = new BitSet();
    find(Stmt.Probe.class).forEach(probe -> goals.set(code.machine.indexOf(probe.goal())));
    return goals;
  }

  /** Takes in the probes that need no more code than it has. */
  void addProbesBeside() {
    for (int probe : code.probes) {
      int around = code.parent(probe);
      while (around != Slicer.NONE
          && !run.get(around)
          && code.node(around) instanceof Stmt.Sequence) {
        around = code.parent(around);
      }
      if (around != Slicer.NONE
          && run.get(around)
          && (code.node(around) instanceof Stmt.Sequence || valued.get(around + 1))) {
        needRun(probe);
      }
    }
    followCode();
  }

  /**
   * The machine with no other code or state, and no outputs. It has the same inputs, presets and
   * list of goals, so a test of one is a test of the other, but probes only for the given goals.
   */
  public Machine machine(BitSet probed) {
    return new SlicedCode(code, this, probed).machine();
  }

  /** The site does something that outlasts its procedure, so every call of that matters. */
  private void needEffect(int site) {
    for (Deque<Integer> sites = new ArrayDeque<>(List.of(site)); !sites.isEmpty(); ) {
      int next = sites.pop();
      needRun(next);
      if (effective.add(code.owner(next))) {
        sites.addAll(code.callsOf(code.owner(next)));
      }
    }
  }

  private void needRun(int site) {
    if (!run.get(site)) {
      run.set(site);
      toRun.push(site);
    }
  }

  private void needValue(int site) {
    if (!valued.get(site)) {
      valued.set(site);
      toValue.push(site);
      needRun(site);
    }
  }

  private void followControl(int site) {
    Node node = code.node(site);
    if (node instanceof Stmt.Block block && labels.add(block.label())) {
      code.jumpsTo(block.label()).forEach(this::needRun);
    } else if (node instanceof Expr.Call call) {
      int argument = site + 1;
      for (Local parameter : call.procedure().parameters()) {
        if (holders.contains(parameter)) {
          needValue(argument);
        }
        argument = code.end(argument);
      }
    }
    int parent = code.parent(site);
    if (parent == Slicer.NONE) {
      code.jumpsTo(code.owner(site)).forEach(this::needRun);
      return;
    }
    needRun(parent);
    switch (code.node(parent).behaviour()) {
      case BRANCH, SHORT_CIRCUIT -> {
        if (site > parent + 1) {
          needValue(parent + 1);
        }
      }
      case PLAIN, GET, LOAD, CALL, ASSIGN, BLOCK, EXIT, LOOP, RETURN, PROBE, PRINT, FAIL, STOP -> {}
    }
  }

  private void followValue(int site) {
    Node node = code.node(site);
    if (node instanceof Expr.Call call) {
      needHolder(call.procedure());
      return;
    } else if (node instanceof Expr.Get get) {
      needHolder(get.local());
    } else if (node instanceof Expr.Load load) {
      needElements(load);
    }
    for (int part = site + 1; part < code.end(site); part = code.end(part)) {
      if (code.node(part) instanceof Expr) {
        needValue(part);
      }
    }
  }

  private void needHolder(Object holder) {
    if (holders.add(holder)) {
      for (int site : code.sourcesOf(holder)) {
        // An argument matters only if its call does.
        if (!(code.node(code.parent(site)) instanceof Expr.Call) || run.get(code.parent(site))) {
          needValue(site);
        }
      }
    }
  }

  private void needElements(Expr.Load load) {
    Variable variable = load.variable();
    int first = code.machine.layout().slotOf(variable);
    boolean isFixed = load.fixedElement() >= 0;
    int end = first + (isFixed ? load.fixedElement() + 1 : variable.length());
    for (int slot = read.nextClearBit(isFixed ? end - 1 : first);
        slot < end;
        slot = read.nextClearBit(slot)) {
      read.set(slot);
      queue(slot);
    }
    if (holders.add(variable)) {
      queue(variable);
    }
  }

  private void queue(Object holder) {
    pending.add(new Pending(holder, distance + storesOf(holder), order++));
  }

  private int storesOf(Object holder) {
    return code.sourcesOf(holder).size() / 2;
  }

  private void needStores(Object holder) {
    if (holder instanceof Integer slot) {
      slots.set(slot);
    }
    for (int site : code.sourcesOf(holder)) {
      needEffect(site);
      needValue(site);
    }
  }
}
