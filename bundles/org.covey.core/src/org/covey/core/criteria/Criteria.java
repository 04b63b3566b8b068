package org.covey.core.criteria;

import java.util.EnumSet;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;

/** Gives a machine the goals of the wanted criteria, and no others. */
public final class Criteria {
  private Criteria() {}

  /** The criteria that have a goal in the machine and are used unless the user names others. */
  public static Set<Criterion> defaults(Machine machine) {
    Set<Criterion> fitting = fitting(machine);
    fitting.remove(Criterion.SUBPATH);
    return fitting;
  }

  /** The criteria that have a goal in the machine, apart from those whose goals an engine makes. */
  public static Set<Criterion> fitting(Machine machine) {
    Set<Criterion> fitting = EnumSet.noneOf(Criterion.class);
    machine.goals().forEach(goal -> fitting.add(goal.criterion()));
    return fitting;
  }

  public static Machine apply(Machine machine, Set<Criterion> wanted) {
    return apply(machine, wanted, Independence.MASKING);
  }

  /**
   * The machine as a front end made it, with the same inputs, outputs and behaviour but with the
   * wanted goals only. Its structure still names the goals of every state, transition and column.
   */
  public static Machine apply(Machine machine, Set<Criterion> wanted, Independence independence) {
    Rewriter selection =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            return stmt instanceof Stmt.Probe probe && !wanted.contains(probe.goal().criterion())
                ? new Code(stmt.at()).nothing()
                : super.stmt(stmt);
          }
        };
    return machine.toBuilder()
        .rewrite(selection::stmt)
        .goals(machine.goals().stream().filter(goal -> wanted.contains(goal.criterion())).toList())
        .build();
  }
}
