package org.covey.core.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/**
 * Backward slices (Weiser, 1981), whatever the order of the assignments. Two steps that agree on a
 * slice's variables, inputs included, and that both run to their end, cover the same of its goals
 * and agree on those variables afterwards. Threads may share it.
 *
 * <p>A site is a node's number in the order of {@link Trees#forEach}, so its first part is the
 * next.
 */
public final class Slicer {
  private static final int NONE = -1;

  private final Machine machine;
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Integer, Procedure> roots = new HashMap<>();

  /** For each variable, local or procedure, the sites that decide what it holds or gives. */
  private final Map<Object, List<Integer>> sources = new HashMap<>();

  /** For each label its exits, and for each procedure its calls and returns. */
  private final Map<Object, List<Integer>> jumps = new HashMap<>();

  private final List<Integer> probes = new ArrayList<>();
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
        file(jumps, callee, site);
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
        Object holder = DataFlow.holderOf(((Stmt.Assign) stmt).target());
        file(sources, holder, site + 1);
        file(sources, holder, ends[site + 1]);
      }
      case RETURN -> {
        file(sources, owner, site + 1);
        file(jumps, owner, site);
      }
      case EXIT -> file(jumps, ((Stmt.Exit) stmt).label(), site);
      case PROBE -> probes.add(site);
      case LOOP, FAIL, STOP -> endings.add(site);
      case EVALUATE, SEQUENCE, IF, SWITCH, BLOCK, PRINT -> {}
    }
  }

  private static void file(Map<Object, List<Integer>> index, Object key, int site) {
    index.computeIfAbsent(key, absent -> new ArrayList<>()).add(site);
  }

  /** The slice for the goals with these indices. */
  public Slice of(BitSet goals) {
    return new Closure(goals).slice();
  }

  /** The same with all that can end a run, so that two such steps also end alike, however early. */
  public Slice withEndings(BitSet goals) {
    Closure closure = new Closure(goals);
    endings.forEach(closure::needRun);
    checkedValues.forEach(closure::needValue);
    return closure.slice();
  }

  /** The sites of which it matters whether they run, and those whose values matter too. */
  private final class Closure {
    private final BitSet run = new BitSet();
    private final BitSet valued = new BitSet();
    private final Deque<Integer> toRun = new ArrayDeque<>();
    private final Deque<Integer> toValue = new ArrayDeque<>();
    private final Set<Object> holders = new HashSet<>();
    private final Set<Label> labels = new HashSet<>();
    private final Set<Variable> variables = new HashSet<>();
    private final Set<String> decisions = new HashSet<>();

    Closure(BitSet goals) {
      for (int site : probes) {
        if (goals.get(machine.indexOf(((Stmt.Probe) nodes.get(site)).goal()))) {
          needRun(site);
        }
      }
    }

    Slice slice() {
      while (!toRun.isEmpty() || !toValue.isEmpty()) {
        if (toRun.isEmpty()) {
          followValue(toValue.pop());
        } else {
          followControl(toRun.pop());
        }
      }
      return new Slice(variables, decisions);
    }

    void needRun(int site) {
      if (!run.get(site)) {
        run.set(site);
        toRun.push(site);
      }
    }

    void needValue(int site) {
      if (!valued.get(site)) {
        valued.set(site);
        toValue.push(site);
        needRun(site);
      }
    }

    private void followControl(int site) {
      if (nodes.get(site) instanceof Stmt.Block block && labels.add(block.label())) {
        jumps.getOrDefault(block.label(), List.of()).forEach(this::needRun);
      }
      int parent = parents[site];
      if (parent == NONE) {
        Procedure owner = Objects.requireNonNull(roots.get(site));
        jumps.getOrDefault(owner, List.of()).forEach(this::needRun);
        return;
      }
      needRun(parent);
      switch (nodes.get(parent).behaviour()) {
        case BRANCH, SHORT_CIRCUIT -> {
          if (site > parent + 1) {
            needValue(parent + 1);
          }
        }
        case PLAIN, GET, LOAD, CALL, ASSIGN, BLOCK, EXIT, LOOP, RETURN, PROBE, PRINT -> {}
        case FAIL, STOP -> {}
      }
    }

    private void followValue(int site) {
      Node node = nodes.get(site);
      if (node instanceof Expr.Call call) {
        needHolder(call.procedure());
        return;
      } else if (node instanceof Expr.Place place) {
        needHolder(DataFlow.holderOf(place));
      } else if (node instanceof Expr.Decision decision) {
        decisions.add(decision.id());
      }
      for (int part = site + 1; part < ends[site]; part = ends[part]) {
        if (nodes.get(part) instanceof Expr) {
          needValue(part);
        }
      }
    }

    private void needHolder(Object holder) {
      if (holders.add(holder)) {
        sources.getOrDefault(holder, List.of()).forEach(this::needValue);
        if (holder instanceof Variable variable) {
          variables.add(variable);
        }
      }
    }
  }
}
