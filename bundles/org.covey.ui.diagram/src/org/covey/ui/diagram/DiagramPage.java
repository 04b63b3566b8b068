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
import org.covey.ui.diagram.drawing.DiagramTrail;
import org.covey.ui.diagram.drawing.Drawing;
import org.covey.ui.diagram.drawing.Tool;
import org.covey.ui.diagram.find.ChartSearch;
import org.covey.ui.diagram.find.FindBar;
import org.covey.ui.diagram.gesture.Mouse;
import org.covey.ui.diagram.label.LabelEditor;
import org.covey.ui.diagram.paint.Fonts;
import org.covey.ui.diagram.symbols.SymbolsTable;
import org.covey.ui.diagram.view.DiagramView;
import org.covey.ui.diagram.view.Viewport;
import org.covey.ui.diagram.view.ZoomedView;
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
      DiagramView view,
      DiagramCommands commands,
      SymbolsTable symbols,
      PropertySubject subject,
      FindBar find) {}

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
    FindBar find = new FindBar(root);
    Palette palette = new Palette(root, tool);
    SashForm sash = new SashForm(root, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    DiagramView view = new DiagramView(sash, drawing, fonts);
    SymbolsTable symbols =
        new SymbolsTable(
            sash,
            drawing,
            () -> {
              view.canvas().forceFocus();
              top.fitSymbols();
            });
    sash.setWeights(75, 25);

    Mouse mouse =
        new Mouse(
            view,
            tool,
            part -> typeFirstLabel(view, part),
            part -> parts.orElseThrow().commands.opener().open(part));
    DiagramCommands commands = new DiagramCommands(view, editor, mouse::pointer);
    new DiagramKeys(view, commands, tool, mouse).listen();
    RequirementDrag.onto(view.canvas(), point -> aim(view, commands, point.x, point.y));
    palette.follow(view);
    find.serve(view.canvas(), words -> matches(view, words));
    addViewCommands(commands, view);
    commands.addForView("Find…", 0, DiagramCommands.withCommandKey('F'), find::open);
    commands.addForView(
        "Symbols",
        'y',
        "Y",
        () -> {
          top.showSymbols();
          symbols.takeKeys();
        });
    top.follow(
        view, commands, find, shown -> sash.setMaximizedControl(shown ? null : view.canvas()));
    parts =
        Optional.of(new Parts(view, commands, symbols, new PropertySubject(view, symbols), find));
    return root;
  }

  private static void addViewCommands(DiagramCommands commands, DiagramView view) {
    Drawing drawing = view.drawing();
    commands.addForView("Zoom In", '+', "+", () -> view.zoom(ZoomedView.ZOOM_STEP));
    commands.addForView("Zoom Out", '-', "-", () -> view.zoom(1 / ZoomedView.ZOOM_STEP));
    commands.addForView("Actual Size", '0', "0", () -> view.zoom(1 / view.viewport().get().zoom()));
    commands.addForView("Fit", ' ', "Space", view::fit);
    commands.addForView(
        "Export Picture…",
        0,
        "",
        () -> PictureExport.ask(view, drawing.session().path(), drawing.shown().get().diagram()));
  }

  private static List<Runnable> matches(DiagramView view, String words) {
    Drawing drawing = view.drawing();
    return ChartSearch.in(drawing.source(), words).stream()
        .<Runnable>map(
            element ->
                () -> {
                  new DiagramTrail(drawing).goTo(element).ifPresent(view::reveal);
                  drawing.session().select(drawing.source(), element, drawing);
                })
        .toList();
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
          commands.put(ActionFactory.FIND.getId(), made.find::open);
          Map.<String, Runnable>of(
                  ActionFactory.DELETE.getId(),
                  made.symbols::deleteSelected,
                  ActionFactory.RENAME.getId(),
                  made.symbols::editSelected)
              .forEach(
                  (id, inTable) ->
                      commands.computeIfPresent(
                          id,
                          (same, onDiagram) ->
                              () ->
                                  (made.symbols.viewer().getTable().isFocusControl()
                                          ? inTable
                                          : onDiagram)
                                      .run()));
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
