package org.covey.core.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/**
 * Makes backward slices (Weiser, 1981), whatever the order of the assignments. It tells fixed
 * elements of an array apart, and the calls of a procedure that has no effect. Threads may share
 * it.
 *
 * <p>A site is a node's number in the order of {@link Trees#forEach}, so its first part is the
 * next.
 */
public final class Slicer {
  static final int NONE = -1;

  private static final long ALL = Long.MAX_VALUE;

  final Machine machine;
  final List<Integer> probes = new ArrayList<>();

  private final List<Node> nodes = new ArrayList<>();
  private final NavigableMap<Integer, Procedure> roots = new TreeMap<>();

  /**
   * The sites that decide what a holder has: a local, a procedure's result, a slot by its number,
   * or a variable where the element is not fixed.
   */
  private final Map<Object, List<Integer>> sources = new HashMap<>();

  /** For each label its exits, and for each procedure its returns. */
  private final Map<Object, List<Integer>> jumps = new HashMap<>();

  private final Map<Object, List<Integer>> calls = new HashMap<>();
  private final Map<Object, List<Integer>> probesOfGoal = new HashMap<>();
  private final List<Integer> assumptions = new ArrayList<>();
  private final List<Integer> endings = new ArrayList<>();
  private final List<Integer> checkedValues = new ArrayList<>();
  private int[] parents = new int[Byte.SIZE];
  private int[] ends = new int[Byte.SIZE];

  public Slicer(Machine machine) {
    this.machine = machine;
    machine.bodies().forEach((procedure, body) -> roots.put(add(procedure, body, NONE), procedure));
  }

  private int add(Procedure owner, Node node, int parent) {
    int site = nodes.size();
    nodes.add(node);
    if (site == parents.length) {
      parents = Arrays.copyOf(parents, 2 * site);
      ends = Arrays.copyOf(ends, 2 * site);
    }
    parents[site] = parent;
    for (Node child : Trees.children(node)) {
      add(owner, child, site);
    }
    ends[site] = nodes.size();
    if (node instanceof Expr expr) {
      index(expr, site);
    } else {
      index(owner, (Stmt) node, site);
    }
    return site;
  }

  private void index(Expr expr, int site) {
    switch (expr.kind()) {
      case LOAD -> {
        if (((Expr.Load) expr).fixedElement() < 0) {
          checkedValues.add(site + 1);
        }
      }
      case BINARY -> {
        if (((Expr.Binary) expr).mayDivideByZero()) {
          checkedValues.add(ends[site + 1]);
        }
      }
      case CALL -> {
        Procedure callee = ((Expr.Call) expr).procedure();
        file(calls, callee, site);
        for (int part = site + 1, i = 0; part < ends[site]; part = ends[part]) {
          file(sources, callee.parameters().get(i++), part);
        }
        if (machine.isRecursive(callee)) {
          endings.add(site);
        }
      }
      case CONST, GET, UNARY, COMPARE, LOGIC, CHOOSE, CAST, AFTER, DECISION, CONDITION -> {}
    }
  }

  private void index(Procedure owner, Stmt stmt, int site) {
    switch (stmt.kind()) {
      case ASSIGN -> {
        // The target's value stands for its index.
        Expr.Place target = ((Stmt.Assign) stmt).target();
        Object holder =
            target instanceof Expr.Load load && load.fixedElement() >= 0
                ? (Object) (machine.layout().slotOf(load.variable()) + load.fixedElement())
                : DataFlow.holderOf(target);
        file(sources, holder, site + 1);
        file(sources, holder, ends[site + 1]);
      }
      case RETURN -> {
        file(sources, owner, site + 1);
        file(jumps, owner, site);
      }
      case EXIT -> file(jumps, ((Stmt.Exit) stmt).label(), site);
      case PROBE -> {
        probes.add(site);
        file(probesOfGoal, machine.indexOf(((Stmt.Probe) stmt).goal()), site);
      }
      case LOOP, STOP -> endings.add(site);
      case FAIL -> (((Stmt.Fail) stmt).isAssumption() ? assumptions : endings).add(site);

      case EVALUATE, SEQUENCE, IF, SWITCH, BLOCK, PRINT -> {}
    }
  }

  private static void file(Map<Object, List<Integer>> index, Object key, int site) {
    index.computeIfAbsent(key, absent -> new ArrayList<>()).add(site);
  }

  /** The slice for the goals with these indices. */
  public Slice of(BitSet goals) {
    return new Slice(this, probesOf(goals), List.of(), ALL);
  }

  /**
   * The same with the assumptions, cut short after so many assignments. The slots that are assigned
   * least come first, since one that all the code assigns says little about these goals. It also
   * has the other goals that lie on its way.
   */
  public Slice near(BitSet goals, long mostStores) {
    List<Integer> events = probesOf(goals);
    events.addAll(assumptions);
    Slice slice = new Slice(this, events, List.of(), mostStores);
    slice.addProbesBeside();
    return slice;
  }

  /**
   * The slice for the goals and all that can end a run, so that two steps that agree on it also end
   * alike.
   */
  public Slice withEndings(BitSet goals) {
    List<Integer> events = probesOf(goals);
    events.addAll(assumptions);
    events.addAll(endings);
    return new Slice(this, events, checkedValues, ALL);
  }

  private List<Integer> probesOf(BitSet goals) {
    List<Integer> sites = new ArrayList<>();
    goals.stream().forEach(goal -> sites.addAll(probesOfGoal.getOrDefault(goal, List.of())));
    return sites;
  }

  Node node(int site) {
    return nodes.get(site);
  }

  int parent(int site) {
    return parents[site];
  }

  /** The site after all its parts. */
  int end(int site) {
    return ends[site];
  }

  Procedure owner(int site) {
    return roots.floorEntry(site).getValue();
  }

  List<Integer> sourcesOf(Object holder) {
    return sources.getOrDefault(holder, List.of());
  }

  List<Integer> jumpsTo(Object labelOrProcedure) {
    return jumps.getOrDefault(labelOrProcedure, List.of());
  }

  List<Integer> callsOf(Procedure procedure) {
    return calls.getOrDefault(procedure, List.of());
  }
}
