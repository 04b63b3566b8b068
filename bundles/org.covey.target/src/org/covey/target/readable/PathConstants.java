package org.covey.target.readable;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Stmt;

/**
 * Works out the bits in which a search remembers its path, where only one way leads to a place. The
 * waiting transition actions then need no test.
 */
final class PathConstants {
  private final Set<Local> paths;
  private final ExprFolding folding;

  PathConstants(Set<Local> paths, ExprFolding folding) {
    this.paths = paths;
    this.folding = folding;
  }

  Stmt in(Stmt body) {
    return Collections.disjoint(paths, StatementLists.localsAssignedIn(body).elementSet())
        ? body
        : follow(body, new HashMap<>());
  }

  /** Leaves in the map what is known after the statement. */
  private Stmt follow(Stmt whole, Map<Local, Expr> known) {
    if (whole instanceof Stmt.Sequence) {
      return StatementLists.mapParts(whole, each -> follow(each, known));
    }
    Set<Local> assigned = StatementLists.localsAssignedIn(whole).elementSet();
    if (whole instanceof Stmt.Loop) {
      known.keySet().removeAll(assigned);
    }
    Stmt stmt =
        StatementLists.mapParts(
            StatementLists.mapHead(
                whole, expr -> folding.expr(StatementLists.substituting(known).expr(expr))),
            part -> follow(part, new HashMap<>(known)));
    known.keySet().removeAll(assigned);
    if (stmt instanceof Stmt.Assign assign
        && assign.target() instanceof Expr.Get get
        && paths.contains(get.local())
        && assign.value() instanceof Expr.Const) {
      known.put(get.local(), assign.value());
    }
    return stmt;
  }
}
