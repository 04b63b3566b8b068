package org.covey.core.machine;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.source.Location;

/** A statement. */
public sealed interface Stmt extends Node {
  enum Kind {
    ASSIGN,
    EVALUATE,
    SEQUENCE,
    IF,
    SWITCH,
    BLOCK,
    EXIT,
    LOOP,
    RETURN,
    PROBE,
    PRINT,
    FAIL,
    STOP
  }

  Kind kind();

  @Override
  default Behaviour behaviour() {
    return switch (kind()) {
      case EVALUATE, SEQUENCE -> Behaviour.PLAIN;
      case IF, SWITCH -> Behaviour.BRANCH;
      case ASSIGN -> Behaviour.ASSIGN;
      case BLOCK -> Behaviour.BLOCK;
      case EXIT -> Behaviour.EXIT;
      case LOOP -> Behaviour.LOOP;
      case RETURN -> Behaviour.RETURN;
      case PROBE -> Behaviour.PROBE;
      case PRINT -> Behaviour.PRINT;
      case FAIL -> Behaviour.FAIL;
      case STOP -> Behaviour.STOP;
    };
  }

  /** Evaluates the target's index, checks it, then evaluates and stores the value. */
  record Assign(Expr.Place target, Expr value, Location at) implements Stmt {
    public Assign {
      TypeChecks.expect(target.type(), value);
      if (target instanceof Expr.Load load) {
        Variable.Role role = load.variable().role();
        TypeChecks.require(
            role.isState() || role == Variable.Role.SCRATCH, "a writable target", at);
      }
    }

    @Override
    public Kind kind() {
      return Kind.ASSIGN;
    }
  }

  /** Runs an expression for its effects. */
  record Evaluate(Expr value, Location at) implements Stmt {
    @Override
    public Kind kind() {
      return Kind.EVALUATE;
    }
  }

  /** Runs statements in order. */
  record Sequence(List<Stmt> statements, Location at) implements Stmt {
    public Sequence {
      statements = List.copyOf(statements);
    }

    @Override
    public Kind kind() {
      return Kind.SEQUENCE;
    }
  }

  /** Runs one of two statements. */
  record If(Expr condition, Stmt then, Stmt otherwise, Location at) implements Stmt {
    public If {
      TypeChecks.expect(Type.BOOL, condition);
    }

    @Override
    public Kind kind() {
      return Kind.IF;
    }
  }

  /** Runs the one case that has the value; nothing falls through. */
  record Switch(Expr value, SortedMap<Integer, Stmt> cases, Stmt otherwise, Location at)
      implements Stmt {
    public Switch {
      TypeChecks.expect(Type.I32, value);
      cases = Collections.unmodifiableSortedMap(new TreeMap<>(cases));
    }

    @Override
    public Kind kind() {
      return Kind.SWITCH;
    }
  }

  /** A statement that an {@link Exit} inside it can leave. */
  record Block(Label label, Stmt body, Location at) implements Stmt {
    @Override
    public Kind kind() {
      return Kind.BLOCK;
    }
  }

  /** Goes on after the enclosing block that has the label. */
  record Exit(Label label, Location at) implements Stmt {
    @Override
    public Kind kind() {
      return Kind.EXIT;
    }
  }

  /** Repeats until left. Each pass first spends one of {@link Limits#WORK_PER_STEP}. */
  record Loop(Stmt body, Location at) implements Stmt {
    @Override
    public Kind kind() {
      return Kind.LOOP;
    }
  }

  /** Leaves the procedure. */
  record Return(Expr value, Location at) implements Stmt {
    @Override
    public Kind kind() {
      return Kind.RETURN;
    }
  }

  /** Covers a goal. A goal may have several probes, or none if no code reaches it. */
  record Probe(Goal goal, Location at) implements Stmt {
    @Override
    public Kind kind() {
      return Kind.PROBE;
    }
  }

  /**
   * Prints the values by a {@link Printf} format. An execution that prints nothing must still
   * evaluate them.
   */
  record Print(String format, List<Expr> values, Location at) implements Stmt {
    public Print {
      values = List.copyOf(values);
    }

    @Override
    public Kind kind() {
      return Kind.PRINT;
    }
  }

  /**
   * Ends the step and the run at once. Goals probed before it count; the outputs do not.
   *
   * @param message what went wrong, or an assumption's name
   * @param isAssumption whether the inputs are to blame and not the model: see {@link Assumptions}
   */
  record Fail(String message, boolean isAssumption, ErrorKind error, Location at) implements Stmt {
    public Fail(String message, boolean isAssumption, Location at) {
      this(message, isAssumption, ErrorKind.FAULT, at);
    }

    public Fail(String message, Location at) {
      this(message, false, at);
    }

    @Override
    public Kind kind() {
      return Kind.FAIL;
    }
  }

  /** Ends the step at once and makes it the run's last. Its outputs count. */
  record Stop(Location at) implements Stmt {
    @Override
    public Kind kind() {
      return Kind.STOP;
    }
  }
}
