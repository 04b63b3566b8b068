package org.covey.core.source;

import java.util.List;
import java.util.stream.Collectors;

/** Unusable input. Its message is for the user, one problem a line. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Problem> problems;

  public InputException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = List.copyOf(problems);
  }

  public InputException(Location at, String message) {
    this(List.of(Problem.error(at, message)));
  }

  public List<Problem> problems() {
    return problems;
  }
}
