package org.covey.frontend.exchange;

import com.google.common.base.Splitter;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.WrittenRequirement;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.jspecify.annotations.Nullable;

/** Reads what FRET exports: a list of requirements, or an object that also has their variables. */
final class FretReader {
  private static final Pattern SENTENCE = Pattern.compile("(?<!\\\\)\"fulltext\"\\s*:");
  private static final Pattern PLACE = Pattern.compile("line (\\d+) column (\\d+)");

  private final List<JsonObject> variables;
  private final Map<List<String>, FretVariables> components = new HashMap<>();
  private final Map<String, String> definitions = new LinkedHashMap<>();
  private final List<Problem> warnings = new ArrayList<>();

  private FretReader(List<JsonObject> variables) {
    this.variables = variables;
  }

  static RequirementDocument read(ModelSource source, List<String> wanted) {
    Path file = source.path();
    String json = source.text();
    JsonElement root = parse(file, json);
    List<JsonObject> listed =
        objects(root instanceof JsonObject both ? both.get("requirements") : root);
    if (listed.isEmpty() || !listed.stream().allMatch(each -> each.has("fulltext"))) {
      throw FileErrors.of(
          file,
          "this is no export of FRET: that is a list of requirements, each with its \"fulltext\"");
    }
    Set<String> all =
        listed.stream().map(FretReader::componentOf).collect(Collectors.toCollection(TreeSet::new));
    all.remove("");
    for (String component : wanted) {
      if (!all.contains(component)) {
        throw FileErrors.of(
            file,
            "no requirement is of the component '%s'; there are %s"
                .formatted(component, String.join(", ", all)));
      }
    }
    FretReader reader =
        new FretReader(objects(root instanceof JsonObject both ? both.get("variables") : null));
    Iterator<Integer> lines = linesOfSentences(json).iterator();
    List<WrittenRequirement> found = new ArrayList<>();
    for (JsonObject each : listed) {
      Location at = Location.of(file.toString(), lines.hasNext() ? lines.next() : 1, 1);
      if (wanted.isEmpty() || wanted.contains(componentOf(each))) {
        found.add(reader.read(each, at));
      }
    }
    return new RequirementDocument(file, found, reader.definitions, reader.warnings);
  }

  private static JsonElement parse(Path file, String json) {
    try {
      return JsonParser.parseString(json);
    } catch (JsonParseException e) {
      Matcher place = PLACE.matcher(String.valueOf(e.getMessage()));
      throw new InputException(
          place.find()
              ? Location.of(
                  file.toString(),
                  Integer.parseInt(place.group(1)),
                  Integer.parseInt(place.group(2)))
              : FileErrors.start(file),
          "this is not JSON from here on; export it again from FRET");
    }
  }

  /** The tree of a JSON text has no places. */
  private static List<Integer> linesOfSentences(String json) {
    List<Integer> lines = new ArrayList<>();
    int number = 0;
    for (String line : Splitter.on('\n').split(json)) {
      lines.addAll(Collections.nCopies((int) SENTENCE.matcher(line).results().count(), ++number));
    }
    return lines;
  }

  private static List<JsonObject> objects(@Nullable JsonElement list) {
    return list instanceof JsonArray array
        ? array.asList().stream()
            .filter(JsonElement::isJsonObject)
            .map(JsonElement::getAsJsonObject)
            .toList()
        : List.of();
  }

  /** Empty unless the member is a string, a number or a truth value. */
  static String text(JsonObject owner, String member) {
    return owner.get(member) instanceof JsonPrimitive value
        ? CsvInput.tidy(value.getAsString())
        : "";
  }

  private static String componentOf(JsonObject requirement) {
    String parsed =
        requirement.get("semantics") instanceof JsonObject semantics
            ? text(semantics, "component_name")
            : "";
    String sentence = text(requirement, "fulltext");
    return !parsed.isEmpty() || sentence.startsWith("\"")
        ? parsed
        : FretSentence.componentOf(sentence);
  }

  private WrittenRequirement read(JsonObject requirement, Location at) {
    String id = StringUtils.defaultIfEmpty(text(requirement, "reqid"), text(requirement, "_id"));
    if (id.isEmpty()) {
      throw new InputException(at, "this requirement has no id; give it one in FRET");
    }
    String sentence = text(requirement, "fulltext");
    String rationale = text(requirement, "rationale");
    boolean isFreeForm = sentence.isEmpty() || sentence.startsWith("\"");
    String formula = isFreeForm ? "" : translate(requirement, id, at);
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put(RequirementDocument.COMPONENT, componentOf(requirement));
    attributes.put(RequirementDocument.PARENT, text(requirement, "parent_reqid"));
    attributes.put("Status", text(requirement, "status"));
    attributes.put("Comments", text(requirement, "comments"));
    // FRET's users keep the requirement as it was first written in the rationale.
    String text = rationale.isEmpty() || (isFreeForm && !sentence.isEmpty()) ? sentence : rationale;
    attributes.put("Rationale", text.equals(rationale) ? "" : rationale);
    attributes.put("In FRET", formula.isEmpty() && !text.equals(sentence) ? sentence : "");
    attributes.values().removeIf(String::isEmpty);
    return new WrittenRequirement(
        id, isFreeForm ? StringUtils.unwrap(text, '"') : text, formula, attributes, at, at);
  }

  private String translate(JsonObject requirement, String id, Location at) {
    FretVariables names =
        components.computeIfAbsent(
            List.of(text(requirement, "project"), componentOf(requirement)),
            key -> new FretVariables(variables, key.get(0), key.get(1), definitions));
    int defined = definitions.size();
    try {
      return FretSentence.translate(text(requirement, "fulltext"), names::termOf);
    } catch (FretTerm.Untranslatable e) {
      definitions.keySet().stream().skip(defined).toList().forEach(definitions::remove);
      names.forget();
      warnings.add(
          Problem.warning(
              at, "%s has only its text, and is not checked: %s".formatted(id, e.getMessage())));
      return "";
    }
  }
}
