package org.covey.target.readable;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/** Turns jumps into nested branches, where that needs no copy of any code. */
final class JumpRemoval {
  /** The lowering's name for the block that {@code continue} leaves, which reads well as it is. */
  private static final String PASS = "pass";

  private JumpRemoval() {}

  /** Without the exits that are the last thing in it, or can be made so by an {@code else}. */
  static Stmt withoutLastExits(Stmt.Block block) {
    Label label = block.label();
    Stmt body =
        label.toString().equals(PASS) || StatementLists.exitsTo(label, block.body()) == 0
            ? block.body()
            : nested(block.body(), label);
    if (StatementLists.exitsTo(label, body) == 0) {
      return body;
    }
    Code code = new Code(block.at());
    List<Stmt> steps = StatementLists.of(body);
    // A loop that is the whole block can be left by a break.
    if (steps.remove(steps.size() - 1) instanceof Stmt.Loop loop
        && StatementLists.exitsTo(label, code.sequence(steps)) == 0) {
      steps.add(testingFirst(loop, label, code));
      return code.sequence(steps);
    }
    return code.block(label, body);
  }

  /** If the loop is one branch or the other, what its only way out does can follow it. */
  private static Stmt testingFirst(Stmt.Loop loop, Label label, Code code) {
    if (loop.body() instanceof Stmt.If test && StatementLists.exitsTo(label, loop) == 1) {
      boolean leavesIfTrue = StatementLists.exitsTo(label, test.then()) == 1;
      List<Stmt> leaving = StatementLists.of(leavesIfTrue ? test.then() : test.otherwise());
      if (leaving.size() > 1
          && leaving.remove(leaving.size() - 1) instanceof Stmt.Exit exit
          && exit.label().equals(label)) {
        Stmt head =
            code.when(
                leavesIfTrue ? test.condition() : ExprFolding.negated(test.condition()), exit);
        leaving.add(
            0,
            code.block(
                label,
                code.loop(code.sequence(head, leavesIfTrue ? test.otherwise() : test.then()))));
        return code.sequence(leaving);
      }
    }
    return code.block(label, loop);
  }

  private static Stmt nested(Stmt stmt, Label label) {
    Code code = new Code(stmt.at());
    List<Stmt> steps = StatementLists.of(stmt);
    int first = 0;
    while (first < steps.size() && StatementLists.exitsTo(label, steps.get(first)) == 0) {
      first++;
    }
    if (first == steps.size()) {
      return stmt;
    }
    Stmt leaving = steps.get(first);
    Stmt rest = code.sequence(steps.subList(first + 1, steps.size()));
    List<Stmt> result = new ArrayList<>(steps.subList(0, first));
    if (leaving instanceof Stmt.Exit) {
      return code.sequence(result);
    } else if (StatementLists.isEmpty(rest) && !(leaving instanceof Stmt.Loop)) {
      result.add(StatementLists.mapParts(leaving, part -> nested(part, label)));
    } else if (waysOut(leaving) == 1) {
      result.add(StatementLists.mapParts(followedBy(leaving, rest), part -> nested(part, label)));
    } else {
      result.add(leaving);
      result.addAll(StatementLists.of(nested(rest, label)));
    }
    return code.sequence(result);
  }

  /** Of a branching statement: how many of its branches go on to the next statement. */
  private static long waysOut(Stmt stmt) {
    return stmt instanceof Stmt.If || stmt instanceof Stmt.Switch
        ? StatementLists.partsOf(stmt).stream().filter(StatementLists::completes).count()
        : 0;
  }

  private static Stmt followedBy(Stmt branching, Stmt rest) {
    return StatementLists.mapParts(
        branching,
        part -> StatementLists.completes(part) ? new Code(part.at()).sequence(part, rest) : part);
  }

  /**
   * A junction's code follows the block that the jumps to it leave. It moves to the jump if there
   * is only one, or if it is but a jump itself.
   */
  static List<Stmt> withJunctionsNested(List<Stmt> steps) {
    if (steps.isEmpty() || StatementLists.completes(steps.get(steps.size() - 1))) {
      return steps;
    }
    for (int i = steps.size() - 2; i >= 0; i--) {
      if (steps.get(i) instanceof Stmt.Block block
          && !StatementLists.completes(block.body())
          && !leavesLoop(block)) {
        Stmt rest = new Code(block.at()).sequence(steps.subList(i + 1, steps.size()));
        boolean isJump =
            rest instanceof Stmt.Exit
                || (rest instanceof Stmt.Return last && last.value() instanceof Expr.Const);
        if (isJump || StatementLists.exitsTo(block.label(), block.body()) == 1) {
          List<Stmt> result = new ArrayList<>(steps.subList(0, i));
          result.add(
              StatementLists.mapSimple(
                  block.body(),
                  each ->
                      each instanceof Stmt.Exit exit && exit.label().equals(block.label())
                          ? rest
                          : each));
          return result;
        }
      }
    }
    return steps;
  }

  private static boolean leavesLoop(Stmt.Block block) {
    return Trees.find(block, Stmt.Loop.class).stream()
        .anyMatch(loop -> StatementLists.exitsTo(block.label(), loop) > 0);
  }

  /** For a procedure without a result: the returns after which nothing would run anyway. */
  static Stmt withoutLastReturns(Stmt stmt) {
    Code code = new Code(stmt.at());
    List<Stmt> steps = StatementLists.of(stmt);
    if (steps.isEmpty()) {
      return stmt;
    }
    Stmt last = steps.remove(steps.size() - 1);
    if (!(last instanceof Stmt.Return)) {
      steps.add(
          last instanceof Stmt.Loop
              ? last
              : StatementLists.mapParts(last, JumpRemoval::withoutLastReturns));
    }
    return code.sequence(steps);
  }
}
