package org.covey.report.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.covey.frontend.exchange.ReqIfXml.reference;
import static org.covey.frontend.exchange.ReqIfXml.under;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.covey.frontend.exchange.ReqIfXml;
import org.covey.frontend.file.OwnFiles;
import org.covey.frontend.file.Version;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/**
 * A ReqIF document that is being added to. What it had stays as it was, and what is added has
 * identifiers that follow from its names, so that a tool takes a later export for an update.
 */
final class ReqIfDraft {
  private static final String REQIF = "http://www.omg.org/spec/ReqIF/20110401/reqif.xsd";
  private static final String XHTML = "http://www.w3.org/1999/xhtml";
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  /** The schema demands this order. */
  private static final List<String> PARTS =
      List.of(
          "DATATYPES",
          "SPEC-TYPES",
          "SPEC-OBJECTS",
          "SPEC-RELATIONS",
          "SPECIFICATIONS",
          "SPEC-RELATION-GROUPS");

  private final Element root;
  private final String now;
  private final Map<String, Element> identified = new HashMap<>();

  private ReqIfDraft(Element root, Instant time) {
    this.root = root;
    now = time.truncatedTo(ChronoUnit.SECONDS).toString();
    for (Element each : under(root, "CORE-CONTENT", "REQ-IF-CONTENT", "*", "*")) {
      identified.putIfAbsent(each.getAttribute("IDENTIFIER"), each);
    }
  }

  static ReqIfDraft of(ReqIfXml original, Instant time) {
    ReqIfDraft draft = new ReqIfDraft(original.root(), time);
    draft.sign();
    return draft;
  }

  static ReqIfDraft empty(String title, Instant time) {
    Document document = ReqIfXml.newDocument();
    ReqIfDraft draft =
        new ReqIfDraft(
            (Element) document.appendChild(document.createElementNS(REQIF, "REQ-IF")), time);
    draft.sign().appendChild(document.createTextNode(legal(title)));
    return draft;
  }

  /** Makes the header that of a new exchange, and gives its title. */
  private Element sign() {
    Element header = child(child(root, "THE-HEADER"), "REQ-IF-HEADER");
    header.setAttribute("IDENTIFIER", identifier(header.getAttribute("IDENTIFIER"), now));
    child(header, "CREATION-TIME").setTextContent(now);
    child(header, "REQ-IF-TOOL-ID").setTextContent("Covey " + Version.number());
    child(header, "REQ-IF-VERSION").setTextContent("1.0");
    child(header, "SOURCE-TOOL-ID").setTextContent("Covey");
    return child(header, "TITLE");
  }

  static String identifier(String... names) {
    return "covey-" + UUID.nameUUIDFromBytes(String.join("\n", names).getBytes(UTF_8));
  }

  Optional<Element> object(String identifier) {
    return Optional.ofNullable(identified.get(identifier))
        .filter(it -> it.getLocalName().equals("SPEC-OBJECT"));
  }

  /** The object, which is added to the end of the named specification if the document lacks it. */
  Element object(String identifier, String specification) {
    return object(identifier)
        .orElseGet(
            () -> {
              Element object = typed("SPEC-OBJECTS", "SPEC-OBJECT", identifier, "Requirement");
              Element list =
                  typed(
                      "SPECIFICATIONS",
                      "SPECIFICATION",
                      identifier("specification", specification),
                      "Specification");
              list.setAttribute("LONG-NAME", legal(specification));
              Element place = add(child(list, "CHILDREN"), "SPEC-HIERARCHY");
              stamp(place, identifier("place", identifier));
              refer(place, "OBJECT", object);
              return object;
            });
  }

  private Element typed(String part, String kind, String identifier, String typeName) {
    Element made = declared(part, kind, identifier);
    Element type = declared("SPEC-TYPES", kind + "-TYPE", identifier("type", typeName));
    type.setAttribute("LONG-NAME", typeName);
    if (under(made, "TYPE").isEmpty()) {
      refer(made, "TYPE", type);
    }
    return made;
  }

  private Element declared(String part, String kind, String identifier) {
    Element found = identified.get(identifier);
    if (found == null) {
      found = stamp(add(part(part), kind), identifier);
      identified.put(identifier, found);
    }
    return found;
  }

  private Element part(String name) {
    Element content = child(child(root, "CORE-CONTENT"), "REQ-IF-CONTENT");
    if (under(content, name).isEmpty()) {
      Element part = add(content, name);
      ReqIfXml.children(content).stream()
          .filter(other -> PARTS.indexOf(other.getLocalName()) > PARTS.indexOf(name))
          .findFirst()
          .ifPresent(later -> content.insertBefore(part, later));
    }
    return child(content, name);
  }

  void setString(Element object, String attribute, String text) {
    value(object, attribute, "STRING").setAttribute("THE-VALUE", legal(text));
  }

  void setFormatted(Element object, String attribute, String text) {
    add(value(object, attribute, "XHTML"), "THE-VALUE")
        .appendChild(root.getOwnerDocument().createElementNS(XHTML, "xhtml:div"))
        .setTextContent(legal(text));
  }

  /** A new value, in place of the one that an earlier export wrote. */
  private Element value(Element object, String attribute, String kind) {
    Element type = identified.get(reference(object, "TYPE"));
    if (type == null) {
      under(object, "TYPE").forEach(object::removeChild);
      typed("SPEC-OBJECTS", "SPEC-OBJECT", object.getAttribute("IDENTIFIER"), "Requirement");
      return value(object, attribute, kind);
    }
    Element definition = definition(type, attribute, kind);
    Element values = child(object, "VALUES");
    ReqIfXml.children(values).stream()
        .filter(old -> reference(old, "DEFINITION").equals(definition.getAttribute("IDENTIFIER")))
        .forEach(values::removeChild);
    object.setAttribute("LAST-CHANGE", now);
    Element value = add(values, "ATTRIBUTE-VALUE-" + kind);
    refer(value, "DEFINITION", definition);
    return value;
  }

  private Element definition(Element type, String attribute, String kind) {
    for (Element known : under(type, "SPEC-ATTRIBUTES", "ATTRIBUTE-DEFINITION-" + kind)) {
      if (known.getAttribute("LONG-NAME").equals(legal(attribute))) {
        return known;
      }
    }
    Element datatype =
        declared("DATATYPES", "DATATYPE-DEFINITION-" + kind, identifier("datatype", kind));
    datatype.setAttribute("LONG-NAME", "Covey " + kind.toLowerCase(Locale.ROOT));
    if (kind.equals("STRING")) {
      datatype.setAttribute("MAX-LENGTH", Integer.toString(Integer.MAX_VALUE));
    }
    type.setAttribute("LAST-CHANGE", now);
    Element definition = add(child(type, "SPEC-ATTRIBUTES"), "ATTRIBUTE-DEFINITION-" + kind);
    stamp(definition, identifier(type.getAttribute("IDENTIFIER"), kind, attribute))
        .setAttribute("LONG-NAME", legal(attribute));
    refer(definition, "TYPE", datatype);
    return definition;
  }

  private Element stamp(Element element, String identifier) {
    element.setAttribute("IDENTIFIER", identifier);
    element.setAttribute("LAST-CHANGE", now);
    return element;
  }

  private void refer(Element owner, String role, Element target) {
    add(add(owner, role), target.getLocalName() + "-REF")
        .setTextContent(target.getAttribute("IDENTIFIER"));
  }

  private Element child(Element parent, String name) {
    return under(parent, name).stream().findFirst().orElseGet(() -> add(parent, name));
  }

  /** On a line of its own: a serialiser's indenting would change formatted text. */
  private Element add(Element parent, String name) {
    Document document = root.getOwnerDocument();
    int depth = 0;
    for (Node above = parent; !above.equals(root); above = above.getParentNode()) {
      depth++;
    }
    String indent = "\n" + "  ".repeat(depth);
    Node end =
        parent.getLastChild() instanceof Text last
            ? last
            : parent.appendChild(document.createTextNode(indent));
    parent.insertBefore(document.createTextNode(indent + "  "), end);
    String qualified = root.getPrefix() == null ? name : root.getPrefix() + ":" + name;
    return (Element)
        parent.insertBefore(document.createElementNS(root.getNamespaceURI(), qualified), end);
  }

  /** XML has no way to write most control characters. */
  private static String legal(String text) {
    return NOT_XML.matcher(text).replaceAll("\uFFFD");
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- %s -->\n"
            .formatted(OwnFiles.MARK)
            .getBytes(UTF_8));
    try {
      Transformer writer = TransformerFactory.newDefaultInstance().newTransformer();
      writer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
      writer.transform(new DOMSource(root), new StreamResult(out));
    } catch (TransformerException e) {
      throw new IOException(Throwables.getRootCause(e).getMessage(), e);
    }
    out.write('\n');
  }
}
