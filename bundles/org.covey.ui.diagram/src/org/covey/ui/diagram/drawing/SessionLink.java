package org.covey.ui.diagram.drawing;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.language.model.Chart;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.ElementGoals;
import org.covey.ui.session.Highlight;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.Selection;
import org.covey.ui.session.Session;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.swt.widgets.Control;
import org.eclipse.xtext.EcoreUtil2;

/** Ties a drawing to its session: the text, the problems, and the selection in other views. */
public final class SessionLink {
  private final Drawing drawing;
  private final Session session;
  private Map<String, Problem> problems = Map.of();

  public SessionLink(Drawing drawing) {
    this.drawing = drawing;
    session = drawing.session();
  }

  /** Follows the session while the control lives, and has it show what is selected elsewhere. */
  public void start(Control control, Consumer<Part> reveal) {
    session.lastGood().watch(control, good -> good.ifPresent(drawing::follow));
    drawing.shown().watch(shown -> findProblems());
    session.checked().watch(control, checked -> findProblems());
    Selection initial = session.selection().get();
    session
        .selection()
        .watch(
            control,
            selection -> {
              if (selection != initial && !selection.origin().equals(drawing)) {
                select(selection, control.isVisible()).ifPresent(reveal);
              }
            });
    drawing
        .selection()
        .watch(
            parts -> {
              if (parts.size() == 1 && control.isFocusControl()) {
                session.select(drawing.source(), parts.get(0).element(), drawing);
              }
            });
    Stream.<ObservedValue<?>>of(
            session.parsed(),
            session.checked(),
            session.coverage(),
            session.highlight(),
            session.changes(),
            session.breakpoints())
        .forEach(watched -> watched.watch(control, any -> control.redraw()));
  }

  public DiagramMarks marks() {
    Set<String> selected =
        drawing.selection().get().stream().map(Part::key).collect(Collectors.toSet());
    Coverage coverage = session.coverage().get();
    Highlight lit = session.highlight().get();
    return new DiagramMarks(
            coverage.verdicts(),
            coverage.stale(),
            Sets.union(lit.active(), lit.fired()),
            session.breakpoints().get(),
            problems,
            selected)
        .showing(session.changes().get());
  }

  /** Until the check has caught up with the text, the old marks stay. */
  private void findProblems() {
    ShownDiagram shown = drawing.shown().get();
    CheckedText checked = session.checked().get();
    if (checked.text().equals(shown.source().text())) {
      Map<String, Problem> found = new HashMap<>();
      for (Problem problem : checked.problems()) {
        shown
            .elementAt(problem.at().offset())
            .filter(any -> isInOwnFile(problem.at()))
            .flatMap(shown.scene().graph()::showing)
            .flatMap(shown.scene()::standIn)
            .ifPresent(
                part ->
                    found.merge(
                        part.key(), problem, (first, later) -> first.isError() ? first : later));
      }
      problems = found;
    }
  }

  private Optional<Part> select(Selection selection, boolean inSight) {
    ShownDiagram shown = drawing.shown().get();
    Optional<EObject> element =
        Optional.ofNullable(
                selection.goal().isEmpty()
                    ? null
                    : ElementGoals.elements(shown.source()).get(selection.goal()))
            .or(
                () ->
                    selection.at().line() == 0 || !isInOwnFile(selection.at())
                        ? Optional.empty()
                        : shown.elementAt(selection.at().offset()));
    if (inSight || !selection.goal().isEmpty()) {
      element
          .map(found -> EcoreUtil2.getContainerOfType(found, Chart.class))
          .ifPresent(chart -> drawing.show(chart.getName()));
    }
    if (element.isEmpty()) {
      drawing.selection().set(List.of());
    }
    if (inSight || !selection.goal().isEmpty()) {
      return element.flatMap(new DiagramTrail(drawing)::selectInSight);
    }
    Optional<Part> part =
        element
            .flatMap(drawing.scene().graph()::showing)
            .flatMap(drawing.scene()::standIn)
            .filter(found -> !found.key().isEmpty());
    drawing.selection().set(part.stream().toList());
    return part;
  }

  private boolean isInOwnFile(Location at) {
    return at.file().equals(session.path().toString());
  }
}
