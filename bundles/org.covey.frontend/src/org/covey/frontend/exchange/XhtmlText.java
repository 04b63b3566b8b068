package org.covey.frontend.exchange;

import java.util.Set;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/**
 * Formatted text as plain text that says the same: what is struck out is gone, a power stays one.
 */
final class XhtmlText {
  private static final Set<String> BLOCKS =
      Set.of(
          "div",
          "p",
          "br",
          "hr",
          "pre",
          "blockquote",
          "address",
          "h1",
          "h2",
          "h3",
          "h4",
          "h5",
          "h6",
          "ul",
          "ol",
          "dl",
          "dt",
          "dd",
          "table",
          "caption");
  private static final Set<String> STRUCK = Set.of("del", "s", "strike");

  private final StringBuilder text = new StringBuilder();

  private XhtmlText() {}

  static String of(Element value) {
    XhtmlText plain = new XhtmlText();
    plain.addChildren(value);
    return plain.text.toString();
  }

  private void addChildren(Element parent) {
    int count = 0;
    for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Text letters) {
        text.append(letters.getData());
      } else if (child instanceof Element element
          && !STRUCK.contains(element.getLocalName())
          && !element.getAttribute("style").contains("line-through")) {
        add(element, parent, ++count);
      }
    }
  }

  private void add(Element element, Element parent, int position) {
    String name = element.getLocalName();
    switch (name) {
      case "object", "img" -> {
        String file = element.getAttribute(name.equals("img") ? "src" : "data");
        text.append(" [").append(file.substring(file.lastIndexOf('/') + 1)).append("] ");
      }
      case "li" ->
          enclose(
              parent.getLocalName().equals("ol") ? " (" + position + ") " : " • ", element, " ");
      case "td", "th" -> enclose(position > 1 ? " | " : "", element, "");
      case "tr" -> enclose(" [", element, "] ");
      case "sup" -> enclose("^", element, "");
      case "sub" -> enclose("_", element, "");
      case "q" -> enclose("\"", element, "\"");
      default -> {
        String gap = BLOCKS.contains(name) ? " " : "";
        enclose(gap, element, gap);
      }
    }
  }

  private void enclose(String before, Element element, String after) {
    text.append(before);
    addChildren(element);
    text.append(after);
  }
}
