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
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.UnaryOp;
import org.covey.core.machine.Variable;
import org.covey.core.notation.ExprText;
import org.covey.target.readable.ExprBounds;
import org.covey.target.readable.Helper;
import org.covey.target.readable.ModelNotes;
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
      case CONST -> CodeTerm.literal(expr.type(), ((Expr.Const) expr).value());
      case GET -> place((Expr.Place) expr);
      // The type of an enum is the compiler's choice, and may lack a sign.
      case LOAD ->
          enumIn(expr).isPresent()
              ? place((Expr.Place) expr).cast(Type.I32)
              : place((Expr.Place) expr);
      case UNARY -> unary((Expr.Unary) expr);
      case BINARY -> binary((Expr.Binary) expr);
      case COMPARE -> new CodeTerm(comparison((Expr.Compare) expr), Type.BOOL);
      case LOGIC -> {
        boolean isAnd = ((Expr.Logic) expr).isAnd();
        yield new CodeTerm(
            conjunct(expr.operand(0), isAnd)
                .infix(isAnd ? "&&" : "||", conjunct(expr.operand(1), isAnd)),
            Type.BOOL);
      }
      case CHOOSE -> choice((Expr.Choose) expr, of(expr.operand(1)), of(expr.operand(2)));
      case CAST -> cast((Expr.Cast) expr);
      case CALL -> call((Expr.Call) expr);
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

  private Optional<CodeNames.Enumeration> enumIn(Expr expr) {
    return expr instanceof Expr.Load load ? names.enumOf(load.variable()) : Optional.empty();
  }

  /** The value as it is stored in the place. */
  String storedIn(Expr.Place place, Expr value) {
    Optional<CodeNames.Enumeration> type = enumIn(place);
    if (type.isEmpty()) {
      return named(unit.hints().of(place), value).stored(place(place).type()).toString();
    }
    return label(((Expr.Load) place).variable(), value)
        .orElseGet(
            () -> named(unit.hints().of(place), value).text().after("(" + type.get().name() + ") "))
        .text();
  }

  /** In the enum of the variable, if it can be written so without a cast. */
  Optional<ExprText> label(Variable variable, Expr expr) {
    if (expr instanceof Expr.Const c && variable.domain().contains(c.value())) {
      return Optional.of(ExprText.atom(names.valueOf(variable, c.value())));
    } else if (expr instanceof Expr.Choose e) {
      return label(variable, e.ifTrue())
          .flatMap(
              a ->
                  label(variable, e.ifFalse())
                      .map(b -> ExprText.choose(of(e.condition()).text(), a, b)));
    }
    return enumIn(expr).equals(names.enumOf(variable))
        ? Optional.of(place((Expr.Place) expr).text())
        : Optional.empty();
  }

  /** As a number, but with the labels of the variable for its constants. */
  CodeTerm named(Optional<Variable> labels, Expr expr) {
    if (labels.isPresent()
        && expr instanceof Expr.Const c
        && labels.get().domain().contains(c.value())) {
      return new CodeTerm(ExprText.atom(names.valueOf(labels.get(), c.value())), Type.I16);
    }
    return expr instanceof Expr.Choose e
        ? choice(e, named(labels, e.ifTrue()), named(labels, e.ifFalse()))
        : of(expr);
  }

  private ExprText conjunct(Expr operand, boolean isAnd) {
    CodeTerm term = of(operand);
    return !isAnd && term.text().binding() == ExprText.Binding.AND ? term.bracketed() : term.text();
  }

  private CodeTerm choice(Expr.Choose e, CodeTerm a, CodeTerm b) {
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
    boolean isEquality = e.relation() == Relation.EQ || e.relation() == Relation.NE;
    Optional<Variable> labels =
        unit.hints()
            .of(e.left())
            .or(() -> unit.hints().of(e.right()))
            .filter(variable -> isEquality || ModelNotes.isEvent(variable));
    return labels
        .filter(variable -> enumIn(e.left()).isPresent() || enumIn(e.right()).isPresent())
        .flatMap(
            variable ->
                label(variable, e.left())
                    .flatMap(a -> label(variable, e.right()).map(b -> a.infix(symbol, b))))
        .orElseGet(() -> integers.compare(e, named(labels, e.left()), named(labels, e.right())));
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
      arguments.add(named(unit.hints().of(parameter), e.operand(i)).stored(parameter.type()));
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
