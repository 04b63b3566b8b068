package org.covey.target.java;

import java.util.HashMap;
import java.util.Map;
import org.covey.core.machine.Variable;

/** The names of a prototype's fields, methods and locals. */
final class MemberNames {
  private static final String TAKEN =
      "initial inputs outputs reset step yield java clone equals finalize getClass hashCode notify notifyAll toString wait";

  private final JavaNames identifiers;
  private final Map<Object, String> names = new HashMap<>();

  MemberNames() {
    this(new JavaNames(TAKEN.split(" ")));
    JavaHelpers.NAMES.forEach(identifiers::reserve);
  }

  private MemberNames(JavaNames identifiers) {
    this.identifiers = identifiers;
  }

  /** For the locals and labels of one method, once every field has its name. */
  MemberNames inner() {
    return new MemberNames(identifiers.inner());
  }

  /**
   * The owner is a variable, a procedure, a local or a label, which keeps the first name it gets.
   */
  String of(Object owner, String name) {
    return names.computeIfAbsent(owner, key -> identifiers.member(name));
  }

  String of(Object owner) {
    return of(owner, owner.toString());
  }

  String of(Variable variable, int element) {
    return of(variable) + (variable.shape().isEmpty() ? "" : "[" + element + "]");
  }
}
