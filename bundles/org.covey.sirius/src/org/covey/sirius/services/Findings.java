package org.covey.sirius.services;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.language.model.Chart;
import org.covey.language.resource.TextResource;
import org.covey.language.source.Source;
import org.covey.suite.GoalEntry;
import org.covey.ui.look.StatusLook;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.session.ElementGoals;
import org.eclipse.emf.ecore.EObject;

/** What the checks and the suite say of an element. */
public final class Findings {
  private static final int SUMMARY_COLUMNS = 40;

  /** Empty unless the model has a suite that was made for its text as it is now. */
  public String goalStatus(EObject element) {
    return verdictOf(element).map(verdict -> verdict.status().toString()).orElse("");
  }

  /** The status as a symbol for a label, for those who cannot tell the colours apart. */
  public String goalSymbol(EObject element) {
    return verdictOf(element).map(each -> " " + StatusLook.of(each.status()).symbol()).orElse("");
  }

  public boolean hasError(EObject element) {
    return element.eResource() != null && errorsOf(element).findAny().isPresent();
  }

  /** The tooltip: the element's errors, or its goal's status and the reason for that. */
  public String explanation(EObject element) {
    return Stream.concat(
            errorsOf(element).map(Problem::message),
            verdictOf(element).stream()
                .map(each -> each.status() + (each.reason().isEmpty() ? "" : ": " + each.reason())))
        .collect(Collectors.joining("\n"));
  }

  /** The first error of all, since some are in parts of the text that the diagram leaves out. */
  public String errorSummary(Chart chart) {
    TextResource resource = TextResource.of(chart);
    return resource
        .syntaxError()
        .or(
            () ->
                ModelErrors.in(resource.source()).stream()
                    .map(ModelErrors.Fault::problem)
                    .findFirst())
        .map(problem -> placeOf(problem.at(), resource.source()) + ": " + problem.message())
        .map(message -> WordUtils.wrap(message, SUMMARY_COLUMNS, "\n", true))
        .orElse("");
  }

  private static Optional<GoalEntry> verdictOf(EObject element) {
    if (element.eResource() == null) {
      return Optional.empty();
    }
    ParsedText in = ParsedText.behind(element);
    return ElementGoals.idOf(in.of(element)).flatMap(SuiteVerdicts.of(in.resource())::on);
  }

  private static Stream<Problem> errorsOf(EObject element) {
    ParsedText in = ParsedText.behind(element);
    EObject parsed = in.of(element);
    return ModelErrors.in(in.source()).stream()
        .filter(fault -> fault.element().equals(parsed))
        .map(ModelErrors.Fault::problem);
  }

  private static String placeOf(Location at, Source source) {
    return at.file().equals(source.file()) ? "Line " + at.line() : Navigation.name(at);
  }
}
