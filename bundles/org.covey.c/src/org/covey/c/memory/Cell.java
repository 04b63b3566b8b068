package org.covey.c.memory;

import org.covey.c.type.CType;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;

/**
 * One scalar of a region, as a value and as bits. Bits that are no value of its type, as those of a
 * {@code _Bool} above 1 and of most NaNs, are kept in the region's spare cells, which else are
 * zero.
 */
record Cell(Region region, Expr index, Code code) {
  /** The machine checks an index against the whole variable, which may be just the row. */
  static Cell at(Ref.Option option, SideEffects effects) {
    Region region = option.region();
    Expr index =
        region.rows() == 1 && region.length() > 1
            ? option.offset()
            : Addresses.checkedIndex(option, effects);
    return new Cell(region, index, effects.code());
  }

  CValue read() {
    return region.cells().read(index, code);
  }

  /** The index must be plain. */
  Stmt write(CValue value) {
    Stmt write = store(value);
    return region
        .spareIfUsed()
        .map(spare -> code.sequence(write, spare(spare, code.constant(word(), 0))))
        .orElse(write);
  }

  private Stmt store(CValue value) {
    RegionCells cells = region.cells();
    cells.mayPointTo(value.targets());
    return cells.isConstant()
        ? code.fail(ErrorKind.POINTER, region.name() + " is const, but is written")
        : cells.write(index, code.cast(cells.type(), value.expr()), code);
  }

  private Stmt spare(Region spare, Expr bits) {
    return spare.cells().write(index, bits, code);
  }

  private CType type() {
    return region.type().innermost();
  }

  /** The unsigned type of its size. */
  Type word() {
    return Offsets.unsignedOf(region.elementSize());
  }

  /** Its bits, for code that reads them. */
  Expr bits() {
    CValue value = read();
    AddressNumbers numbers = region.memory().numbers();
    if (type() instanceof CType.Pointer) {
      return code.cast(word(), numbers.bytesOf(value, code));
    }
    numbers.expose(value.targets(), code.at());
    return bitsOf(value.expr());
  }

  /** Its bits, only to keep those that a write does not touch. */
  Expr oldBits() {
    CValue value = region.cells().peek(index, code);
    return type() instanceof CType.Pointer
        ? code.cast(word(), region.memory().numbers().of(value, code).expr())
        : bitsOf(value.expr());
  }

  private Expr bitsOf(Expr value) {
    Expr bits = value.type().isFloat() ? floats().bitsOf(value) : code.cast(word(), value);
    return region
        .spareIfUsed()
        .map(spare -> spare.cells().peek(index, code).expr())
        .map(
            odd -> code.choose(code.compare(Relation.NE, odd, code.constant(word(), 0)), odd, bits))
        .orElse(bits);
  }

  /** The bits may include some of {@link #oldBits}. */
  void setBits(Expr given, SideEffects effects) {
    Expr bits = effects.keep(code.cast(word(), given));
    CValue value =
        type() instanceof CType.Pointer
            ? region
                .memory()
                .numbers()
                .fromBytes(bits, type(), region.cells().peek(index, code).targets(), code)
            : valueOf(bits, type(), region.memory(), code);
    value = effects.keep(value);
    Expr odd = code.bool(false);
    if (type().machine().isFloat()) {
      odd = code.compare(Relation.NE, value.expr(), value.expr());
    } else if (type().machine() == Type.BOOL) {
      odd = code.compare(Relation.GT, bits, code.constant(word(), 1));
    }
    if (Offsets.isZero(odd) || region.cells().isConstant()) {
      effects.add(write(value));
    } else {
      effects.add(store(value));
      effects.add(spare(region.spare(), code.choose(odd, bits, code.constant(word(), 0))));
    }
  }

  private FloatBits floats() {
    return new FloatBits(type().machine(), region.memory(), code);
  }

  /** The scalar of this type that has these bits, which are unsigned. */
  static CValue valueOf(Expr bits, CType type, Memory memory, Code code) {
    if (type instanceof CType.Pointer) {
      return memory.numbers().fromBytes(bits, type, PointsToSet.NONE, code);
    }
    Type machine = type.machine();
    return CValue.of(
        type,
        machine.isFloat()
            ? new FloatBits(machine, memory, code).valueOf(bits)
            : code.cast(machine, bits));
  }

  /** The bits of a scalar, as an unsigned integer of its size. */
  static Expr bitsOf(CValue value, Memory memory, Code code) {
    Type word = Offsets.unsignedOf(memory.model().sizeOf(value.type(), code.at()));
    if (value.type() instanceof CType.Pointer) {
      return code.cast(word, memory.numbers().bytesOf(value, code));
    }
    memory.numbers().expose(value.targets(), code.at());
    Type machine = value.expr().type();
    return machine.isFloat()
        ? new FloatBits(machine, memory, code).bitsOf(value.expr())
        : code.cast(word, value.expr());
  }
}
