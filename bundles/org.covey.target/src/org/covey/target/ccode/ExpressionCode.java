package org.covey.target.ccode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Node;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;
import org.covey.core.notation.ExprText;
import org.covey.target.readable.ExprBounds;
import org.covey.target.readable.Helper;
import org.covey.target.readable.Subscripts;
import org.covey.target.readable.WholeRange;

/** Writes the expressions of one function in C. */
final class ExpressionCode {
  /** C has these for a float too, with the same result as through a double. */
  private static final Set<UnaryOp> EXACT =
      Set.of(
          UnaryOp.ABS, UnaryOp.FLOOR, UnaryOp.CEIL, UnaryOp.TRUNCATE, UnaryOp.ROUND, UnaryOp.SQRT);

  private final CodeUnit unit;
  private final CodeNames names;
  private final RuntimeHelpers helpers;
  private final ExprBounds bounds;
  private final IntegerCode integers;
  private final IdentifierScope scope;
  private final Map<Object, String> own = new HashMap<>();

  ExpressionCode(CodeUnit unit, Procedure procedure) {
    this.unit = unit;
    names = unit.names();
    helpers = unit.helpers();
    bounds = unit.program().boundsIn(procedure);
    integers = new IntegerCode(bounds, helpers);
    scope = names.newScope();
    procedure.parameters().forEach(this::nameOf);
  }

  /** Of a local or a label. */
  String nameOf(Object owner) {
    return own.computeIfAbsent(owner, key -> scope.claim(key.toString()));
  }

  /** The machine holds many a small number in 64 bits. A counter needs room for one more. */
  Type typeOf(Local local) {
    boolean isSmall =
        local.type() == Type.I64
            && bounds.of(local).isWithin(WholeRange.of(Integer.MIN_VALUE, Integer.MAX_VALUE - 1));
    return isSmall ? Type.I32 : local.type();
  }

  /** Whether a library may give other last bits for it than the model does. */
  static boolean isInexact(Node node) {
    return node instanceof Expr.Unary unary
        ? unary.type().isFloat() && unary.op() != UnaryOp.NEGATE && !EXACT.contains(unary.op())
        : node instanceof Expr.Binary binary
            && (binary.op() == BinaryOp.POWER || binary.op() == BinaryOp.ATAN2);
  }

  /** A label is its number. */
  CodeTerm of(Expr expr) {
    return switch (expr.kind()) {
      case CONST -> names.of((Expr.Const) expr);
      // The type of an enum is the compiler's choice, and may lack a sign.
      case GET, LOAD, CALL ->
          unit.labels().of(expr).isPresent() ? typed(expr).cast(Type.I32) : typed(expr);
      case UNARY -> unary((Expr.Unary) expr);
      case BINARY -> binary((Expr.Binary) expr);
      case COMPARE -> new CodeTerm(comparison((Expr.Compare) expr), Type.BOOL);
      case LOGIC -> {
        boolean isAnd = ((Expr.Logic) expr).isAnd();
        yield new CodeTerm(
            ExprText.logic(
                isAnd, conjunct(expr.operand(0), isAnd), conjunct(expr.operand(1), isAnd)),
            Type.BOOL);
      }
      case CHOOSE -> choice((Expr.Choose) expr);
      case CAST -> cast((Expr.Cast) expr);
      case AFTER, DECISION, CONDITION ->
          throw new IllegalArgumentException(expr.kind() + " is left in readable code");
    };
  }

  CodeTerm place(Expr.Place place) {
    if (!(place instanceof Expr.Load load)) {
      Local local = ((Expr.Get) place).local();
      return new CodeTerm(ExprText.atom(nameOf(local)), typeOf(local));
    }
    Variable variable = load.variable();
    StringBuilder text =
        new StringBuilder(variable.role() == Variable.Role.CONSTANT ? "" : "self->")
            .append(names.of(variable));
    Subscripts.of(load, bounds).forEach(index -> text.append('[').append(of(index)).append(']'));
    return new CodeTerm(ExprText.atom(text.toString()), unit.program().storageOf(variable));
  }

  /** A place or a call, in its own C type. */
  CodeTerm typed(Expr expr) {
    return expr instanceof Expr.Call call ? call(call) : place((Expr.Place) expr);
  }

  /** The value as it is stored in the place. */
  ExprText storedIn(Expr.Place place, Expr value) {
    return as(unit.labels().of(place), place(place).type(), value);
  }

  /** In the enum of the variable if there is one, and otherwise in the type. */
  ExprText as(Optional<Variable> labelled, Type type, Expr expr) {
    if (labelled.isEmpty()) {
      return of(expr).stored(type).text();
    } else if (!unit.labels().fits(expr, labelled.get())) {
      return of(expr).text().after("(" + names.typeOf(labelled.get()) + ") ");
    } else if (expr instanceof Expr.Choose e) {
      return ExprText.choose(
          of(e.condition()).text(),
          as(labelled, type, e.ifTrue()),
          as(labelled, type, e.ifFalse()));
    }
    return expr instanceof Expr.Const c
        ? ExprText.atom(names.valueOf(labelled.get(), c.value()))
        : typed(expr).text();
  }

  private ExprText conjunct(Expr operand, boolean isAnd) {
    CodeTerm term = of(operand);
    return !isAnd && term.text().binding() == ExprText.Binding.AND ? term.bracketed() : term.text();
  }

  private CodeTerm choice(Expr.Choose e) {
    CodeTerm a = of(e.ifTrue());
    CodeTerm b = of(e.ifFalse());
    IntegerCode.Operands both =
        e.type().isInteger()
            ? integers.alike(e.ifTrue(), a, e.ifFalse(), b)
            : new IntegerCode.Operands(a, b, e.type());
    return new CodeTerm(
        ExprText.choose(of(e.condition()).text(), both.left().text(), both.right().text()),
        both.type());
  }

  private ExprText comparison(Expr.Compare e) {
    String symbol = e.relation().symbol();
    Type type = e.left().type();
    if (type == Type.BOOL) {
      return of(e.left()).bracketed().infix(symbol, of(e.right()).bracketed());
    } else if (type.isFloat()) {
      return of(e.left()).text().infix(symbol, of(e.right()).text());
    }
    Optional<Variable> labelled = unit.labels().of(e);
    return labelled.isPresent()
        ? as(labelled, type, e.left()).infix(symbol, as(labelled, type, e.right()))
        : integers.compare(e, of(e.left()), of(e.right()));
  }

  private CodeTerm unary(Expr.Unary e) {
    CodeTerm x = of(e.operand());
    if (e.type().isInteger()) {
      return integers.unary(e, x);
    } else if (e.op() == UnaryOp.NOT || e.op() == UnaryOp.NEGATE) {
      return new CodeTerm(x.text().after(e.op() == UnaryOp.NOT ? "!" : "-"), e.type());
    }
    String name =
        e.op() == UnaryOp.ABS
            ? "fabs"
            : e.op() == UnaryOp.TRUNCATE ? "trunc" : e.op().name().toLowerCase(Locale.ROOT);
    return function(name, e, x);
  }

  private static CodeTerm function(String name, Expr e, Object... arguments) {
    if (e.type() == Type.F64) {
      return new CodeTerm(ExprText.call(name, arguments), Type.F64);
    }
    return isInexact(e)
        ? new CodeTerm(ExprText.call(name, arguments), Type.F64).cast(Type.F32)
        : new CodeTerm(ExprText.call(name + "f", arguments), Type.F32);
  }

  private CodeTerm binary(Expr.Binary e) {
    CodeTerm a = of(e.left());
    CodeTerm b = of(e.right());
    if (e.type().isInteger()) {
      return integers.binary(e, a, b);
    } else if (e.type() == Type.BOOL) {
      return new CodeTerm(a.bracketed().infix(e.op().symbol(), b.bracketed()), Type.BOOL);
    }
    return switch (e.op()) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE ->
          new CodeTerm(a.text().infix(e.op().symbol(), b.text()), e.type());
      case REMAINDER -> function("fmod", e, a, b);
      case ATAN2 -> function("atan2", e, a, b);
      case POWER -> {
        boolean isFinite =
            e.right() instanceof Expr.Const c && Double.isFinite(e.type().decode(c.value()));
        yield function(isFinite ? "pow" : helpers.use("to_the_power", Type.F64), e, a, b);
      }
      case AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT ->
          throw new IllegalArgumentException(e.op() + " of floats");
    };
  }

  private CodeTerm cast(Expr.Cast e) {
    CodeTerm x = of(e.operand());
    if (e.type().isFloat()) {
      return x.cast(e.type());
    }
    return x.type().isFloat()
        ? new CodeTerm(ExprText.call(helpers.use("to", e.type()), x), e.type())
        : integers.cast(e, x);
  }

  private CodeTerm call(Expr.Call e) {
    Optional<Helper> helper = unit.program().helpers().helperOf(e);
    if (helper.isPresent()) {
      return helped(helper.get(), e);
    }
    List<Object> arguments =
        new ArrayList<>(unit.needsInstance(e.procedure()) ? List.of("self") : List.of());
    for (int i = 0; i < e.arguments().size(); i++) {
      Local parameter = e.procedure().parameters().get(i);
      arguments.add(as(unit.labels().of(parameter), parameter.type(), e.operand(i)));
    }
    return new CodeTerm(ExprText.call(names.of(e.procedure()), arguments.toArray()), e.type());
  }

  private CodeTerm helped(Helper helper, Expr.Call e) {
    boolean isSmall =
        e.type().isInteger()
            && e.arguments().stream().allMatch(each -> bounds.of(each).fits(Type.I32));
    Type type = isSmall ? Type.I32 : e.type();
    List<Object> arguments = new ArrayList<>(helper.isCheck() ? List.of("self") : List.of());
    e.arguments()
        .forEach(each -> arguments.add(of(each).stored(type == Type.BOOL ? each.type() : type)));
    String name =
        switch (helper) {
          case IN_RANGE, NON_ZERO -> {
            arguments.add(names.faultOf(unit.program().helpers().faultOf(e)));
            yield helper.name().toLowerCase(Locale.ROOT);
          }
          case MIN, MAX, SATURATE, SIGN, MODULO -> helper.name().toLowerCase(Locale.ROOT);
          case REPEAT -> "may_repeat";
          case DESCEND -> "may_recurse";
          case COUNT -> throw new IllegalArgumentException("a count is no loop's condition");
        };
    return new CodeTerm(ExprText.call(helpers.use(name, type), arguments.toArray()), type);
  }
}
