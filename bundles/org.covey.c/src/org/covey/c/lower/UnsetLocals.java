package org.covey.c.lower;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;

/**
 * Makes it a fault to read a variable that was declared without a value and has not been given one,
 * since no expected output could be right after that. Only reads that might come first are checked.
 */
final class UnsetLocals {

  private final Map<Local, Integer> numbers = new HashMap<>();
  private final Map<Label, BitSet> atExits = new HashMap<>();
  private final Set<Expr.Get> doubtful = new HashSet<>();

  private UnsetLocals(List<Local> candidates) {

    candidates.forEach(local -> numbers.putIfAbsent(local, numbers.size()));
  }

  static Stmt checked(Stmt body, List<Local> declaredWithoutValue) {
    UnsetLocals analysis = new UnsetLocals(declaredWithoutValue);
    BitSet unset = new BitSet();
    unset.set(0, analysis.numbers.size());
    if (!unset.isEmpty()) {
      analysis.follow(body, unset);
    }
    return analysis.doubtful.isEmpty() ? body : analysis.new Checks().stmt(body);
  }

  /** Updates the set of the locals that may be unset, from before the node to after it. */
  private void follow(Node node, BitSet unset) {
    List<? extends Node> parts = Trees.children(node);
    if (node instanceof Stmt.Assign assign && assign.target() instanceof Expr.Get target) {
      follow(assign.value(), unset);
      unset.clear(numberOf(target));
    } else if (node instanceof Expr.Get get && unset.get(numberOf(get))) {
      doubtful.add(get);
    } else if (node instanceof Stmt.If
        || node instanceof Stmt.Switch
        || node instanceof Expr.Choose
        || node instanceof Expr.Logic) {
      follow(parts.get(0), unset);
      BitSet before = (BitSet) unset.clone();
      if (!(node instanceof Expr.Logic)) {
        unset.clear();
      }
      for (Node arm : parts.subList(1, parts.size())) {
        BitSet after = (BitSet) before.clone();
        follow(arm, after);
        unset.or(after);
      }
    } else {
      parts.forEach(part -> follow(part, unset));
      if (node instanceof Stmt.Exit exit) {
        atExits.computeIfAbsent(exit.label(), key -> new BitSet()).or(unset);
      } else if (node instanceof Stmt.Block block) {
        unset.or(atExits.getOrDefault(block.label(), new BitSet()));
      }
      if (node instanceof Stmt.Exit
          || node instanceof Stmt.Return
          || node instanceof Stmt.Fail
          || node instanceof Stmt.Loop) {
        unset.clear();
      }
    }
  }

  /** Other locals share a number that is never in the set. */
  private int numberOf(Expr.Get get) {
    return numbers.getOrDefault(get.local(), numbers.size());
  }

  private final class Checks extends Rewriter {
    private final Map<Local, Local> flags = new HashMap<>();

    Checks() {
      doubtful.forEach(
          get ->
              flags.computeIfAbsent(
                  get.local(), key -> new Local(key.name() + " is set", Type.BOOL)));
    }

    @Override
    public Expr expr(Expr expr) {
      if (!(expr instanceof Expr.Get get) || !doubtful.contains(get)) {
        return super.expr(expr);
      }
      Code code = new Code(get.at());
      Expr isSet = code.get(Objects.requireNonNull(flags.get(get.local())));
      return code.after(
          code.when(code.not(isSet), code.fail(get.local().name() + " is read before it is set")),
          get);
    }

    @Override
    public Stmt stmt(Stmt stmt) {
      Code code = new Code(stmt.at());
      Local flag =
          stmt instanceof Stmt.Assign assign && assign.target() instanceof Expr.Get get
              ? flags.get(get.local())
              : null;
      return flag == null
          ? super.stmt(stmt)
          : code.sequence(super.stmt(stmt), code.assign(flag, code.bool(true)));
    }
  }
}
