package org.covey.c.lower;

import java.util.List;
import java.util.function.BiConsumer;
import org.covey.c.memory.Access;
import org.covey.c.memory.Addresses;
import org.covey.c.memory.Effects;
import org.covey.c.memory.Memory;
import org.covey.c.memory.Ref;
import org.covey.c.memory.Region;
import org.covey.c.memory.Value;
import org.covey.c.parse.Syntax;
import org.covey.c.type.CType;
import org.covey.c.type.Declared;
import org.covey.c.type.Struct;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializer;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;

/** Gives variables their first values: before the run if they are static, and by code if not. */
final class Initializers {
  private final Context context;

  Initializers(Context context) {
    this.context = context;
  }

  CType.Array completed(CType.Array array, IASTInitializer initializer) {
    int length = 0;
    for (InitializerList.Entry entry : InitializerList.of(context, array, initializer)) {
      if (!entry.path().isEmpty()) {
        length = Math.max(length, entry.path().get(0) + 1);
      } else if (entry.value() != null && Syntax.isString(entry.value())) {
        length = bytes(entry.value()).size() + 1;
      }
    }
    return new CType.Array(array.element(), length == 0 ? CType.Array.UNKNOWN : length);
  }

  Region string(IASTLiteralExpression literal) {
    return context.program.regionOf(
        literal,
        () -> {
          Effects effects = new Effects(context.at(literal));
          CType type = new CType.Array(context.model.charType(), bytes(literal).size() + 1);
          Declared declared =
              Declared.of(Marks.shortened(literal.toString()), type).qualified(true, false);
          Region region =
              context.program.memory().allocate(declared, Memory.Storage.STATIC, effects.at());
          set(
              Ref.to(region, effects.code()),
              literal,
              effects,
              (to, v) -> Access.initialise(to, v, effects));
          return region;
        });
  }

  void setStart(Region region, IASTInitializer initializer) {
    Effects effects = new Effects(context.at(initializer));
    for (InitializerList.Entry entry : InitializerList.of(context, region.type(), initializer)) {
      IASTExpression expression = entry.value();
      if (expression != null) {
        Ref part = part(Ref.to(region, effects.code()), entry.path(), effects);
        set(
            part,
            expression,
            effects,
            (to, value) -> {
              if (!(value.expr() instanceof Expr.Const) || to.type() instanceof Struct) {
                throw context.refusal(
                    expression, "the first value of " + region.name() + " must be a constant");
              }
              Access.initialise(to, value, effects);
            });
      }
    }
  }

  void assign(Ref target, IASTInitializer initializer, Effects effects) {
    List<InitializerList.Entry> entries = InitializerList.of(context, target.type(), initializer);
    if (entries.size() != 1
        || !entries.get(0).path().isEmpty()
        || target.type() instanceof CType.Array) {
      Access.clear(target, effects);
    }
    for (InitializerList.Entry entry : entries) {
      if (entry.value() != null) {
        Ref part = part(target, entry.path(), effects);
        IASTNode declarator = initializer.getParent();
        boolean isScalar = entry.path().isEmpty() && !target.type().isAggregate();
        set(
            part,
            entry.value(),
            effects,
            (to, value) ->
                Access.store(
                    to,
                    isScalar ? context.mutations.constant(declarator, "value", value) : value,
                    effects));
      }
    }
  }

  private void set(Ref part, IASTExpression value, Effects effects, BiConsumer<Ref, Value> setter) {
    Code code = effects.code();
    if (!InitializerList.isText(part.type(), value)) {
      setter.accept(
          part,
          Conversions.to(
              part.type(), context.expressions.value(value), new Code(context.at(value))));
      return;
    }
    CType.Array array = (CType.Array) part.type();
    List<Integer> bytes = bytes(value);
    if (bytes.size() > array.length()) {
      throw context.refusal(value, "the string is longer than its array");
    }
    for (int i = 0; i < bytes.size(); i++) {
      Expr character = code.cast(array.element().machine(), code.int32(bytes.get(i)));
      setter.accept(
          Addresses.element(part, code.int32(i), effects), Value.of(array.element(), character));
    }
  }

  private List<Integer> bytes(IASTExpression string) {
    return Literals.bytes(
        (IASTLiteralExpression) Syntax.withoutBrackets(string), context.at(string));
  }

  private static Ref part(Ref whole, List<Integer> path, Effects effects) {
    Ref ref = whole;
    for (int step : path) {
      ref =
          ref.type() instanceof CType.Array
              ? Addresses.element(ref, effects.code().int32(step), effects)
              : Addresses.member(ref, step, effects);
    }
    return ref;
  }
}
