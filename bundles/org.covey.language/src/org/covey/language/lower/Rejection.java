package org.covey.language.lower;

/** Abandons a construct whose problem has been recorded. */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Rejection() {
    super(null, null, false, false);
  }
}
