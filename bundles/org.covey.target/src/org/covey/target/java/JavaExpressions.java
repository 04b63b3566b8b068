package org.covey.target.java;

import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.core.notation.ExprText;
import org.covey.core.source.InputException;
import org.covey.target.readable.Helper;
import org.covey.target.readable.LabelTypes;

/** Writes the expressions of one method in Java, with labels as enum constants. */
final class JavaExpressions {
  private final PrototypeParts parts;
  private final LabelTypes labels;
  private final MemberNames locals;

  JavaExpressions(PrototypeParts parts) {
    this.parts = parts;
    labels = parts.labels();
    locals = parts.members().inner();
  }

  /** Of a local or a label. */
  String nameOf(Object owner) {
    return locals.of(owner);
  }

  /** As the Java type of its machine type, so a label is its number. */
  ExprText of(Expr expr) {
    if (expr.type() == Type.U64) {
      throw new InputException(expr.at(), "a Java prototype cannot have uint64");
    }
    return switch (expr.kind()) {
      case CONST -> parts.named((Expr.Const) expr);
      case GET, LOAD, CALL ->
          labels.of(expr).isPresent() ? typed(expr).dot("ordinal()") : typed(expr);
      case UNARY ->
          parts
              .helpers()
              .noting(
                  (Expr.Unary) expr, JavaOperators.unary((Expr.Unary) expr, of(expr.operand(0))));
      case BINARY ->
          JavaOperators.binary((Expr.Binary) expr, of(expr.operand(0)), widened(expr.operand(1)));
      case COMPARE -> comparison((Expr.Compare) expr);
      case LOGIC ->
          of(expr.operand(0)).infix(((Expr.Logic) expr).isAnd() ? "&&" : "||", of(expr.operand(1)));
      case CHOOSE -> ExprText.choose(of(expr.operand(0)), of(expr.operand(1)), of(expr.operand(2)));
      case CAST -> JavaOperators.cast(expr.operand(0).type(), expr.type(), of(expr.operand(0)));
      case AFTER, DECISION, CONDITION ->
          throw new IllegalArgumentException(expr.kind() + " is left in readable code");
    };
  }

  /** A place or a call, in its own Java type. */
  private ExprText typed(Expr expr) {
    return expr instanceof Expr.Call call ? call(call) : place((Expr.Place) expr);
  }

  /** Where Java widens an int by itself, a long constant goes without its L. */
  private ExprText widened(Expr expr) {
    return expr instanceof Expr.Const c
            && c.type().isInteger()
            && c.type() != Type.U64
            && c.value() == (int) c.value()
        ? parts.named(new Expr.Const(Type.I32, c.value(), c.name(), c.at()))
        : of(expr);
  }

  /** In the enum of the variable, if there is one. */
  ExprText as(Optional<Variable> labelled, Expr expr) {
    if (labelled.isEmpty()) {
      return widened(expr);
    }
    JavaInterface.EnumType type = parts.enumOf(labelled.get());
    if (expr instanceof Expr.Choose e) {
      return ExprText.choose(
          of(e.condition()), as(labelled, e.ifTrue()), as(labelled, e.ifFalse()));
    } else if (!labels.fits(expr, labelled.get())) {
      return ExprText.atom(type.name() + ".values()[" + of(expr) + "]");
    }
    return expr instanceof Expr.Const c
        ? ExprText.atom(type.name() + "." + type.constants().get((int) c.value()))
        : typed(expr);
  }

  ExprText place(Expr.Place place) {
    if (!(place instanceof Expr.Load load)) {
      return ExprText.atom(nameOf(((Expr.Get) place).local()));
    }
    String name = parts.members().of(load.variable());
    return ExprText.atom(
        load.variable().shape().isEmpty()
            ? name
            : name + "[" + of(new Code(load.at()).cast(Type.I32, load.index())) + "]");
  }

  ExprText call(Expr.Call e) {
    Optional<Helper> helper = parts.program().helpers().helperOf(e);
    Object[] arguments =
        IntStream.range(0, e.arguments().size())
            .mapToObj(
                i ->
                    as(
                        helper.isPresent()
                            ? Optional.empty()
                            : labels.of(e.procedure().parameters().get(i)),
                        e.operand(i)))
            .toArray();
    return helper.isPresent()
        ? parts.helpers().call(helper.get(), e.type(), arguments)
        : ExprText.call(parts.members().of(e.procedure()), arguments);
  }

  private ExprText comparison(Expr.Compare e) {
    String symbol = e.relation().symbol();
    boolean isEquality = e.relation() == Relation.EQ || e.relation() == Relation.NE;
    Optional<Variable> type = labels.of(e);
    if (type.isPresent()) {
      ExprText left = as(type, e.left());
      ExprText right = as(type, e.right());
      return isEquality
          ? left.infix(symbol, right)
          : left.dot("compareTo(" + right + ")").infix(symbol, ExprText.atom("0"));
    }
    return isEquality || e.left().type() != Type.BOOL
        ? of(e.left()).infix(symbol, widened(e.right()))
        : ExprText.call("Boolean.compare", of(e.left()), of(e.right()))
            .infix(symbol, ExprText.atom("0"));
  }
}
