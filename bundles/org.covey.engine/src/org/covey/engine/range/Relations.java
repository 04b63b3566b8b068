package org.covey.engine.range;

import org.covey.core.machine.Relation;

/** Turns comparisons round. */
public final class Relations {
  private Relations() {}

  /** Holds when the relation does not, unless an operand is NaN. */
  public static Relation opposite(Relation relation) {
    return switch (relation) {
      case EQ -> Relation.NE;
      case NE -> Relation.EQ;
      case LT -> Relation.GE;
      case LE -> Relation.GT;
      case GT -> Relation.LE;
      case GE -> Relation.LT;
    };
  }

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
