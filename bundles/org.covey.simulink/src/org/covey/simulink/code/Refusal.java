package org.covey.simulink.code;

/** Something that cannot be translated. Whoever knows the place catches it and reports it. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String message) {
    super(message, null, false, false);
  }

  /** For what depends on a part that has already been refused. */
  public static Refusal alreadyReported() {
    return new Refusal("");
  }

  public static Refusal unsupported(String what) {
    return new Refusal(what + " is not supported");
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
