package org.covey.language.assembly;

import java.util.List;
import org.covey.core.source.Location;
import org.covey.language.lower.ProblemLog;
import org.covey.language.model.Callable;
import org.covey.language.model.Event;
import org.covey.language.model.LocalVariable;
import org.covey.language.model.Model;
import org.covey.language.model.Named;
import org.covey.language.names.ReferenceRoles;
import org.covey.language.source.Source;

/** The rules for declaring a name. */
public final class DeclarationChecks {
  private DeclarationChecks() {}

  public static void check(Source source, ProblemLog report) {
    for (Named element : source.names().declarationsThatRun()) {
      String name = element.getName();

      // The two branches of an if are separate scopes.
      List<Named> namesakes =
          source.names().namesakesIn(element.eContainer(), element).stream()
              .filter(
                  other ->
                      !(other instanceof LocalVariable && element instanceof LocalVariable)
                          || other.eContainingFeature().equals(element.eContainingFeature()))
              .toList();
      if (namesakes.indexOf(element) > 0) {
        Location first = source.locationOfName(namesakes.get(0));
        boolean isNear = first.file().equals(source.locationOfName(element).file());
        String where = isNear ? "on line " + first.line() : "at " + first;
        report.error(element, "'" + name + "' is already declared " + where + "; rename one");
      }
      if (element instanceof Callable && ReferenceRoles.takesNames(name)) {
        report.error(element, name + " is built in; give this function another name");
      }
      if (element instanceof Event event
          && event.eContainer() instanceof Model
          && !event.isInput()
          && event.getSource() == null) {
        report.error(
            event,
            "declare a local event in the chart that sends it, or give it a source with '='");
      }
    }
  }
}
