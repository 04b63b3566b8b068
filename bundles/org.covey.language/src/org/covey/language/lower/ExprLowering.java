package org.covey.language.lower;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Type;
import org.covey.language.model.ArrayLiteral;
import org.covey.language.model.Binary;
import org.covey.language.model.BooleanLiteral;
import org.covey.language.model.Call;
import org.covey.language.model.Callable;
import org.covey.language.model.Chart;
import org.covey.language.model.Conditional;
import org.covey.language.model.Event;
import org.covey.language.model.Expression;
import org.covey.language.model.Index;
import org.covey.language.model.Literal;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.NumberLiteral;
import org.covey.language.model.Reference;
import org.covey.language.model.Unary;
import org.covey.language.names.Hierarchy;
import org.covey.language.names.NameLookup;
import org.covey.language.names.Paths;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** Types and lowers expressions. */
public final class ExprLowering {
  /** Gives some expressions a meaning that only one site has. */
  public interface Extension {
    Optional<Value> lower(Expression expression);

    /** Whether this name or element is the extension's, and no variable. */
    default boolean owns(Expression name) {
      return false;
    }

    /** What a value means where a condition is needed. */
    default Value asCondition(Value value) {
      return value;
    }
  }

  private final Lowering lowering;
  private final Extension extension;
  private final Map<String, Builtin> extras;
  private final boolean marksDecisions;
  private final OperatorLowering operators;

  /**
   * Lowers the expressions of one site.
   *
   * @param extras the built-in functions that only this site has
   * @param marksDecisions whether its decisions are goals
   */
  public ExprLowering(Lowering lowering, Map<String, Builtin> extras, boolean marksDecisions) {
    this(lowering, extras, marksDecisions, expression -> Optional.empty());
  }

  /** The same, with an extension that is asked first about every expression. */
  public ExprLowering(
      Lowering lowering, Map<String, Builtin> extras, boolean marksDecisions, Extension extension) {
    this.extension = extension;
    this.lowering = lowering;
    this.extras = extras;
    this.marksDecisions = marksDecisions;
    operators = new OperatorLowering(lowering);
  }

  public Lowering lowering() {
    return lowering;
  }

  public OperatorLowering operators() {
    return operators;
  }

  public Value value(Expression expression) {
    Optional<Value> extended = extension.lower(expression);
    return extended.isPresent() ? extended.get() : plainValue(expression);
  }

  boolean isExtended(Expression name) {
    return extension.owns(name);
  }

  /** As the language has it, whatever the extension would make of this expression itself. */
  public Value plainValue(Expression expression) {
    Code code = lowering.code(expression);
    if (expression instanceof NumberLiteral e) {
      return Numbers.of(e, lowering);
    } else if (expression instanceof BooleanLiteral e) {
      return Value.of(code.bool(e.isValue()));
    } else if (expression instanceof Reference e) {
      return reference(e);
    } else if (expression instanceof Index) {
      return IndexedAccess.to(expression, this).read();
    } else if (expression instanceof Call e) {
      return call(e);
    } else if (isLogic(expression)) {
      return Value.of(logic(expression, false));
    } else if (expression instanceof Unary e) {
      return operators.unary(e.getOperator(), value(e.getOperand()), e);
    } else if (expression instanceof Binary e) {
      Value left = value(e.getLeft());
      Value result = operators.binary(e.getOperator(), left, value(e.getRight()), e);
      return lowering.mutations().operator(result, left, e);
    } else if (expression instanceof Conditional e) {
      Expr condition = decision(e.getCondition());
      Value chosen = operators.choose(condition, value(e.getIfTrue()), value(e.getIfFalse()), e);
      return condition instanceof Expr.Const ? chosen : lowering.mutations().arms(chosen, e);
    }
    throw lowering.reject(
        expression,
        expression instanceof ArrayLiteral
            ? "this is an array, but a single value is needed"
            : "a string can only be the format of print; a name with spaces takes 'single quotes'");
  }

  public Expr bool(Expression expression) {
    Value value = extension.asCondition(value(expression));
    if (value.type() != Type.BOOL) {
      throw lowering.reject(
          expression,
          "a condition must be a bool, but this is " + value.describe() + "; compare it");
    }
    return value.code();
  }

  /** The condition of an {@code if}, a {@code while} or a {@code ?:}. */
  Expr decision(Expression condition) {
    return marksDecisions
        ? new Expr.Decision(
            lowering.decisionId(condition),
            Paths.inInstance(condition, ": ", lowering.source().textOf(condition)),
            conditions(condition),
            lowering.source().locationOf(condition))
        : bool(condition);
  }

  /** A boolean with each operand of its logical operators marked as a condition. */
  public Expr conditions(Expression expression) {
    return logic(expression, true);
  }

  private static boolean isLogic(Expression expression) {
    return (expression instanceof Unary not && not.getOperator().equals("!"))
        || (expression instanceof Binary e && List.of("&&", "||").contains(e.getOperator()));
  }

  private Expr logic(Expression expression, boolean marked) {
    Code code = lowering.code(expression);
    if (!isLogic(expression)) {
      Expr operand = bool(expression);
      return marked
          ? new Expr.Condition(lowering.source().textOf(expression), operand, code.at())
          : operand;
    }
    if (expression instanceof Binary e) {
      Expr left = logic(e.getLeft(), marked);
      Expr right = logic(e.getRight(), marked);
      return lowering.mutations().logic(e, left, right);
    }
    Expr negated = code.not(logic(((Unary) expression).getOperand(), marked));
    return lowering.mutations().operator(negated, List.of(), expression);
  }

  public Named meaningOf(Reference reference) {
    return lowering.require(
        lowering.names().resolve(reference), reference, lowering.source().locationOf(reference));
  }

  private Value reference(Reference reference) {
    Named meaning = meaningOf(reference);
    if (meaning instanceof Literal label) {
      List<String> labels = Hierarchy.labelsBeside(label);
      return new Value(
          lowering.code(reference).int32(labels.indexOf(label.getName())), labels, false);
    }
    return meaning instanceof Event && EcoreUtil2.getContainerOfType(reference, Chart.class) != null
        ? Value.of(lowering.isCurrent(reference))
        : read(meaning, reference);
  }

  /** The value of a scalar variable, constant or block. */
  public Value read(Named declaration, EObject at) {
    return IndexedAccess.to(declaration, at, lowering).read();
  }

  private Value call(Call call) {
    NameLookup declared = lowering.names().resolve(call);
    String name = call.getFunction();
    Builtin builtin = extras.getOrDefault(name, lowering.builtins().get(name));
    if (declared.found().isEmpty() && builtin != null) {
      return builtin.lower(new Invocation(call, this));
    }
    Optional<BuiltinNames.Entry> misplaced = BuiltinNames.function(name);
    if (declared.found().isEmpty() && misplaced.isPresent()) {
      throw lowering.reject(
          call,
          misplaced.get().site() == BuiltinNames.Site.BLOCK
              ? name
                  + " remembers a value, so it stands in a block, as in 'block y = "
                  + name
                  + "(x)'"
              : name
                  + " counts from a state's entry, so it stands in a transition or a state's action");
    }
    Named function = lowering.require(declared, call, ModelPackage.Literals.CALL__FUNCTION);
    if (!(function instanceof Callable callable)) {
      throw lowering.reject(call, "this is a struct, but a single value is needed");
    }
    return lowering.functions().call(callable, new Invocation(call, this));
  }
}
