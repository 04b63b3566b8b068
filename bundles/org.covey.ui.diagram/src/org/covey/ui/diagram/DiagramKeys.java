package org.covey.ui.diagram;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.ShownEdge;
import org.covey.ui.diagram.drawing.DiagramTrail;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.SelectionEdits;
import org.covey.ui.diagram.drawing.Tool;
import org.covey.ui.diagram.gesture.Mouse;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.diagram.view.ZoomedView;
import org.covey.ui.session.ObservedValue;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/** The keyboard and the context menu of a diagram. */
record DiagramKeys(
    DiagramView view, DiagramCommands commands, ObservedValue<Tool> tool, Mouse mouse) {
  private static final double NUDGE = 8;

  private static final Map<Integer, Integer> ALIASES =
      Map.of((int) '=', (int) '+', (int) SWT.DEL, (int) SWT.BS);

  void listen() {
    Canvas canvas = view.canvas();
    canvas.addListener(SWT.KeyDown, this::press);
    canvas.addListener(SWT.Traverse, event -> event.doit = (event.stateMask & SWT.CTRL) != 0);
    Menu menu = new Menu(canvas);
    menu.addListener(SWT.Show, event -> fill(menu));
    canvas.setMenu(menu);
  }

  private void fill(Menu menu) {
    Stream.of(menu.getItems()).forEach(MenuItem::dispose);
    DiagramCommand.Group group = null;
    for (DiagramCommand command : commands.all()) {
      if (command.action().get().isPresent()) {
        if (group != null && group != command.group()) {
          new MenuItem(menu, SWT.SEPARATOR);
        }
        group = command.group();
        MenuItem item = new MenuItem(menu, SWT.PUSH);
        item.setText(
            command.title() + (command.keyName().isEmpty() ? "" : "\t" + command.keyName()));
        item.addListener(SWT.Selection, event -> commands.run(command));
      }
    }
  }

  private void press(Event event) {
    Drawing drawing = view.drawing();
    boolean shift = (event.stateMask & SWT.SHIFT) != 0;
    Point arrow = ZoomedView.ARROWS.get(event.keyCode);
    event.doit = false;
    if (arrow != null && (event.stateMask & SWT.ALT) != 0) {
      event.doit = !run(SWT.ALT | event.keyCode);
    } else if (event.character == SWT.CR) {
      commands.opener().enterSelected();
    } else if (arrow != null && drawing.selectedNodes().isEmpty()) {
      view.scrollBy(event.keyCode);
    } else if (arrow != null) {
      view.holdStill();
      drawing.attempt(() -> new SelectionEdits(drawing).nudge(arrow.times(shift ? 1 : NUDGE)));
    } else if (event.keyCode == SWT.TAB) {
      selectNext(shift ? -1 : 1);
    } else if (event.keyCode == SWT.ESC) {
      escape();
    } else {
      event.doit = !run(keyOf(event));
    }
  }

  private static int keyOf(Event event) {
    // With AltGr, which some keyboards need for brackets, Ctrl is down too.
    boolean command = (event.stateMask & SWT.MOD1) != 0 && (event.stateMask & SWT.ALT) == 0;
    int key =
        command || event.character == 0 ? event.keyCode : Character.toLowerCase(event.character);
    return ALIASES.getOrDefault(key, key) | (command && Character.isLetter(key) ? SWT.MOD1 : 0);
  }

  private boolean run(int key) {
    Optional<DiagramCommand> command =
        commands.all().stream()
            .filter(each -> key != 0 && each.key() == key && each.action().get().isPresent())
            .findFirst();
    Optional<Tool> picked =
        Tool.forDiagram(view.drawing().scene().graph().isChart()).stream()
            .filter(each -> each.key() == key)
            .findFirst();
    command.ifPresentOrElse(commands::run, () -> picked.ifPresent(tool::set));
    return command.isPresent() || picked.isPresent();
  }

  /** Gives up, in turn, the gesture, the tool, the selection and the state that was entered. */
  private void escape() {
    Drawing drawing = view.drawing();
    drawing.message().set("");
    if (!mouse.cancel() && tool.get() == Tool.SELECT) {
      if (drawing.selection().get().isEmpty() && !drawing.scene().page().isSheet()) {
        new DiagramTrail(drawing).leave();
      } else {
        drawing.selection().set(List.of());
      }
    }
    tool.set(Tool.SELECT);
  }

  private void selectNext(int step) {
    Drawing drawing = view.drawing();
    List<Part> parts = new ArrayList<>(drawing.scene().nodes());
    drawing.scene().links().stream()
        .map(ShownEdge::edge)
        .filter(edge -> edge.kind() != Edge.Kind.WIRE)
        .forEach(parts::add);
    parts.sort(
        Comparator.comparingInt(part -> drawing.source().locationOf(part.element()).offset()));
    if (!parts.isEmpty()) {
      int now =
          drawing.selection().get().stream()
              .mapToInt(parts::indexOf)
              .findFirst()
              .orElse(step > 0 ? -1 : 0);
      Part next = parts.get(Math.floorMod(now + step, parts.size()));
      drawing.selection().set(List.of(next));
      view.reveal(next);
    }
  }
}
