package org.covey.frontend.exchange;

import static org.covey.frontend.exchange.ReqIfXml.reference;
import static org.covey.frontend.exchange.ReqIfXml.under;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.WrittenRequirement;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.ModelSource;
import org.w3c.dom.Element;

/**
 * Reads the objects of a ReqIF document in the order of its specifications. The attributes' names
 * are those of the prostep ivip implementation guide, or any that a spreadsheet's columns may have.
 */
final class ReqIfReader {
  private static final String PREFIX = "ReqIF.Prefix";

  private final Path file;
  private final ReqIfXml xml;
  private final Map<String, Element> identified;
  private final Set<String> seen;
  private final List<WrittenRequirement> found;
  private final List<Problem> warnings;

  /** What stands above an object in its specification. */
  private record Ancestry(String prefix, String section, String parent) {
    static final Ancestry NONE = new Ancestry("", "", "");
  }

  private ReqIfReader(
      Path file,
      ReqIfXml xml,
      Set<String> seen,
      List<WrittenRequirement> found,
      List<Problem> warnings) {
    this.file = file;
    this.xml = xml;
    this.seen = seen;
    this.found = found;
    this.warnings = warnings;
    identified = xml.identified();
  }

  static RequirementDocument read(ModelSource source) {
    Collection<ReqIfXml> parts = ReqIfXml.read(source).values();
    try {
      return read(source.path(), parts, false);
    } catch (InputException perhapsAnIdTwice) {
      // DOORS numbers each module's objects from 1, and a module need have no prefix.
      return read(source.path(), parts, true);
    }
  }

  private static RequirementDocument read(
      Path file, Collection<ReqIfXml> parts, boolean namesModules) {
    Set<String> seen = new HashSet<>();
    List<WrittenRequirement> found = new ArrayList<>();
    List<Problem> warnings = new ArrayList<>();
    for (ReqIfXml xml : parts) {
      new ReqIfReader(file, xml, seen, found, warnings).read(namesModules);
    }
    return new RequirementDocument(file, found, Map.of(), warnings);
  }

  private void read(boolean namesModules) {
    for (Element specification : xml.content("SPECIFICATIONS")) {
      String prefix =
          values(specification)
              .getOrDefault(PREFIX, namesModules ? nameOf(specification) + "-" : "");
      readChildren(specification, new Ancestry(prefix, "", ""));
    }
    xml.content("SPEC-OBJECTS").forEach(object -> read(object, Ancestry.NONE));
  }

  private void readChildren(Element parent, Ancestry above) {
    for (Element place : under(parent, "CHILDREN", "SPEC-HIERARCHY")) {
      Element object = identified.get(reference(place, "OBJECT"));
      if (object == null) {
        warn(
            place,
            "the object '%s' is listed here, but is not in the file"
                .formatted(reference(place, "OBJECT")));
        readChildren(place, above);
      } else if (place.getAttribute("IS-TABLE-INTERNAL").equals("true")) {
        skipTable(place);
        warn(object, "the cells of this table are left out");
      } else {
        readChildren(place, read(object, above));
      }
    }
  }

  private void skipTable(Element place) {
    seen.add(reference(place, "OBJECT"));
    under(place, "CHILDREN", "SPEC-HIERARCHY").forEach(this::skipTable);
  }

  /** Gives what stands above the object's children. */
  private Ancestry read(Element object, Ancestry above) {
    String identifier = object.getAttribute("IDENTIFIER");
    Map<String, String> values = values(object);
    if (!seen.add(identifier) || "true".equals(values.get("ReqIF.ForeignDeleted"))) {
      return above;
    }
    String label = CsvInput.tidy(object.getAttribute("LONG-NAME"));
    String kind =
        first(values, ColumnRole.KIND)
            .map(values::get)
            .filter(ColumnRole::isProse)
            .orElse(typeOf(object));
    String heading = first(values, ColumnRole.HEADING).map(values::get).orElse("");
    String id =
        take(values, first(values, ColumnRole.ID).filter(name -> !ColumnRole.isEither(name)));
    String formula = take(values, first(values, ColumnRole.FORMULA));
    String text = take(values, textAttribute(object, values, heading));
    if (text.isEmpty() && heading.isEmpty()) {
      text = CsvInput.tidy(object.getAttribute("DESC"));
    }
    if (formula.isEmpty() && (ColumnRole.isProse(kind) || (text.isEmpty() && !heading.isEmpty()))) {
      ColumnRole.doubtOf(kind, text).ifPresent(doubt -> warn(object, doubt));
      String title = heading.isEmpty() && ColumnRole.isHeading(kind) ? text : heading;
      String section =
          Stream.of(above.section(), title)
              .filter(it -> !it.isEmpty())
              .collect(Collectors.joining(" / "));
      return new Ancestry(above.prefix(), section, above.parent());
    } else if (text.isEmpty() && formula.isEmpty()) {
      warn(
          object,
          "the object '%s' has no text, and is left out".formatted(id.isEmpty() ? identifier : id));
      return above;
    }
    String prefix = values.getOrDefault(PREFIX, above.prefix());
    String name =
        !id.isEmpty()
            ? (StringUtils.isNumeric(id) ? prefix : "") + id
            : label.matches("\\S*\\d\\S*") ? label : identifier;
    Map<String, String> attributes = attributes(values, above);
    attributes.put(ReqIfOrigin.ATTRIBUTE, new ReqIfOrigin(file, identifier).seenFrom(file));
    found.add(new WrittenRequirement(name, text, formula, attributes, at(object), at(object)));
    return new Ancestry(above.prefix(), above.section(), name);
  }

  /** With no usual name, an object's only formatted text or else its only string is its text. */
  private Optional<String> textAttribute(
      Element object, Map<String, String> values, String heading) {
    Optional<String> named = first(values, ColumnRole.TEXT);
    if (!heading.isEmpty()) {
      // DOORS Next repeats a heading as its name.
      return named.filter(
          name -> !heading.equals(values.get(name)) || ColumnRole.TEXT.isSure(name));
    }
    return named.or(
        () ->
            Stream.of("ATTRIBUTE-VALUE-XHTML", "ATTRIBUTE-VALUE-STRING")
                .map(
                    kind ->
                        under(object, "VALUES", kind).stream()
                            .map(this::nameOfValue)
                            .filter(
                                name ->
                                    values.containsKey(name)
                                        && !name.startsWith("ReqIF.")
                                        && !ColumnRole.isResult(name))
                            .toList())
                .filter(names -> names.size() == 1)
                .map(names -> names.get(0))
                .findFirst());
  }

  /** Without who changed it and when, which the tool that owns it keeps. */
  private static Map<String, String> attributes(Map<String, String> values, Ancestry above) {
    Map<String, String> attributes = new LinkedHashMap<>();
    values.forEach(
        (name, value) -> {
          if (!name.startsWith("ReqIF.Foreign")
              && !name.equals(PREFIX)
              && !ColumnRole.isResult(name)) {
            attributes.putIfAbsent(
                name.equals("ReqIF.ChapterName")
                    ? "Title"
                    : StringUtils.removeStart(name, "ReqIF."),
                value);
          }
        });
    attributes.putIfAbsent(RequirementDocument.SECTION, above.section());
    attributes.putIfAbsent(RequirementDocument.PARENT, above.parent());
    attributes.values().removeIf(String::isEmpty);
    return attributes;
  }

  private static Optional<String> first(Map<String, String> values, ColumnRole role) {
    return role.among(values.keySet()).stream().findFirst();
  }

  private static String take(Map<String, String> values, Optional<String> name) {
    return name.map(values::remove).orElse("");
  }

  private String typeOf(Element object) {
    return Optional.ofNullable(identified.get(reference(object, "TYPE")))
        .map(ReqIfReader::nameOf)
        .orElse("");
  }

  /** Those that are not empty, with the defaults of its type, by the attributes' names. */
  private Map<String, String> values(Element owner) {
    Map<String, String> values = new LinkedHashMap<>();
    under(owner, "VALUES", "*")
        .forEach(value -> values.putIfAbsent(nameOfValue(value), textOf(value)));
    Element type = identified.get(reference(owner, "TYPE"));
    for (Element definition :
        type == null ? List.<Element>of() : under(type, "SPEC-ATTRIBUTES", "*")) {
      under(definition, "DEFAULT-VALUE", "*")
          .forEach(value -> values.putIfAbsent(nameOf(definition), textOf(value)));
    }
    values.values().removeIf(String::isEmpty);
    return values;
  }

  private String nameOfValue(Element value) {
    return nameOf(resolve(ownerOf(value), reference(value, "DEFINITION"), "attribute"));
  }

  private static Element ownerOf(Element value) {
    return (Element) value.getParentNode().getParentNode();
  }

  private static String nameOf(Element element) {
    return CsvInput.tidy(
        StringUtils.defaultIfBlank(
            element.getAttribute("LONG-NAME"), element.getAttribute("IDENTIFIER")));
  }

  private String textOf(Element value) {
    return CsvInput.tidy(
        switch (value.getLocalName()) {
          case "ATTRIBUTE-VALUE-XHTML" ->
              under(value, "THE-VALUE").stream().map(XhtmlText::of).collect(Collectors.joining());
          case "ATTRIBUTE-VALUE-ENUMERATION" ->
              under(value, "VALUES", "ENUM-VALUE-REF").stream()
                  .map(
                      label ->
                          nameOf(
                              resolve(
                                  ownerOf(value),
                                  label.getTextContent().strip(),
                                  "value of an enumeration")))
                  .collect(Collectors.joining(", "));
          default -> value.getAttribute("THE-VALUE");
        });
  }

  private Element resolve(Element user, String identifier, String what) {
    Element element = identified.get(identifier);
    if (element == null) {
      throw new InputException(
          at(user),
          "this refers to the %s '%s', which the file does not define; export it again, whole"
              .formatted(what, identifier));
    }
    return element;
  }

  private Location at(Element element) {
    return Location.of(file.toString(), xml.lineOf(element), 1);
  }

  private void warn(Element object, String message) {
    warnings.add(Problem.warning(at(object), message));
  }
}
