package org.covey.sirius.services;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.language.model.Member;
import org.covey.language.model.Row;
import org.covey.language.model.StateAction;
import org.covey.language.source.Source;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/** The errors in a parsed text, each with the element that shows it. */
public final class ModelErrors {
  record Fault(EObject element, Problem problem) {}

  private ModelErrors() {}

  /**
   * Takes a check's errors over, since the files around the text may have changed. Tells whether
   * they are other than those shown.
   */
  public static boolean adopt(Source source, List<Problem> problems) {
    List<Fault> found = faults(source, problems);
    return !keptFor(source, () -> found).getAndSet(found).equals(found);
  }

  static List<Fault> in(Source source) {
    return Objects.requireNonNull(keptFor(source, () -> faults(source, problemsOf(source))).get());
  }

  private static AtomicReference<List<Fault>> keptFor(Source source, Supplier<List<Fault>> first) {
    return source
        .resource()
        .getCache()
        .get(ModelErrors.class, source.resource(), () -> new AtomicReference<>(first.get()));
  }

  /** As Generate would find them: with the model's C controllers and its files of requirements. */
  private static List<Problem> problemsOf(Source source) {
    try {
      FrontEnd.of(source.file())
          .load(
              new ModelSource(Path.of(source.file()), source.text()),
              ModelOptions.NONE,
              CancellationToken.NEVER);
      return List.of();
    } catch (InputException e) {
      return e.problems();
    }
  }

  private static List<Fault> faults(Source source, List<Problem> problems) {
    return problems.stream()
        .filter(Problem::isError)
        .map(
            problem ->
                new Fault(
                    problem.at().file().equals(source.file())
                        ? shownAt(source, problem.at().offset())
                        : source.model(),
                    problem))
        .toList();
  }

  /** The innermost element at the offset that has a shape or a line of its own. */
  private static EObject shownAt(Source source, int offset) {
    EObject at =
        NodeModelUtils.findActualSemanticObjectFor(
            NodeModelUtils.findLeafNodeAtOffset(
                source.resource().getParseResult().getRootNode(), offset));
    while (at != null
        && (at instanceof StateAction || !(at instanceof Member || at instanceof Row))) {
      at = at.eContainer();
    }
    return at == null ? source.model() : at;
  }
}
