package org.covey.report.diagram.paint;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.suite.Status;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.Scene;
import org.covey.suite.ReportPhrases;

/** Puts the marks of a part into words, with those of what it hides. */
public final class PartTip {
  private static final int MOST_NAMED = 6;

  private PartTip() {}

  /** Its lines; none if there is nothing to say. */
  public static List<String> of(Scene scene, DiagramMarks marks, Part part) {
    List<String> lines = new ArrayList<>();
    if (part instanceof GraphNode node && node.shape().isRound()) {
      lines.add(node.name());
    }
    Optional.ofNullable(marks.problems().get(part.key()))
        .ifPresent(problem -> lines.add(problem.message()));
    Optional.ofNullable(marks.verdicts().get(part.goal()))
        .ifPresent(
            verdict ->
                lines.add(
                    (part instanceof GraphNode node && scene.isCollapsed(node)
                            ? "The state itself is "
                            : "")
                        + verdict.status()
                        + (verdict.reason().isEmpty() ? "" : ": " + verdict.reason())));
    if (part instanceof GraphNode node && scene.isCollapsed(node)) {
      addInside(lines, node, scene.hiddenIn(node), marks);
    }
    return lines;
  }

  private static void addInside(
      List<String> lines, GraphNode state, List<Part> hidden, DiagramMarks marks) {
    lines.add(
        "Inside: "
            + ReportPhrases.count(
                hidden.stream()
                    .filter(
                        part -> part instanceof GraphNode node && node.shape() == NodeShape.STATE)
                    .count(),
                "state")
            + " and "
            + ReportPhrases.count(
                hidden.stream().filter(Edge.class::isInstance).count(), "transition"));
    for (Status status : Stream.of(Status.values()).sorted(DiagramMarks.WORST_FIRST).toList()) {
      List<Part> parts =
          hidden.stream().filter(part -> marks.status(part).equals(Optional.of(status))).toList();
      if (!parts.isEmpty()) {
        lines.add(
            StatusBadge.of(status).symbol()
                + " "
                + parts.size()
                + " "
                + status
                + (status == Status.COVERED ? "" : ": " + names(state, parts)));
      }
    }
    List<Part> lit = hidden.stream().filter(marks::isLit).toList();
    if (!lit.isEmpty()) {
      lines.add("Active: " + names(state, lit));
    }
    List<Part> stops = hidden.stream().filter(marks::stopsAt).toList();
    if (!stops.isEmpty()) {
      lines.add("Breakpoints: " + names(state, stops));
    }
  }

  private static String names(GraphNode state, List<Part> parts) {
    return parts.stream()
        .limit(MOST_NAMED)
        .map(part -> part.key().replace(state.key() + ".", ""))
        .collect(Collectors.joining(", ", "", parts.size() > MOST_NAMED ? ", …" : ""));
  }
}
