package org.covey.core.machine;

/**
 * A scalar that belongs to one call of a procedure and, unless it is a parameter, starts that call
 * at zero. Locals need no declaration and are told apart by identity.
 */
public final class Local {
  private final String name;
  private final Type type;

  public Local(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  @Override
  public String toString() {
    return name;
  }
}
