package org.covey.engine.formula;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;

/**
 * All that some code may write and cover, through its calls too.
 *
 * @param locals only those of the procedure that holds the code
 */
public record Effects(Set<Variable> variables, Set<Local> locals, BitSet goals) {
  public static Effects of(Machine machine, Stmt code) {
    Effects effects = new Effects(new LinkedHashSet<>(), new LinkedHashSet<>(), new BitSet());
    Set<Procedure> called = new HashSet<>();
    Deque<Stmt> pending = new ArrayDeque<>(List.of(code));
    for (boolean own = true; !pending.isEmpty(); own = false) {
      Set<Local> locals = own ? effects.locals : new HashSet<>();
      Trees.forEach(
          pending.pop(),
          node -> {
            if (node instanceof Stmt.Assign assign && assign.target() instanceof Expr.Load load) {
              effects.variables.add(load.variable());
            } else if (node instanceof Stmt.Assign assign) {
              locals.add(((Expr.Get) assign.target()).local());
            } else if (node instanceof Stmt.Probe probe) {
              effects.goals.set(machine.indexOf(probe.goal()));
            } else if (node instanceof Expr.Call call && called.add(call.procedure())) {
              pending.add(machine.body(call.procedure()));
            }
          });
    }
    return effects;
  }
}
