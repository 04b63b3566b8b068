package org.covey.ui.trace;

import org.covey.core.machine.Domain;
import org.covey.core.machine.Port;
import org.covey.core.machine.Type;

/** Something that changes from step to step. */
public record TracedSignal(String name, Kind kind, Domain domain) {
  /** The value of a state none of whose children is active. */
  static final long INACTIVE = -1;

  /** What part the signal has in its model. */
  public enum Kind {
    INPUT,
    STATE,
    OUTPUT,
    VARIABLE
  }

  public static TracedSignal of(Port port, Kind kind) {
    return new TracedSignal(port.name(), kind, port.domain());
  }

  /** Whether its values can be near each other, as labels and booleans cannot. */
  public boolean isNumber() {
    return !domain.isEnumeration() && domain.type() != Type.BOOL;
  }

  public String text(long value) {
    return kind == Kind.STATE && value == INACTIVE ? "inactive" : domain.format(value);
  }

  double number(long value) {
    return domain.type().decode(value);
  }

  boolean isLabel(long value) {
    return domain.isEnumeration() && domain.contains(value);
  }
}
