package org.covey.language.lower;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.language.model.Assignment;
import org.covey.language.model.Block;
import org.covey.language.model.Data;
import org.covey.language.model.DataKind;
import org.covey.language.model.Expression;
import org.covey.language.model.ForStatement;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.names.Components;
import org.covey.language.names.FileContext;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;

/** Lowers what stores a value. */
public final class AssignLowering {
  private final ExprLowering expressions;
  private final Lowering lowering;
  private final ExprMutants mutations;

  public AssignLowering(ExprLowering expressions) {
    this.expressions = expressions;
    lowering = expressions.lowering();
    mutations = lowering.mutations();
  }

  Stmt of(Assignment assignment) {
    if (assignment.getTarget() instanceof Reference whole && assignment.getOperator().equals("=")) {
      Named struct = expressions.meaningOf(whole);
      if (!lowering.names().partsOf(struct).isEmpty()) {
        requireWritable(struct, whole);
        return StructValues.assign(struct, assignment.getValue(), expressions);
      }
    }
    IndexedAccess target = IndexedAccess.to(assignment.getTarget(), expressions);
    return update(target, assignment.getOperator(), assignment.getValue(), assignment);
  }

  /** Stores into a whole variable with {@code =}, {@code +=} or the like. */
  public Stmt update(Named variable, String operator, Expression value, EObject at) {
    return update(IndexedAccess.to(variable, at, lowering), operator, value, at);
  }

  private Stmt update(
      IndexedAccess target, String operator, @Nullable Expression value, EObject at) {
    requireWritable(target.holder().declaration(), target.at());
    Code code = lowering.code(at);
    List<Stmt> steps = new ArrayList<>();
    IndexedAccess fixed = target;
    if (!(target.offset() instanceof Expr.Const)) {
      Local offset = new Local("offset", Type.I32);
      steps.add(code.assign(offset, target.offset()));
      fixed = target.withOffset(code.get(offset));
    }
    if (value != null && operator.equals("=")) {
      Elements elements = Elements.of(value, expressions);
      elements.expect(target.shape(), value, lowering.report());
      Stmt stored = store(fixed, evaluate(elements, fixed, steps));
      Value operand = elements.items().get(0).value();
      steps.add(
          target.shape().isEmpty() && mutations.canExchange(target.holder().type(), operand)
              ? mutations.exchange(
                  stored, assign(fixed, combine(fixed, "+", operand, at), at), "=", "+=", at)
              : stored);
    } else {
      steps.add(
          value == null
              ? count(fixed, operator, at)
              : compound(fixed, operator, expressions.value(value), at));
    }
    return code.sequence(steps);
  }

  private Stmt count(IndexedAccess target, String operator, EObject at) {
    Value one = Value.untyped(lowering.code(at).constant(Type.I64, 1));
    Stmt counted = assign(target, combine(target, operator, one, at), at);
    String other = operator.equals("++") ? "--" : "++";
    return mutations.canExchange(target.holder().type(), one)
        ? mutations.exchange(
            counted, assign(target, combine(target, other, one, at), at), operator, other, at)
        : counted;
  }

  private Stmt compound(IndexedAccess target, String operator, Value operand, EObject at) {
    Stmt updated =
        assign(target, mutations.operator(combine(target, operator, operand, at), operand, at), at);
    return List.of("+=", "-=").contains(operator)
            && mutations.canExchange(target.holder().type(), operand)
        ? mutations.exchange(updated, assign(target, operand, at), operator, "=", at)
        : updated;
  }

  private Value combine(IndexedAccess target, String operator, Value operand, EObject at) {
    return expressions.operators().binary(operator.substring(0, 1), target.read(), operand, at);
  }

  private Stmt assign(IndexedAccess target, Value value, EObject at) {
    StorageSlot holder = target.holder();
    return lowering
        .code(at)
        .assign(
            target.place(), lowering.conversions().store(value, holder.type(), holder.name(), at));
  }

  /**
   * The elements as the target stores them. For an array they are all evaluated first, by the added
   * steps, since they may read it.
   */
  List<Expr> evaluate(Elements elements, IndexedAccess target, List<Stmt> steps) {
    StorageSlot holder = target.holder();
    List<Expr> values = new ArrayList<>();
    for (Elements.Item item : elements.items()) {
      Expr value =
          lowering.conversions().store(item.value(), holder.type(), holder.name(), item.syntax());
      values.add(
          target.shape().isEmpty()
              ? mutations.constant(value, holder.type().domain(), "value", statementOf(target))
              : held(value, steps));
    }
    return values;
  }

  private static EObject statementOf(IndexedAccess target) {
    return target.at().eContainer() instanceof Assignment whole ? whole : target.at();
  }

  /** An expression that gives what the value was when the added step ran. */
  static Expr held(Expr value, List<Stmt> steps) {
    if (value instanceof Expr.Const) {
      return value;
    }
    Code code = new Code(value.at());
    Local local = new Local("value", value.type());
    steps.add(code.assign(local, value));
    return code.get(local);
  }

  /** One value fills a whole array. */
  Stmt store(IndexedAccess target, List<Expr> values) {
    Code code = lowering.code(target.at());
    if (target.shape().isEmpty()) {
      return code.assign(target.place(), values.get(0));
    }
    List<Stmt> stores = new ArrayList<>();
    for (int i = 0; i < target.holder().type().withShape(target.shape()).length(); i++) {
      stores.add(code.assign(target.element(i).place(), values.get(i % values.size())));
    }
    return code.sequence(stores);
  }

  private void requireWritable(Named declaration, EObject at) {
    String what = "";
    if (Components.isOutput(declaration)
        && !FileContext.of(declaration).equals(FileContext.of(at))) {
      what = "an output of an instance";
    } else if (declaration instanceof Block) {
      what = "a block";
    } else if (declaration instanceof ForStatement) {
      what = "a loop's counter";
    } else if (declaration instanceof Data data && data.getKind() == DataKind.INPUT) {
      what = "an input";
    } else if (declaration instanceof Data data && data.getKind() == DataKind.CONST) {
      what = "a constant";
    }
    if (!what.isEmpty()) {
      throw lowering.reject(
          at, declaration.getName() + " is " + what + ", so it cannot be assigned; use a local");
    }
  }
}
