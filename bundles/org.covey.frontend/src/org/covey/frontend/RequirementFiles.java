package org.covey.frontend;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.frontend.exchange.RequirementDocument;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.language.load.Language;
import org.covey.language.load.SideFile;
import org.covey.language.source.Source;

/**
 * What files of any format say beside a model or a log.
 *
 * @param joined empty if there is no file
 */
public record RequirementFiles(
    Optional<SideFile> joined, List<Path> files, List<Problem> warnings) {
  /** The file beside the model if it has one, and then those that the options name. */
  static RequirementFiles of(Path model, ModelOptions options) {
    return read(
        Stream.concat(
                RequirementsFile.existing(model).stream(),
                options.requirements().stream().map(model::resolveSibling))
            .toList());
  }

  /** A file that is named twice is read once. */
  public static RequirementFiles read(List<Path> named) {
    Map<Path, Path> files = new LinkedHashMap<>();
    named.forEach(file -> files.putIfAbsent(file.toAbsolutePath().normalize(), file.normalize()));
    List<Problem> warnings = new ArrayList<>();
    Optional<SideFile> joined =
        files.values().stream().map(file -> read(file, warnings)).reduce(SideFile::and);
    return new RequirementFiles(joined, List.copyOf(files.values()), warnings);
  }

  private static SideFile read(Path file, List<Problem> warnings) {
    ModelSource source = ModelSource.of(file);
    if (source.extension().equals("requirements")) {
      return new SideFile(file.toString(), source.text());
    } else if (!RequirementDocument.isOne(file)) {
      throw FileErrors.of(
          file,
          "requirements are read from .requirements, .csv, .xlsx, .reqif, .reqifz and FRET's .json");
    }
    RequirementDocument document = RequirementDocument.read(file);
    warnings.addAll(document.warnings());
    return SideFile.of(document.requirements(), document.definitions(), FileErrors.start(file));
  }

  RequirementFiles and(SideFile more) {
    return new RequirementFiles(
        Optional.of(joined.map(own -> own.and(more)).orElse(more)), files, warnings);
  }

  /** Parses the text of a model with these files beside it. */
  Source parseBeside(String file, String model, UnaryOperator<Location> relocate) {
    return joined
        .map(side -> side.parseBeside(file, model, relocate))
        .orElseGet(() -> Language.parse(file, model, relocate));
  }
}
