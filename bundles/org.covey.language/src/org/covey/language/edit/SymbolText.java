package org.covey.language.edit;

import java.util.List;
import java.util.stream.Collectors;
import org.covey.language.model.Block;
import org.covey.language.model.Data;
import org.covey.language.model.Enumeration;
import org.covey.language.model.Event;
import org.covey.language.model.Named;
import org.covey.language.model.Setting;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;

/**
 * A declaration as the user types it; a part that is left out is empty.
 *
 * @param name without quotes
 * @param type for an enumeration, its labels in braces
 * @param value the initial value, a block's equation or an event's source
 * @param settings what stands in brackets after the name
 */
public record SymbolText(SymbolKind kind, String name, String type, String value, String settings) {
  public SymbolText(SymbolKind kind, String name, String type, String value) {
    this(kind, name, type, value, "");
  }

  /** A new declaration of the kind that is valid as it stands. */
  public static SymbolText blank(SymbolKind kind, String name) {
    return new SymbolText(SymbolKind.LOCAL, name, "", "").withKind(kind);
  }

  /** Reads one declaration, from its keyword on. */
  public static SymbolText parse(String text) {
    Source source = Fragments.parse(text);
    return of(
        source, Fragments.single(source.model().getMembers(), Named.class, "one declaration"));
  }

  public static SymbolText of(Source source, Named element) {
    SymbolKind kind = SymbolKind.of(element).orElseThrow();
    String name = element.getName();
    if (element instanceof Data data) {
      String value = data.isFree() ? "any" : text(data.getInitial());

      return new SymbolText(kind, name, text(data.getType()), value, settings(data.getSettings()));
    } else if (element instanceof Event event) {
      return new SymbolText(kind, name, "", text(event.getSource()));
    } else if (element instanceof Block block) {
      return new SymbolText(
          kind, name, text(block.getType()), text(block.getValue()), settings(block.getSettings()));
    }
    String labels =
        ((Enumeration) element)
            .getLiterals().stream().map(source::textOf).collect(Collectors.joining(", ", "{", "}"));
    return new SymbolText(kind, name, labels, "");
  }

  private static String settings(List<Setting> settings) {
    return settings.stream().map(SymbolText::text).collect(Collectors.joining(", "));
  }

  private static String text(@Nullable EObject part) {
    return part == null ? "" : NodeModelUtils.getTokenText(NodeModelUtils.findActualNodeFor(part));
  }

  /** Drops the parts that the kind has not, and fills in those that it needs. */
  public SymbolText withKind(SymbolKind other) {
    if (other.isEvent()) {
      return new SymbolText(other, name, "", kind.isEvent() ? value : "");
    } else if (other == SymbolKind.ENUMERATION) {
      return new SymbolText(other, name, type.startsWith("{") ? type : "{off, on}", "");
    } else if (other.isBlock() || other == SymbolKind.CONSTANT) {
      return new SymbolText(
          other,
          name,
          type,
          value.isEmpty() || value.equals("any") ? "0" : value,
          other.isBlock() == kind.isBlock() ? settings : "");
    }
    boolean keepsValue = other != SymbolKind.INPUT && !kind.isBlock() && !kind.isEvent();
    String kept = keepsValue ? value : "";
    return new SymbolText(
        other,
        name,
        type.isEmpty() && kept.isEmpty() ? "int32" : type,
        kept,
        kind.isBlock() ? "" : settings);
  }

  public SymbolText withType(String other) {
    return new SymbolText(kind, name, other.strip(), value, settings);
  }

  public SymbolText withValue(String other) {
    return new SymbolText(kind, name, type, other.strip(), settings);
  }

  public SymbolText withSettings(String other) {
    return new SymbolText(kind, name, type, value, other.strip());
  }

  public String text() {
    return kind.keywords() + " " + Spelling.quote(name) + tail();
  }

  /** What follows the name. */
  String tail() {
    return (settings.isEmpty() ? "" : " (" + settings + ")")
        + (type.isEmpty() ? "" : (kind == SymbolKind.ENUMERATION ? " " : ": ") + type)
        + (value.isEmpty() ? "" : " = " + value);
  }
}
