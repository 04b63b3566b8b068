package org.covey.language.lower;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.language.model.Named;
import org.covey.language.source.Source;
import org.eclipse.emf.ecore.EObject;

/** Collects a model's problems. Code that is lowered twice reports each of them once. */
public final class ProblemLog {
  private final Source source;
  private final Set<Problem> problems = new LinkedHashSet<>();

  public ProblemLog(Source source) {
    this.source = source;
  }

  /** A declaration is marked at its name, anything else as a whole. */
  public Location placeOf(EObject element) {
    return element instanceof Named named
        ? source.locationOfName(named)
        : source.locationOf(element);
  }

  public void error(EObject element, String message) {
    error(placeOf(element), message);
  }

  public void error(Location at, String message) {
    problems.add(Problem.error(at, message));
  }

  public void warn(Location at, String message) {
    problems.add(Problem.warning(at, message));
  }

  public void warn(EObject element, String message) {
    problems.add(Problem.warning(placeOf(element), message));
  }

  /** Records an error and returns the exception to throw. */
  public Rejection reject(EObject element, String message) {
    return reject(placeOf(element), message);
  }

  public Rejection reject(Location at, String message) {
    error(at, message);
    return new Rejection();
  }

  /** Goes on past a rejection, so that one pass finds many problems. */
  public static <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (Rejection recorded) {
      return Optional.empty();
    }
  }

  public boolean hasErrors() {
    return problems.stream().anyMatch(Problem::isError);
  }

  public List<Problem> problems() {
    return problems.stream()
        .sorted(
            Comparator.comparing(
                Problem::at,
                Comparator.comparingInt(Location::line).thenComparingInt(Location::column)))
        .toList();
  }
}
