package org.covey.language.lower;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.covey.language.model.Claim;
import org.covey.language.model.Column;
import org.covey.language.model.Literal;
import org.covey.language.model.Named;
import org.covey.language.model.State;
import org.covey.language.model.Vertex;
import org.covey.language.names.NameLookup;
import org.covey.language.names.Names;
import org.covey.language.names.Namespace;
import org.covey.language.names.Paths;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** Says why a name means nothing, or too much. */
final class Unresolved {
  private static final int LETTERS_PER_TYPO = 4;

  /** Each hint compares a name with all declarations. */
  private static final int MOST_HINTS = 100;

  private Unresolved() {}

  /** The count is of the names so far that meant nothing or too much. */
  static String explain(NameLookup lookup, EObject user, int count) {
    String written = String.join(".", lookup.path());
    if (!lookup.candidates().isEmpty()) {
      return "'%s' is ambiguous; write %s"
          .formatted(
              written,
              lookup.candidates().stream()
                  .map(Unresolved::fullName)
                  .collect(Collectors.joining(" or ")));
    }
    String unknown = "unknown " + lookup.namespace().noun() + " '" + written + "'";
    String name = lookup.path().get(lookup.path().size() - 1);
    List<Named> declarations =
        count > MOST_HINTS
            ? List.of()
            : Stream.concat(
                    Names.of(user).declarationsThatRun().stream(),
                    Names.of(user).imported().stream())
                .toList();
    return declarations.stream()
        .filter(element -> element.getName().equals(name))
        .min(Comparator.comparing(element -> !isIn(lookup.namespace(), element)))
        .map(namesake -> unknown + "; " + describe(namesake, lookup.namespace()))
        .or(
            () ->
                nearest(name, spellings(declarations, lookup.namespace(), user))
                    .map(near -> unknown + "; did you mean '" + near + "'?"))
        .orElse(unknown + "; declare it, or correct the name");
  }

  private static String fullName(Named element) {
    List<String> path = Paths.segments(element);
    return element instanceof Literal
        ? String.join(".", path.subList(path.size() - 2, path.size()))
        : Paths.qualified(element);
  }

  private static String describe(Named namesake, Namespace wanted) {
    return isIn(wanted, namesake)
        ? Paths.qualified(namesake) + " is not in scope here"
        : "that is the name of " + withArticle(Namespace.of(namesake).orElseThrow().noun());
  }

  private static String withArticle(String noun) {
    return (noun.matches("[ae].*") ? "an " : "a ") + noun;
  }

  private static boolean isIn(Namespace namespace, Named element) {
    return namespace == Namespace.TAGGED
        ? element instanceof Vertex || element instanceof Column
        : Namespace.of(element).equals(Optional.of(namespace));
  }

  private static Stream<String> spellings(
      List<Named> declarations, Namespace namespace, EObject user) {
    Claim claim = EcoreUtil2.getContainerOfType(user, Claim.class);
    boolean takesStates = claim != null && claim.getFormula() != null;
    Stream<String> declared =
        declarations.stream()
            .filter(
                e ->
                    isIn(namespace, e)
                        || (namespace == Namespace.VALUE
                            && (e instanceof Literal || (takesStates && e instanceof State))))
            .map(Named::getName);
    return Stream.concat(
        declared,
        switch (namespace) {
          case FUNCTION -> BuiltinNames.functions().stream().map(BuiltinNames.Entry::name);
          case TYPE -> BuiltinNames.types().keySet().stream();
          case EVENT -> BuiltinNames.UNITS.stream();
          default -> Stream.empty();
        });
  }

  private static Optional<String> nearest(String name, Stream<String> known) {
    int allowed = 1 + name.length() / LETTERS_PER_TYPO;
    return known
        .filter(other -> Math.abs(other.length() - name.length()) <= allowed)
        .filter(other -> distance(name, other) <= Math.min(allowed, name.length() - 1))
        .min(Comparator.comparingInt(other -> distance(name, other)));
  }

  private static int distance(String a, String b) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT));
  }
}
