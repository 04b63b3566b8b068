package org.covey.language.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.covey.language.model.Call;
import org.covey.language.model.Column;
import org.covey.language.model.Literal;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Transition;
import org.covey.language.model.TypeSpec;
import org.covey.language.model.Vertex;
import org.covey.language.names.NameLookup;
import org.covey.language.names.Names;
import org.covey.language.names.Namespace;
import org.covey.language.names.Paths;
import org.covey.language.names.StructPart;
import org.covey.language.source.Source;
import org.covey.language.syntax.PathSegments;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.xtext.util.ITextRegion;
import org.jspecify.annotations.Nullable;

/** Qualifies the names that a change would turn to something else, or refuses the change. */
final class NameQualifier {
  private final Source before;
  private final Change change;
  private final Source after;
  private final OffsetMap trail;
  private final String edited;
  private final Map<String, Boolean> editedNames = new HashMap<>();
  private final Map<Vertex, Boolean> affected = new HashMap<>();

  /** A name in use, and the text of its path. */
  private record Use(EObject user, Span span, NameLookup lookup) {}

  NameQualifier(Source before, Change change, OffsetMap trail) {
    this.before = before;
    this.change = change;
    this.trail = trail;
    after = change.result();
    edited =
        change.edits().stream()
            .map(edit -> before.text().substring(edit.offset(), edit.end()) + " " + edit.text())
            .collect(Collectors.joining(" "));
  }

  Change kept() {
    refuseNewTwins();
    Map<Named, Optional<Named>> successors = new HashMap<>();
    Map<Integer, Use> uses = new HashMap<>();
    usesIn(after).forEach(use -> uses.put(use.span.start(), use));

    List<TextEdit> repairs = new ArrayList<>();
    for (Use old : usesIn(before)) {
      Named meant = old.lookup.found().map(StructPart::writtenAs).orElse(null);
      Use use = uses.get(trail.of(old.span.start()));
      if (meant != null && use != null && before.sourceOf(meant) != before) {
        requireSameImported(meant, use, old);
      } else if (meant != null && use != null) {
        Named successor = successors.computeIfAbsent(meant, this::successor).orElse(null);
        if (!holds(use, meant, successor)) {
          repairs.add(use.span.replacedBy(pathTo(successor, use, old)));
        }
      }
    }
    if (repairs.isEmpty()) {
      return change;
    }
    repairs.sort(Comparator.comparingInt(TextEdit::offset));
    Source result = Fragments.edited(after, repairs);
    Change repair = new Change(repairs, result, List.of());
    List<EObject> subjects =
        change.subjects().stream().map(s -> repair.counterpart(s, EObject.class)).toList();
    return change.then(new Change(repairs, result, subjects));
  }

  /** No edit moves what another file declares, and no longer path leads to it. */
  private void requireSameImported(Named meant, Use use, Use old) {
    Optional<Named> found = use.lookup.found().map(StructPart::writtenAs);
    if (meant instanceof Literal
        ? found.filter(Literal.class::isInstance).isEmpty()
        : !found.map(after::locationOfName).equals(Optional.of(before.locationOfName(meant)))) {
      throw meaningLost(old);
    }
  }

  private EditRefusal meaningLost(Use old) {
    return new EditRefusal(
        "On line %d, %s would no longer mean the same thing."
            .formatted(before.locationOf(old.span.start(), 0).line(), old.span.in(before.text())));
  }

  private static boolean holds(Use use, Named meant, @Nullable Named successor) {
    Named found = use.lookup.found().map(StructPart::writtenAs).orElse(null);
    if (meant instanceof Column
        && found != null
        && Paths.qualified(found).equals(Paths.qualified(meant))) {
      // Moving a column rewrites the list of them.
      return true;
    }
    // Equal lists of labels are one type, and a type may be rewritten as a whole.
    return meant instanceof Literal
        ? successor == null || found instanceof Literal
        : found != null && found.equals(successor);
  }

  private String pathTo(@Nullable Named target, Use use, Use old) {
    String name = old.span.in(before.text());
    int line = before.locationOf(old.span.start(), 0).line();
    if (target == null) {
      throw new EditRefusal(name + " is still used on line " + line + ".");
    }
    List<String> full = Paths.segments(target);
    boolean takesPath = use.user instanceof Reference || use.user instanceof Transition;
    for (int start = full.size() - 1; takesPath && start >= 0; start--) {
      List<String> path = full.subList(start, full.size());
      if (after
          .names()
          .find(use.user, use.lookup.namespace(), path)
          .candidates()
          .equals(List.of(target))) {
        return Spelling.quotePath(path);
      }
    }
    throw meaningLost(old);
  }

  private void refuseNewTwins() {
    List<Named> twins = twinsIn(after);
    if (!twins.isEmpty() && twins.size() > twinsIn(before).size()) {
      Named twin = twins.get(twins.size() - 1);
      throw new EditRefusal(
          "There is already a "
              + Namespace.of(twin).orElseThrow().noun()
              + " called "
              + Spelling.quote(twin.getName())
              + " here.");
    }
  }

  private static List<Named> twinsIn(Source source) {
    Names names = source.names();
    return names.declarations().stream()
        .filter(named -> names.namesakesIn(named.eContainer(), named).indexOf(named) > 0)
        .toList();
  }

  private Optional<Named> successor(Named old) {
    return Optional.of(trail.of(before.locationOfName(old).offset()))
        .filter(offset -> offset != OffsetMap.GONE)
        .flatMap(after::elementAt)
        .filter(Named.class::isInstance)
        .map(Named.class::cast);
  }

  /** Only a name that the edits write or take out can change its meaning. */
  private boolean isEdited(List<String> path) {
    return path.stream()
        .anyMatch(
            name ->
                editedNames.computeIfAbsent(
                    name, key -> edited.contains(key) || edited.contains(Spelling.quote(key))));
  }

  private boolean isAffected(Vertex target) {
    return affected.computeIfAbsent(target, key -> key.eIsProxy() || isEdited(Paths.segments(key)));
  }

  private List<Use> usesIn(Source source) {
    List<Use> uses = new ArrayList<>();
    source.names().elements().forEach(element -> useAt(source, element).ifPresent(uses::add));
    return uses;
  }

  private Optional<Use> useAt(Source source, EObject element) {
    Names names = source.names();
    if (element instanceof Reference reference && isEdited(reference.getPath())) {
      return Optional.of(new Use(element, pathOf(reference), names.resolve(reference)));
    } else if (element instanceof Transition transition && isAffected(transition.getTarget())) {
      return Optional.of(
          new Use(
              element,
              TransitionEdits.targetOf(source, transition),
              names.vertex(element, PathSegments.targetPath(transition))));
    } else if (element instanceof Call call) {
      return single(source, call, ModelPackage.Literals.CALL__FUNCTION, names.resolve(call));
    } else if (element instanceof TypeSpec type) {
      return single(source, type, ModelPackage.Literals.TYPE_SPEC__NAME, names.resolve(type));
    } else if (element instanceof RowGroup group) {
      return single(source, group, ModelPackage.Literals.ROW_GROUP__VARIABLE, names.resolve(group));
    }
    return Optional.empty();
  }

  private Optional<Use> single(
      Source source, EObject user, EStructuralFeature name, NameLookup lookup) {
    return isEdited(lookup.path())
        ? Optional.of(new Use(user, Span.of(source.locationOf(user, name)), lookup))
        : Optional.empty();
  }

  static Span pathOf(Reference reference) {
    List<ITextRegion> words = Source.wordsOf(reference, ModelPackage.Literals.REFERENCE__PATH);
    ITextRegion last = words.get(words.size() - 1);
    return new Span(words.get(0).getOffset(), last.getOffset() + last.getLength());
  }
}
