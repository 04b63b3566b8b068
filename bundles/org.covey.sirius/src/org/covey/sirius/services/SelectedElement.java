package org.covey.sirius.services;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.language.assist.Descriptions;
import org.covey.language.edit.Change;
import org.covey.language.model.Chart;
import org.covey.language.model.Instance;
import org.covey.language.model.Named;
import org.covey.language.model.Table;
import org.covey.language.names.Paths;
import org.covey.language.resource.TextResource;
import org.covey.language.source.Source;
import org.covey.ui.session.ElementGoals;
import org.covey.ui.session.Selection;
import org.eclipse.emf.ecore.EObject;

/** Finds what another view has selected among the objects that Sirius holds. */
public final class SelectedElement {
  private SelectedElement() {}

  /** The innermost one. A goal inside a component gives the component's instance. */
  public static Optional<EObject> of(TextResource resource, Selection selection) {
    Source source = resource.source();
    return Optional.ofNullable(ElementGoals.elements(source).get(selection.goal()))
        .or(() -> placed(resource, selection))
        .or(() -> instanceOf(source, selection.goal()))
        .map(parsed -> Change.counterpartIn(resource.model(), parsed));
  }

  private static Optional<EObject> placed(TextResource resource, Selection selection) {
    Source source = resource.source();
    // The offsets of a broken text are not those of the last good one.
    return selection.at().file().equals(source.file()) && resource.syntaxError().isEmpty()
        ? Optional.of(Descriptions.elementAt(source, selection.at().offset()))
        : Optional.empty();
  }

  /** An id is its criteria, each with a colon, and then a path that starts at the instance. */
  private static Optional<EObject> instanceOf(Source source, String goal) {
    String path = goal.replaceFirst("^([a-z]+:)+", "");
    return source.topLevel(Instance.class).stream()
        .filter(each -> path.matches("(?s)" + Pattern.quote(Paths.qualified(each)) + "[.:].*"))
        .<EObject>map(each -> each)
        .findFirst();
  }

  /** The element and those around it, from the inside out. */
  public static Stream<EObject> outwards(EObject element) {
    return Stream.iterate(element, Objects::nonNull, EObject::eContainer);
  }

  /** The chart or table that holds an element, if any does. */
  public static Optional<Named> partOf(EObject element) {
    return outwards(element)
        .filter(each -> each instanceof Chart || each instanceof Table)
        .map(Named.class::cast)
        .findFirst();
  }
}
