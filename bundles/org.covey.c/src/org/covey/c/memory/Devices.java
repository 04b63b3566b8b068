package org.covey.c.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.c.type.CType;
import org.covey.c.type.Struct;
import org.covey.c.type.TypedName;
import org.covey.core.machine.Code;
import org.covey.core.machine.ErrorKind;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Relation;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;

/**
 * The registers at fixed addresses. What a pointer to such an address is first used as becomes an
 * object, under the name of the macro that spells the address.
 */
public final class Devices {
  /** The registers that start at an address. */
  public record Block(long address, Region region) {
    public long size() {
      return region.rowSize();
    }
  }

  /** Where a register lies: from a bit of the byte at the address. */
  public record Bits(long address, int first, int count) {}

  private final Memory memory;
  private final ComputedAddresses computed;
  private final Map<Long, String> names = new HashMap<>();
  private final Map<Object, AddressSpelling> casts = new LinkedHashMap<>();
  private final Set<Long> movedFrom = new HashSet<>();
  private final List<Block> blocks = new ArrayList<>();

  Devices(Memory memory) {
    this.memory = memory;
    computed = new ComputedAddresses(memory);
  }

  public ComputedAddresses computed() {
    return computed;
  }

  public List<Block> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  /** Those that hold registers. */
  public Set<Variable> variables() {
    return blocks.stream()
        .flatMap(block -> block.region().usedLeaves())
        .map(leaf -> leaf.cells().variable())
        .collect(Collectors.toSet());
  }

  /** Suggests a name for what lies at the address. */
  public void name(long address, String name) {
    if (!names.containsValue(name)) {
      names.putIfAbsent(address, name);
    }
  }

  public void add(AddressSpelling cast) {
    casts.putIfAbsent(List.of(cast.at(), cast.address()), cast);
  }

  /** Those whose address is a block's, or may be moved on to one. */
  public List<AddressSpelling> casts() {
    return casts.values().stream()
        .filter(
            cast ->
                movedFrom.contains(cast.address())
                    || blocks.stream()
                        .anyMatch(
                            b ->
                                cast.address() >= b.address()
                                    && cast.address() < b.address() + b.size()))
        .toList();
  }

  void noteMove(FixedAddress from) {
    from.start().ifPresent(movedFrom::add);
  }

  /** The pointer whose value is this address. */
  public CValue pointerTo(long address, CType type, Code code) {
    Pointee pointee =
        address == 0 ? Pointee.NULL : new FixedAddress(memory, OptionalLong.of(address));
    return new CValue(type, code.constant(Type.I64, address), PointsToSet.of(pointee, address));
  }

  /** The lvalue is a scalar at a constant place in one of the blocks. */
  public Bits bitsOf(Ref register) {
    Ref.Option option = register.options().get(0);
    Region leaf = option.region();
    Ref.Option place = ByteViews.inRoot(option, new Code(leaf.at()));
    return new Bits(
        addressOf(place.region()) + place.knownBytes().residue(),
        (int) (leaf.firstBit() % Byte.SIZE),
        register.bits() == TypedName.WHOLE
            ? (int) leaf.elementSize() * Byte.SIZE
            : register.bits());
  }

  long addressOf(Region root) {
    return blocks.stream().filter(b -> b.region().equals(root)).findFirst().orElseThrow().address();
  }

  /** What a pointer with these targets points to, when the guard says that it is this one. */
  List<Ref.Option> follow(
      FixedAddress fixed, CValue pointer, CType type, Expr guard, SideEffects effects) {
    Code code = effects.code();
    PointsToSet targets = pointer.targets();
    Congruence address = targets.addressIn(fixed);
    if (address.isExact()) {
      return List.of(at(address.residue(), type, code).under(guard));
    }
    List<Ref.Option> options = new ArrayList<>();
    Expr stray = guard;
    for (long each : computed.at(code.at(), pointer.expr(), fixed.isInDoubtAmong(targets))) {
      Expr here = code.compare(Relation.EQ, pointer.expr(), code.constant(Type.I64, each));
      options.add(at(each, type, code).under(here));
      stray = code.and(stray, code.not(here));
      if (fixed.start().isEmpty()) {
        add(new AddressSpelling(each, code.at(), () -> ""));
      }
    }
    effects.failIf(stray, ErrorKind.POINTER, ComputedAddresses.UNKNOWN);
    return options;
  }

  private Ref.Option at(long address, CType type, Code code) {
    long size = memory.model().sizeOf(type, code.at());
    Block around = null;
    for (Block block : blocks) {
      long offset = address - block.address();
      if (offset == 0 && block.region().type().isStoredLike(type)) {
        return Ref.to(block.region(), code).options().get(0);
      }
      if (offset >= 0
          && offset + size <= block.region().rowSize()
          && (around == null || block.region().rowSize() < around.region().rowSize())) {
        around = block;
      }
    }
    // One device's struct may span another's as reserved words.
    if (around != null && (!(type instanceof Struct) || around.address() == address)) {
      Ref.Option start = ByteViews.inBytes(Ref.to(around.region(), code).options().get(0), code);
      return start.bytesOn(address - around.address(), code);
    }
    String name = names.getOrDefault(address, "");
    if (name.isEmpty() || blocks.stream().anyMatch(block -> block.address() == address)) {
      name = "reg%d_%X".formatted(size * Byte.SIZE, address);
    }
    Region region = memory.allocate(TypedName.of(name, type), Memory.Storage.DEVICE, code.at());
    blocks.add(new Block(address, region));
    return Ref.to(region, code).options().get(0);
  }
}
