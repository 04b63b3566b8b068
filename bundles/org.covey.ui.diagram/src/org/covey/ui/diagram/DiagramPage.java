package org.covey.ui.diagram;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.language.model.Chart;
import org.covey.language.model.Member;
import org.covey.language.model.Model;
import org.covey.language.model.Table;
import org.covey.report.diagram.graph.GraphNode;
import org.covey.report.diagram.graph.Part;
import org.covey.report.diagram.layout.HitTesting;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.Tool;
import org.covey.ui.diagram.gesture.Mouse;
import org.covey.ui.diagram.label.LabelEditor;
import org.covey.ui.diagram.paint.Fonts;
import org.covey.ui.diagram.symbols.SymbolsTable;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.diagram.view.Viewport;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.editor.Page;
import org.covey.ui.link.LinkTarget;
import org.covey.ui.link.RequirementDrag;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.session.Session;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.ISelectionProvider;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.actions.ActionFactory;

/** The editor's page for charts and for the block diagram. */
public final class DiagramPage implements Page {
  private static final double DROP_REACH = 6;

  private Optional<Parts> parts = Optional.empty();

  private record Parts(
      DiagramView view, DiagramCommands commands, SymbolsTable symbols, PropertySubject subject) {}

  @Override
  public boolean suits(Model model) {
    List<Member> members = model.getMembers();
    return members.stream().anyMatch(Chart.class::isInstance)
        || members.stream().noneMatch(Table.class::isInstance);
  }

  @Override
  public Control create(Composite parent, Session session, CoveyEditor editor) {
    Composite root =
        new Composite(parent, SWT.NONE) {
          @Override
          public boolean setFocus() {
            return view().canvas().setFocus();
          }
        };
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 0).applyTo(root);
    Fonts fonts = new Fonts(parent.getDisplay());
    root.addListener(SWT.Dispose, event -> fonts.dispose());
    Drawing drawing = new Drawing(session, fonts, editor::dirtyChanged);
    ObservedValue<Tool> tool = new ObservedValue<>(Tool.SELECT);
    TopBar top = new TopBar(root);
    Palette palette = new Palette(root, tool);
    SashForm sash = new SashForm(root, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    DiagramView view = new DiagramView(sash, drawing, fonts);
    SymbolsTable symbols = new SymbolsTable(sash, drawing);
    sash.setWeights(75, 25);

    Mouse mouse =
        new Mouse(
            view,
            tool,
            part -> typeFirstLabel(view, part),
            part -> parts.orElseThrow().commands.open(part));
    DiagramCommands commands = new DiagramCommands(view, editor, mouse::pointer);
    new DiagramKeys(view, commands, tool, mouse).listen();
    RequirementDrag.onto(view.canvas(), point -> aim(view, commands, point.x, point.y));
    palette.follow(view);
    top.follow(view, commands, shown -> sash.setMaximizedControl(shown ? null : view.canvas()));
    parts = Optional.of(new Parts(view, commands, symbols, new PropertySubject(view, symbols)));
    return root;
  }

  /** Selects what a requirement that is dropped there would be linked to. */
  private static Optional<LinkTarget> aim(
      DiagramView view, DiagramCommands commands, int x, int y) {
    Viewport seen = view.viewport().get();
    Part part =
        new HitTesting(view.drawing().scene(), DROP_REACH / seen.zoom())
            .at(seen.toDiagram(x, y), List.of())
            .part();
    Optional<LinkTarget> target = commands.targetOf(part);
    view.drawing().selection().set(target.isPresent() ? List.of(part) : List.of());
    return target;
  }

  /** A junction's name is not drawn, so nobody is asked for it. */
  private static void typeFirstLabel(DiagramView view, Part part) {
    if (!(part instanceof GraphNode node && node.shape().isRound())) {
      LabelEditor.open(view, part);
    }
  }

  public DiagramView view() {
    return parts.orElseThrow().view;
  }

  @Override
  public Map<String, Runnable> commands() {
    Map<String, Runnable> commands = new HashMap<>();
    parts.ifPresent(
        made -> {
          commands.putAll(made.commands.ofWorkbench());
          commands.computeIfPresent(
              ActionFactory.DELETE.getId(),
              (id, onDiagram) ->
                  () ->
                      (made.symbols.viewer().getTable().isFocusControl()
                              ? (Runnable) made.symbols::deleteSelected
                              : onDiagram)
                          .run());
        });
    return commands;
  }

  @Override
  public Optional<ISelectionProvider> selectionProvider() {
    return parts.map(Parts::subject);
  }

  @Override
  public boolean isDirty() {
    return parts.isPresent() && view().drawing().isDirty();
  }

  @Override
  public void save(Path model) throws IOException {
    view().drawing().save(model);
  }
}
