package org.covey.c.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.covey.c.type.CType;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Limits;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.source.InputException;

/**
 * Fills and copies runs of bytes. Whole elements go as their type. The rest goes scalar by scalar
 * where the layout is known before the run, and else byte by byte.
 */
public final class ByteBlocks {
  private static final long EACH_BYTE = 0x0101010101010101L;

  /** A longer run is left to a loop. */
  private static final int MOST_UNROLLED = 64;

  /** Some bytes of a run, and the type of the scalar that they are, if they are one. */
  private record Chunk(long start, int size, CType type) {}

  private final SideEffects effects;
  private final Code code;
  private final String name;

  /** The name is that of the function, for messages. */
  public ByteBlocks(String name, SideEffects effects) {
    this.name = name;
    this.effects = effects;
    code = effects.code();
  }

  static void copy(Ref to, Ref from, SideEffects effects) {
    if (!to.options().isEmpty()) {
      ByteBlocks blocks = new ByteBlocks("the copy", effects);
      Code code = effects.code();
      blocks.copyBytes(blocks.bytes(to), blocks.bytes(from), blocks.sizeOf(to), code.bool(false));
    }
  }

  static void clear(Ref ref, SideEffects effects) {
    ByteBlocks blocks = new ByteBlocks("the initialiser", effects);
    blocks.fillBytes(blocks.bytes(ref), effects.code().constant(Type.U8, 0), blocks.sizeOf(ref));
  }

  private Expr sizeOf(Ref ref) {
    return code.constant(
        Type.U64, ByteViews.sizeOf(ref.type(), ref.options().get(0).region(), code));
  }

  private Ref bytes(Ref ref) {
    return new Ref(
        Memory.BYTE, ref.options().stream().map(o -> ByteViews.inBytes(o, code)).toList());
  }

  /** As {@code memset}. The value is a plain byte, and the size a 64-bit unsigned number. */
  public void fill(CValue target, Expr value, Expr size) {
    Optional<Region> whole =
        elementsOf(target.targets(), size)
            .filter(region -> Offsets.isZero(value) || region.type().innermost().isInteger())
            .filter(
                region ->
                    Offsets.isZero(value) || region.type().innermost().machine() != Type.BOOL);
    if (whole.isEmpty()) {
      fillBytes(follow(target, size), value, size);
      return;
    }
    CType type = whole.get().type().innermost();
    Ref to = Addresses.follow(target, type, false, effects);
    effects.repeat(
        count(size, whole.get().elementSize()),
        (i, pass) -> {
          Ref element = Addresses.neighbour(to, i, pass);
          if (Offsets.isZero(value)) {
            MemoryAccess.clear(element, pass);
          } else {
            MemoryAccess.store(element, CValue.of(type, repeated(value, type.machine())), pass);
          }
        });
  }

  private Expr repeated(Expr value, Type type) {
    return code.cast(type, Offsets.times(code.cast(Type.U64, value), EACH_BYTE, code));
  }

  /** As {@code memcpy}; it goes from the last byte to the first if the plain condition holds. */
  public void copy(CValue target, CValue source, Expr size, Expr backwards) {
    Optional<Region> whole = elementsOf(target.targets().or(source.targets()), size);
    if (whole.isEmpty()) {
      copyBytes(follow(target, size), follow(source, size), size, backwards);
      return;
    }
    CType type = whole.get().type().innermost();
    Ref to = Addresses.follow(target, type, false, effects);
    Expr count = count(size, whole.get().elementSize());
    copyElements(to, Addresses.follow(source, type, false, effects), count, backwards);
  }

  private void copyElements(Ref to, Ref from, Expr count, Expr backwards) {
    Expr last = code.binary(BinaryOp.SUBTRACT, count, code.int32(1));
    effects.repeat(
        count,
        (i, pass) -> {
          Expr index =
              pass.keep(code.choose(backwards, code.binary(BinaryOp.SUBTRACT, last, i), i));
          Ref target = Addresses.neighbour(to, index, pass);
          Ref source = Addresses.neighbour(from, index, pass);
          if (to.isTyped() && from.isTyped()) {
            MemoryAccess.copy(target, source, pass);
          } else {
            MemoryAccess.store(target, MemoryAccess.load(source, pass), pass);
          }
        });
  }

  /** One of the targets, if the bytes are known to be whole elements that are alike in all. */
  private static Optional<Region> elementsOf(PointsToSet targets, Expr size) {
    Set<Pointee> all = targets.only(to -> !to.equals(Pointee.NULL)).addresses().keySet();
    if (all.isEmpty() || !all.stream().allMatch(Region.class::isInstance)) {
      return Optional.empty();
    }
    Region first = (Region) all.iterator().next();
    long unit = first.elementSize();
    boolean one = size instanceof Expr.Const c && c.value() == unit;
    boolean alike =
        all.stream()
            .map(Region.class::cast)
            .allMatch(
                region ->
                    region.holds(first.type())
                        && (one
                            || region.parent() == null
                            || region.type() instanceof CType.Array));
    return alike && isMultiple(size, unit) ? Optional.of(first) : Optional.empty();
  }

  private static boolean isMultiple(Expr size, long unit) {
    if (size instanceof Expr.Cast cast && cast.type().bits() >= cast.operand().type().bits()) {
      return isMultiple(cast.operand(), unit);
    }
    if (size instanceof Expr.Binary product && product.op() == BinaryOp.MULTIPLY) {
      return isMultiple(product.left(), unit) || isMultiple(product.right(), unit);
    }
    return unit == 1
        || (size instanceof Expr.Const c && Long.remainderUnsigned(c.value(), unit) == 0);
  }

  private Expr count(Expr size, long unit) {
    Expr bytes = effects.keep(size);
    Expr count =
        unit == 1
            ? bytes
            : effects.keep(code.binary(BinaryOp.DIVIDE, bytes, code.constant(Type.U64, unit)));
    Expr most = code.constant(Type.U64, Memory.MOST_ELEMENTS);
    effects.failIf(
        code.compare(Relation.GT, count, most), ErrorKind.INDEX, name + " goes past the end");
    return code.cast(Type.I32, count);
  }

  private Ref follow(CValue pointer, Expr size) {
    if (pointer
        .targets()
        .has(to -> to instanceof FixedAddress fixed && !fixed.isInDoubtAmong(pointer.targets()))) {
      if (!(size instanceof Expr.Const c && c.value() > 0 && c.value() <= Limits.COLUMNS)) {
        throw new InputException(
            code.at(),
            name + " at a fixed address needs a constant size of 1 to " + Limits.COLUMNS);
      }
      CType block = new CType.Array(Memory.BYTE, (int) c.value());
      return bytes(Addresses.follow(pointer, block, false, effects));
    }
    Ref first = Addresses.follow(pointer, Memory.BYTE, true, effects);
    for (Ref.Option option : first.options()) {
      if (size instanceof Expr.Const c && c.value() > option.region().rowSize()) {
        option.region().checkIndexable(code.at());
      }
    }
    return first;
  }

  private void fillBytes(Ref to, Expr value, Expr size) {
    List<Chunk> chunks = chunks(size, List.of(to));
    if (chunks.isEmpty()) {
      effects.repeat(
          count(size, 1),
          (i, pass) ->
              MemoryAccess.store(
                  Addresses.neighbour(to, i, pass), CValue.of(Memory.BYTE, value), pass));
    }
    for (Chunk chunk : chunks) {
      setBits(to, chunk, repeated(value, Offsets.unsignedOf(chunk.size())));
    }
  }

  private void copyBytes(Ref to, Ref from, Expr size, Expr backwards) {
    List<Chunk> chunks = chunks(size, List.of(to, from));
    if (chunks.isEmpty()) {
      copyElements(to, from, count(size, 1), backwards);
    }
    // All is read before anything is written, so the two may overlap.
    List<Runnable> writes = new ArrayList<>();
    for (Chunk chunk : chunks) {
      Ref target = ByteViews.narrowed(part(to, chunk, chunk.type()), effects);
      Ref source = ByteViews.narrowed(part(from, chunk, chunk.type()), effects);
      if (target.isTyped() && source.isTyped() && !MemoryAccess.hasSpare(source)) {
        CValue value = MemoryAccess.load(source, effects);
        CValue kept = value.with(effects.copy(value.expr()));
        writes.add(() -> MemoryAccess.store(target, kept, effects));
      } else {
        CType word = CType.of(Offsets.unsignedOf(chunk.size()));
        Expr bits = effects.copy(MemoryAccess.load(part(from, chunk, word), effects).expr());
        writes.add(() -> setBits(to, chunk, bits));
      }
    }
    writes.forEach(Runnable::run);
  }

  private void setBits(Ref to, Chunk chunk, Expr bits) {
    CType word = CType.of(bits.type());
    MemoryAccess.store(part(to, chunk, word), CValue.of(word, bits), effects);
  }

  private Ref part(Ref run, Chunk chunk, CType type) {
    return new Ref(
        type, bytes(run).options().stream().map(o -> o.bytesOn(chunk.start(), code)).toList());
  }

  /** Cuts the run where the scalars of its sides start. Empty if a loop must do the work. */
  private List<Chunk> chunks(Expr size, List<Ref> sides) {
    if (!(size instanceof Expr.Const length) || length.value() < 0) {
      return List.of();
    }
    List<Chunk> chunks = new ArrayList<>();
    for (long start = 0; start < length.value(); ) {
      Chunk chunk = new Chunk(start, 1, Memory.BYTE);
      for (Ref side : sides) {
        for (Ref.Option option : part(side, chunk, Memory.BYTE).options()) {
          Ref.Option place = ByteViews.narrowed(option, null, 1, new SideEffects(code.at()));
          CType type = place.region().type().innermost();
          long unit = place.region().elementSize();
          if (!type.isAggregate()
              && unit > chunk.size()
              && start + unit <= length.value()
              && place.knownBytes().remainder(unit).equals(OptionalLong.of(0))) {
            chunk = new Chunk(start, (int) unit, type);
          }
        }
      }
      chunks.add(chunk);
      start += chunk.size();
      if (chunks.size() > MOST_UNROLLED) {
        return List.of();
      }
    }
    return chunks;
  }
}
