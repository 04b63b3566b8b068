package org.covey.core.machine;

import java.util.List;

/**
 * What a call names; the {@link Machine} holds the body, which lets immutable code be recursive.
 * Procedures are told apart by identity. One that ends without a return gives zero, so one with
 * nothing to say is simply boolean.
 */
public final class Procedure {
  private final String name;
  private final List<Local> parameters;
  private final Type result;

  public Procedure(String name, List<Local> parameters, Type result) {
    this.name = name;
    this.parameters = List.copyOf(parameters);
    this.result = result;
  }

  public Procedure(String name) {
    this(name, List.of(), Type.BOOL);
  }

  public String name() {
    return name;
  }

  public List<Local> parameters() {
    return parameters;
  }

  public Type result() {
    return result;
  }

  @Override
  public String toString() {
    return name;
  }
}
