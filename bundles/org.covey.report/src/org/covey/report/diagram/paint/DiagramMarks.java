package org.covey.report.diagram.paint;

import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.covey.core.source.Problem;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.Markable;
import org.covey.report.diagram.graph.TextStyle;
import org.covey.suite.rules.RuleChange;

/**
 * What is shown on top of a diagram.
 *
 * @param verdicts by the ids of goals
 * @param stale whether they are those of another text
 * @param lit the goals of what is active, or has just fired
 * @param problems by the keys of parts
 * @param selected keys of parts
 * @param changes against another version, by the ids of goals
 */
public record DiagramMarks(
    Map<String, Verdict> verdicts,
    boolean stale,
    Set<String> lit,
    Set<String> breakpoints,
    Map<String, Problem> problems,
    Set<String> selected,
    Map<String, RuleChange.Change> changes) {
  public DiagramMarks(
      Map<String, Verdict> verdicts,
      boolean stale,
      Set<String> lit,
      Set<String> breakpoints,
      Map<String, Problem> problems,
      Set<String> selected) {
    this(verdicts, stale, lit, breakpoints, problems, selected, Map.of());
  }

  public static final DiagramMarks NONE =
      new DiagramMarks(Map.of(), false, Set.of(), Set.of(), Map.of(), Set.of());

  /** What a person should look at first: a tick is shown only over what is all covered. */
  public static final Comparator<Status> WORST_FIRST =
      Comparator.comparingInt(
          status ->
              switch (status) {
                case UNDECIDED -> 0;
                case UNREACHABLE -> 1;
                case JUSTIFIED -> 2;
                case COVERED -> 3;
              });

  /** Changes take the place of coverage, whose colours they share. */
  public DiagramMarks showing(Map<String, RuleChange.Change> changed) {
    return changed.isEmpty()
        ? this
        : new DiagramMarks(Map.of(), false, lit, breakpoints, problems, selected, changed);
  }

  Optional<StatusBadge> look(Markable part) {
    return changes.isEmpty()
        ? status(part).map(StatusBadge::of)
        : Optional.ofNullable(changes.get(part.goal()))
            .or(
                () ->
                    Optional.of(RuleChange.Change.CHANGED)
                        .filter(any -> part.goals().stream().anyMatch(changes::containsKey)))
            .map(StatusBadge::of);
  }

  /** The worst of its goals'. An older text's tick does not reach over what was added since. */
  public Optional<Status> status(Markable part) {
    return verdicts.isEmpty()
        ? Optional.empty()
        : part.goals().stream()
            .map(verdicts::get)
            .filter(Objects::nonNull)
            .map(Verdict::status)
            .min(WORST_FIRST)
            .filter(
                worst ->
                    worst != Status.COVERED
                        || !stale
                        || verdicts.keySet().containsAll(part.goals()));
  }

  public boolean isLit(Markable part) {
    return !lit.isEmpty() && part.goals().stream().anyMatch(lit::contains);
  }

  public boolean stopsAt(Markable part) {
    return !breakpoints.isEmpty() && part.goals().stream().anyMatch(breakpoints::contains);
  }

  public boolean isSelected(Markable part) {
    return selected.contains(part.key());
  }

  public Ink lineInk(Markable part) {
    if (isSelected(part)) {
      return Ink.SELECTED;
    } else if (isLit(part)) {
      return Ink.ACTIVE;
    }
    Problem problem = problems.get(part.key());
    return problem != null && problem.isError()
        ? Ink.ERROR
        : look(part).filter(any -> !stale).map(StatusBadge::ink).orElse(Ink.LINE);
  }

  public Pen.Dashes dashes(Markable arrow) {
    return status(arrow)
        .filter(status -> status != Status.COVERED)
        .map(status -> status == Status.UNDECIDED ? Pen.Dashes.DASHED : Pen.Dashes.DOTTED)
        .orElse(Pen.Dashes.SOLID);
  }

  /** Requirement tags, and the name of an end that is off the page, are set apart from the code. */
  static Ink textInk(String line) {
    return line.startsWith("@") || line.startsWith("→") || line.endsWith("→")
        ? Ink.MUTED
        : Ink.TEXT;
  }

  /** The small round signs of a part, in a row from the first place on. */
  public void paintBadges(Surface surface, Markable part, IntFunction<Point> places) {
    int used = 0;
    Problem problem = problems.get(part.key());
    if (problem != null) {
      badge(
          surface,
          places.apply(used++),
          "!",
          problem.isError() ? Ink.ERROR : Ink.UNDECIDED,
          problem.isError() ? Ink.ERROR_FILL : Ink.UNDECIDED_FILL);
    }
    Optional<StatusBadge> look = look(part);
    if (look.isPresent()) {
      badge(
          surface,
          places.apply(used++),
          look.get().symbol(),
          stale ? Ink.MUTED : look.get().ink(),
          stale ? Ink.BACKGROUND : look.get().fill());
    }
    if (stopsAt(part)) {
      surface.draw(
          CurvePath.circle(places.apply(used), 5.5), Ink.ERROR, new Pen(Ink.BACKGROUND, 1));
    }
  }

  public static void badge(Surface surface, Point centre, String sign, Ink ink, Ink fill) {
    surface.draw(CurvePath.circle(centre, 7), fill, new Pen(ink, 1));
    surface.centredText(sign, centre, TextStyle.BADGE, ink);
  }
}
