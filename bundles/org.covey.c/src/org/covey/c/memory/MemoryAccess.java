package org.covey.c.memory;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.covey.c.type.CType;
import org.covey.c.type.DataModel;
import org.covey.c.type.Rank;
import org.covey.c.type.Struct;
import org.covey.c.type.TypedName;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;

/** Reads and writes lvalues. */
public final class MemoryAccess {
  private MemoryAccess() {}

  /** The lvalue's value. An array gives a pointer to its first element. */
  public static CValue load(Ref ref, SideEffects effects) {
    Code code = effects.code();
    if (ref.type() instanceof CType.Array array) {
      return Addresses.of(ref.as(array.element()), code);
    }
    if (ref.type() instanceof Struct) {
      return Addresses.of(ref, code).as(ref.type());
    }
    Type type = scalarType(ref, code.at());
    Expr result = null;
    PointsToSet targets = PointsToSet.NONE;
    for (int i = ref.options().size() - 1; i >= 0; i--) {
      Ref.Option option = ref.options().get(i);
      CValue read = option.isTyped() ? Cell.at(option, effects).read() : unpack(ref, option, code);
      Expr value = code.cast(type, read.expr());
      result = result == null ? value : code.choose(option.guard(), value, result);
      targets = read.targets().or(targets);
    }
    if (result == null) {
      result =
          code.after(
              code.fail(ErrorKind.POINTER, "a null pointer is used"), code.constant(type, 0));
    }
    return promoted(ref, new CValue(ref.type(), result, targets), code);
  }

  private static CValue unpack(Ref ref, Ref.Option option, Code code) {
    CType type = ref.type();
    if (ref.bits() == TypedName.WHOLE) {
      Expr bits = ByteAccess.read(option, sizeOf(ref, code), code);
      return Cell.valueOf(bits, type, option.region().memory(), code);
    }
    Expr bits = ByteAccess.readField(option, ref.firstBit(), ref.bits(), code);
    Expr value =
        code.cast(
            type.machine(), type.machine() == Type.BOOL ? Offsets.masked(bits, 1, code) : bits);
    return CValue.of(type, fitted(value, ref.bits(), code));
  }

  private static int sizeOf(Ref ref, Code code) {
    return (int) ByteViews.sizeOf(ref.type(), ref.options().get(0).region(), code);
  }

  /** Stores a value of the lvalue's type. */
  public static void store(Ref ref, CValue value, SideEffects effects) {
    Code code = effects.code();
    if (ref.type() instanceof Struct) {
      copy(ref, Addresses.pointedTo(value, ref.type(), effects), effects);
      return;
    }
    scalarType(ref, code.at());
    Expr fitted = fitted(value.expr(), ref.bits(), code);
    boolean once = ref.options().size() == 1 && ref.isTyped();
    CValue stored = new CValue(ref.type(), once ? fitted : effects.keep(fitted), value.targets());
    inEach(
        ref,
        effects,
        option ->
            option.isTyped()
                ? Cell.at(option, effects).write(stored)
                : pack(ref, option, stored, code));
  }

  private static Stmt pack(Ref ref, Ref.Option option, CValue value, Code code) {
    if (ref.bits() != TypedName.WHOLE) {
      return ByteAccess.writeField(option, ref.firstBit(), ref.bits(), value.expr(), code);
    }
    if (value.targets().has(to -> !to.isAbsolute()) && option.region().holds(Memory.BYTE)) {
      option.region().cells().takeBytesOfAddress();
    }
    Expr bits = Cell.bitsOf(value, option.region().memory(), code);
    return ByteAccess.write(option, sizeOf(ref, code), bits, code);
  }

  /** Runs the statement for the option that holds. */
  static void inEach(Ref ref, SideEffects effects, Function<Ref.Option, Stmt> action) {
    Code code = effects.code();
    List<Ref.Option> options = ref.options();
    Stmt all = code.fail(ErrorKind.POINTER, "a null pointer is used");
    for (int i = options.size() - 1; i >= 0; i--) {
      Stmt one = action.apply(options.get(i));
      all = i == options.size() - 1 ? one : code.when(options.get(i).guard(), one, all);
    }
    effects.add(all);
  }

  /** What the lvalue gives once a value of its type has been stored in it. */
  public static CValue asStored(Ref ref, CValue value, Code code) {
    return promoted(ref, value.with(fitted(value.expr(), ref.bits(), code)), code);
  }

  /** Copies every bit. */
  public static void copy(Ref to, Ref from, SideEffects effects) {
    if (to.type().count() <= 0) {
      return;
    }
    if (!to.isTyped() || !from.isTyped()) {
      ByteBlocks.copy(to, from, effects);
      return;
    }
    if (to.isUnion()) {
      copy(Addresses.bytesOf(to, effects), Addresses.bytesOf(from, effects), effects);
    } else if (to.type() instanceof CType.Array array) {
      effects.repeat(
          effects.code().int32(array.length()),
          (i, pass) ->
              copy(Addresses.element(to, i, pass), Addresses.element(from, i, pass), pass));
    } else if (to.type() instanceof Struct struct) {
      for (int i : Unions.storedMembers(struct)) {
        if (struct.members().get(i).type().count() > 0) {
          copy(Addresses.member(to, i, effects), Addresses.member(from, i, effects), effects);
        }
      }
      if (hasSpare(from) || hasSpare(to)) {
        copy(padding(to, effects), padding(from, effects), effects);
      }
    } else if (hasSpare(from)) {
      ByteBlocks.copy(to, from, effects);
    } else {
      CValue value = load(from, effects);
      store(to, value.with(effects.code().cast(to.type().machine(), value.expr())), effects);
    }
  }

  static boolean hasSpare(Ref ref) {
    return ref.options().stream().anyMatch(option -> option.region().spareIfUsed().isPresent());
  }

  private static Ref padding(Ref struct, SideEffects effects) {
    List<Ref.Option> options =
        struct.options().stream()
            .map(o -> ByteViews.inside(o, o.region().spare(), effects))
            .toList();
    return new Ref(options.isEmpty() ? Memory.BYTE : options.get(0).region().type(), options);
  }

  /** Does something to each scalar in the lvalue, which must be typed, and to its padding. */
  static void forEachScalar(Ref ref, SideEffects effects, BiConsumer<Ref, SideEffects> action) {
    if (ref.isUnion()) {
      forEachScalar(Addresses.bytesOf(ref, effects), effects, action);
    } else if (ref.type() instanceof CType.Array array) {
      effects.repeat(
          effects.code().int32(array.length()),
          (i, pass) -> forEachScalar(Addresses.element(ref, i, pass), pass, action));
    } else if (ref.type() instanceof Struct struct) {
      for (int i : Unions.storedMembers(struct)) {
        if (struct.members().get(i).type().count() > 0) {
          forEachScalar(Addresses.member(ref, i, effects), effects, action);
        }
      }
      if (hasSpare(ref)) {
        forEachScalar(padding(ref, effects), effects, action);
      }
    } else {
      action.accept(ref, effects);
    }
  }

  public static void clear(Ref ref, SideEffects effects) {
    if (!ref.isTyped() && ref.type().isAggregate()) {
      ByteBlocks.clear(ref, effects);
      return;
    }
    forEachScalar(
        ref,
        effects,
        (scalar, pass) -> {
          CType type = scalar.type();
          PointsToSet targets = type instanceof CType.Pointer ? PointsToSet.NULL : PointsToSet.NONE;
          store(scalar, new CValue(type, pass.code().constant(type.machine(), 0), targets), pass);
        });
  }

  /** Sets how a scalar with a constant address starts the run. */
  public static void initialise(Ref ref, CValue constant, SideEffects effects) {
    Code code = effects.code();
    scalarType(ref, code.at());
    Ref.Option option = ref.options().get(0);
    if (option.isTyped()) {
      Expr value = fitted(constant.expr(), ref.bits(), code);
      option
          .region()
          .cells()
          .initialise(elementOf(option, effects), ((Expr.Const) value).value(), constant.targets());
      return;
    }
    int width = ref.bits() == TypedName.WHOLE ? sizeOf(ref, code) * Byte.SIZE : ref.bits();
    Expr bits = Cell.bitsOf(constant.as(ref.type()), option.region().memory(), code);
    for (int bit = 0; bit < ref.firstBit() + width; bit += Byte.SIZE) {
      Ref.Option target =
          ByteViews.narrowed(option.bytesOn(bit / Byte.SIZE, code), Memory.BYTE, 1, effects);
      if (!target.isTyped()) {
        throw new InputException(
            code.at(),
            "this lies outside the members that are stored, and cannot have a first value; give the array its length, or assign it");
      }
      RegionCells cells = target.region().cells();
      int element = elementOf(target, effects);
      Expr old = code.constant(Type.U8, cells.initial(element));
      Expr merged = ByteAccess.merged(bits, width, ref.firstBit() - bit, () -> old, code);
      cells.initialise(element, ((Expr.Const) merged).value(), PointsToSet.NONE);
    }
  }

  private static int elementOf(Ref.Option option, SideEffects effects) {
    return (int) ((Expr.Const) Cell.at(option, effects).index()).value();
  }

  private static Type scalarType(Ref ref, Location at) {
    if (ref.type() instanceof CType.Arithmetic || ref.type() instanceof CType.Pointer) {
      return ref.type().machine();
    }
    throw new InputException(
        at,
        ref.type() instanceof CType.Unsupported unsupported
            ? unsupported.reason()
            : "a number or a pointer is needed here");
  }

  /** Cuts a value to the width of a bit-field. */
  static Expr fitted(Expr value, int bits, Code code) {
    Type type = value.type();
    if (bits == TypedName.WHOLE || bits == type.bits()) {
      return value;
    }
    if (!type.isSigned()) {
      return code.binary(BinaryOp.AND, value, code.constant(type, (1L << bits) - 1));
    }
    Expr spare = code.constant(type, type.bits() - bits);
    return code.binary(BinaryOp.SHIFT_RIGHT, code.binary(BinaryOp.SHIFT_LEFT, value, spare), spare);
  }

  /** A bit-field is promoted by its own width, not by that of its declared type. */
  private static CValue promoted(Ref ref, CValue value, Code code) {
    int bits = ref.bits();
    if (bits == TypedName.WHOLE || value.expr().type() == Type.BOOL) {
      return value;
    }
    DataModel model = ref.options().get(0).region().model();
    if (bits > model.intBits()) {
      return value.as(((CType.Arithmetic) value.type()).withPrecision(bits));
    }
    CType type = model.number(Rank.INT, bits < model.intBits() || value.expr().type().isSigned());
    return CValue.of(type, code.cast(type.machine(), value.expr()));
  }
}
