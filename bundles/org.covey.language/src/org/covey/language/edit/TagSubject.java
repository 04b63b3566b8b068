package org.covey.language.edit;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.machine.Goal;
import org.covey.language.model.Block;
import org.covey.language.model.Column;
import org.covey.language.model.Flow;
import org.covey.language.model.State;
import org.covey.language.model.Tagging;
import org.covey.language.model.Transition;
import org.covey.language.model.Vertex;
import org.covey.language.names.Paths;
import org.covey.language.source.Source;
import org.covey.language.syntax.PathSegments;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;

/**
 * An element of a model, as a {@code tag} line names it.
 *
 * @param target of a transition, else empty
 * @param text a transition's label or the start of a statement, else empty
 */
public record TagSubject(List<String> path, List<String> target, String text) {
  /** The innermost state, transition, column or block that the element is, or is part of. */
  public static Optional<EObject> around(EObject element) {
    return Stream.iterate(element, Objects::nonNull, EObject::eContainer)
        .filter(
            each ->
                (each instanceof State && !(each instanceof Flow))
                    || each instanceof Transition
                    || each instanceof Column
                    || each instanceof Block)
        .findFirst();
  }

  /** Of an element that {@link #around} gives. */
  public static TagSubject of(Source source, EObject element) {
    if (!(element instanceof Transition transition)) {
      return new TagSubject(Paths.segments(element), List.of(), "");
    }
    Vertex target = transition.getTarget();
    return new TagSubject(
        Paths.segments(transition),
        target == null || target.eIsProxy()
            ? PathSegments.targetPath(transition)
            : Paths.segments(target),
        transition.getLabel() == null ? "" : source.textOf(transition.getLabel()));
  }

  /** Of a statement of C, whose goal's id has its function. */
  public static TagSubject of(Goal statement) {
    String id = statement.id();
    return new TagSubject(
        List.of(id.substring(id.indexOf(':') + 1, id.lastIndexOf(':'))),
        List.of(),
        statement.label());
  }

  /** Whether the line names it, with as much of each path and of the text as its author chose. */
  boolean isNamedBy(Tagging line) {
    List<String> aim = line.getTarget() == null ? List.of() : line.getTarget().getPath();
    String part = Objects.requireNonNullElse(line.getText(), "").replaceAll("\\s", "");
    String whole = text.replaceAll("\\s", "");
    return endsWith(path, line.getSubject().getPath())
        && aim.isEmpty() == target.isEmpty()
        && endsWith(target, aim)
        && (target.isEmpty()
            ? part.isEmpty() == whole.isEmpty() && whole.startsWith(part)
            : whole.contains(part));
  }

  private static boolean endsWith(List<String> whole, List<String> end) {
    return end.size() <= whole.size()
        && whole.subList(whole.size() - end.size(), whole.size()).equals(end);
  }

  /** What follows the word {@code tag}. */
  String written() {
    return Spelling.quotePath(path)
        + (target.isEmpty() ? "" : " -> " + Spelling.quotePath(target))
        + (text.isEmpty() ? "" : " " + Spelling.quoteString(text));
  }

  /** As a menu names it. */
  public String brief() {
    String name = path.get(path.size() - 1);
    return !target.isEmpty()
        ? name + " -> " + target.get(target.size() - 1)
        : text.isEmpty() ? name : text;
  }
}
