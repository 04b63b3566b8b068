package org.covey.language.edit;

/** An edit that cannot be made. Its message is for the user. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String message) {
    super(message);
  }
}
