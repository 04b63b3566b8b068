package org.covey.frontend.exchange;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.source.WrittenRequirement;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;

/**
 * The requirements in a spreadsheet, a ReqIF file or an export of FRET, in the file's order.
 *
 * @param definitions what names in the formulas stand for, each after those that it uses
 * @param warnings what was left out, or could be read in another way
 */
public record RequirementDocument(
    Path file,
    List<WrittenRequirement> requirements,
    Map<String, String> definitions,
    List<Problem> warnings) {
  public static final List<String> EXTENSIONS = List.of("csv", "xlsx", "reqif", "reqifz", "json");

  /** The attribute that holds the component of a requirement from FRET. */
  static final String COMPONENT = "Component";

  /** The attribute that holds the headings above a requirement. */
  static final String SECTION = "Section";

  /** The attribute that holds the id of the requirement that it refines. */
  static final String PARENT = "Parent";

  /** Refuses a document with no requirement, or with an id twice. */
  public RequirementDocument {
    if (requirements.isEmpty()) {
      throw new InputException(
          Stream.concat(
                  warnings.stream(),
                  Stream.of(
                      Problem.error(
                          FileErrors.start(file),
                          "this file has no requirements: nothing in it but headings has both an id and a text")))
              .toList());
    }
    Map<String, WrittenRequirement> seen = new HashMap<>();
    for (WrittenRequirement each : requirements) {
      WrittenRequirement first = seen.putIfAbsent(each.name(), each);
      if (first != null) {
        throw new InputException(
            each.at(),
            "the id '%s' is also that of the requirement at %s; give each its own"
                .formatted(each.name(), first.at().inWords()));
      }
    }
  }

  /** Those of a project of FRET, sorted; none for another file. */
  public List<String> components() {
    return ModelSource.of(file).extension().equals("json")
        ? requirements.stream()
            .map(each -> each.attributes().getOrDefault(COMPONENT, ""))
            .filter(name -> !name.isEmpty())
            .distinct()
            .sorted()
            .toList()
        : List.of();
  }

  public static boolean isOne(Path file) {
    return EXTENSIONS.contains(ModelSource.of(file).extension());
  }

  public static RequirementDocument read(Path file) {
    return read(file, List.of());
  }

  /** Of FRET's export, only the requirements of these components, if any is named. */
  public static RequirementDocument read(Path file, List<String> components) {
    ModelSource source = ModelSource.of(file);
    if (!components.isEmpty() && !source.extension().equals("json")) {
      throw FileErrors.of(file, "only an export of FRET has components to choose from");
    }
    return switch (source.extension()) {
      case "csv", "xlsx" -> SheetRequirements.read(source);
      case "reqif", "reqifz" -> ReqIfReader.read(source);
      case "json" -> FretReader.read(source, components);
      default ->
          throw FileErrors.of(
              file, "requirements are read from .csv, .xlsx, .reqif, .reqifz and FRET's .json");
    };
  }
}
