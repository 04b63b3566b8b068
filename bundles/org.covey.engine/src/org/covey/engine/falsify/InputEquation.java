package org.covey.engine.falsify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Layout;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Temporal;
import org.covey.core.machine.Type;

/**
 * An atom that compares an input with something that varies, as {@code demand == previous(level)}.
 * No draw would ever make the two equal, so a plan can follow the other side instead.
 *
 * @param input its place among the machine's inputs
 */
record InputEquation(int input, Expr other) {
  static List<InputEquation> in(List<Temporal.Atom> atoms, Machine machine) {
    List<InputEquation> found = new ArrayList<>();
    for (Temporal.Atom atom : atoms) {
      if (bare(atom.value()) instanceof Expr.Compare compare && Margins.equates(compare)) {
        of(compare.left(), compare.right(), machine)
            .or(() -> of(compare.right(), compare.left(), machine))
            .ifPresent(found::add);
      }
    }
    return found;
  }

  private static Optional<InputEquation> of(Expr side, Expr other, Machine machine) {
    if (bare(side) instanceof Expr.Load load
        && load.variable().role().isInput()
        && load.fixedElement() >= 0
        && load.type() != Type.BOOL
        && !(other instanceof Expr.Const)) {
      Layout layout = machine.layout();
      int input = layout.slotOf(load.variable()) + load.fixedElement() - layout.stateEnd();
      return Optional.of(new InputEquation(input, other));
    }
    return Optional.empty();
  }

  private static Expr bare(Expr expr) {
    return expr instanceof Expr.Cast || expr instanceof Expr.Condition
        ? bare(expr.operand(0))
        : expr;
  }
}
