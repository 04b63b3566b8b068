package org.covey.core.machine;

import java.util.List;
import java.util.Optional;

/**
 * How assumptions stand in a machine's code. The step checks them first, so a step that breaks one
 * runs no probe and changes no state. What the checks call is called from nowhere else.
 */
public final class Assumptions {
  private static final String CHECK = "$assume";
  private static final String REMEMBER = "$remember";

  private Assumptions() {}

  /** Ends the run unless the condition holds. */
  public static Stmt check(Claim assumption, Expr condition) {
    Code code = new Code(assumption.at());
    return code.when(condition, code.nothing(), new Stmt.Fail(assumption.name(), true, code.at()));
  }

  /** The machine whose step starts with the checks, and ends by remembering what they need. */
  public static Machine.Builder add(Machine machine, List<Stmt> checks, Stmt remember) {
    Procedure first = new Procedure(CHECK);
    Procedure last = new Procedure(REMEMBER);
    Stmt step = machine.body(machine.step());
    Code code = new Code(step.at());
    return machine.toBuilder()
        .define(first, code.sequence(checks))
        .define(last, remember)
        .define(machine.step(), code.sequence(code.run(first), step, code.run(last)));
  }

  /** The procedure that holds the checks, if the machine has any. */
  public static Optional<Procedure> checkOf(Machine machine) {
    return machine.bodies().keySet().stream().filter(each -> each.name().equals(CHECK)).findFirst();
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

  /** The machine that takes any inputs. It has the same variables, goals and specification. */
  public static Machine without(Machine machine) {
    List<Procedure> added =
        machine.bodies().keySet().stream().filter(Assumptions::isAdded).toList();
    if (added.isEmpty()) {
      return machine;
    }
    Machine.Builder builder = machine.toBuilder();
    for (Procedure procedure : added) {
      builder.remove(procedure);
      Trees.calledFrom(machine.body(procedure), machine.bodies()).forEach(builder::remove);
    }
    Rewriter uncalled =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            return stmt instanceof Stmt.Evaluate run
                    && run.value() instanceof Expr.Call call
                    && isAdded(call.procedure())
                ? new Code(stmt.at()).nothing()
                : super.stmt(stmt);
          }
        };
    return builder.rewrite(uncalled::stmt).build();
  }

  private static boolean isAdded(Procedure procedure) {
    return procedure.name().equals(CHECK) || procedure.name().equals(REMEMBER);
  }
}
