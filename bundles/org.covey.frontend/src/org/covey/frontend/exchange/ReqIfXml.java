package org.covey.frontend.exchange;

import com.google.common.base.Strings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.covey.core.source.InputException;
import org.covey.core.source.InputFiles;
import org.covey.core.source.Location;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The XML documents of a {@code .reqif} or {@code .reqifz} file. Nothing outside it is ever read.
 */
public final class ReqIfXml extends DefaultHandler {
  private static final int DEEPEST = 500;
  private static final int MOST_ELEMENTS = 2_000_000;
  private static final String NO_DOCUMENT_TYPE =
      "http://apache.org/xml/features/disallow-doctype-decl";

  private final Document document = newDocument();
  private final IdentityHashMap<Element, Integer> lines = new IdentityHashMap<>();
  private final Map<String, String> prefixes = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();
  private Node open = document;
  private @Nullable Locator locator;
  private int depth;
  private int elements;

  private ReqIfXml() {
    // Else each new node costs as much as it is deep.
    document.setStrictErrorChecking(false);
  }

  /** By the names of an archive's entries, in lower case; a plain file has one, with no name. */
  public static Map<String, ReqIfXml> read(ModelSource source) {
    Path file = source.path();
    if (!source.extension().equals("reqifz")) {
      return Map.of("", parse(file, "", source.bytes()));
    }
    Map<String, ReqIfXml> parts = new TreeMap<>();
    FileErrors.read(file, () -> InputFiles.unpack(source.bytes()))
        .forEach(
            (name, bytes) -> {
              if (name.endsWith(".reqif") && !name.startsWith("__macosx/")) {
                parts.put(name, parse(file, name + " in the archive: ", bytes));
              }
            });
    if (parts.isEmpty()) {
      throw FileErrors.of(file, "this is no zip archive with a .reqif file in it");
    }
    return parts;
  }

  private static ReqIfXml parse(Path file, String part, byte[] bytes) {
    ReqIfXml xml = new ReqIfXml();
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature(NO_DOCUMENT_TYPE, true);
      factory.newSAXParser().parse(new ByteArrayInputStream(bytes), xml);
    } catch (SAXParseException e) {
      String reason = String.valueOf(e.getMessage());
      throw new InputException(
          Location.of(
              file.toString(), Math.max(1, e.getLineNumber()), Math.max(1, e.getColumnNumber())),
          part
              + (reason.contains(NO_DOCUMENT_TYPE)
                  ? "ReqIF has no document type or entities; remove the DOCTYPE"
                  : "this XML cannot be read: " + reason));
    } catch (SAXException | IOException e) {
      throw FileErrors.of(file, part + "this XML cannot be read: " + e.getMessage());
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    String root = xml.root().getLocalName();
    if (!root.equals("REQ-IF")) {
      throw FileErrors.of(
          file,
          "%sthis is not ReqIF 1.0 or later: it starts with <%s>, not <REQ-IF>"
              .formatted(part, root));
    }
    return xml;
  }

  public static Document newDocument() {
    try {
      return DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  public Element root() {
    return document.getDocumentElement();
  }

  /** Of an element that has an identifier. */
  int lineOf(Element element) {
    return lines.getOrDefault(element, 1);
  }

  public static List<Element> children(Node parent) {
    List<Element> children = new ArrayList<>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Element element) {
        children.add(element);
      }
    }
    return children;
  }

  /** The elements at the end of a path of names, in which {@code *} is any. */
  public static List<Element> under(Element start, String... path) {
    List<Element> level = List.of(start);
    for (String name : path) {
      level =
          level.stream()
              .flatMap(parent -> children(parent).stream())
              .filter(child -> name.equals("*") || child.getLocalName().equals(name))
              .toList();
    }
    return level;
  }

  /** The identifier that a child such as {@code TYPE} refers to, or empty. */
  public static String reference(Element owner, String child) {
    return under(owner, child, "*").stream()
        .map(it -> it.getTextContent().strip())
        .findFirst()
        .orElse("");
  }

  /** As in {@code content("SPEC-OBJECTS")}: all the objects. */
  public List<Element> content(String part) {
    return under(root(), "CORE-CONTENT", "REQ-IF-CONTENT", part, "*");
  }

  /** All that has an identifier. */
  Map<String, Element> identified() {
    Map<String, Element> found = new HashMap<>();
    lines
        .keySet()
        .forEach(
            element ->
                found.merge(
                    element.getAttribute("IDENTIFIER"),
                    element,
                    (one, other) -> lineOf(one) <= lineOf(other) ? one : other));
    return found;
  }

  @Override
  public void setDocumentLocator(Locator given) {
    locator = given;
  }

  @Override
  public void startPrefixMapping(String prefix, String uri) {
    prefixes.put(prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix, uri);
  }

  @Override
  public void startElement(String uri, String local, String name, Attributes attributes)
      throws SAXException {
    if (++depth > DEEPEST) {
      throw new SAXParseException("it nests deeper than " + DEEPEST + " levels", locator);
    } else if (++elements > MOST_ELEMENTS) {
      throw new SAXParseException("it has more than " + MOST_ELEMENTS + " elements", locator);
    }
    endText();
    Element element = document.createElementNS(Strings.emptyToNull(uri), name);
    prefixes.forEach(
        (key, value) -> element.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, key, value));
    prefixes.clear();
    for (int i = 0; i < attributes.getLength(); i++) {
      element.setAttributeNS(
          Strings.emptyToNull(attributes.getURI(i)),
          attributes.getQName(i),
          attributes.getValue(i));
    }
    if (locator != null && element.hasAttribute("IDENTIFIER") && !local.equals("ALTERNATIVE-ID")) {
      lines.put(element, locator.getLineNumber());
    }
    open = open.appendChild(element);
  }

  @Override
  public void characters(char[] letters, int start, int length) {
    text.append(letters, start, length);
  }

  @Override
  public void endElement(String uri, String local, String name) {
    endText();
    depth--;
    open = open.getParentNode();
  }

  private void endText() {
    if (!text.isEmpty()) {
      open.appendChild(document.createTextNode(text.toString()));
      text.setLength(0);
    }
  }
}
