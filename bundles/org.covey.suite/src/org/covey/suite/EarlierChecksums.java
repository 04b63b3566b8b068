package org.covey.suite;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.covey.core.source.InputException;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.ModelSource;

/**
 * The first release took the checksum of every file as if it were text. Where such a checksum still
 * fits its file, today's stands in for it, so that an upgrade makes no suite stale.
 */
public final class EarlierChecksums {
  private EarlierChecksums() {}

  /** The suite, for its model at this place. */
  public static SuiteFile updated(SuiteFile suite, Path model) {
    SuiteFile.Model origin = suite.model();
    Map<String, String> others = new LinkedHashMap<>(origin.others());
    others.replaceAll((file, checksum) -> updated(checksum, model.resolveSibling(file)));
    return suite.withModel(
        new SuiteFile.Model(
            origin.name(),
            origin.file(),
            updated(origin.checksum(), model),
            others,
            origin.options(),
            origin.instances()));
  }

  public static String updated(String checksum, Path file) {
    try {
      ModelSource source = ModelSource.of(file);
      return Files.isRegularFile(file) && source.checksumAsText().equals(checksum)
          ? source.checksum()
          : checksum;
    } catch (InputException unreadable) {
      // Whoever loads the model is told why.
      return checksum;
    }
  }

  /** The model's checksum and those of its other files, as that release took them. */
  public static List<Object> of(LoadedModel model) {
    Path path = model.source().path();
    Map<String, String> others = new TreeMap<>(model.others());
    others.replaceAll(
        (file, checksum) ->
            Files.isRegularFile(path.resolveSibling(file))
                ? ModelSource.of(path.resolveSibling(file)).checksumAsText()
                : checksum);
    return List.of(model.source().checksumAsText(), others);
  }
}
