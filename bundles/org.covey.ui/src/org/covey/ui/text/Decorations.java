package org.covey.ui.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.covey.core.source.Location;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.covey.suite.ErrorEntry;
import org.covey.suite.MutationFile;
import org.covey.ui.look.StatusLook;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Highlight;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.jface.text.source.IAnnotationModelExtension;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;

/** Shows coverage, breakpoints and where a simulation stands, in the text and beside it. */
final class Decorations {
  private static final String TYPE = "org.covey.ui.";
  private static final int MOST_LINES = 12;

  /** A line looks unreachable only if nothing on it is covered. */
  private static final List<Status> PRECEDENCE =
      List.of(Status.UNDECIDED, Status.COVERED, Status.UNREACHABLE, Status.JUSTIFIED);

  private final Session session;
  private final IAnnotationModelExtension model;
  private final Map<String, Annotation[]> shown = new HashMap<>();

  Decorations(Session session, IAnnotationModel model) {
    this.session = session;
    this.model = (IAnnotationModelExtension) model;
  }

  void follow(Widget owner) {
    session
        .coverage()
        .watch(
            owner,
            any -> {
              showCoverage();
              showSurvivors();
            });
    session.suite().watch(owner, any -> showSurvivors());
    session.checkRun().watch(owner, any -> showErrors());
    session.breakpoints().watch(owner, any -> showBreakpoints());
    session.highlight().watch(owner, any -> showHighlight());
    session.checked().watch(owner, any -> showAll());
    owner.addListener(
        SWT.Dispose,
        event -> shown.values().forEach(old -> model.replaceAnnotations(old, Map.of())));
  }

  private void showAll() {
    // While the text has errors, the old annotations move along with it.
    if (session.checked().get().machine().isPresent()) {
      showCoverage();
      showErrors();
      showBreakpoints();
      showHighlight();
    }
  }

  /** One annotation a line: one goal gives the place and the picture, and the hover lists all. */
  private void showCoverage() {
    Map<Integer, List<Verdict>> lines = new HashMap<>();
    Coverage coverage = session.coverage().get();
    for (Verdict verdict : coverage.verdicts().values()) {
      placeOf(verdict.goal().id())
          .ifPresent(
              at -> lines.computeIfAbsent(at.line(), line -> new ArrayList<>()).add(verdict));
    }
    Map<Annotation, Position> annotations = new HashMap<>();
    for (List<Verdict> verdicts : lines.values()) {
      Verdict lead =
          Collections.min(
              verdicts, Comparator.comparingInt(verdict -> PRECEDENCE.indexOf(verdict.status())));
      verdicts.sort(Comparator.comparing(Verdict::status).reversed());
      String text =
          describe(verdicts)
              + (coverage.stale()
                  ? "\nStale: the model has changed since the suite was made."
                  : "");
      String type = lead.status() == Status.JUSTIFIED ? "unreachable" : lead.status().toString();
      add(annotations, coverage.stale() ? "stale" : type, lead.goal().id(), text);
    }
    replace("coverage", annotations);
  }

  private static String describe(List<Verdict> verdicts) {
    String more =
        verdicts.size() > MOST_LINES ? "\nand " + (verdicts.size() - MOST_LINES) + " more" : "";
    return verdicts.stream()
        .limit(MOST_LINES)
        .map(Decorations::describe)
        .collect(Collectors.joining("\n", "", more));
  }

  private static String describe(Verdict verdict) {
    return "%s %s %s: %s%s"
        .formatted(
            StatusLook.of(verdict.status()).symbol(),
            verdict.goal().criterion(),
            verdict.goal().label(),
            verdict.status(),
            verdict.reason().isEmpty() ? "" : ": " + verdict.reason());
  }

  private void showSurvivors() {
    Map<Annotation, Position> annotations = new HashMap<>();
    Optional<MutationFile> scored =
        session.suite().get().filter(any -> !session.isSuiteStale()).flatMap(OpenSuite::mutation);
    for (MutationFile.Mutant mutant :
        scored.map(file -> file.withStatus(MutationFile.Fate.SURVIVED)).orElse(List.of())) {
      Optional.of(mutant.at(session.path()))
          .filter(session::holds)
          .flatMap(this::firstLineOf)
          .ifPresent(
              position ->
                  annotations.put(
                      new Annotation(
                          TYPE + "survivor", false, "A mutant survives: " + mutant.label()),
                      position));
    }
    replace("survivors", annotations);
  }

  private void showErrors() {
    Map<Annotation, Position> annotations = new HashMap<>();
    for (ErrorEntry error :
        session.checkRun().get().errorsOf(session.checked().get()).orElse(List.of())) {
      String text = error.status() + " " + error.title() + "\n" + error.reason();
      Optional.of(error.at(session.path()))
          .filter(at -> at.length() > 0 && session.holds(at))
          .flatMap(this::firstLineOf)
          .ifPresent(
              position ->
                  annotations.put(
                      new Annotation(TYPE + error.status() + "Error", false, text), position));
    }
    replace("errors", annotations);
  }

  private void showBreakpoints() {
    Map<Annotation, Position> annotations = new HashMap<>();
    session.breakpoints().get().forEach(goal -> add(annotations, "breakpoint", goal, "Breakpoint"));
    replace("breakpoints", annotations);
  }

  private void showHighlight() {
    Map<Annotation, Position> annotations = new HashMap<>();
    Highlight highlight = session.highlight().get();
    highlight.active().forEach(goal -> add(annotations, "active", goal, "Active"));
    highlight.fired().forEach(goal -> add(annotations, "fired", goal, "Ran in the last step"));
    replace("highlight", annotations);
  }

  private Optional<Location> placeOf(String goal) {
    return session.locate(goal).filter(at -> at.length() > 0 && session.holds(at));
  }

  private void add(Map<Annotation, Position> annotations, String type, String goal, String text) {
    placeOf(goal)
        .flatMap(this::firstLineOf)
        .ifPresent(position -> annotations.put(new Annotation(TYPE + type, false, text), position));
  }

  private Optional<Position> firstLineOf(Location at) {
    try {
      IRegion line = session.document().getLineInformationOfOffset(at.offset());
      int length = Math.min(at.length(), line.getOffset() + line.getLength() - at.offset());
      return Optional.of(new Position(at.offset(), Math.max(0, length)));
    } catch (BadLocationException deletedSince) {
      return Optional.empty();
    }
  }

  private void replace(String group, Map<Annotation, Position> annotations) {
    model.replaceAnnotations(
        shown.put(group, annotations.keySet().toArray(Annotation[]::new)), annotations);
  }
}
