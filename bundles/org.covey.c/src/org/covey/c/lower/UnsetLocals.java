package org.covey.c.lower;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.source.Location;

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
    if (unset.isEmpty()) {
      return body;
    }
    analysis.follow(body, unset);
    return analysis.new Checks().stmt(body);
  }

  /** Marks where the variable loses any value of a loop's last pass, until {@link #checked}. */
  static Stmt declaration(Local local) {
    Code code = new Code(Location.NONE);
    return code.evaluate(code.get(local));
  }

  private static Optional<Expr.Get> declaredBy(Node node) {
    return node instanceof Stmt.Evaluate run
            && run.value() instanceof Expr.Get get
            && run.equals(declaration(get.local()))
        ? Optional.of(get)
        : Optional.empty();
  }

  /** Updates the set of the locals that may be unset, from before the node to after it. */
  private void follow(Node node, BitSet unset) {
    List<? extends Node> parts = Trees.children(node);
    if (node instanceof Stmt.Assign assign && assign.target() instanceof Expr.Get target) {
      follow(assign.value(), unset);
      unset.clear(numberOf(target));
      return;
    } else if (declaredBy(node).isPresent()) {
      unset.set(numberOf(declaredBy(node).get()));
      return;
    }
    switch (node.behaviour()) {
      case GET -> {
        if (unset.get(numberOf((Expr.Get) node))) {
          doubtful.add((Expr.Get) node);
        }
      }
      case BRANCH, SHORT_CIRCUIT -> {
        follow(parts.get(0), unset);
        BitSet before = (BitSet) unset.clone();
        if (node.behaviour() == Node.Behaviour.BRANCH) {
          unset.clear();
        }
        for (Node arm : parts.subList(1, parts.size())) {
          BitSet after = (BitSet) before.clone();
          follow(arm, after);
          unset.or(after);
        }
      }
      case BLOCK -> {
        follow(parts.get(0), unset);
        unset.or(atExits.getOrDefault(((Stmt.Block) node).label(), new BitSet()));
      }
      case EXIT -> {
        atExits.computeIfAbsent(((Stmt.Exit) node).label(), key -> new BitSet()).or(unset);
        unset.clear();
      }
      case RETURN, FAIL, LOOP -> {
        parts.forEach(part -> follow(part, unset));
        unset.clear();
      }
      case PLAIN, LOAD, CALL, ASSIGN, PROBE, PRINT, STOP ->
          parts.forEach(part -> follow(part, unset));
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
          code.when(
              code.not(isSet),
              code.fail(ErrorKind.UNSET, get.local().name() + " is read before it is set")),
          get);
    }

    @Override
    public Stmt stmt(Stmt stmt) {
      Code code = new Code(stmt.at());
      if (declaredBy(stmt).isPresent()) {
        return declaredBy(stmt)
            .map(declared -> flags.get(declared.local()))
            .map(isSet -> code.assign(isSet, code.bool(false)))
            .orElse(code.nothing());
      }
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
