package org.covey.core.machine;

import java.util.List;
import org.covey.core.source.Location;

/**
 * A scalar or a fixed array in the machine's memory. Variables are told apart by identity and get
 * their slots from the {@link Machine}, so machines can be put together without renaming.
 *
 * <p>The domain binds what a test may choose: inputs, and state that starts free. For the rest it
 * is only what the user declared, and a proof may not assume it.
 */
public final class Variable {
  /** What a variable is for. */
  public enum Role {
    /** Control state, such as which child of a state is active. */
    MODE,
    /** State that counts ticks or events for temporal logic. */
    TIMER,
    /** Any other state. */
    DATA,
    /** Set by the test before each step, and never by the machine. */
    INPUT,
    /** A boolean input that tells whether an event fires in this step. */
    EVENT,
    /** Zero at the start of every step. */
    SCRATCH,
    /** Never written. */
    CONSTANT;

    public boolean isState() {
      return this == MODE || this == TIMER || this == DATA;
    }

    public boolean isInput() {
      return this == INPUT || this == EVENT;
    }
  }

  private final String name;
  private final Role role;
  private final Domain domain;
  private final List<Integer> shape;
  private final int length;
  private final long[] initial;
  private final boolean free;
  private final Location at;

  private Variable(
      String name,
      Role role,
      Domain domain,
      List<Integer> shape,
      long[] initial,
      boolean free,
      Location at) {
    this.name = name;
    this.role = role;
    this.domain = domain;
    this.shape = List.copyOf(shape);
    this.length = shape.stream().reduce(1, Math::multiplyExact);
    this.initial = initial;
    this.free = free;
    this.at = at;
  }

  /** A scalar that starts at zero. */
  public static Variable of(String name, Role role, Domain domain, Location at) {
    return new Variable(name, role, domain, List.of(), new long[0], false, at);
  }

  /** An array with these dimensions, stored row by row. */
  public Variable withShape(List<Integer> dimensions) {
    return new Variable(name, role, domain, dimensions, initial, free, at);
  }

  /** Elements past the given values start at zero. */
  public Variable withInitial(long... values) {
    return new Variable(name, role, domain, shape, values.clone(), false, at);
  }

  /** State that each test starts at any value of the domain. */
  public Variable withFreeStart() {
    return new Variable(name, role, domain, shape, new long[0], true, at);
  }

  public Variable withDomain(Domain values) {
    return new Variable(name, role, values, shape, initial, free, at);
  }

  public String name() {
    return name;
  }

  public Role role() {
    return role;
  }

  public Domain domain() {
    return domain;
  }

  public Type type() {
    return domain.type();
  }

  /** Empty for a scalar. */
  public List<Integer> shape() {
    return shape;
  }

  public int length() {
    return length;
  }

  public long initial(int element) {
    return element < initial.length ? initial[element] : 0;
  }

  public boolean startsFree() {
    return free;
  }

  public Location at() {
    return at;
  }

  /** For example {@code speed} or {@code map[2][0]}. */
  public String nameOf(int element) {
    StringBuilder indices = new StringBuilder();
    int rest = element;
    for (int i = shape.size() - 1; i >= 0; i--) {
      indices.insert(0, "[" + rest % shape.get(i) + "]");
      rest /= shape.get(i);
    }
    return name + indices;
  }

  @Override
  public String toString() {
    return name;
  }
}
