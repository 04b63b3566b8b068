package org.covey.c.lower;

import java.util.List;
import org.covey.c.memory.Addresses;
import org.covey.c.memory.CValue;
import org.covey.c.memory.MemoryAccess;
import org.covey.c.memory.Ref;
import org.covey.c.memory.SideEffects;
import org.covey.c.parse.CdtSyntax;
import org.covey.c.parse.NameUses;
import org.covey.c.type.CType;
import org.covey.c.type.DataModel;
import org.covey.c.type.Rank;
import org.covey.c.type.Struct;
import org.covey.c.type.TypedName;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Relation;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;

/**
 * Passes the arguments that stand for {@code ...}. The caller fills an array of slots, each of
 * which says what it holds, and a {@code va_list} is a pointer into that array.
 */
record VariadicArguments(CContext context, SideEffects effects) {
  /** The name under which a function's body sees the array. No identifier can spell it. */
  static final String PARAMETER = "...";

  private static final int KIND = 0;
  private static final int INTEGER = 1;
  private static final int REAL = 2;
  private static final int POINTER = 3;

  /** The type {@code __builtin_va_list}. */
  static CType.Pointer listType(DataModel model) {
    Struct slot = new Struct(false);
    slot.complete(
        List.of(
            TypedName.of("kind", model.intType()),
            TypedName.of("integer", model.number(Rank.LONG_LONG, true)),
            TypedName.of("real", model.doubleType()),
            TypedName.of("pointer", new CType.Pointer(CType.Nothing.VOID, false))),
        Struct.Packing.NONE);
    return new CType.Pointer(slot, false);
  }

  static boolean areReadBy(IASTFunctionDefinition function) {
    return CdtSyntax.namesIn(function).map(NameUses::text).anyMatch("__builtin_va_start"::equals);
  }

  /** Returns the list. A last slot that holds nothing ends it. */
  CValue pass(CFunction callee, List<CValue> extras) {
    Code code = effects.code();
    CType slot = context.program.linker().listType().target();
    TypedName declared =
        TypedName.of("the arguments of " + callee.name(), new CType.Array(slot, extras.size() + 1));
    Ref slots =
        Ref.to(
            context.automatic(List.of(callee, code.at(), extras.size()), declared, code.at()),
            code);
    for (int i = 0; i < extras.size(); i++) {
      CValue value = extras.get(i);
      Ref place = Addresses.element(slots, code.int32(i), effects);
      set(place, memberFor(value.type()), value);
      set(place, KIND, kindOf(value.type()));
    }
    Ref end = Addresses.element(slots, code.int32(extras.size()), effects);
    set(end, KIND, Literals.of(context.model.intType(), 0, code));
    return MemoryAccess.load(slots, effects);
  }

  CValue start(IASTExpression list) {
    if (!(context.scope().find(PARAMETER) instanceof CSymbol.Stored given)) {
      throw new InputException(effects.at(), "va_start needs a function with ... as a parameter");
    }
    return copy(list, MemoryAccess.load(Ref.to(given.region(), effects.code()), effects));
  }

  CValue copy(IASTExpression list, CValue from) {
    MemoryAccess.store(listAt(list), from, effects);
    return CExpressions.nothing(effects.code());
  }

  CValue next(IASTExpression list, CType type) {
    Code code = effects.code();
    Ref cursor = listAt(list);
    CValue loaded = MemoryAccess.load(cursor, effects);
    CValue here = loaded.with(effects.copy(loaded.expr()));
    Ref slot = Addresses.pointedTo(here, ((CType.Pointer) cursor.type()).target(), effects);
    effects.failIf(
        new Code(Location.NONE).compare(Relation.NE, get(slot, KIND).expr(), kindOf(type).expr()),
        ErrorKind.UNSET,
        "va_arg finds no further argument of this type");
    CValue value = get(slot, memberFor(type));
    value = value.with(effects.copy(value.expr()));
    CValue one = Literals.of(context.model.intType(), 1, code);
    MemoryAccess.store(
        cursor, new COperators(context, code).binary(BinaryOp.ADD, here, one), effects);
    return CConversions.to(type, value, code);
  }

  private Ref listAt(IASTExpression list) {
    Ref ref = context.places.of(list, effects);
    if (!ref.type().equals(context.program.linker().listType())) {
      throw context.refusal(list, "'" + context.text(list) + "' is not a va_list");
    }
    return ref;
  }

  private int memberFor(CType type) {
    if (type instanceof CType.Arithmetic) {
      return type.isInteger() ? INTEGER : REAL;
    } else if (type instanceof CType.Pointer) {
      return POINTER;
    }
    throw new InputException(
        effects.at(), "only numbers and pointers are supported as the arguments for ...");
  }

  /** Integers of different widths are of different kinds. */
  private CValue kindOf(CType type) {
    int kind =
        type.isInteger() ? context.model.promoted(type.machine()).precision() : memberFor(type);
    return Literals.of(context.model.intType(), kind, effects.code());
  }

  private CValue get(Ref slot, int member) {
    return MemoryAccess.load(Addresses.member(slot, member, effects), effects);
  }

  private void set(Ref slot, int member, CValue value) {
    Ref place = Addresses.member(slot, member, effects);
    MemoryAccess.store(place, CConversions.to(place.type(), value, effects.code()), effects);
  }
}
