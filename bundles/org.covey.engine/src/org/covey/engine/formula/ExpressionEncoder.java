package org.covey.engine.formula;

import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.machine.Variable.Role;
import org.covey.engine.range.Range;

/** The term for each expression. On a dead path it is any term of the right type. */
final class ExpressionEncoder {
  private final Execution execution;
  private final Encoder encoder;
  private final Terms terms;
  private final Flow flow;

  ExpressionEncoder(Execution execution, Encoder encoder, Flow flow) {
    this.execution = execution;
    this.encoder = encoder;
    this.flow = flow;
    terms = encoder.terms;
  }

  Term of(Expr expr) {
    if (flow.isDead()) {
      return terms.constant(expr.type(), 0);
    } else if (expr instanceof Expr.Const e) {
      return terms.constant(e.type(), e.value());
    } else if (expr instanceof Expr.Get e) {
      Term value = flow.simplify(flow.frame.get(encoder.locals.of(e.local())));
      return Bookkeeping.isAdded(e.local()) ? value : named(value, e.local().name());
    } else if (expr instanceof Expr.Load e) {
      return named(load(e), e.variable().name() + (e.variable().length() > 1 ? "[…]" : ""));
    } else if (expr instanceof Expr.Unary e) {
      return terms.unary(e.op(), of(e.operand()));
    } else if (expr instanceof Expr.Binary e) {
      return binary(e);
    } else if (expr instanceof Expr.Compare e) {
      return terms.compare(e.relation(), of(e.left()), of(e.right()));
    } else if (expr instanceof Expr.Logic e) {
      return logic(e);
    } else if (expr instanceof Expr.Choose e) {
      return execution.branch(of(e.condition()), true, () -> of(e.ifTrue()), () -> of(e.ifFalse()));
    } else if (expr instanceof Expr.Cast e) {
      return terms.cast(e.type(), of(e.operand()));
    } else if (expr instanceof Expr.Call e) {
      return execution.call(e.procedure(), e.arguments().stream().map(this::of).toList());
    } else if (expr instanceof Expr.After e) {
      execution.statements.run(e.effect());
      return of(e.value());
    } else if (expr instanceof Expr.Decision e) {
      return of(e.condition());
    }
    return of(((Expr.Condition) expr).code());
  }

  private Term named(Term value, String name) {
    if (!value.operands().isEmpty()) {
      encoder.names.putIfAbsent(value, name);
    }
    return value;
  }

  private Term binary(Expr.Binary binary) {
    Term left = of(binary.left());
    Term right = of(binary.right());
    if (binary.op().needsNonZero(binary.type())) {
      execution.require(terms.compare(Relation.NE, right, 0));
    }
    return terms.binary(binary.op(), left, right);
  }

  /** A path is a sequence of statements, so a right operand that runs none makes no new path. */
  private Term logic(Expr.Logic logic) {
    Term left = of(logic.left());
    boolean forks = !encoder.bookkeeping.isIdle(logic.right());
    return logic.isAnd()
        ? execution.branch(left, forks, () -> of(logic.right()), () -> terms.bool(false))
        : execution.branch(left, forks, () -> terms.bool(true), () -> of(logic.right()));
  }

  private Term load(Expr.Load load) {
    Term index = index(load);
    Range elements = elements(load.variable(), index);
    return elements.isEmpty()
        ? terms.constant(load.type(), 0)
        : select(load.variable(), index, (int) elements.low(), (int) elements.high());
  }

  /** Halves the elements, which keeps the term shallow and joins runs of equal values. */
  private Term select(Variable variable, Term index, int first, int last) {
    if (first == last) {
      terms.work().spend(1);
      return variable.role() == Role.CONSTANT
          ? terms.constant(variable.type(), variable.initial(first))
          : flow.simplify(flow.memory.get(encoder.machine.layout().slotOf(variable) + first));
    }
    int middle = (first + last + 1) >>> 1;
    return terms.choose(
        terms.compare(Relation.LT, index, middle),
        select(variable, index, first, middle - 1),
        select(variable, index, middle, last));
  }

  /** Evaluates the index and checks it. */
  Term index(Expr.Load load) {
    Term index = terms.cast(Type.I64, of(load.index()));
    execution.require(terms.within(index, bounds(load.variable())));
    return index;
  }

  /** The elements that the index may name. */
  static Range elements(Variable variable, Term index) {
    return index.range().meet(bounds(variable));
  }

  private static Range bounds(Variable variable) {
    return new Range(Type.I64, 0, variable.length() - 1L, false);
  }
}
