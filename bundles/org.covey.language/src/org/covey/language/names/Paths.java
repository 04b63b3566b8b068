package org.covey.language.names;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.covey.language.model.Column;
import org.covey.language.model.Index;
import org.covey.language.model.Named;
import org.covey.language.model.NumberLiteral;
import org.covey.language.model.Reference;
import org.covey.language.model.State;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.model.Vertex;
import org.covey.language.syntax.PathSegments;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;

/** Names that identify an element in the whole model, and so survive edits elsewhere in it. */
public final class Paths {
  private Paths() {}

  /** The names of the element's instances and owners, outermost first, then its own. */
  public static List<String> segments(EObject element) {
    Deque<String> path = new ArrayDeque<>();
    for (EObject at = element; at != null; at = at.eContainer()) {
      if (at instanceof Named named) {
        path.addFirst(Objects.requireNonNullElse(named.getName(), "?"));
      }
    }
    Lists.reverse(FileContext.of(element).prefix()).forEach(path::addFirst);
    return List.copyOf(path);
  }

  /** For example {@code Chart.Parent.Child}. A name with a dot in it is quoted. */
  public static String qualified(EObject element) {
    return join(segments(element));
  }

  /** With its instances and its struct, but without its chart: {@code left.command.up}. */
  public static String ownName(Named element) {
    return element instanceof StructPart
        ? ownName((Named) element.eContainer()) + "." + element.getName()
        : inInstance(element, ".", element.getName());
  }

  /** Words about an element, after the path of its instance if it is in one. */
  public static String inInstance(EObject element, String separator, String words) {
    return FileContext.of(element)
        .instance()
        .map(instance -> qualified(instance) + separator + words)
        .orElse(words);
  }

  private static String join(List<String> path) {
    return String.join(
        ".", path.stream().map(name -> name.contains(".") ? Spelling.quote(name) : name).toList());
  }

  /** As in {@code v[0]}, if the reference has indices and all are plain numbers. */
  public static Optional<String> element(Reference reference) {
    StringBuilder name = new StringBuilder(String.join(".", reference.getPath()));
    EObject inner = reference;
    for (; inner.eContainer() instanceof Index index && index.getArray() == inner; inner = index) {
      if (!(index.getIndex() instanceof NumberLiteral number)) {
        return Optional.empty();
      }
      name.append('[').append(number.getText()).append(']');
    }
    return inner == reference ? Optional.empty() : Optional.of(name.toString());
  }

  public static String goalId(State state) {
    return "state:" + qualified(state);
  }

  public static String goalId(Column column) {
    return "column:" + qualified(column);
  }

  /**
   * For example {@code transition:C.A->C.B}, with {@code #2} and so on for further transitions of
   * one kind between the same ends.
   */
  public static String goalId(Transition transition) {
    Vertex source = (Vertex) transition.eContainer();
    int rank = 1;
    for (EObject sibling : source.getMembers()) {
      if (sibling.equals(transition)) {
        break;
      }
      if (sibling instanceof Transition other
          && other.getKind() == transition.getKind()
          && Objects.equals(other.getTarget(), transition.getTarget())) {
        rank++;
      }
    }
    Vertex target = transition.getTarget();
    return "transition:"
        + qualified(source)
        + (transition.getKind() == TransitionKind.OUTER ? "" : ":" + transition.getKind())
        + "->"
        + (target == null || target.eIsProxy()
            ? join(PathSegments.targetPath(transition))
            : qualified(target))
        + (rank == 1 ? "" : "#" + rank);
  }
}
