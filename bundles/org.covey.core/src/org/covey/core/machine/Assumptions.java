package org.covey.core.machine;

import java.util.List;
import java.util.Optional;

/**
 * How assumptions stand in a machine's code. The step first calls a procedure that checks each of
 * them and only then remembers values for the next step, so a step that breaks one runs no probe
 * and changes no state. What the procedure calls is called from nowhere else.
 */
public final class Assumptions {
  private Assumptions() {}

  /** Ends the run unless the condition holds. */
  public static Stmt check(Claim assumption, Expr condition) {
    Code code = new Code(assumption.at());
    return code.when(condition, code.nothing(), new Stmt.Fail(assumption.name(), true, code.at()));
  }

  /** The machine whose step starts with this code: the checks, then what they remember. */
  public static Machine.Builder add(Machine machine, Stmt checks) {
    Procedure procedure = new Procedure("assumptions");
    Stmt step = machine.body(machine.step());
    Code code = new Code(step.at());
    return machine.toBuilder()
        .define(procedure, checks)
        .define(machine.step(), code.sequence(code.run(procedure), step));
  }

  /** What each step must satisfy. They read the inputs and the state before the step. */
  public static List<Expr> conditionsOf(Machine machine) {
    return machine.bodies().values().stream().flatMap(body -> conditionsIn(body).stream()).toList();
  }

  private static List<Expr> conditionsIn(Stmt stmt) {
    if (stmt instanceof Stmt.Sequence sequence) {
      return sequence.statements().stream().flatMap(each -> conditionsIn(each).stream()).toList();
    }
    return stmt instanceof Stmt.If check
            && check.otherwise() instanceof Stmt.Fail fail
            && fail.isAssumption()
        ? List.of(check.condition())
        : List.of();
  }

  /** The procedure with the checks, if there are any. */
  public static Optional<Procedure> procedureOf(Machine machine) {
    return machine.bodies().keySet().stream()
        .filter(procedure -> !conditionsIn(machine.body(procedure)).isEmpty())
        .findFirst();
  }

  /** The machine that takes any inputs. It has the same variables, goals and specification. */
  public static Machine without(Machine machine) {
    return procedureOf(machine).map(checks -> without(machine, checks)).orElse(machine);
  }

  private static Machine without(Machine machine, Procedure checks) {
    Rewriter uncalled =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            return stmt instanceof Stmt.Evaluate run
                    && run.value() instanceof Expr.Call call
                    && call.procedure().equals(checks)
                ? new Code(stmt.at()).nothing()
                : super.stmt(stmt);
          }
        };
    Machine.Builder builder = machine.toBuilder().remove(checks);
    Trees.calledFrom(machine.body(checks), machine.bodies()).forEach(builder::remove);
    return builder.rewrite(uncalled::stmt).build();
  }
}
