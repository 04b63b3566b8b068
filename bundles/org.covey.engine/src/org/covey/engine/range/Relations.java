package org.covey.engine.range;

import org.covey.core.machine.Relation;

/** Turns comparisons round. */
public final class Relations {
  private Relations() {}

  /** Says the same of swapped operands. */
  public static Relation mirrored(Relation relation) {
    return switch (relation) {
      case EQ, NE -> relation;
      case LT -> Relation.GT;
      case LE -> Relation.GE;
      case GT -> Relation.LT;
      case GE -> Relation.LE;
    };
  }
}
