package org.covey.c.memory;

import java.util.ArrayList;
import java.util.List;
import org.covey.c.type.CType;
import org.covey.c.type.Struct;
import org.covey.c.type.TypedName;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Type;
import org.covey.core.source.InputException;

/** Goes from pointers to lvalues and back, and from an lvalue to its elements and members. */
public final class Addresses {
  private Addresses() {}

  /** A pointer to the lvalue. */
  public static CValue of(Ref ref, Code code) {
    if (ref.bits() != TypedName.WHOLE) {
      throw new InputException(code.at(), "a bit-field has no address");
    }
    Expr pointer = code.constant(Type.I64, 0);
    PointsToSet targets = PointsToSet.NONE;
    List<Ref.Option> options = ref.options();
    for (int i = options.size() - 1; i >= 0; i--) {
      Ref.Option option = options.get(i);
      Pointee pointee = option.isTyped() ? option.region() : option.region().view();
      Expr rows = Offsets.times(code.cast(Type.I64, option.row()), 1L << Pointee.ROW_SHIFT, code);
      Expr start = Offsets.plus(code.constant(Type.I64, pointee.address()), rows, code);
      Expr address = Offsets.plus(start, code.cast(Type.I64, option.offset()), code);
      Congruence known =
          Congruence.of(option.row())
              .times(1L << Pointee.ROW_SHIFT)
              .plus(option.isTyped() ? Congruence.of(option.offset()) : option.knownBytes())
              .plus(pointee.address());
      targets = PointsToSet.of(pointee, known).or(targets);
      pointer = i == options.size() - 1 ? address : code.choose(option.guard(), address, pointer);
    }
    return new CValue(new CType.Pointer(ref.type(), false), pointer, targets);
  }

  /** The object of this type that the value points to. A null pointer is a fault. */
  public static Ref pointedTo(CValue value, CType type, SideEffects effects) {
    return ByteViews.narrowed(follow(value, type, false, effects), effects);
  }

  /** {@code p[i]}, which is a fault if it leaves the array that the pointer is in. */
  public static Ref indexed(CValue pointer, Expr steps, SideEffects effects) {
    CType type = ((CType.Pointer) pointer.type()).target();
    if (pointer.targets().has(FixedAddress.class::isInstance)) {
      return pointedTo(PointerArithmetic.moved(pointer, steps, effects.code()), type, effects);
    }
    return neighbour(follow(pointer, type, !Offsets.isZero(steps), effects), steps, effects);
  }

  /** As {@link #pointedTo}, but free to move as far as the pointer is. */
  static Ref follow(CValue value, CType type, boolean moves, SideEffects effects) {
    Code code = effects.code();
    PointsToSet targets = value.targets();
    Expr pointer = effects.keep(value.expr());
    List<Ref.Option> options = new ArrayList<>();
    for (Pointee pointee : targets.addresses().keySet()) {
      Expr guard = targets.pointsInto(pointee, pointer, code);
      if (Offsets.isZero(guard)) {
        continue;
      }
      if (pointee.object().isPresent()) {
        options.add(
            seenAs(type, moves, placeIn(pointee, targets, pointer, code), code).under(guard));
      } else if (pointee instanceof FixedAddress fixed) {
        options.addAll(
            fixed.memory().devices().follow(fixed, value.with(pointer), type, guard, effects));
      } else {
        effects.failIf(
            guard,
            ErrorKind.POINTER,
            pointee.isAbsolute() ? "a null pointer is used" : "a function is used as data");
      }
    }
    return new Ref(type, options);
  }

  /** Where the pointer is, given that it is in this region or view. */
  static Ref.Option placeIn(Pointee pointee, PointsToSet targets, Expr pointer, Code code) {
    Congruence address = targets.addressIn(pointee);
    Expr known = address.isExact() ? code.constant(Type.I64, address.residue()) : pointer;
    Expr row =
        pointee.rows() == 1
            ? code.int32(0)
            : code.cast(Type.I32, PointsToSet.rowIn(pointee, known, code));
    Expr offset = code.cast(Type.I32, known);
    Ref.Option place = new Ref.Option(code.bool(true), pointee.object().orElseThrow(), row, offset);
    if (pointee instanceof Region) {
      return place;
    }
    Congruence inRow = address.plus(-pointee.address());
    if (pointee.rows() > 1) {
      inRow = inRow.plus(Congruence.ANY.times(1L << Pointee.ROW_SHIFT));
    }
    return place.atByte(offset, offset instanceof Expr.Const ? Congruence.of(offset) : inRow);
  }

  static Ref.Option seenAs(CType type, boolean moves, Ref.Option place, Code code) {
    Region region = place.region();
    if (place.isTyped() && countsElements(region, type, moves)) {
      return place;
    }
    Ref.Option bytes = ByteViews.widened(place, type, code);
    if (ByteViews.sizeOf(type, region, code) > bytes.region().rowSize()) {
      bytes.region().checkIndexable(code.at());
    }
    return bytes;
  }

  /** A pointer to a member that is one character may go on through the bytes of its struct. */
  static boolean countsElements(Region region, CType type, boolean moves) {
    return region.holds(type)
        && !(moves
            && region.parent() != null
            && region.type().isInteger()
            && region.type().machine().bits() == Byte.SIZE);
  }

  /** The lvalue that lies a number of its own size further on, as {@code p[i]} does from p[0]. */
  static Ref neighbour(Ref ref, Expr steps, SideEffects effects) {
    Code code = effects.code();
    Expr index = effects.keep(steps);
    long stride =
        ref.options().stream()
            .mapToLong(o -> stride(ref, o, code))
            .max()
            .orElse(ref.type().count());
    if (stride > 1 || index.type().bits() > Integer.SIZE) {
      // Without this, a huge index could wrap around to a valid one.
      long reach = (ref.isTyped() ? Memory.MOST_ELEMENTS : Memory.MOST_BYTES) / Math.max(1, stride);
      Expr shifted = Offsets.plus(code.cast(Type.U64, index), reach, code);
      effects.failIf(Offsets.isOutside(shifted, 2 * reach, code), ErrorKind.INDEX, outside(ref));
    }
    if (!Offsets.isZero(index)) {
      ref.options().forEach(option -> checkMovable(option, ref.type(), code));
    }
    return shifted(ref, index, effects);
  }

  static void checkMovable(Ref.Option option, CType type, Code code) {
    Region region = option.region();
    if (option.isTyped() || ByteViews.sizeOf(type, region, code) >= region.rowSize()) {
      region.checkIndexable(code.at());
    }
  }

  private static long stride(Ref ref, Ref.Option option, Code code) {
    return option.isTyped()
        ? ref.type().count()
        : ByteViews.sizeOf(ref.type(), option.region(), code);
  }

  public static Ref element(Ref ref, Expr steps, SideEffects effects) {
    CType.Array array = (CType.Array) ref.type();
    Ref first = ref.as(array.element());
    boolean wholeRow =
        ref.options().stream().allMatch(o -> o.isTyped() && o.region().length() == array.length());
    if (array.length() <= 0 || (wholeRow && array.count() == array.length())) {
      return neighbour(first, steps, effects);
    }
    Expr index = effects.keep(steps);
    effects.failIf(
        Offsets.isOutside(index, array.length(), effects.code()), ErrorKind.INDEX, outside(ref));
    return shifted(first, index, effects);
  }

  private static Ref shifted(Ref ref, Expr index, SideEffects effects) {
    Code code = effects.code();
    List<Ref.Option> options = new ArrayList<>();
    for (Ref.Option option : ref.options()) {
      long stride = stride(ref, option, code);
      Expr steps = code.cast(Type.I32, index);
      Expr offset = Offsets.plus(option.offset(), Offsets.times(steps, stride, code), code);
      options.add(
          option.isTyped()
              ? option.atElement(offset)
              : option.atByte(
                  offset, option.knownBytes().plus(Congruence.of(steps).times(stride))));
    }
    return ByteViews.narrowed(new Ref(ref.type(), options), effects);
  }

  public static Ref member(Ref ref, int position, SideEffects effects) {
    Code code = effects.code();
    Struct struct = (Struct) ref.type();
    TypedName member = struct.members().get(position);
    boolean isStored = !struct.isUnion() || Unions.storedMembers(struct).contains(position);
    List<Ref.Option> options = new ArrayList<>();
    long start = 0;
    for (Ref.Option option : ref.options()) {
      Region region = option.region();
      if (!option.isTyped() || member.type().count() <= 0) {
        // A flexible array lies in whatever follows its struct.
        Ref.Option whole = option.isTyped() ? ByteViews.inRoot(option, code) : option;
        start = region.memory().layoutOf(struct, code.at()).starts().get(position);
        options.add(whole.bytesOn(start / Byte.SIZE, code));
      } else if (isStored) {
        options.add(ByteViews.inside(option, region.member(position), effects));
      } else {
        Region storage = region.part(Unions.carrier(struct).orElse(0));
        // Alignment may put gaps in a member, so that it reaches past the one that is stored.
        boolean fits = ByteViews.sizeOf(member.type(), region, code) <= storage.rowSize();
        options.add(
            ByteViews.inBytes(fits ? ByteViews.inside(option, storage, effects) : option, code));
      }
    }
    int bits = options.isEmpty() ? TypedName.WHOLE : member.bits();
    return ByteViews.narrowed(
        new Ref(member.type(), options, (int) (start % Byte.SIZE), bits), effects);
  }

  /** The array of bytes that a union is kept as. */
  public static Ref bytesOf(Ref union, SideEffects effects) {
    List<Ref.Option> options =
        union.options().stream()
            .map(o -> ByteViews.inside(o, o.region().part(0), effects))
            .toList();
    return new Ref(
        options.isEmpty() ? new CType.Array(Memory.BYTE, 1) : options.get(0).region().type(),
        options);
  }

  /** The option's place among all the elements of its region. Leaving its row is a fault. */
  static Expr checkedIndex(Ref.Option option, SideEffects effects) {
    Code code = effects.code();
    Region region = option.region();
    failOutside(option, region.length(), effects);
    Expr offset = region.length() == 1 ? code.int32(0) : option.offset();
    return Offsets.plus(Offsets.times(option.row(), region.length(), code), offset, code);
  }

  static void failOutside(Ref.Option option, long length, SideEffects effects) {
    Expr outside = Offsets.isOutside(option.offset(), length, effects.code());
    if (!Offsets.isZero(outside)) {
      effects.failIf(
          effects.code().and(option.guard(), outside),
          ErrorKind.INDEX,
          "the index is outside " + option.region().name());
    }
  }

  private static String outside(Ref ref) {
    return "the index is outside "
        + (ref.options().size() == 1 ? ref.options().get(0).region().name() : "the array");
  }
}
