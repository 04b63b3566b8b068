package org.covey.c.lower;

import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/**
 * Cuts short the loops that only poll a register. It keeps its value during a step, so a second
 * pass would be like the first, and the fault can name its cause at once.
 */
final class WaitingLoops extends Rewriter {
  private final Set<Variable> registers;

  WaitingLoops(Set<Variable> registers) {
    this.registers = registers;
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    Stmt rewritten = super.stmt(stmt);
    if (!(rewritten instanceof Stmt.Loop loop) || changesSomething(loop)) {
      return rewritten;
    }
    Code code = new Code(loop.at());
    return Trees.find(loop, Expr.Load.class).stream()
        .map(Expr.Load::variable)
        .filter(registers::contains)
        .findFirst()
        .map(
            register ->
                code.sequence(
                    loop.body(),
                    code.fail(
                        ErrorKind.LOOP,
                        "this loop waits for ever unless " + register.name() + " changes")))
        .orElse(rewritten);
  }

  /** Or has a temporary that counts, as a loop that copies does. */
  private static boolean changesSomething(Stmt.Loop loop) {
    return CCalls.hasEffects(loop)
        || Trees.find(loop, Stmt.Assign.class).stream()
            .anyMatch(
                assign ->
                    Trees.find(assign.value(), Expr.Get.class).stream()
                        .anyMatch(get -> get.local().equals(((Expr.Get) assign.target()).local())));
  }
}
