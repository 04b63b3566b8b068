package org.covey.engine.reduce;

import java.util.List;
import java.util.function.Function;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;

/** Gives a machine other goals. */
final class Probes {
  private Probes() {}

  /** The machine with other code for each probe, and only the goals that this code has. */
  static Machine.Builder replace(Machine machine, Function<Stmt.Probe, Stmt> replacement) {
    Rewriter rewriter =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            return stmt instanceof Stmt.Probe probe ? replacement.apply(probe) : super.stmt(stmt);
          }
        };
    return machine.toBuilder().rewrite(rewriter::stmt).goals(List.of());
  }
}
