package org.covey.target.readable;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Label;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;

/**
 * Makes a loop of each cycle of junctions. The lowering has one loop around all of a search, and a
 * switch at its head that resumes at the junction; that stays where a cycle can be entered in the
 * middle.
 */
final class JunctionLoops {
  private final Code code;

  /** A junction's code follows the block with its label. Both are in the order of the code. */
  private final List<Label> labels = new ArrayList<>();

  private final List<Stmt> parts = new ArrayList<>();

  /** By the position of a junction that is jumped back to: the last part in its loop. */
  private final SortedMap<Integer, Integer> ends = new TreeMap<>();

  private final Map<Integer, Label> repeats = new HashMap<>();

  private JunctionLoops(Code code) {
    this.code = code;
  }

  /** The count runs wherever the one loop would start a pass. Empty if this is another loop. */
  static Optional<Stmt> of(Stmt.Loop loop, Stmt count) {
    if (!(loop.body() instanceof Stmt.Block again)) {
      return Optional.empty();
    }
    JunctionLoops loops = new JunctionLoops(new Code(loop.at()));
    Stmt inner = again.body();
    while (inner instanceof Stmt.Sequence both
        && both.statements().size() == 2
        && both.statements().get(0) instanceof Stmt.Block before) {
      loops.labels.add(0, before.label());
      loops.parts.add(0, both.statements().get(1));
      inner = before.body();
    }
    if (!(inner instanceof Stmt.Switch) || loops.parts.isEmpty()) {
      return Optional.empty();
    }
    loops.findCycles(again.label(), count);
    return loops.areEnteredAtTheirHeads()
        ? Optional.of(loops.code.sequence(count, loops.nested(0, loops.parts.size() - 1)))
        : Optional.empty();
  }

  private void findCycles(Label again, Stmt count) {
    for (int i = 0; i < parts.size(); i++) {
      parts.set(i, jumpingBack(parts.get(i), i, again, count));
    }
    // A loop that starts inside another must end inside it too.
    for (int head : Lists.reverse(List.copyOf(ends.keySet()))) {
      ends.tailMap(head + 1)
          .forEach(
              (later, end) ->
                  ends.computeIfPresent(
                      head, (key, own) -> later <= own ? Math.max(own, end) : own));
    }
  }

  private Stmt jumpingBack(Stmt stmt, int from, Label again, Stmt count) {
    if (stmt instanceof Stmt.Sequence jump
        && jump.statements().size() == 2
        && jump.statements().get(1) instanceof Stmt.Exit exit
        && exit.label().equals(again)
        && jump.statements().get(0) instanceof Stmt.Assign resume
        && resume.value() instanceof Expr.Const to) {
      int head = (int) to.value();
      ends.merge(head, from, Math::max);
      return code.sequence(
          count,
          code.exit(repeats.computeIfAbsent(head, key -> new Label("repeat " + labels.get(key)))));
    }
    return StatementLists.mapParts(stmt, part -> jumpingBack(part, from, again, count));
  }

  private boolean areEnteredAtTheirHeads() {
    for (int from = 0; from < parts.size(); from++) {
      for (Stmt.Exit jump : Trees.find(parts.get(from), Stmt.Exit.class)) {
        int to = labels.indexOf(jump.label());
        if (ends.tailMap(from + 1).entrySet().stream()
            .anyMatch(loop -> loop.getKey() < to && to <= loop.getValue())) {
          return false;
        }
      }
    }
    return true;
  }

  private Stmt nested(int first, int last) {
    Stmt body = code.nothing();
    int next = first;
    while (next <= last) {
      Integer end = ends.remove(next);
      Stmt part =
          end == null
              ? parts.get(next)
              : code.loop(code.block(Objects.requireNonNull(repeats.get(next)), nested(next, end)));
      body = next == first ? part : code.sequence(code.block(labels.get(next), body), part);
      next = (end == null ? next : end) + 1;
    }
    return body;
  }
}
