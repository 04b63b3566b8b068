package org.covey.language.chart;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.PathResult;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.language.chart.FlowGraph.Exit;
import org.covey.language.chart.FlowGraph.Node;
import org.covey.language.model.Composite;
import org.covey.language.model.Junction;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.names.Paths;

/**
 * Lowers the depth-first search for a path along one kind of a state's transitions. Going on to a
 * junction is a call where the search may have to back up, and otherwise a jump, so an ordinary
 * loop of junctions is a loop and not a recursion.
 */
final class PathSearch {
  private static final int FAILED = PathResult.FAILED.number();
  static final int DONE = PathResult.DONE.number();
  private static final int TERMINAL = PathResult.TERMINAL.number();

  private final ChartContext chart;
  private final Composite source;
  private final TransitionKind kind;
  private final FlowGraph graph;
  private final ArrivalLowering arrivals;
  private final TransitionMutants mutants;
  private final Map<Node, Procedure> procedures = new HashMap<>();
  private final Deque<Node> undefined = new ArrayDeque<>();

  PathSearch(
      Composite source,
      TransitionKind kind,
      ChartContext chart,
      ExitEntryCode exitEntry,
      Junctions junctions) {
    this.chart = chart;
    this.source = source;
    this.kind = kind;
    graph = new FlowGraph(source, kind, junctions);
    arrivals = new ArrivalLowering(source, kind, graph, chart, exitEntry);
    mutants = new TransitionMutants(chart, junctions);
  }

  /** Searches, takes the path if there is one, and gives a {@link PathResult}. */
  Expr search() {
    Code code = chart.lowering().code(source);
    Expr result = code.call(procedureAt(graph.start()), code.constant(Type.I64, 0));
    while (!undefined.isEmpty()) {
      Node entry = undefined.remove();
      Procedure procedure = procedureAt(entry);
      chart.lowering().define(procedure, new Body(entry, procedure.parameters().get(0)).lower());
    }
    return result;
  }

  private Procedure procedureAt(Node node) {
    return procedures.computeIfAbsent(
        node,
        key -> {
          undefined.add(key);
          String name = kind + " transitions of " + Paths.qualified(source);
          return new Procedure(
                  key.vertex() instanceof Junction
                      ? name + " from " + key.vertex().getName()
                      : name,
                  List.of(new Local("path", Type.I64)),
                  Type.I32)
              .serving(Procedure.Duty.SEARCH, Paths.qualified(source));
        });
  }

  /** One procedure: a node, and all that it jumps to, each after a block that the jump leaves. */
  private final class Body {
    private final List<Node> nodes;
    private final Map<Node, Integer> positions = new HashMap<>();
    private final List<Label> labels = new ArrayList<>();
    private final Local path;
    private final Local resumeAt = new Local("junction", Type.I32);
    private final Label again = new Label("again");
    private final SortedMap<Integer, Stmt> resumptions = new TreeMap<>();
    private final Code code = chart.lowering().code(source);

    Body(Node entry, Local path) {
      this.path = path;
      nodes = graph.order(entry, Exit::isJump);
      for (Node node : nodes) {
        positions.put(node, labels.size());
        labels.add(new Label(node.vertex().getName()));
      }
    }

    Stmt lower() {
      List<Stmt> parts = nodes.stream().map(this::tryExits).toList();
      Stmt body =
          resumptions.isEmpty()
              ? code.nothing()
              : new Stmt.Switch(code.get(resumeAt), resumptions, code.nothing(), code.at());
      for (int i = 0; i < parts.size(); i++) {
        body =
            i > 0 || !resumptions.isEmpty()
                ? code.sequence(code.block(labels.get(i), body), parts.get(i))
                : parts.get(i);
      }
      return resumptions.isEmpty() ? body : code.loop(code.block(again, body));
    }

    private Stmt tryExits(Node node) {
      List<Exit> exits = graph.exits(node);
      List<Stmt> attempts = new ArrayList<>();
      for (Exit exit : exits) {
        Transition transition = exit.transition();
        Code here = chart.lowering().code(transition);
        Stmt pass =
            here.sequence(
                here.probe(chart.goalOf(transition)),
                conditionActions(transition),
                follow(node, exit));
        attempts.add(
            Triggers.alwaysPasses(transition)
                ? pass
                : here.when(Triggers.passes(transition, source, chart), pass));
      }
      List<Stmt> steps = mutants.reordered(exits, attempts);
      steps.add(code.giveBack(code.int32(exits.isEmpty() ? TERMINAL : FAILED)));
      return code.sequence(steps);
    }

    private Stmt conditionActions(Transition transition) {
      return transition.getLabel() == null
          ? code.nothing()
          : chart.actions(
              transition.getLabel().getConditionActions(),
              transition,
              source,
              chart.isInactive(source),
              code.int32(DONE));
    }

    private Stmt follow(Node from, Exit exit) {
      Code here = chart.lowering().code(exit.transition());
      if (!exit.endsAtJunction()) {
        return mutants.retargeted(from, exit, taken -> arrivals.take(taken, here.get(path)));
      }
      Expr longer = arrivals.extend(here.get(path), exit.transition());
      if (exit.isJump()) {
        Stmt jump = jump(positionOf(from), positionOf(exit.next()), here);
        return longer instanceof Expr.Get ? jump : here.sequence(here.assign(path, longer), jump);
      }
      Local result = new Local("result", Type.I32);
      return here.sequence(
          here.assign(result, here.call(procedureAt(exit.next()), longer)),
          here.when(
              here.compare(Relation.NE, here.get(result), here.int32(FAILED)),
              here.giveBack(here.get(result))));
    }

    private Stmt jump(int from, int to, Code here) {
      if (to > from) {
        return here.exit(labels.get(to));
      }
      resumptions.put(to, here.exit(labels.get(to)));
      return here.sequence(here.assign(resumeAt, here.int32(to)), here.exit(again));
    }

    private int positionOf(Node node) {
      return Objects.requireNonNull(positions.get(node));
    }
  }
}
