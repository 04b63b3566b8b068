package org.covey.core.machine;

/** Names a block that can be left early. Labels are told apart by identity. */
public final class Label {
  private final String name;

  public Label(String name) {
    this.name = name;
  }

  @Override
  public String toString() {
    return name;
  }
}
