package org.covey.c.memory;

import org.covey.c.type.CType;
import org.covey.core.machine.Expr;

/** What a C expression gives. The expression of a struct is its address. */
public record Value(CType type, Expr expr, Targets targets) {
  public static Value of(CType type, Expr expr) {
    return new Value(type, expr, Targets.NONE);
  }

  public Value with(Expr other) {
    return new Value(type, other, targets);
  }

  public Value as(CType other) {
    return new Value(other, expr, targets);
  }
}
