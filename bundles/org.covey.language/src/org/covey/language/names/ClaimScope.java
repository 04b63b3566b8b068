package org.covey.language.names;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.covey.language.model.Block;
import org.covey.language.model.Column;
import org.covey.language.model.Data;
import org.covey.language.model.Definition;
import org.covey.language.model.Event;
import org.covey.language.model.Flow;
import org.covey.language.model.Function;
import org.covey.language.model.Named;
import org.covey.language.model.State;
import org.covey.language.model.Table;
import org.covey.language.model.Task;
import org.covey.language.model.Vertex;
import org.eclipse.emf.ecore.EObject;

/**
 * What names mean in assumptions, invariants and {@code tag} lines. These stand outside all charts
 * and tables, and so may name what is inside one by the end of its path.
 */
final class ClaimScope {
  private final Scopes scopes;

  private final Supplier<List<Named>> running;
  private final EObject root;

  ClaimScope(Scopes scopes, Supplier<List<Named>> running, EObject root) {
    this.scopes = scopes;
    this.running = running;
    this.root = root;
  }

  /** Not what is in an instance, since a tag holds for a place in a file. */
  List<Named> taggable(List<String> path) {
    return endingIn(
        scopes.group().stream().flatMap(file -> file.all().stream()).toList(),
        path,
        element ->
            element instanceof Vertex
                || element instanceof Table
                || element instanceof Column
                || element instanceof Function
                || element instanceof Task
                || element instanceof Block);
  }

  /** For a name in a claim that means nothing by the usual rules. An event is a bool there. */
  List<Named> inClaim(Namespace namespace, List<String> path, boolean isFormula) {
    List<Named> found = inClaim(namespace, path);
    // In a formula a state is a bool too, as FRETish has its modes.
    return found.isEmpty() && isFormula && namespace == Namespace.VALUE
        ? endingIn(path, State.class::isInstance)
        : found;
  }

  private List<Named> inClaim(Namespace namespace, List<String> path) {
    return switch (namespace) {
      case VERTEX -> endingIn(path, Vertex.class::isInstance);
      case VALUE ->
          endingIn(
              path,
              element ->
                  element instanceof Event
                      || element instanceof Definition
                      || (element instanceof Data && !(element.eContainer() instanceof Flow)));
      default -> List.of();
    };
  }

  /** A whole path wins. A C struct's member is one name with dots in it. */
  private List<Named> endingIn(List<String> path, Predicate<Named> kind) {
    return endingIn(running.get(), path, kind);
  }

  private List<Named> endingIn(List<Named> all, List<String> path, Predicate<Named> kind) {
    int skipped = FileContext.of(root).prefix().size();
    String joined = String.join(".", path);
    List<Named> whole = new ArrayList<>();
    List<Named> partial = new ArrayList<>();
    for (Named element : Iterables.filter(all, kind::test)) {
      List<String> segments = Paths.segments(element);
      List<String> own = segments.subList(skipped, segments.size());
      if (own.equals(path) || own.equals(List.of(joined))) {
        whole.add(element);
      } else if (own.subList(Math.max(0, own.size() - path.size()), own.size()).equals(path)) {
        partial.add(element);
      }
    }
    return whole.isEmpty() ? partial : whole;
  }
}
