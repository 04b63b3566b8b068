package org.covey.language.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.language.Source;
import org.covey.language.model.Call;
import org.covey.language.model.Literal;
import org.covey.language.model.ModelPackage;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Transition;
import org.covey.language.model.TypeSpec;
import org.covey.language.names.Lookup;
import org.covey.language.names.Names;
import org.covey.language.names.Namespace;
import org.covey.language.names.Paths;
import org.covey.language.names.Spelling;
import org.covey.language.syntax.Words;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;

/** Qualifies the names that a change would turn to something else, or refuses the change. */
final class Meanings {
  private final Source before;
  private final Change change;
  private final Source after;
  private final Trail trail;

  /** A name in use, and the text of its path. */
  private record Use(EObject user, Span span, Lookup lookup) {}

  Meanings(Source before, Change change, Trail trail) {
    this.before = before;
    this.change = change;
    this.trail = trail;
    after = change.result();
  }

  Change kept() {
    refuseNewTwins();
    Map<Integer, Named> declarations = new HashMap<>();
    after
        .names()
        .declarations()
        .forEach(named -> declarations.put(nameOffset(after, named), named));
    Map<Named, Named> successors = new HashMap<>();
    for (Named named : before.names().declarations()) {
      successors.put(named, declarations.get(trail.of(nameOffset(before, named))));
    }
    Map<Integer, Use> uses = new HashMap<>();
    usesIn(after).forEach(use -> uses.put(use.span.start(), use));

    List<TextEdit> repairs = new ArrayList<>();
    for (Use old : usesIn(before)) {
      Named meant = old.lookup.found().orElse(null);
      Use use = uses.get(trail.of(old.span.start()));
      if (meant != null && use != null && !holds(use, meant, successors.get(meant))) {
        repairs.add(use.span.replacedBy(pathTo(successors.get(meant), use, old)));
      }
    }
    if (repairs.isEmpty()) {
      return change;
    }
    repairs.sort(Comparator.comparingInt(TextEdit::offset));
    Source result = Fragments.parse(after.file(), TextEdit.apply(after.text(), repairs));
    Change repair = new Change(repairs, result, List.of());
    List<EObject> subjects =
        change.subjects().stream().map(s -> repair.counterpart(s, EObject.class)).toList();
    return change.then(new Change(repairs, result, subjects));
  }

  private static boolean holds(Use use, Named meant, @Nullable Named successor) {
    Named found = use.lookup.found().orElse(null);
    // Equal lists of labels are one type, and a type may be rewritten as a whole.
    return meant instanceof Literal
        ? successor == null || found instanceof Literal
        : found != null && found.equals(successor);
  }

  private String pathTo(@Nullable Named target, Use use, Use old) {
    String name = old.span.in(before.text());
    int line = before.locationOf(old.span.start(), 0).line();
    if (target == null) {
      throw new Refusal(name + " is still used on line " + line + ".");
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
    throw new Refusal("On line " + line + ", " + name + " would no longer mean the same thing.");
  }

  private void refuseNewTwins() {
    List<Named> twins = twinsIn(after);
    if (!twins.isEmpty() && twins.size() > twinsIn(before).size()) {
      Named twin = twins.get(twins.size() - 1);
      throw new Refusal(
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
        .filter(
            named ->
                names
                        .declaredIn(
                            named.eContainer(), Namespace.of(named).orElseThrow(), named.getName())
                        .indexOf(named)
                    > 0)
        .toList();
  }

  private static int nameOffset(Source source, Named named) {
    return source.locationOfName(named).offset();
  }

  private static List<Use> usesIn(Source source) {
    Names names = source.names();
    List<Use> uses = new ArrayList<>();
    source
        .model()
        .eAllContents()
        .forEachRemaining(
            element -> {
              if (element instanceof Reference reference) {
                uses.add(new Use(element, pathOf(reference), names.resolve(reference)));
              } else if (element instanceof Transition transition) {
                uses.add(
                    new Use(
                        element,
                        Transitions.targetOf(source, transition),
                        names.vertex(element, Words.targetPath(transition))));
              } else if (element instanceof Call call) {
                uses.add(
                    new Use(
                        element,
                        Span.of(source.locationOf(call, ModelPackage.Literals.CALL__FUNCTION)),
                        names.resolve(call)));
              } else if (element instanceof TypeSpec type && type.getName() != null) {
                uses.add(
                    new Use(
                        element,
                        Span.of(source.locationOf(type, ModelPackage.Literals.TYPE_SPEC__NAME)),
                        names.resolve(type)));
              } else if (element instanceof RowGroup group && group.getVariable() != null) {
                uses.add(
                    new Use(
                        element,
                        Span.of(
                            source.locationOf(group, ModelPackage.Literals.ROW_GROUP__VARIABLE)),
                        names.resolve(group)));
              }
            });
    return uses;
  }

  static Span pathOf(Reference reference) {
    List<INode> words =
        NodeModelUtils.findNodesForFeature(reference, ModelPackage.Literals.REFERENCE__PATH);
    return new Span(words.get(0).getOffset(), words.get(words.size() - 1).getEndOffset());
  }
}
