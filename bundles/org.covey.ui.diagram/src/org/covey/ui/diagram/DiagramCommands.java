package org.covey.ui.diagram;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.covey.language.edit.OrderEdits;
import org.covey.language.edit.StateEdits;
import org.covey.language.model.Chart;
import org.covey.language.model.Composite;
import org.covey.language.model.Instance;
import org.covey.language.model.Member;
import org.covey.language.model.Table;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.graph.Edge;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.NodeShape;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.ui.diagram.drawing.DiagramTrail;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.PartClipboard;
import org.covey.ui.diagram.drawing.PartCreation;
import org.covey.ui.diagram.drawing.SelectionEdits;
import org.covey.ui.diagram.label.LabelEditor;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.link.LinkTarget;
import org.covey.ui.navigation.InstanceOpener;
import org.eclipse.jface.action.Action;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.BusyIndicator;
import org.eclipse.ui.actions.ActionFactory;

/** The commands of a diagram. */
final class DiagramCommands {

  private final DiagramView view;
  private final Drawing drawing;
  private final SelectionEdits editing;
  private final PartClipboard clipboard;
  private final DiagramTrail trail;
  private final PartOpener opener;
  private final CoveyEditor editor;
  private final List<DiagramCommand> all = new ArrayList<>();
  private final Map<String, Runnable> ofWorkbench = new HashMap<>();

  DiagramCommands(DiagramView view, CoveyEditor editor, Supplier<Point> pointer) {
    this.view = view;
    this.editor = editor;
    drawing = view.drawing();
    editing = new SelectionEdits(drawing);
    clipboard = new PartClipboard(drawing);
    trail = new DiagramTrail(drawing);
    opener = new PartOpener(view, editor);
    addOpening();
    addEditing();
    addClipboard(pointer);
    addChart();
    addLayout();
  }

  /** Adds a command about the view, which always applies. */
  void addForView(String title, int key, String keyName, Runnable action) {
    add(DiagramCommand.Group.VIEW, title, key, keyName, () -> Optional.of(action), Runnable::run);
  }

  PartOpener opener() {
    return opener;
  }

  List<DiagramCommand> all() {
    return all;
  }

  /** By the ids of the Edit menu's actions. */
  Map<String, Runnable> ofWorkbench() {
    return ofWorkbench;
  }

  void run(DiagramCommand command) {
    drawing.session().current();
    drawing.attempt(() -> command.action().get().ifPresent(Runnable::run));
  }

  Optional<LinkTarget> targetOf(Part part) {
    return LinkTarget.ofGoal(drawing.session(), part.goal());
  }

  private void addOpening() {
    add(
        DiagramCommand.Group.EDIT,
        "Open",
        SWT.CR,
        "Enter",
        () ->
            editing
                .single()
                .filter(
                    part ->
                        part instanceof GraphNode
                            && (part.element() instanceof Chart
                                || part.element() instanceof Table
                                || part.element() instanceof Instance)),
        opener::open);
    add(
        DiagramCommand.Group.EDIT,
        "Open as a Page",
        'o',
        "O",
        () ->
            editing
                .subject()
                .filter(node -> node.shape().holdsNodes() && !node.equals(drawing.scene().page())),
        trail::enter);
    add(
        DiagramCommand.Group.EDIT,
        "Go Up",
        SWT.ALT | SWT.ARROW_UP,
        "Alt+Up",
        () -> Optional.of(trail).filter(any -> drawing.scene().graph().isChart()),
        DiagramTrail::leave);
    add(
        DiagramCommand.Group.EDIT,
        "Open with All Instances' Coverage",
        'a',
        "A",
        () ->
            editing
                .single()
                .filter(GraphNode.class::isInstance)
                .map(Part::element)
                .filter(Instance.class::isInstance),
        instance -> InstanceOpener.open(drawing.session(), (Instance) instance, true));
  }

  private void addEditing() {
    add(
        DiagramCommand.Group.EDIT,
        "Edit Label",
        SWT.F2,
        "F2",
        editing::single,
        part -> LabelEditor.open(view, part));
    bind(ActionFactory.RENAME);
    add(
        DiagramCommand.Group.EDIT,
        "Edit Requirements",
        '@',
        "@",
        () -> editing.single().filter(part -> !part.goal().isEmpty()),
        part -> LabelEditor.openTags(view, part));
    add(
        DiagramCommand.Group.EDIT,
        "Link to Requirements\u2026",
        'l',
        "L",
        () -> editing.single().flatMap(this::targetOf),
        LinkTarget::ask);
    add(
        DiagramCommand.Group.EDIT,
        "Show in Source",
        SWT.F3,
        "F3",
        editing::single,
        part -> editor.showSource(drawing.source().locationOf(part.element())));
    add(
        DiagramCommand.Group.EDIT,
        "Toggle Breakpoint",
        'b',
        "B",
        () -> editing.single().map(Part::goal).filter(goal -> !goal.isEmpty()),
        drawing.session()::toggleBreakpoint);
  }

  private void addClipboard(Supplier<Point> pointer) {
    Supplier<Optional<List<GraphNode>>> nodes = () -> nodes(1);
    add(
        DiagramCommand.Group.CLIPBOARD,
        "Cut",
        0,
        withCommandKey('X'),
        nodes,
        any -> {
          clipboard.copy();
          editing.delete();
        });
    bind(ActionFactory.CUT);
    add(
        DiagramCommand.Group.CLIPBOARD,
        "Copy",
        0,
        withCommandKey('C'),
        nodes,
        any -> clipboard.copy());
    bind(ActionFactory.COPY);
    add(
        DiagramCommand.Group.CLIPBOARD,
        "Paste",
        0,
        withCommandKey('V'),
        () -> Optional.of(pointer.get()),
        clipboard::paste);
    bind(ActionFactory.PASTE);
    add(
        DiagramCommand.Group.CLIPBOARD,
        "Duplicate",
        SWT.MOD1 | 'd',
        withCommandKey('D'),
        nodes,
        any -> clipboard.duplicate());
    add(
        DiagramCommand.Group.CLIPBOARD,
        "Delete",
        SWT.BS,
        "Delete",
        () -> drawing.selection().get().stream().findAny(),
        any -> editing.delete());
    bind(ActionFactory.DELETE);
    ofWorkbench.put(
        ActionFactory.SELECT_ALL.getId(),
        () -> drawing.selection().set(List.copyOf(drawing.scene().page().children())));
  }

  /** Ctrl, or on macOS Command. */
  static String withCommandKey(char letter) {
    return Action.convertAccelerator(SWT.MOD1 | letter);
  }

  private void addChart() {
    DiagramCommand.Group group = DiagramCommand.Group.CHART;
    add(
        group,
        "Make Children Parallel",
        'p',
        "P",
        () -> composite().filter(each -> !each.isParallel()),
        editing::switchParallel);
    add(
        group,
        "Make Children Exclusive",
        'p',
        "P",
        () -> composite().filter(Composite::isParallel),
        editing::switchParallel);
    add(
        group,
        "Make Default",
        0,
        "",
        () ->
            editing.subject().filter(node -> node.shape() == NodeShape.STATE && !node.isParallel()),
        node -> new PartCreation(drawing).makeDefault(node.parent(), node));
    add(
        group,
        "Group into a State",
        'g',
        "G",
        () -> nodes(1).filter(any -> drawing.scene().graph().isChart()),
        nodes -> LabelEditor.open(view, new PartCreation(drawing).group(nodes)));
    add(
        group,
        "Make Inner",
        'n',
        "N",
        () ->
            edge(Edge.Kind.OUTER)
                .filter(
                    edge ->
                        edge.source().shape() == NodeShape.STATE
                            && edge.target().isWithin(edge.source())),
        editing::switchInner);
    add(group, "Make Outer", 'n', "N", () -> edge(Edge.Kind.INNER), editing::switchInner);
    add(
        group,
        "Run Earlier",
        '[',
        "[",
        () -> editing.single().filter(part -> part.rank() > 1),
        part -> editing.shiftRank(part, -1));
    add(
        group,
        "Run Later",
        ']',
        "]",
        () ->
            editing
                .single()
                .filter(
                    part ->
                        part.rank() > 0
                            && part.rank() < OrderEdits.peers((Member) part.element()).size()),
        part -> editing.shiftRank(part, 1));
  }

  private void addLayout() {
    DiagramCommand.Group group = DiagramCommand.Group.LAYOUT;
    Supplier<Optional<GraphNode>> parent =
        () -> editing.subject().filter(node -> HitTesting.hasToggle(drawing.scene(), node));
    add(
        group,
        "Collapse",
        'c',
        "C",
        () -> parent.get().filter(node -> !drawing.scene().isCollapsed(node)),
        drawing::switchCollapsed);
    add(
        group,
        "Expand",
        'c',
        "C",
        () -> parent.get().filter(drawing.scene()::isCollapsed),
        drawing::switchCollapsed);
    add(
        group,
        "Arrange Inside",
        'a',
        "A",
        () -> parent.get().filter(node -> !drawing.scene().isCollapsed(node)),
        editing::arrangeInside);
    add(
        group,
        "Arrange All",
        'a',
        "A",
        () -> editing.subject().filter(drawing.scene().page()::equals),
        any -> arrangeAll());
    add(
        group,
        "Route Anew",
        'r',
        "R",
        () -> drawing.selection().get().stream().filter(Edge.class::isInstance).findAny(),
        any -> editing.reroute());
    add(group, "Align in a Row", 0, "", () -> nodes(2), any -> editing.align(true));
    add(group, "Align in a Column", 0, "", () -> nodes(2), any -> editing.align(false));
  }

  void arrangeAll() {
    BusyIndicator.showWhile(
        view.canvas().getDisplay(), () -> editing.arrangeInside(drawing.scene().page()));
    view.open();
  }

  private Optional<List<GraphNode>> nodes(int least) {
    return Optional.of(drawing.selectedNodes()).filter(nodes -> nodes.size() >= least);
  }

  private Optional<Composite> composite() {
    return editing
        .subject()
        .map(GraphNode::element)
        .filter(element -> element instanceof Chart || StateEdits.isState(element))
        .map(Composite.class::cast);
  }

  private Optional<Edge> edge(Edge.Kind kind) {
    return editing
        .single()
        .filter(Edge.class::isInstance)
        .map(Edge.class::cast)
        .filter(edge -> edge.kind() == kind);
  }

  private <T> void add(
      DiagramCommand.Group group,
      String title,
      int key,
      String keyName,
      Supplier<Optional<T>> subject,
      Consumer<T> action) {
    all.add(
        new DiagramCommand(
            group,
            title,
            key,
            keyName,
            () -> subject.get().map(found -> () -> action.accept(found))));
  }

  /** Makes the command that was added last the answer to an item of the Edit menu. */
  private void bind(ActionFactory factory) {
    DiagramCommand command = all.get(all.size() - 1);
    ofWorkbench.put(factory.getId(), () -> run(command));
  }
}
