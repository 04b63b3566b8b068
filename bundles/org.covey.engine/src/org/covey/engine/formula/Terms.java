package org.covey.engine.formula;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Casts;
import org.covey.core.machine.Port;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.engine.range.Range;
import org.covey.engine.range.RangeArithmetic;

/** Makes terms, folding all that constants and ranges settle. One thread may use it. */
public final class Terms {
  private static final int COST = 2;
  private static final TermOperator CHOOSE = new TermOperator.Choose();
  private static final TermOperator CAST = new TermOperator.Cast();

  private record Key(TermOperator operator, Type type, List<Term> operands) {}

  private final Map<Key, Term> made = new HashMap<>();
  private final Work work;
  private final Term yes;
  private final Term no;
  private final FloatIdentities identities = new FloatIdentities(this);
  private int count;

  public Terms(Work work) {
    this.work = work;
    no = constant(Type.BOOL, 0);
    yes = constant(Type.BOOL, 1);
  }

  public Work work() {
    return work;
  }

  /** How many terms it keeps in memory. */
  public int size() {
    return made.size();
  }

  public Term bool(boolean value) {
    return value ? yes : no;
  }

  public Term constant(Type type, long value) {
    return made.computeIfAbsent(
        new Key(new TermOperator.Constant(value), type, List.of()),
        key -> new Term(count++, key.operator, key.operands, Range.of(type, value)));
  }

  public Term symbol(Port port, int step, Range range) {
    return make(new TermOperator.Symbol(port, step, range), range.type(), List.of(), () -> range);
  }

  /** A symbol for each input or preset, within its domain. */
  public List<Term> symbols(List<Port> ports, int step) {
    return ports.stream().map(port -> symbol(port, step, Range.of(port.domain()))).toList();
  }

  public Term unknown(Type type) {
    return make(new TermOperator.Unknown(count), type, List.of(), () -> Range.all(type));
  }

  public Term not(Term operand) {
    return operand.is(UnaryOp.NOT) ? operand.operand(0) : plain(UnaryOp.NOT, operand);
  }

  public Term unary(UnaryOp op, Term operand) {
    return op == UnaryOp.NOT ? not(operand) : plain(op, operand);
  }

  public Term and(Term left, Term right) {
    return connect(BinaryOp.AND, no, left, right);
  }

  public Term or(Term left, Term right) {
    return connect(BinaryOp.OR, yes, left, right);
  }

  public Term all(Collection<Term> conditions) {
    return conditions.stream().reduce(yes, this::and);
  }

  public Term any(Collection<Term> conditions) {
    return conditions.stream().reduce(no, this::or);
  }

  private Term connect(BinaryOp op, Term decisive, Term left, Term right) {
    if (left.equals(decisive) || right.equals(decisive) || areOpposite(left, right)) {
      return decisive;
    }
    if (left.isConstant() || left.equals(right)) {
      return right;
    }
    return right.isConstant() ? left : plain(op, left, right);
  }

  static boolean areOpposite(Term a, Term b) {
    return (a.is(UnaryOp.NOT) && a.operand(0).equals(b))
        || (b.is(UnaryOp.NOT) && b.operand(0).equals(a));
  }

  public Term binary(BinaryOp op, Term left, Term right) {
    Type type = left.type();
    if (type == Type.BOOL) {
      return switch (op) {
        case AND -> and(left, right);
        case OR -> or(left, right);
        default -> choose(left, not(right), right);
      };
    }
    if (type.isInteger() && right.isConstant()) {
      if (op == BinaryOp.ADD || (op == BinaryOp.SUBTRACT && type.isSigned())) {
        return shifted(left, op.apply(type, 0, right.value()));
      }
      if ((op == BinaryOp.MULTIPLY || op == BinaryOp.DIVIDE) && right.value() == 1) {
        return left;
      }
    }
    return plain(op, left, right);
  }

  /** A counter stays one sum however often it has counted. */
  private Term shifted(Term term, long amount) {
    Type type = term.type();
    if (term.is(BinaryOp.ADD) && term.operand(1).isConstant()) {
      return shifted(term.operand(0), type.wrap(term.operand(1).value() + amount));
    }
    return amount == 0 ? term : plain(BinaryOp.ADD, term, constant(type, amount));
  }

  public Term compare(Relation relation, Term left, Term right) {
    if (left.type() == Type.BOOL) {
      return switch (relation) {
        case EQ -> choose(left, right, not(right));
        case NE -> choose(left, not(right), right);
        default -> compare(relation, cast(Type.I32, left), cast(Type.I32, right));
      };
    }
    return switch (relation) {
      case NE -> not(compare(Relation.EQ, left, right));
      case GT, GE -> compare(relation.mirrored(), right, left);
      case LE ->
          left.type().isFloat()
              ? order(relation, left, right)
              : not(order(Relation.LT, right, left));
      case EQ ->
          left.type().isFloat() && !left.isConstant() && !right.isConstant()
              ? identities.equality(left, right).orElseGet(() -> equalAsWritten(left, right))
              : equalAsWritten(left, right);
      case LT -> order(relation, left, right);
    };
  }

  public Term compare(Relation relation, Term left, long constant) {
    return compare(relation, left, constant(left.type(), constant));
  }

  Term equalAsWritten(Term left, Term right) {
    return left.isConstant() ? order(Relation.EQ, right, left) : order(Relation.EQ, left, right);
  }

  private Term order(Relation relation, Term left, Term right) {
    if (left.equals(right) && !left.range().nan()) {
      return bool(relation != Relation.LT);
    }
    if (isShifted(left) && right.isConstant()) {
      return beforeShift(left, relation, right);
    }
    if (isShifted(right) && left.isConstant()) {
      return beforeShift(right, relation.mirrored(), left);
    }
    if (isWidened(left) && right.isConstant()) {
      return beforeCast(left, relation, right);
    }
    if (isWidened(right) && left.isConstant()) {
      return beforeCast(right, relation.mirrored(), left);
    }
    Key key = new Key(new TermOperator.Compare(relation), Type.BOOL, List.of(left, right));
    if (left.isChoiceOfConstants() && right.isConstant()) {
      return distribute(key, left, part -> order(relation, part, right));
    }
    if (right.isChoiceOfConstants() && left.isConstant()) {
      return distribute(key, right, part -> order(relation, left, part));
    }
    return make(
        key.operator, key.type, key.operands, () -> left.range().compare(relation, right.range()));
  }

  /** Whether it adds a constant to an integer, and either always wraps or never. */
  private static boolean isShifted(Term term) {
    return term.is(BinaryOp.ADD)
        && term.type().isInteger()
        && term.operand(1).isConstant()
        && !term.range().equals(Range.all(term.type()));
  }

  private Term beforeShift(Term sum, Relation relation, Term constant) {
    Range sums = sum.range().where(relation, constant.range());
    return within(
        sum.operand(0), RangeArithmetic.binary(BinaryOp.SUBTRACT, sums, sum.operand(1).range()));
  }

  private static boolean isWidened(Term term) {
    return term.operator().equals(CAST)
        && RangeArithmetic.keepsValue(term.type(), term.operand(0).range());
  }

  /** Compares in the narrower type, which for an integer spares the solver all floats. */
  private Term beforeCast(Term widened, Relation relation, Term constant) {
    Term narrow = widened.operand(0);
    return within(
        narrow,
        RangeArithmetic.beforeCast(
            narrow.range(), widened.range().where(relation, constant.range())));
  }

  /** Whether the term lies in the range, or is the other zero of one that does. */
  public Term within(Term term, Range range) {
    if (range.includes(term.range())) {
      return yes;
    }
    Term numbers = no;
    if (range.low() == range.high()) {
      numbers = compare(Relation.EQ, term, range.least());
    } else if (range.hasNumbers()) {
      numbers =
          and(
              compare(Relation.GE, term, range.least()),
              compare(Relation.LE, term, range.greatest()));
    }
    return range.nan() ? or(numbers, compare(Relation.NE, term, term)) : numbers;
  }

  public Term choose(Term condition, Term ifTrue, Term ifFalse) {
    if (condition.is(UnaryOp.NOT)) {
      return choose(condition.operand(0), ifFalse, ifTrue);
    }
    Term first = given(condition, ifTrue, 1);
    Term second = given(condition, ifFalse, 2);
    if (condition.isConstant() || first.equals(second)) {
      return condition.isTrue() ? first : second;
    }
    if (first.type() == Type.BOOL && first.isConstant()) {
      return first.isTrue() ? or(condition, second) : and(not(condition), second);
    }
    if (first.type() == Type.BOOL && second.isConstant()) {
      return second.isTrue() ? or(not(condition), first) : and(condition, first);
    }
    return make(
        CHOOSE,
        first.type(),
        List.of(condition, first, second),
        () ->
            BranchRanges.of(condition, true, first)
                .join(BranchRanges.of(condition, false, second)));
  }

  private static Term given(Term condition, Term term, int side) {
    return term.operator().equals(CHOOSE) && term.operand(0).equals(condition)
        ? term.operand(side)
        : term;
  }

  public Term cast(Type type, Term operand) {
    if (operand.type() == type) {
      return operand;
    }
    if (type == Type.BOOL) {
      return compare(Relation.NE, operand, 0);
    }
    if (operand.type() == Type.BOOL) {
      return choose(operand, constant(type, Casts.apply(Type.BOOL, type, 1)), constant(type, 0));
    }
    if (isWidened(operand) && operand.type().isFloat() == operand.operand(0).type().isFloat()) {
      return cast(type, operand.operand(0));
    }
    if (operand.isChoiceOfConstants()) {
      return distribute(new Key(CAST, type, List.of(operand)), operand, part -> cast(type, part));
    }
    return make(CAST, type, List.of(operand), () -> RangeArithmetic.cast(type, operand.range()));
  }

  /** The term's operator applied to other operands. */
  public Term rebuild(Term term, List<Term> operands) {
    TermOperator operator = term.operator();
    return switch (operator.kind()) {
      case CONSTANT, SYMBOL, UNKNOWN -> term;
      case UNARY -> unary(((TermOperator.Unary) operator).op(), operands.get(0));
      case BINARY ->
          binary(((TermOperator.Binary) operator).op(), operands.get(0), operands.get(1));
      case COMPARE ->
          compare(((TermOperator.Compare) operator).relation(), operands.get(0), operands.get(1));
      case CHOOSE -> choose(operands.get(0), operands.get(1), operands.get(2));
      case CAST -> cast(term.type(), operands.get(0));
    };
  }

  private Term distribute(Key key, Term choice, UnaryOperator<Term> function) {
    Term result = made.get(key);
    if (result == null) {
      work.spend(COST);
      result =
          choose(
              choice.operand(0),
              function.apply(choice.operand(1)),
              function.apply(choice.operand(2)));
      made.put(key, result);
    }
    return result;
  }

  private Term plain(UnaryOp op, Term operand) {
    return make(
        new TermOperator.Unary(op),
        operand.type(),
        List.of(operand),
        () -> RangeArithmetic.unary(op, operand.range()));
  }

  private Term plain(BinaryOp op, Term left, Term right) {
    Type type = left.type();
    Range second =
        op.needsNonZero(type) && right.range().contains(0)
            ? right.range().join(Range.of(type, 1))
            : right.range();
    return make(
        new TermOperator.Binary(op),
        type,
        List.of(left, right),
        () -> RangeArithmetic.binary(op, left.range(), second));
  }

  private Term make(TermOperator operator, Type type, List<Term> operands, Supplier<Range> values) {
    Key key = new Key(operator, type, operands);
    Term term = made.get(key);
    if (term == null) {
      work.spend(COST);
      Range range = values.get();
      term =
          range.isEmpty() || range.isSingle()
              ? constant(type, range.isEmpty() ? 0 : range.least())
              : new Term(count++, operator, operands, range);
      made.put(key, term);
    }
    return term;
  }
}
