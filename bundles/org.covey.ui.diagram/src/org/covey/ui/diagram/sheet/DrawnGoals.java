package org.covey.ui.diagram.sheet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.source.Location;
import org.covey.core.suite.Verdict;
import org.covey.language.source.Source;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.simulink.drawing.Drawn;
import org.covey.simulink.drawing.DrawnFigure;
import org.covey.simulink.drawing.ModelDrawing;
import org.covey.suite.rules.RuleChange;
import org.covey.ui.session.Coverage;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;

/** Which goals belong to which block, state or transition of the author's drawing. */
public final class DrawnGoals {
  private final ModelDrawing drawing;
  private final Source source;
  private final List<Integer> lineStarts = new ArrayList<>(List.of(0));
  private final Map<String, ModelDrawing.Sighting> sightings = new HashMap<>();
  private final ListMultimap<String, Verdict> own = ArrayListMultimap.create();
  private final ListMultimap<String, Verdict> within = ArrayListMultimap.create();
  private final Map<String, String> mainGoals = new HashMap<>();
  private final Coverage coverage;

  /** The source is the translation, in which the places lie. This takes a while. */
  public DrawnGoals(
      ModelDrawing drawing, Source source, Map<String, Location> places, Coverage covered) {
    this.drawing = drawing;
    this.source = source;
    String text = source.text();
    IntStream.range(0, text.length())
        .filter(i -> text.charAt(i) == '\n')
        .forEach(i -> lineStarts.add(i + 1));
    Map<String, Location> all = new TreeMap<>(places);
    if (!covered.stale()) {
      covered.verdicts().forEach((goal, verdict) -> all.putIfAbsent(goal, verdict.goal().at()));
    }
    all.forEach(
        (goal, at) ->
            showing(at)
                .ifPresent(
                    found -> add(goal, found, Optional.ofNullable(covered.verdicts().get(goal)))));
    Map<String, Verdict> summaries = new HashMap<>();
    within.keySet().forEach(id -> summaries.put(id, summary(id)));
    coverage = new Coverage(summaries, covered.stale());
  }

  private void add(String goal, ModelDrawing.Sighting found, Optional<Verdict> verdict) {
    String id = found.part().id();
    sightings.put(goal, found);
    if (goal.matches("(?s)(state|transition):.*")
        && !(found.part() instanceof DrawnFigure figure && figure.form().isBlock())) {
      mainGoals.putIfAbsent(id, goal);
    }
    verdict.ifPresent(
        known -> {
          own.put(id, known);
          within.put(id, known);
          found.trail().forEach(around -> within.put(around.id(), known));
        });
  }

  /** A state or a transition shows its own goal. Of several, the worst counts. */
  private Verdict summary(String id) {
    boolean holdsOthers = within.get(id).size() > own.get(id).size();
    return within.get(id).stream()
        .min(
            Comparator.comparing(
                    (Verdict verdict) ->
                        holdsOthers || !verdict.goal().id().equals(mainGoals.get(id)))
                .thenComparing(Verdict::status, DiagramMarks.WORST_FIRST))
        .orElseThrow();
  }

  public Optional<ModelDrawing.Sighting> showing(Location at) {
    return at.block().isEmpty() ? Optional.empty() : drawing.showing(at.block(), elementAt(at));
  }

  private Optional<EObject> elementAt(Location at) {
    return at.line() < 1 || at.line() > lineStarts.size()
        ? Optional.empty()
        : Optional.ofNullable(
                NodeModelUtils.findLeafNodeAtOffset(
                    source.resource().getParseResult().getRootNode(),
                    lineStarts.get(at.line() - 1) + at.column() - 1))
            .map(NodeModelUtils::findActualSemanticObjectFor);
  }

  public Optional<ModelDrawing.Sighting> showing(String goal) {
    return Optional.ofNullable(sightings.get(goal));
  }

  /** The goal to select with a part. Empty if it has none. */
  public String goalOf(Drawn part) {
    return Optional.ofNullable(mainGoals.get(part.id()))
        .or(
            () ->
                own.get(part.id()).stream()
                    .min(Comparator.comparing(Verdict::status, DiagramMarks.WORST_FIRST))
                    .map(verdict -> verdict.goal().id()))
        .orElse("");
  }

  /** The ids of the parts that show these goals, and of all that is entered to see those. */
  public Set<String> partsOf(Set<String> goals) {
    return goals.stream()
        .flatMap(goal -> showing(goal).stream())
        .filter(found -> mainGoals.containsKey(found.part().id()))
        .flatMap(found -> Stream.concat(found.trail().stream(), Stream.of(found.part())))
        .map(Drawn::id)
        .collect(Collectors.toSet());
  }

  /** By the ids of parts. What must be entered to see a change counts as changed. */
  public Map<String, RuleChange.Change> changesOf(Map<String, RuleChange.Change> changes) {
    Map<String, RuleChange.Change> byPart = new HashMap<>();
    changes.forEach(
        (goal, change) ->
            showing(goal)
                .filter(found -> mainGoals.containsKey(found.part().id()))
                .ifPresent(found -> byPart.putIfAbsent(found.part().id(), change)));
    partsOf(changes.keySet()).forEach(part -> byPart.putIfAbsent(part, RuleChange.Change.CHANGED));
    return byPart;
  }

  /** One verdict for each part, by its id, which sums up all that is in it. */
  public Coverage coverage() {
    return coverage;
  }

  public List<Verdict> verdictsOf(Drawn part) {
    return own.get(part.id());
  }

  /** With those of all that is in it. */
  public List<Verdict> verdictsWithin(Drawn part) {
    return within.get(part.id());
  }
}
