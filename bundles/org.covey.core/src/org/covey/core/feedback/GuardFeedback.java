package org.covey.core.feedback;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Structure;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;

/**
 * Runs a machine and reports each guard that a step evaluates, in order. It has a run of its own:
 * give it the presets and inputs that the interpreter beside it gets.
 */
public final class GuardFeedback {
  private static final List<Goal> SIGNALS = List.of(signal("begin"), signal("term"), signal("end"));
  private static final int BEGIN = 0;
  private static final int TERM = 1;
  private static final int END = 2;

  private final Variable truth = scratch(Type.BOOL);
  private final Variable number = scratch(Type.F64);
  private final List<Guard> guards = new ArrayList<>();
  private final Interpreter interpreter;

  public GuardFeedback(Machine machine) {
    Signalling signalling = new Signalling(machine.structure());
    interpreter =
        new Interpreter(machine.toBuilder().rewrite(signalling::stmt).goals(SIGNALS).build());
  }

  private static Goal signal(String name) {
    return new Goal("#feedback " + name, Criterion.DECISION, name, Location.NONE);
  }

  private static Variable scratch(Type type) {
    return Variable.of("feedback", Variable.Role.SCRATCH, Domain.of(type), Location.NONE);
  }

  /** What the names in the reports stand for. */
  public List<Guard> guards() {
    return List.copyOf(guards);
  }

  public List<GuardReport> reset(long[] presets) {
    Listener listener = new Listener();
    interpreter.reset(presets, listener);
    return listener.reports;
  }

  public List<GuardReport> step(long[] inputs) {
    Listener listener = new Listener();
    interpreter.step(inputs, listener);
    return listener.reports;
  }

  /** Goes on from the snapshot of an interpreter of the same machine. */
  public void restore(long[] snapshot) {
    interpreter.restore(snapshot);
  }

  private final class Listener implements Observer {
    private final List<GuardReport> reports = new ArrayList<>();

    /** A guard may call a function that has decisions of its own. */
    private final Deque<List<GuardReport.Term>> open = new ArrayDeque<>();

    @Override
    public void covered(int goal) {
      if (goal == BEGIN) {
        open.push(new ArrayList<>());
      } else if (goal == TERM) {
        open.element().add(new GuardReport.Term(truth(), number()));
      } else if (goal == END) {
        reports.add(new GuardReport(guards.get((int) number()), open.pop(), truth()));
      }
    }

    private boolean truth() {
      return interpreter.valueOf(truth) != 0;
    }

    private double number() {
      return Type.F64.decode(interpreter.valueOf(number));
    }
  }

  private final class Signalling extends TermRewriter {
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, Integer> places = new HashMap<>();
    private int others;

    Signalling(Structure structure) {
      for (Structure.Edge edge : structure.edges()) {
        names.putIfAbsent(edge.goal().id(), "T" + (names.size() + 1));
      }
    }

    private int add(Expr.Decision decision) {
      String name = names.computeIfAbsent(decision.id(), id -> "D" + ++others);
      guards.add(new Guard(name, decision.id(), decision.label(), decision.at()));
      return guards.size() - 1;
    }

    @Override
    protected Hooks hooksFor(Expr.Decision decision, Code code) {
      int place = places.computeIfAbsent(decision.id(), id -> add(decision));
      return new Hooks() {
        @Override
        public Stmt begin() {
          return code.probe(SIGNALS.get(BEGIN));
        }

        @Override
        public Stmt term(Expr value, Expr distance) {
          return send(TERM, value, distance);
        }

        @Override
        public Stmt end(Expr result) {
          return send(END, result, code.real(place));
        }

        private Stmt send(int signal, Expr value, Expr figure) {
          return code.sequence(
              code.assign(truth, value),
              code.assign(number, figure),
              code.probe(SIGNALS.get(signal)));
        }
      };
    }
  }
}
