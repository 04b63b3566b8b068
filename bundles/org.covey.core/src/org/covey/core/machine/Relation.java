package org.covey.core.machine;

/** Comparisons. Floats compare as in IEEE 754: with a NaN only {@link #NE} holds. */
public enum Relation {
  EQ("=="),
  NE("!="),
  LT("<"),
  LE("<="),
  GT(">"),
  GE(">=");

  private final String symbol;

  Relation(String symbol) {
    this.symbol = symbol;
  }

  public static Relation of(String symbol) {
    for (Relation relation : values()) {
      if (relation.symbol.equals(symbol)) {
        return relation;
      }
    }
    throw new IllegalArgumentException(symbol);
  }

  public String symbol() {
    return symbol;
  }

  /** Holds where this does not, unless an operand is a NaN. */
  public Relation opposite() {
    return switch (this) {
      case EQ -> NE;
      case NE -> EQ;
      case LT -> GE;
      case LE -> GT;
      case GT -> LE;
      case GE -> LT;
    };
  }

  /** Says the same of swapped operands. */
  public Relation mirrored() {
    return switch (this) {
      case EQ, NE -> this;
      case LT -> GT;
      case LE -> GE;
      case GT -> LT;
      case GE -> LE;
    };
  }

  public boolean test(Type type, long a, long b) {
    if (!type.isFloat()) {
      return holdsFor(type == Type.U64 ? Long.compareUnsigned(a, b) : Long.compare(a, b));
    }
    double x = type.decode(a);
    double y = type.decode(b);
    if (Double.isNaN(x) || Double.isNaN(y)) {
      return this == NE;
    }
    return holdsFor(x == y ? 0 : Double.compare(x, y));
  }

  private boolean holdsFor(int order) {
    return switch (this) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case LT -> order < 0;
      case LE -> order <= 0;
      case GT -> order > 0;
      case GE -> order >= 0;
    };
  }
}
