package org.covey.engine.requirement;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.TermOperator;
import org.covey.engine.formula.Work;
import org.covey.engine.range.Range;
import org.covey.engine.range.RangeArithmetic;
import org.covey.engine.smt.Precision;

/**
 * Works out the range of each part of a condition, for inputs in narrower ranges than their own.
 */
final class BoxEvaluator {
  /** A choice is followed by cases on at most so many comparisons that the box leaves open. */
  private static final int MOST_CASES = 3;

  private final Work work;
  private final List<Term> parts;
  private final Map<Term, Integer> places = new HashMap<>();
  private final int[][] operands;
  private final Range[] ranges;

  /** For the comparisons of the case at hand, their truth. */
  private final Map<Integer, Range> supposed = new HashMap<>();

  BoxEvaluator(Term condition, Work work) {
    this.work = work;
    parts = List.copyOf(Term.below(List.of(condition)));
    parts.forEach(part -> places.put(part, places.size()));
    operands =
        parts.stream()
            .map(part -> part.operands().stream().mapToInt(this::placeOf).toArray())
            .toArray(int[][]::new);
    ranges = parts.stream().map(Term::range).toArray(Range[]::new);
  }

  private int placeOf(Term part) {
    return Objects.requireNonNull(places.get(part));
  }

  List<Term> numericInputs() {
    return parts.stream()
        .filter(part -> part.operator() instanceof TermOperator.Symbol symbol && symbol.step() > 0)
        .filter(part -> part.type() != Type.BOOL)
        .toList();
  }

  boolean hasFloatArithmetic() {
    return parts.stream().anyMatch(part -> part.type().isFloat() && !Precision.ROUGH.follows(part));
  }

  /** False only if no values of the box make the condition true. */
  boolean mayHold(List<Term> inputs, List<Range> box) {
    work.spend(parts.size());
    for (int i = 0; i < inputs.size(); i++) {
      ranges[placeOf(inputs.get(i))] = box.get(i);
    }
    for (int place = 0; place < ranges.length; place++) {
      if (operands[place].length > 0) {
        ranges[place] = computed(place);
      }
    }
    return ranges[ranges.length - 1].contains(1);
  }

  /** Whether the last box reads the input other than to find that it lies beyond a limit. */
  boolean matters(Term input) {
    int place = placeOf(input);
    for (int reader = place + 1; reader < ranges.length; reader++) {
      for (int i = 0; i < operands[reader].length; i++) {
        boolean isPassedOver =
            i > 0 && isChoice(reader) && !ranges[operands[reader][0]].contains(i == 1 ? 1 : 0);
        if (operands[reader][i] == place && !isPassedOver && !ranges[reader].isSingle()) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isChoice(int place) {
    return parts.get(place).operator().kind() == TermOperator.Kind.CHOOSE;
  }

  private Range computed(int place) {
    Term part = parts.get(place);
    TermOperator operator = part.operator();
    Range first = ranges[operands[place][0]];
    Range last = ranges[operands[place][operands[place].length - 1]];
    return switch (operator.kind()) {
      case CONSTANT, SYMBOL, UNKNOWN -> part.range();
      case UNARY -> RangeArithmetic.unary(((TermOperator.Unary) operator).op(), first);
      case BINARY -> {
        BinaryOp op = ((TermOperator.Binary) operator).op();
        // A term divides an integer by one in place of zero, so it keeps the range that allows
        // that.
        yield op.needsNonZero(part.type()) && last.contains(0)
            ? part.range()
            : RangeArithmetic.binary(op, first, last);
      }
      case COMPARE -> first.compare(((TermOperator.Compare) operator).relation(), last);
      case CHOOSE -> byCases(place);
      case CAST -> RangeArithmetic.cast(part.type(), first);
    };
  }

  /**
   * In a chain of choices, such as a Merge block makes, the last operand is often one that no
   * values lead to. Only cases show that for a box which lies across two of the others.
   */
  private Range byCases(int place) {
    if (!isChoice(place)) {
      return parts.get(place).type() == Type.BOOL ? truth(place) : ranges[place];
    }
    int[] own = operands[place];
    Range condition = truth(own[0]);
    if (condition.isSingle()) {
      int chosen = own[condition.contains(1) ? 1 : 2];
      return supposed.isEmpty() ? ranges[chosen] : byCases(chosen);
    } else if (supposed.size() == MOST_CASES) {
      return ranges[own[1]].join(ranges[own[2]]);
    }
    int open = openPart(own[0]);
    supposed.put(open, Range.truth(true, false));
    Range joined = byCases(place);
    supposed.put(open, Range.truth(false, true));
    joined = joined.join(byCases(place));
    supposed.remove(open);
    return joined;
  }

  private boolean isConnective(int place) {
    Term part = parts.get(place);
    return part.type() == Type.BOOL
        && (part.is(UnaryOp.NOT) || part.is(BinaryOp.AND) || part.is(BinaryOp.OR));
  }

  private Range truth(int place) {
    Range known = supposed.getOrDefault(place, ranges[place]);
    if (known.isSingle() || supposed.isEmpty() || !isConnective(place)) {
      return known;
    }
    work.spend(1);
    Range first = truth(operands[place][0]);
    return parts.get(place).operator() instanceof TermOperator.Binary binary
        ? RangeArithmetic.binary(binary.op(), first, truth(operands[place][1]))
        : RangeArithmetic.unary(UnaryOp.NOT, first);
  }

  /** A part of an open condition that is open too, and is no connective if there is such a one. */
  private int openPart(int place) {
    if (isConnective(place)) {
      for (int operand : operands[place]) {
        if (!truth(operand).isSingle()) {
          return openPart(operand);
        }
      }
    }
    return place;
  }
}
