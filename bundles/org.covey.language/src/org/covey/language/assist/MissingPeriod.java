package org.covey.language.assist;

import org.covey.core.source.Problem;
import org.covey.language.lower.Lowering;

/** Tells when it would help to give a model its period, as for {@code after(1, sec)}. */
public final class MissingPeriod {
  /** What an editor proposes. */
  public static final String SECONDS = "0.01";

  private MissingPeriod() {}

  public static boolean isCauseOf(Problem problem) {
    return problem.message().startsWith(Lowering.NEEDS_PERIOD);
  }
}
