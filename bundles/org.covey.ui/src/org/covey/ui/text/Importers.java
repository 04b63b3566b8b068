package org.covey.ui.text;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.covey.language.edit.ImportedRenames;
import org.covey.language.load.Language;
import org.covey.language.model.Named;
import org.covey.language.source.Source;
import org.covey.ui.session.Focus;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;

/** The other models of a project, as far as a rename in an imported file bears on them. */
final class Importers {
  private Importers() {}

  /** Those that use the element. A linked file has its own folder for a project. */
  static List<Path> using(Source owner, Named element) {
    Path file = Path.of(owner.file());
    Path root =
        Stream.of(ResourcesPlugin.getWorkspace().getRoot().findFilesForLocationURI(file.toUri()))
            .filter(found -> !found.isLinked(IResource.CHECK_ANCESTORS))
            .map(found -> found.getProject().getLocation().toPath())
            .findFirst()
            .orElse(Objects.requireNonNull(file.getParent()));
    return modelsIn(root).stream()
        .filter(other -> !other.equals(file))
        .filter(
            other -> {
              String text = Focus.sourceOf(other).lenientText();
              return text.contains("import")
                  && !ImportedRenames.in(
                          Language.parse(other.toString(), text), owner, element, element.getName())
                      .isEmpty();
            })
        .toList();
  }

  /** The folder may be the user's home, so what is hidden or cannot be read is passed over. */
  private static List<Path> modelsIn(Path folder) {
    List<Path> models = new ArrayList<>();
    for (File entry : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      if (Files.isDirectory(entry.toPath(), LinkOption.NOFOLLOW_LINKS) && !entry.isHidden()) {
        models.addAll(modelsIn(entry.toPath()));
      } else if (entry.getName().endsWith(".covey") && entry.isFile() && entry.canRead()) {
        models.add(entry.toPath());
      }
    }
    return models;
  }
}
