package org.covey.c.type;

/**
 * A name with its type and qualifiers. The qualifiers of an array are those of its elements.
 *
 * @param bits the width of a bit-field, or {@link #WHOLE}
 */
public record Declared(String name, CType type, boolean isConst, boolean isVolatile, int bits) {
  public static final int WHOLE = -1;

  public static Declared of(String name, CType type) {
    return new Declared(name, type, false, false, WHOLE);
  }

  public Declared named(String other) {
    return new Declared(other, type, isConst, isVolatile, bits);
  }

  public Declared withType(CType other) {
    return new Declared(name, other, isConst, isVolatile, bits);
  }

  public Declared withBits(int width) {
    return new Declared(name, type, isConst, isVolatile, width);
  }

  public Declared qualified(boolean addConst, boolean addVolatile) {
    return new Declared(name, type, isConst || addConst, isVolatile || addVolatile, bits);
  }

  /** As a parameter, where an array or a function stands for a pointer to it. */
  public Declared adjusted() {
    if (type instanceof CType.Array array) {
      return of(name, new CType.Pointer(array.element(), isConst));
    }
    return type instanceof CType.Signature ? of(name, new CType.Pointer(type, true)) : this;
  }
}
