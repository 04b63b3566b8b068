package org.covey.language.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.covey.language.model.Argument;
import org.covey.language.model.Call;
import org.covey.language.model.Literal;
import org.covey.language.model.Model;
import org.covey.language.model.ModelPackage.Literals;
import org.covey.language.model.Named;
import org.covey.language.model.Reference;
import org.covey.language.model.Row;
import org.covey.language.model.RowGroup;
import org.covey.language.model.Transition;
import org.covey.language.model.TypeSpec;
import org.covey.language.names.Components;
import org.covey.language.names.FileContext;
import org.covey.language.names.NameLookup;
import org.covey.language.names.Names;
import org.covey.language.names.Namespace;
import org.covey.language.names.StructPart;
import org.covey.language.syntax.PathSegments;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.util.ITextRegion;
import org.eclipse.xtext.util.TextRegion;

/** Finds every written name that means something, for navigation and renaming. */
public final class Occurrences {
  private final Source source;
  private final Names names;
  private final List<Occurrence> found = new ArrayList<>();

  private Occurrences(Source source) {
    this.source = source;
    names = source.names();
  }

  /** In the order of the text; each part of a dotted path is one. */
  public static List<Occurrence> in(Source source) {
    return among(source.names().elements().stream(), source);
  }

  /** Those that mean one element. */
  public static List<Occurrence> of(Source source, Named target) {
    return among(source.names().elements().stream().filter(user -> mayName(user, target)), source)
        .stream()
        .filter(occurrence -> occurrence.target().equals(target))
        .toList();
  }

  /** Rules out most elements before their names are looked up. */
  private static boolean mayName(EObject user, Named target) {
    if (user instanceof Named) {
      return user.equals(target);
    } else if (user instanceof Reference reference) {
      return reference.getPath().stream().anyMatch(word -> word.contains(target.getName()));
    } else if (user instanceof Transition transition) {
      return PathSegments.targetPath(transition).contains(target.getName());
    }
    return !(user instanceof Row row) || row.getMarks().contains(target.getName());
  }

  private static List<Occurrence> among(Stream<EObject> users, Source source) {
    Occurrences search = new Occurrences(source);
    users.forEach(search::visit);
    search.found.sort(Comparator.comparingInt(occurrence -> occurrence.at().offset()));
    return search.found;
  }

  private void visit(EObject element) {
    if (element instanceof Named named && Namespace.of(named).isPresent()) {
      Source.wordsOf(named, Literals.NAMED__NAME).forEach(node -> add(node, named, named));
    } else if (element instanceof Reference reference) {
      path(
          reference, Source.wordsOf(reference, Literals.REFERENCE__PATH), names.resolve(reference));
    } else if (element instanceof Transition transition) {
      path(
          element,
          PathSegments.ofTarget(transition).stream().map(INode::getTextRegion).toList(),
          names.vertex(element, PathSegments.targetPath(transition)));
    } else if (element instanceof Call call) {
      path(call, Source.wordsOf(call, Literals.CALL__FUNCTION), names.resolve(call));
    } else if (element instanceof Argument argument) {
      path(argument, Source.wordsOf(argument, Literals.ARGUMENT__NAME), names.resolve(argument));
    } else if (element instanceof TypeSpec type) {
      path(type, Source.wordsOf(type, Literals.TYPE_SPEC__NAME), names.resolve(type));
    } else if (element instanceof RowGroup group) {
      NameLookup lookup = names.resolve(group);
      path(group, wordsOf(group, lookup), lookup);
    } else if (element instanceof Row row) {
      List<ITextRegion> marks = Source.wordsOf(row, Literals.ROW__MARKS);
      for (int i = 0; i < Math.min(marks.size(), row.getMarks().size()); i++) {
        path(row, marks.subList(i, i + 1), names.column(row, row.getMarks().get(i)));
      }
    }
  }

  /** A table writes a path as one name in quotes. */
  private static List<ITextRegion> wordsOf(RowGroup group, NameLookup lookup) {
    List<ITextRegion> whole = Source.wordsOf(group, Literals.ROW_GROUP__VARIABLE);
    String path = group.getVariable();
    if (lookup.found().filter(meant -> !meant.getName().equals(path)).isEmpty()
        || whole.get(0).getLength() != path.length() + 2) {
      return whole;
    }
    List<ITextRegion> words = new ArrayList<>();
    int start = whole.get(0).getOffset() + 1;
    for (String word : path.split("\\.", -1)) {
      words.add(new TextRegion(start, word.length()));
      start += word.length() + 1;
    }
    return words;
  }

  private void path(EObject user, List<ITextRegion> words, NameLookup lookup) {
    EObject meant = lookup.found().orElse(null);
    for (int i = words.size() - 1; i >= 0 && meant instanceof Named named; i--) {
      add(words.get(i), StructPart.writtenAs(named), user);
      meant = i > 0 && named instanceof Literal ? qualifier(user, lookup) : ownerOf(named, user);
    }
  }

  /** What stands before the element's name in a path. From outside, that is its instance. */
  private static EObject ownerOf(Named element, EObject user) {
    FileContext file = FileContext.of(element);
    boolean isPort =
        element.eContainer() instanceof Model
            || (Components.isOutput(element) && !(element instanceof StructPart));
    return isPort && !file.equals(FileContext.of(user)) && file.instance().isPresent()
        ? file.instance().get()
        : element.eContainer();
  }

  /** A label is qualified by its enumeration, or by any variable of that type. */
  private EObject qualifier(EObject user, NameLookup label) {
    List<String> first = label.path().subList(0, 1);
    return names
        .find(user, Namespace.TYPE, first)
        .found()
        .or(() -> names.find(user, Namespace.VALUE, first).found())
        .map(EObject.class::cast)
        .orElse(user);
  }

  private void add(ITextRegion word, Named target, EObject user) {
    found.add(new Occurrence(source.locationOf(word), target, user));
  }
}
