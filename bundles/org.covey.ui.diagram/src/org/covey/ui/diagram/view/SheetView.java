package org.covey.ui.diagram.view;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.language.source.Source;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.paint.CurvePath;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.report.diagram.paint.Ink;
import org.covey.report.diagram.paint.Pen;
import org.covey.report.diagram.paint.Surface;
import org.covey.simulink.drawing.Drawn;
import org.covey.simulink.drawing.DrawnFigure;
import org.covey.simulink.drawing.ModelDrawing;
import org.covey.suite.rules.RuleChange;
import org.covey.ui.diagram.find.SheetSearch;
import org.covey.ui.diagram.paint.Fonts;
import org.covey.ui.diagram.paint.SheetPainter;
import org.covey.ui.diagram.paint.SwtSurface;
import org.covey.ui.diagram.sheet.DrawnGoals;
import org.covey.ui.diagram.sheet.SheetGeometry;
import org.covey.ui.look.Background;
import org.covey.ui.look.Colour;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Highlight;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.Selection;
import org.covey.ui.session.Session;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;

/** Shows one sheet of a model as its author drew it, and leads into the others. */
public final class SheetView extends ZoomedView {
  private final Session session;
  private final ObservedValue<List<DrawnFigure>> trail = new ObservedValue<>(List.of());

  private Optional<ModelDrawing> drawing = Optional.empty();
  private Optional<DrawnGoals> goals = Optional.empty();
  private Optional<Drawn> selected = Optional.empty();
  private Map<String, Problem> problems = Map.of();
  private Rect bounds = Rect.NONE;
  private int placings;

  /** What was selected before the goals had their places. */
  private Optional<Selection> awaited = Optional.empty();

  public SheetView(Composite parent, Session session, Fonts fonts) {
    super(parent, fonts);
    this.session = session;
    session.original().drawing().watch(canvas(), this::replace);
    Stream.<ObservedValue<?>>of(
            session.original().drawing(), session.parsed(), session.checked(), session.coverage())
        .forEach(watched -> watched.watch(canvas(), any -> placeMarks()));
    Stream.<ObservedValue<?>>of(session.highlight(), session.breakpoints(), session.changes())
        .forEach(watched -> watched.watch(canvas(), any -> canvas().redraw()));
    session.selection().watch(canvas(), this::follow);
  }

  /** The figures that were entered to get to the sheet that is shown. */
  public ObservedValue<List<DrawnFigure>> trail() {
    return trail;
  }

  public Optional<Drawn> selected() {
    return selected;
  }

  public Optional<DrawnGoals> goals() {
    return goals;
  }

  public Optional<SheetGeometry> geometry() {
    return geometryAt(trail.get());
  }

  private Optional<SheetGeometry> geometryAt(List<DrawnFigure> entered) {
    return (entered.isEmpty()
            ? drawing.map(ModelDrawing::top)
            : entered.get(entered.size() - 1).inside())
        .map(sheet -> new SheetGeometry(sheet, fonts()));
  }

  /** The user stays on the same sheet, if the new drawing has it. */
  private void replace(Optional<ModelDrawing> next) {
    String shown = idOf(trail.get());

    drawing = next;
    goals = Optional.empty();
    selected =
        selected
            .flatMap(part -> next.flatMap(drawn -> drawn.withId(part.id())))
            .map(ModelDrawing.Sighting::part);
    List<DrawnFigure> same =
        next.flatMap(drawn -> drawn.withId(shown))
            .filter(
                found -> found.part() instanceof DrawnFigure figure && figure.inside().isPresent())
            .map(found -> append(found.trail(), (DrawnFigure) found.part()))
            .orElse(List.of());
    bounds = geometryAt(same).map(SheetGeometry::bounds).orElse(Rect.NONE);
    trail.set(same);
    turnTo(idOf(same));
  }

  private static String idOf(List<DrawnFigure> entered) {
    return entered.isEmpty() ? "" : entered.get(entered.size() - 1).id();
  }

  private static List<DrawnFigure> append(List<DrawnFigure> entered, DrawnFigure next) {
    return Stream.concat(entered.stream(), Stream.of(next)).toList();
  }

  private void placeMarks() {
    int placing = ++placings;
    problems = drawing.map(this::problemsIn).orElse(Map.of());
    canvas().redraw();
    if (drawing.isPresent()) {
      ModelDrawing drawn = drawing.get();
      Source source = session.parsed().get();
      Map<String, Location> places = session.checked().get().places();
      Coverage coverage = session.coverage().get();
      Background.run(
          "Placing goals",
          () -> new DrawnGoals(drawn, source, places, coverage),
          placed -> {
            if (placing == placings && !canvas().isDisposed()) {
              goals = Optional.of(placed);
              awaited.ifPresent(this::follow);
              canvas().redraw();
            }
          });
    }
  }

  /** A problem also marks all that must be entered to see it. */
  private Map<String, Problem> problemsIn(ModelDrawing drawn) {
    Map<String, Problem> found = new HashMap<>();
    for (Problem problem : session.checked().get().problems()) {
      drawn.at(session.original().placed(problem).at().block()).stream()
          .flatMap(at -> Stream.concat(Stream.of(at.part()), at.trail().stream()))
          .forEach(
              part ->
                  found.merge(
                      part.id(), problem, (first, later) -> first.isError() ? first : later));
    }
    found.remove("");
    return found;
  }

  private void follow(Selection selection) {
    awaited = Optional.of(selection).filter(any -> goals.isEmpty());
    if (!selection.origin().equals(this)) {
      goals
          .flatMap(
              placed -> placed.showing(selection.at()).or(() -> placed.showing(selection.goal())))
          .ifPresent(this::reveal);
    }
  }

  /** What has the words in its name or its text, on any sheet. Running one shows it. */
  public List<Runnable> find(String words) {
    return drawing.stream()
        .flatMap(drawn -> SheetSearch.in(drawn.top(), words).stream())
        .<Runnable>map(
            found ->
                () -> {
                  reveal(found);
                  geometry()
                      .ifPresent(
                          shown -> reveal(selectedBounds(), shown.lineWith(found.part(), words)));
                  select(Optional.of(found.part()));
                })
        .toList();
  }

  private void reveal(ModelDrawing.Sighting found) {
    show(found.trail());
    selected = Optional.of(found.part());
    reveal(selectedBounds());
    canvas().redraw();
  }

  private void show(List<DrawnFigure> entered) {
    if (!entered.equals(trail.get())) {

      selected = Optional.empty();
      bounds = geometryAt(entered).map(SheetGeometry::bounds).orElse(Rect.NONE);
      trail.set(entered);
      turnTo(idOf(entered));
      canvas().redraw();
    }
  }

  /** Does nothing if there is nothing in it. */
  public void enter(Drawn part) {
    if (part instanceof DrawnFigure figure && figure.inside().isPresent()) {
      show(append(trail.get(), figure));
      select(Optional.empty());
    }
  }

  /** Goes back up to the sheet so many levels below the top, as the user left it. */
  public void leaveTo(int depth) {
    List<DrawnFigure> entered = trail.get();
    if (depth >= 0 && depth < entered.size()) {
      show(entered.subList(0, depth));

      select(Optional.of(entered.get(depth)));
      if (!area().overlaps(selectedBounds())) {
        reveal(selectedBounds());
      }
    }
  }

  public void leave() {
    leaveTo(trail.get().size() - 1);
  }

  /** Selects its goal in the other views too. */
  public void select(Optional<Drawn> part) {
    selected = part;
    session.selectGoal(
        part.flatMap(own -> goals.map(placed -> placed.goalOf(own))).orElse(""), this);
    canvas().redraw();
  }

  @Override
  public Rect bounds() {
    return bounds;
  }

  @Override
  Rect start() {
    return geometry().map(SheetGeometry::start).orElse(bounds);
  }

  @Override
  Rect selectedBounds() {
    return selected.flatMap(part -> geometry().map(shown -> shown.bounds(part))).orElse(Rect.NONE);
  }

  @Override
  public DiagramMarks marks() {
    Function<Set<String>, Set<String>> parts =
        ids -> goals.map(placed -> placed.partsOf(ids)).orElse(Set.of());
    Highlight lit = session.highlight().get();
    Coverage coverage = goals.map(DrawnGoals::coverage).orElse(Coverage.NONE);
    Map<String, RuleChange.Change> changes =
        goals.map(placed -> placed.changesOf(session.changes().get())).orElse(Map.of());
    return new DiagramMarks(
            coverage.verdicts(),
            coverage.stale(),
            parts.apply(Sets.union(lit.active(), lit.fired())),
            parts.apply(session.breakpoints().get()),
            problems,
            selected.map(Drawn::id).filter(id -> !id.isEmpty()).stream()
                .collect(Collectors.toSet()))
        .showing(changes);
  }

  @Override
  public void paint(Surface surface, DiagramMarks marks, Rect area) {
    geometry().ifPresent(shown -> new SheetPainter(surface, shown, marks).paint(area));
  }

  @Override
  void paint(GC gc) {
    boolean dark = Colour.isDark();
    Viewport now = viewport().get();
    gc.setBackground(Colour.BACKGROUND.color(dark));
    gc.fillRectangle(canvas().getClientArea());
    try (SwtSurface surface = new SwtSurface(gc, fonts(), dark, now.origin(), now.zoom())) {
      paint(surface, marks(), area());
      if (selected.filter(part -> part.id().isEmpty()).isPresent()) {
        // A note has no id by which it could be marked.
        surface.draw(CurvePath.box(selectedBounds().grown(3), 3), null, new Pen(Ink.SELECTED, 1));
      }
    }
    try (SwtSurface surface = new SwtSurface(gc, fonts(), dark, Point.ZERO, 1)) {
      if (now.zoom() < SwtSurface.LEAST_READABLE) {
        geometry()
            .ifPresent(
                shown ->
                    new SheetPainter(surface, shown, DiagramMarks.NONE)
                        .paintOverview(now::toWindow));
      }
      if (drawing.isEmpty()) {
        boolean isRefused = session.checked().get().problems().stream().anyMatch(Problem::isError);
        Overlays.notice(
            surface,
            window(),
            isRefused ? "There is no diagram to show." : "Reading the diagram…",
            0.45,
            false);
      } else if (session.coverage().get().stale()) {
        Overlays.notice(surface, window(), "The coverage marks are from an older model.", 0, false);
      }
    }
  }
}
