package org.covey.core.interpret;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.interpret.Expressions.Value;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Printf;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;

/** What each statement does. */
final class Statements {
  /** Returns {@link #NEXT}, {@link #RETURN}, or the number of the label being left. */
  interface Action {
    int run(long[] frame);
  }

  static final int NEXT = 0;
  private static final int RETURN = -1;

  private final Program program;
  private final Routine routine;
  private final Expressions expressions;
  private final Map<Label, Integer> labels = new HashMap<>();

  Statements(Program program, Routine routine) {
    this.program = program;
    this.routine = routine;
    expressions = new Expressions(program, routine, this);
  }

  Action of(Stmt stmt) {
    if (stmt instanceof Stmt.Assign s) {
      return assign(s);
    } else if (stmt instanceof Stmt.Evaluate s) {
      Value value = expressions.of(s.value());
      return frame -> {
        value.in(frame);
        return NEXT;
      };
    } else if (stmt instanceof Stmt.Sequence s) {
      return sequence(s);
    } else if (stmt instanceof Stmt.If s) {
      Value condition = expressions.of(s.condition());
      Action then = of(s.then());
      Action otherwise = of(s.otherwise());
      return frame -> condition.in(frame) != 0 ? then.run(frame) : otherwise.run(frame);
    } else if (stmt instanceof Stmt.Switch s) {
      return select(s);
    } else if (stmt instanceof Stmt.Block s) {
      return block(s);
    } else if (stmt instanceof Stmt.Exit s) {
      int label = numberOf(s.label());
      return frame -> label;
    } else if (stmt instanceof Stmt.Loop s) {
      return loop(s);
    } else if (stmt instanceof Stmt.Return s) {
      Value value = expressions.of(s.value());
      return frame -> {
        frame[Routine.RESULT] = value.in(frame);
        return RETURN;
      };
    } else if (stmt instanceof Stmt.Probe s) {
      int goal = program.machine.indexOf(s.goal());
      return frame -> {
        program.observer.covered(goal);
        return NEXT;
      };
    } else if (stmt instanceof Stmt.Print s) {
      return print(s);
    }
    Outcome outcome = Outcome.of(stmt);
    return frame -> {
      throw new Halt(outcome);
    };
  }

  private Action assign(Stmt.Assign assign) {
    Value value = expressions.of(assign.value());
    if (assign.target() instanceof Expr.Get get) {
      int place = routine.placeOf(get.local());
      return frame -> {
        frame[place] = value.in(frame);
        return NEXT;
      };
    }
    Value slot = expressions.slotOf((Expr.Load) assign.target());
    long[] memory = program.memory;
    return frame -> {
      memory[(int) slot.in(frame)] = value.in(frame);
      return NEXT;
    };
  }

  private Action sequence(Stmt.Sequence sequence) {
    Action[] actions = sequence.statements().stream().map(this::of).toArray(Action[]::new);
    return frame -> {
      for (Action action : actions) {
        int signal = action.run(frame);
        if (signal != NEXT) {
          return signal;
        }
      }
      return NEXT;
    };
  }

  private Action select(Stmt.Switch select) {
    Value value = expressions.of(select.value());
    int[] keys = select.cases().keySet().stream().mapToInt(Integer::intValue).toArray();
    Action[] cases = select.cases().values().stream().map(this::of).toArray(Action[]::new);
    Action otherwise = of(select.otherwise());
    return frame -> {
      int found = Arrays.binarySearch(keys, (int) value.in(frame));
      return (found >= 0 ? cases[found] : otherwise).run(frame);
    };
  }

  private Action block(Stmt.Block block) {
    int label = numberOf(block.label());
    Action body = of(block.body());
    return frame -> {
      int signal = body.run(frame);
      return signal == label ? NEXT : signal;
    };
  }

  private Action loop(Stmt.Loop loop) {
    Action body = of(loop.body());
    return frame -> {
      int signal = NEXT;
      while (signal == NEXT) {
        program.spendWork(loop.at());
        signal = body.run(frame);
      }
      return signal;
    };
  }

  private Action print(Stmt.Print print) {
    List<Type> types = print.values().stream().map(Expr::type).toList();
    List<Value> values = print.values().stream().map(expressions::of).toList();
    return frame -> {
      long[] numbers = values.stream().mapToLong(value -> value.in(frame)).toArray();
      program.observer.printed(Printf.format(print.format(), types, numbers));
      return NEXT;
    };
  }

  private int numberOf(Label label) {
    return labels.computeIfAbsent(label, key -> labels.size() + 1);
  }
}
