package org.covey.target.readable;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;

/**
 * Bounds on the integers and booleans of one procedure, which hold whatever its caller has stored.
 * They tell which checks are needless, and in which type arithmetic cannot overflow.
 */
public final class ExprBounds {
  private final ProgramDraft draft;

  /** Any other local is a parameter, or was made since, and may hold anything. */
  private final Set<Local> own;

  private final ListMultimap<Local, Expr> stored = ArrayListMultimap.create();
  private final Map<Local, WholeRange> locals = new HashMap<>();
  private final IdentityHashMap<Expr, WholeRange> known = new IdentityHashMap<>();

  ExprBounds(ProgramDraft draft, Procedure procedure, Stmt body) {
    this.draft = draft;
    own = StatementLists.localsIn(body).elementSet();
    procedure.parameters().forEach(own::remove);
    for (Stmt.Assign assign : Trees.find(body, Stmt.Assign.class)) {
      if (assign.target() instanceof Expr.Get target) {
        stored.put(target.local(), assign.value());
      }
    }
  }

  public WholeRange of(Local local) {
    WholeRange values = draft.counters().getOrDefault(local, locals.get(local));
    if (values == null) {
      // A local that is computed from itself meets this.
      values = WholeRange.of(local.type());
      locals.put(local, values);
      if (own.contains(local)) {
        values = stored.get(local).stream().map(this::of).reduce(WholeRange.ZERO, WholeRange::or);
        locals.put(local, values);
      }
    }
    return values;
  }

  public WholeRange of(Expr expr) {
    return unwrapped(expr).in(expr.type());
  }

  /** What the operation at the top would give if it did not wrap. */
  public WholeRange unwrapped(Expr expr) {
    WholeRange values = known.get(expr);
    if (values == null) {
      values = compute(expr);
      known.put(expr, values);
    }
    return values;
  }

  private WholeRange compute(Expr expr) {
    WholeRange any = WholeRange.of(expr.type());
    return switch (expr.kind()) {
      case CONST -> WholeRange.only(expr.type(), ((Expr.Const) expr).value());
      case GET -> of(((Expr.Get) expr).local());
      case LOAD -> draft.storage().valuesOf(((Expr.Load) expr).variable());
      case UNARY ->
          expr.type() == Type.BOOL ? any : unary(((Expr.Unary) expr).op(), of(expr.operand(0)));
      case BINARY -> binary((Expr.Binary) expr);
      case CHOOSE -> of(expr.operand(1)).or(of(expr.operand(2)));
      case CAST ->
          expr.operand(0).type().isFloat() || expr.type() == Type.BOOL ? any : of(expr.operand(0));
      case CALL -> draft.helpers().helperOf(expr).map(helper -> helped(helper, expr)).orElse(any);
      case AFTER -> of(expr.operand(1));
      case COMPARE, LOGIC, DECISION, CONDITION -> any;
    };
  }

  private static WholeRange unary(UnaryOp op, WholeRange x) {
    return op == UnaryOp.ABS
        ? x.magnitude()
        : op == UnaryOp.NEGATE ? x.negated() : new WholeRange(x.high().not(), x.low().not());
  }

  private WholeRange binary(Expr.Binary e) {
    WholeRange a = of(e.left());
    WholeRange b = of(e.right());
    return switch (e.op()) {
      case ADD -> a.combine(b, BigInteger::add);
      case SUBTRACT -> a.combine(b, BigInteger::subtract);
      case MULTIPLY -> a.combine(b, BigInteger::multiply);
      case DIVIDE -> a.dividedBy(b);
      case REMAINDER -> a.remainderBy(b);
      case AND -> a.isNatural() || b.isNatural() ? masked(a, b) : a.or(b).anyBits();
      case OR, XOR -> a.or(b).anyBits();
      case SHIFT_LEFT -> a.combine(distanceOf(e), (x, n) -> x.shiftLeft(n.intValue()));
      case SHIFT_RIGHT -> a.combine(distanceOf(e), (x, n) -> x.shiftRight(n.intValue()));
      case POWER, ATAN2 -> throw new IllegalArgumentException(e.op() + " gives no integer");
    };
  }

  private static WholeRange masked(WholeRange a, WholeRange b) {
    BigInteger most =
        !a.isNatural() ? b.high() : !b.isNatural() ? a.high() : a.high().min(b.high());
    return new WholeRange(BigInteger.ZERO, most);
  }

  /** Of a shift, once it is taken modulo the width. */
  public WholeRange distanceOf(Expr.Binary shift) {
    WholeRange all = WholeRange.of(0, shift.type().bits() - 1L);
    return of(shift.right()).isWithin(all) ? of(shift.right()) : all;
  }

  private WholeRange helped(Helper helper, Expr call) {
    return switch (helper) {
      case IN_RANGE -> of(call.operand(1)).or(of(call.operand(2)));
      case NON_ZERO -> of(call.operand(0)).or(WholeRange.of(1, 1));
      case MIN -> of(call.operand(0)).combine(of(call.operand(1)), BigInteger::min);
      case MAX -> of(call.operand(0)).combine(of(call.operand(1)), BigInteger::max);
      case SATURATE -> of(call.operand(1)).or(of(call.operand(2)));
      case SIGN -> WholeRange.of(call.type().isSigned() ? -1 : 0, 1);
      case MODULO -> of(call.operand(1)).or(WholeRange.ZERO).remainderBy(of(call.operand(1)));
      case REPEAT, DESCEND, COUNT -> WholeRange.of(Type.BOOL);
    };
  }

  /** The comparison's result, if the bounds settle it. */
  Optional<Boolean> truthOf(Expr.Compare e) {
    if (e.left().type().isFloat()) {
      return Optional.empty();
    }
    WholeRange difference = of(e.left()).combine(of(e.right()), BigInteger::subtract);
    List<Boolean> results =
        IntStream.rangeClosed(difference.low().signum(), difference.high().signum())
            .mapToObj(sign -> e.relation().test(Type.I64, sign, 0))
            .distinct()
            .toList();
    return results.size() == 1 ? Optional.of(results.get(0)) : Optional.empty();
  }
}
