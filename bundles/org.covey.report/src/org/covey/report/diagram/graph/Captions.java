package org.covey.report.diagram.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.Location;
import org.covey.language.model.Function;
import org.covey.language.model.Tagged;
import org.covey.language.model.TransitionLabel;
import org.covey.language.source.Source;
import org.covey.language.syntax.Spelling;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;

/** Breaks a model's text into the lines that a diagram shows. */
final class Captions {
  private static final int SHORT_LABEL = 26;
  private static final int SHORTEST_TAIL = 5;
  private static final int LABEL_COLUMNS = 38;
  private static final int BODY_COLUMNS = 64;
  private static final List<String> BREAKS = List.of("; ", "|| ", "&& ", ", ", " ");

  private Captions() {}

  /** On one line if that is short, or else with each kind of action on its own. */
  static List<String> label(@Nullable TransitionLabel label) {
    if (label == null) {
      return List.of();
    }
    String guard = label.getGuard() == null ? "" : " [" + text(label.getGuard()) + "]";
    List<String> parts =
        Stream.of(
                (joined(label.getTriggers(), " || ", "", "") + guard).strip(),
                joined(label.getConditionActions(), "; ", "{", "}"),
                joined(label.getTransitionActions(), "; ", "/ ", ""))
            .filter(part -> !part.isEmpty())
            .toList();
    String whole = String.join(" ", parts);
    return whole.length() <= SHORT_LABEL
        ? List.of(whole)
        : parts.stream().flatMap(part -> wrap(part, LABEL_COLUMNS).stream()).toList();
  }

  /** The lines, then the element's requirement tags. */
  static List<String> withTags(List<String> lines, Tagged element) {
    String tags =
        element.getTags().stream().map(Spelling::quoteTag).collect(Collectors.joining(" "));
    return tags.isEmpty()
        ? lines
        : Stream.concat(lines.stream(), wrap(tags, LABEL_COLUMNS).stream().map(String::strip))
            .toList();
  }

  static GraphNode.Caption of(Source source, Function function) {
    String parameters =
        function.getParameters().stream()
            .map(Captions::text)
            .collect(Collectors.joining(", ", "(", ")"));
    String result = function.getResult() == null ? "" : ": " + text(function.getResult());
    List<String> body =
        function.getBody().stream()
            .flatMap(statement -> written(source, statement).stream())
            .toList();
    return new GraphNode.Caption("function " + function.getName() + parameters + result, body, 0);
  }

  /** An element as it is written, less the indentation of its first line. */
  static List<String> written(Source source, EObject element) {
    Location at = source.locationOf(element);
    int start = at.offset();
    String text = source.text();
    int lineStart = text.lastIndexOf('\n', start) + 1;
    String before = text.substring(lineStart, start);
    String indent = before.substring(0, before.length() - before.stripLeading().length());
    return text.substring(start, start + at.length())
        .lines()
        .map(line -> line.startsWith(indent) ? line.substring(indent.length()) : line)
        .map(line -> line.replace("\t", "  ").stripTrailing())
        .filter(line -> !line.isEmpty())
        .flatMap(line -> wrap(line, BODY_COLUMNS).stream())
        .toList();
  }

  static List<String> wrap(String text, int columns) {
    List<String> lines = new ArrayList<>();
    String rest = text;
    String indent =
        " ".repeat(Math.min(text.length() - text.stripLeading().length() + 3, columns / 4));
    while (rest.length() > columns) {
      int cut = breakIn(rest, columns);
      if (cut >= rest.length() - SHORTEST_TAIL) {
        break;
      }
      lines.add(rest.substring(0, cut).stripTrailing());
      rest = indent + rest.substring(cut).stripLeading();
    }
    lines.add(rest);
    return lines;
  }

  private static int breakIn(String text, int columns) {
    for (String mark : BREAKS) {
      int found = text.lastIndexOf(mark, columns);
      if (found > columns / 3) {
        return found + mark.length();
      }
    }
    int later = text.indexOf(' ', columns);
    return later < 0 ? text.length() : later + 1;
  }

  /** On one line, without comments, and with any brackets round it. */
  static String text(EObject element) {
    return NodeModelUtils.getTokenText(NodeModelUtils.findActualNodeFor(element));
  }

  private static String joined(
      List<? extends EObject> elements, String between, String open, String close) {
    return elements.isEmpty()
        ? ""
        : elements.stream().map(Captions::text).collect(Collectors.joining(between, open, close));
  }
}
