package org.covey.core.machine;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.source.Location;

/** A statement. */
public sealed interface Stmt extends Node {
  /** Evaluates the target's index, checks it, then evaluates and stores the value. */
  record Assign(Expr.Place target, Expr value, Location at) implements Stmt {
    public Assign {
      Typing.expect(target.type(), value);
      if (target instanceof Expr.Load load) {
        Variable.Role role = load.variable().role();
        Typing.require(role.isState() || role == Variable.Role.SCRATCH, "a writable target", at);
      }
    }
  }

  /** Runs an expression for its effects. */
  record Evaluate(Expr value, Location at) implements Stmt {}

  /** Runs statements in order. */
  record Sequence(List<Stmt> statements, Location at) implements Stmt {
    public Sequence {
      statements = List.copyOf(statements);
    }
  }

  /** Runs one of two statements. */
  record If(Expr condition, Stmt then, Stmt otherwise, Location at) implements Stmt {
    public If {
      Typing.expect(Type.BOOL, condition);
    }
  }

  /** Runs the one case that has the value; nothing falls through. */
  record Switch(Expr value, SortedMap<Integer, Stmt> cases, Stmt otherwise, Location at)
      implements Stmt {
    public Switch {
      Typing.expect(Type.I32, value);
      cases = Collections.unmodifiableSortedMap(new TreeMap<>(cases));
    }
  }

  /** A statement that an {@link Exit} inside it can leave. */
  record Block(Label label, Stmt body, Location at) implements Stmt {}

  /** Goes on after the enclosing block that has the label. */
  record Exit(Label label, Location at) implements Stmt {}

  /** Repeats until left. Each pass first spends one of {@link Limits#WORK_PER_STEP}. */
  record Loop(Stmt body, Location at) implements Stmt {}

  /** Leaves the procedure. */
  record Return(Expr value, Location at) implements Stmt {}

  /** Covers a goal. A goal may have several probes, or none if no code reaches it. */
  record Probe(Goal goal, Location at) implements Stmt {}

  /**
   * Prints the values by a {@link Printf} format. An execution that prints nothing must still
   * evaluate them.
   */
  record Print(String format, List<Expr> values, Location at) implements Stmt {
    public Print {
      values = List.copyOf(values);
    }
  }

  /**
   * Ends the step and the run at once. Goals probed before it count; the outputs do not.
   *
   * @param message what went wrong, or an assumption's name
   * @param isAssumption whether the inputs are to blame and not the model: see {@link Assumptions}
   */
  record Fail(String message, boolean isAssumption, Location at) implements Stmt {
    public Fail(String message, Location at) {
      this(message, false, at);
    }
  }

  /** Ends the step at once and makes it the run's last. Its outputs count. */
  record Stop(Location at) implements Stmt {}
}
