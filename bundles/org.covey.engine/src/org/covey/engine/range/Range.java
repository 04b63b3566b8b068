package org.covey.engine.range;

import org.covey.core.machine.Domain;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;

/**
 * An interval of values of one type, and perhaps NaN. Its bounds are {@link Ranks}, so that one
 * order serves every type.
 */
public record Range(Type type, long low, long high, boolean nan) {
  public Range {
    if (low > high) {
      low = Long.MAX_VALUE;
      high = Long.MIN_VALUE;
    }
  }

  public static Range none(Type type) {
    return new Range(type, 1, 0, false);
  }

  /** Everything that the type can hold, infinities and NaN included. */
  public static Range all(Type type) {
    return new Range(type, Ranks.least(type), Ranks.greatest(type), type.isFloat());
  }

  public static Range of(Type type, long value) {
    if (type.isFloat() && Double.isNaN(type.decode(value))) {
      return new Range(type, 1, 0, true);
    }
    long rank = Ranks.of(type, value);
    return new Range(type, rank, rank, false);
  }

  /** The values that the domain contains: with either zero, both. */
  public static Range of(Domain domain) {
    Type type = domain.type();
    return all(type)
        .where(Relation.GE, of(type, domain.low()))
        .where(Relation.LE, of(type, domain.high()));
  }

  public static Range truth(boolean mayHold, boolean mayFail) {
    return new Range(Type.BOOL, mayFail ? 0 : 1, mayHold ? 1 : 0, false);
  }

  public boolean hasNumbers() {
    return low <= high;
  }

  public boolean isEmpty() {
    return !hasNumbers() && !nan;
  }

  public boolean isSingle() {
    return nan ? !hasNumbers() : low == high;
  }

  /** Whether it holds no more than so many values. */
  public boolean hasAtMost(long count) {
    return !nan && (!hasNumbers() || Long.compareUnsigned(high - low, count) < 0);
  }

  /** The least value, or NaN if there is no other. */
  public long least() {
    return hasNumbers() || !nan ? Ranks.valueAt(type, low) : type.encode(Double.NaN);
  }

  public long greatest() {
    return Ranks.valueAt(type, high);
  }

  public boolean contains(long value) {
    return includes(of(type, value));
  }

  public boolean includes(Range other) {
    return (nan || !other.nan) && low <= other.low && other.high <= high;
  }

  public Range join(Range other) {
    return includes(other)
        ? this
        : new Range(type, Math.min(low, other.low), Math.max(high, other.high), nan || other.nan);
  }

  public Range meet(Range other) {
    return new Range(type, Math.max(low, other.low), Math.min(high, other.high), nan && other.nan);
  }

  public Range withNan(boolean possible) {
    return new Range(type, low, high, possible);
  }

  /** Its values that stand in the relation to some value of the other. */
  public Range where(Relation relation, Range other) {
    if (!other.hasNumbers()) {
      return relation == Relation.NE && other.nan ? this : none(type);
    }
    // The two zeros of a float type compare equal.
    long lowest = Ranks.lowestEqual(type, other.low);
    long highest = Ranks.highestEqual(type, other.high);
    return switch (relation) {
      case EQ -> meet(new Range(type, lowest, highest, false));
      case LE -> meet(new Range(type, low, highest, false));
      case GE -> meet(new Range(type, lowest, high, false));
      case LT -> below(Ranks.lowestEqual(type, other.high));
      case GT -> above(Ranks.highestEqual(type, other.low));
      case NE ->
          other.nan || Ranks.highestEqual(type, other.low) != highest
              ? this
              : below(lowest).join(above(highest)).withNan(nan);
    };
  }

  /** Its values for which the comparison with some value of the other has the outcome. */
  public Range where(Relation relation, Range other, boolean outcome) {
    if (outcome) {
      return where(relation, other);
    }
    Range ordered = where(relation.opposite(), other);
    if (relation == Relation.EQ || relation == Relation.NE) {
      return ordered;
    }
    return other.nan ? this : ordered.withNan(nan);
  }

  /** The outcomes of comparing a value of this range with one of the other. */
  public Range compare(Relation relation, Range other) {
    return truth(!where(relation, other).isEmpty(), !where(relation, other, false).isEmpty());
  }

  /** Its numbers of a lower rank. */
  public Range below(long rank) {
    return rank <= low
        ? none(type)
        : new Range(type, low, Math.min(high, Ranks.previous(type, rank)), false);
  }

  /** Its numbers of a higher rank. */
  public Range above(long rank) {
    return rank >= high
        ? none(type)
        : new Range(type, Math.max(low, Ranks.next(type, rank)), high, false);
  }

  /** The value nearest to zero. */
  public long simplest() {
    if (contains(0) || !hasNumbers()) {
      return hasNumbers() ? 0 : least();
    }
    return low > Ranks.of(type, 0) ? least() : greatest();
  }
}
