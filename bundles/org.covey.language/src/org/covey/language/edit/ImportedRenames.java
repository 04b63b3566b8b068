package org.covey.language.edit;

import java.nio.file.Path;
import java.util.List;
import org.covey.language.model.Literal;
import org.covey.language.model.Model;
import org.covey.language.model.Named;
import org.covey.language.names.FileContext;
import org.covey.language.names.Namespace;
import org.covey.language.names.Paths;
import org.covey.language.source.Occurrence;
import org.covey.language.source.Occurrences;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;

/** Follows a rename into the files that import the renamed element's. */
public final class ImportedRenames {
  private ImportedRenames() {}

  /**
   * The edits that give the element its new name in another file. That file sees the element as it
   * was last saved, so the two are matched by their paths.
   *
   * @throws EditRefusal if the name would mean something else there
   */
  public static List<TextEdit> in(Source user, Source owner, Named element, String name) {
    Path file = Path.of(owner.file()).normalize();
    return Occurrences.in(user).stream()
        .filter(use -> Path.of(user.sourceOf(use.target()).file()).normalize().equals(file))
        .filter(
            use ->
                Namespace.of(use.target()).equals(Namespace.of(element))
                    && pathInFile(use.target()).equals(pathInFile(element)))
        .map(use -> renamed(user, use, name))
        .toList();
  }

  private static TextEdit renamed(Source user, Occurrence use, String name) {
    Named target = use.target();
    boolean isBare = target instanceof Literal || target.eContainer() instanceof Model;
    Namespace namespace =
        target instanceof Literal ? Namespace.VALUE : Namespace.of(target).orElseThrow();
    if (isBare
        && FileContext.of(target).isLibrary()
        && !name.equals(target.getName())
        && user.names().find(use.user(), namespace, List.of(name)).candidates().stream()
            .anyMatch(other -> !(other instanceof Literal))) {
      throw new EditRefusal(
          "In %s, %s already means something else."
              .formatted(Path.of(user.file()).getFileName(), name));
    }
    return Span.of(use.at()).replacedBy(Spelling.quote(name));
  }

  private static List<String> pathInFile(Named element) {
    List<String> path = Paths.segments(element);
    return path.subList(FileContext.of(element).prefix().size(), path.size());
  }
}
