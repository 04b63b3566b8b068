package org.covey.core.machine;

import java.util.List;

/**
 * What a call names; the {@link Machine} holds the body, which lets immutable code be recursive.
 * Procedures are told apart by identity. One that ends without a return gives zero, so one with
 * nothing to say is simply boolean.
 */
public final class Procedure {
  /** What it does in the model, which generated code names and describes it by. */
  public enum Duty {
    WAKE,
    ENTER,
    ENTER_CHILDREN,
    RUN,
    /** Tries transitions, takes a path if there is one, and gives a {@link PathResult}. */
    SEARCH,
    EXIT_CHILDREN,
    EXIT,
    TABLE,
    COLUMN,
    TASK,
    LOOKUP,
    /** Looks at the conditions of {@code duration} and {@code count}. */
    WATCH,
    SOLVER_STAGE,
    /** A function that the user wrote, or code that no reader is shown. */
    OTHER;

    public boolean isOfChart() {
      return compareTo(EXIT) <= 0;
    }
  }

  private final String name;
  private final List<Local> parameters;
  private final Type result;
  private final Duty duty;
  private final String subject;

  public Procedure(String name, List<Local> parameters, Type result) {
    this(name, parameters, result, Duty.OTHER, "");
  }

  private Procedure(String name, List<Local> parameters, Type result, Duty duty, String subject) {
    this.duty = duty;
    this.subject = subject;
    this.name = name;
    this.parameters = List.copyOf(parameters);
    this.result = result;
  }

  public Procedure(String name) {
    this(name, List.of(), Type.BOOL);
  }

  /** Another procedure, which has this duty for the element with this qualified name. */
  public Procedure serving(Duty what, String path) {
    return new Procedure(name, parameters, result, what, path);
  }

  /** Another procedure, which is like this one but for its parameters. */
  public Procedure taking(List<Local> others) {
    return new Procedure(name, others, result, duty, subject);
  }

  public Duty duty() {
    return duty;
  }

  /**
   * What it serves: the qualified name of a state, a table or the like, or a condition. May be
   * empty.
   */
  public String subject() {
    return subject;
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
