package org.covey.language.table.edit;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import java.util.Optional;
import org.covey.language.model.Binary;
import org.covey.language.model.Data;
import org.covey.language.model.Expression;
import org.covey.language.model.NumberLiteral;
import org.covey.language.model.RowTest;
import org.covey.language.model.TypeSpec;
import org.covey.language.model.Unary;
import org.jspecify.annotations.Nullable;

/** The whole numbers for which a condition holds, where all its bounds are written as numbers. */
final class Extents {
  private Extents() {}

  /** Empty unless the variable is declared as a plain range of whole numbers. */
  static Optional<ImmutableRangeSet<Long>> of(Expression condition, Data variable) {
    TypeSpec type = variable.getType();
    return type == null || type.getName() != null
        ? Optional.empty()
        : between(type.getLow(), type.getHigh())
            .flatMap(all -> of(condition).map(all::intersection));
  }

  private static Optional<ImmutableRangeSet<Long>> of(Expression condition) {
    if (condition instanceof Binary both) {
      boolean and = both.getOperator().equals("&&");
      return of(both.getLeft())
          .flatMap(left -> of(both.getRight()).map(and ? left::intersection : left::union));
    }
    RowTest test = (RowTest) condition;
    if (test.getOperator() == null) {
      return between(test.getValue(), test.getHigh() == null ? test.getValue() : test.getHigh());
    }
    // Every range is closed below and open above, so equal sets of numbers compare as equal.
    return number(test.getValue())
        .map(
            n ->
                switch (test.getOperator()) {
                  case "<" -> ImmutableRangeSet.of(Range.lessThan(n));
                  case "<=" -> ImmutableRangeSet.of(Range.lessThan(n + 1));
                  case ">" -> ImmutableRangeSet.of(Range.atLeast(n + 1));
                  case ">=" -> ImmutableRangeSet.of(Range.atLeast(n));
                  case "!=" -> span(n, n).complement();
                  default -> span(n, n);
                });
  }

  private static Optional<ImmutableRangeSet<Long>> between(
      @Nullable Expression low, @Nullable Expression high) {
    return number(low).flatMap(from -> number(high).map(to -> span(from, to)));
  }

  private static ImmutableRangeSet<Long> span(long from, long to) {
    return ImmutableRangeSet.of(Range.closedOpen(from, Math.max(from, to + 1)));
  }

  private static Optional<Long> number(@Nullable Expression value) {
    if (value instanceof Unary sign && sign.getOperator().equals("-")) {
      return number(sign.getOperand()).map(n -> -n);
    }
    return value instanceof NumberLiteral literal
        ? Optional.ofNullable(Ints.tryParse(literal.getText())).map(Long::valueOf)
        : Optional.empty();
  }
}
