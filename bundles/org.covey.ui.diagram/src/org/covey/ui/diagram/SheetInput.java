package org.covey.ui.diagram;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.suite.Status;
import org.covey.core.suite.Verdict;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.simulink.SimulinkOptions;
import org.covey.simulink.drawing.Drawn;
import org.covey.simulink.drawing.DrawnFigure;
import org.covey.ui.diagram.view.SheetView;
import org.covey.ui.diagram.view.ZoomedView;
import org.covey.ui.link.LinkTarget;
import org.covey.ui.link.RequirementDrag;
import org.covey.ui.look.StatusLook;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.session.ModelEditor;
import org.covey.ui.session.Session;
import org.covey.ui.simulink.SimulinkDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;

/** The mouse and the keys on an author's drawing, which is looked at and never changed. */
final class SheetInput {
  private static final double REACH = 5;
  private static final int MOST_GOALS = 8;
  private static final int LONGEST_TEXT = 300;

  private final SheetView view;
  private final ModelEditor editor;
  private Optional<Point> panFrom = Optional.empty();

  SheetInput(SheetView view, ModelEditor editor) {
    this.view = view;
    this.editor = editor;
  }

  void listen() {
    Canvas canvas = view.canvas();
    canvas.addListener(SWT.MouseDown, this::press);
    canvas.addListener(SWT.MouseUp, event -> panFrom = Optional.empty());
    canvas.addListener(
        SWT.MouseMove,
        event ->
            panFrom.ifPresent(
                from -> view.look(view.viewport().get().scrolled(from.minus(at(event))))));
    canvas.addListener(
        SWT.MouseDoubleClick,
        event -> {
          panFrom = Optional.empty();
          view.selected().filter(any -> event.button == 1).ifPresent(view::enter);
        });
    canvas.addListener(
        SWT.MouseHover, event -> canvas.setToolTipText(partAt(event).map(this::tip).orElse(null)));
    canvas.addListener(SWT.MenuDetect, event -> Ui.later(this::showMenu));
    canvas.addListener(SWT.KeyDown, this::key);
    RequirementDrag.onto(
        canvas,
        point -> {
          Optional<Drawn> part = partAt(view.viewport().get().toDiagram(point.x, point.y));
          view.select(part);
          return part.flatMap(this::targetOf);
        });
  }

  private Optional<LinkTarget> targetOf(Drawn part) {
    return view.goals().flatMap(goals -> LinkTarget.ofGoal(editor.session(), goals.goalOf(part)));
  }

  private Point at(Event event) {
    return view.viewport().get().toDiagram(event.x, event.y);
  }

  private Optional<Drawn> partAt(Event event) {
    return partAt(at(event));
  }

  private Optional<Drawn> partAt(Point point) {
    return view.geometry()
        .flatMap(shown -> shown.partAt(point, REACH / view.viewport().get().zoom()));
  }

  private void press(Event event) {
    view.canvas().forceFocus();
    panFrom = Optional.of(at(event)).filter(any -> event.button <= 2);
    if (event.button != 2) {
      view.select(partAt(event));
    }
  }

  private void key(Event event) {
    if (event.keyCode == SWT.ARROW_UP && (event.stateMask & SWT.ALT) != 0) {
      view.leave();
      return;
    }
    if (view.scrollBy(event.keyCode)) {
      return;
    }
    switch (event.character) {
      case SWT.CR -> view.selected().ifPresent(view::enter);
      case SWT.ESC, SWT.BS -> view.leave();
      case ' ' -> view.fit();
      case '+', '=' -> view.zoom(ZoomedView.ZOOM_STEP);
      case '-' -> view.zoom(1 / ZoomedView.ZOOM_STEP);
      case '0' -> view.zoom(1 / view.viewport().get().zoom());
      default -> event.doit = true;
    }
  }

  private void showMenu() {
    if (view.canvas().isDisposed()) {
      return;
    }
    Menu menu = Ui.popup(view.canvas());
    view.selected().ifPresent(part -> offer(menu, part));
    if (!view.trail().get().isEmpty()) {
      Ui.item(menu, "Go Up\tEsc", view::leave);
    }
    Ui.item(menu, "Simulink Settings…", () -> SimulinkDialog.configure(editor.session()));
    menu.setVisible(true);
  }

  private void offer(Menu menu, Drawn part) {
    Session session = editor.session();
    if (part instanceof DrawnFigure figure && figure.inside().isPresent()) {
      Ui.item(menu, "Open\tEnter", () -> view.enter(figure));
    }
    view.goals()
        .flatMap(goals -> session.locate(goals.goalOf(part)))
        .ifPresent(
            at ->
                Ui.item(
                    menu,
                    "Show in Source",
                    () -> editor.showSource(Navigation.within(session.document(), at))));
    targetOf(part).ifPresent(target -> Ui.item(menu, "Link to Requirements…", target::ask));
    if (part instanceof DrawnFigure block && block.form().isBlock() && !block.form().isPort()) {
      if (block.inside().isPresent()) {
        String chart = block.form() == DrawnFigure.Form.CHART ? block.id() : "";
        SimulinkOptions alone =
            new SimulinkOptions(
                chart,
                List.of(),
                Map.of(),
                "",
                "",
                List.of(),
                chart.isEmpty() ? block.id() : "",
                List.of());
        Ui.item(menu, "Test This Alone…", () -> configure(saved -> saved.overriddenBy(alone)));
      }
      Ui.item(
          menu, "Let the Test Stand In…", () -> configure(saved -> standingIn(saved, block.id())));
    }
  }

  private static SimulinkOptions standingIn(SimulinkOptions saved, String block) {
    List<String> all =
        Stream.concat(saved.standIns().stream(), Stream.of(block)).distinct().toList();
    return saved.overriddenBy(
        new SimulinkOptions("", List.of(), Map.of(), "", "", List.of(), "", all));
  }

  private void configure(UnaryOperator<SimulinkOptions> change) {
    SimulinkDialog.configure(Ui.shell(), editor.session().path(), change);
  }

  private String tip(Drawn part) {
    List<String> lines = new ArrayList<>();
    if (part instanceof DrawnFigure figure) {
      lines.add(
          figure.form().isBlock() ? figure.place() + " (" + figure.type() + ")" : figure.type());
    }
    lines.add(Ascii.truncate(part.text().strip(), LONGEST_TEXT, "…"));
    Optional.ofNullable(view.marks().problems().get(part.id()))
        .ifPresent(problem -> lines.add(problem.message()));
    view.goals()
        .ifPresent(
            goals -> {
              goals.verdictsWithin(part).stream()
                  .filter(
                      verdict ->
                          verdict.status() != Status.COVERED
                              || goals.verdictsOf(part).contains(verdict))
                  .sorted(Comparator.comparing(Verdict::status, DiagramMarks.WORST_FIRST))
                  .limit(MOST_GOALS)
                  .forEach(
                      verdict ->
                          lines.add(
                              StatusLook.of(verdict.status()).symbol()
                                  + " "
                                  + verdict.goal().label()));
              Map<Status, Long> counts =
                  goals.verdictsWithin(part).stream()
                      .collect(
                          Collectors.groupingBy(
                              Verdict::status, TreeMap::new, Collectors.counting()));
              lines.add(
                  counts.entrySet().stream()
                      .map(count -> count.getValue() + " " + count.getKey())
                      .collect(Collectors.joining(", ")));
            });
    lines.removeIf(String::isBlank);
    return String.join("\n", lines).replace("&", "&&");
  }
}
