package org.covey.ui.diagram;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.frontend.FrontEnd;
import org.covey.language.edit.EditRefusal;
import org.covey.language.model.Model;
import org.covey.ui.diagram.find.FindBar;
import org.covey.ui.diagram.paint.Fonts;
import org.covey.ui.diagram.view.SheetView;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.editor.Page;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.ui.actions.ActionFactory;

/** The Diagram page of a Simulink model: the author's own drawing, one sheet at a time. */
public final class SheetPage implements Page {
  private Optional<SheetView> view = Optional.empty();
  private Optional<FindBar> find = Optional.empty();

  @Override
  public boolean serves(FrontEnd frontEnd) {
    return frontEnd.hasImportOptions();
  }

  @Override
  public boolean suits(Model model) {
    return true;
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
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(root);
    Fonts fonts = new Fonts(parent.getDisplay());
    root.addListener(SWT.Dispose, event -> fonts.dispose());
    Composite bar = new Composite(root, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(bar);
    GridLayoutFactory.fillDefaults().numColumns(4).margins(2, 0).applyTo(bar);
    FindBar finder = new FindBar(root);
    SheetView sheets = new SheetView(root, session, fonts);
    finder.serve(sheets.canvas(), sheets::find);
    find = Optional.of(finder);
    view = Optional.of(sheets);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sheets.canvas());
    new SheetInput(sheets, editor).listen();
    PathBar path = new PathBar(bar);
    path.serve(sheets.canvas(), sheets::leaveTo);
    sheets
        .trail()
        .watch(
            trail ->
                path.show(
                    Stream.concat(
                            Stream.of(String.valueOf(session.path().getFileName())),
                            trail.stream().map(figure -> figure.inside().orElseThrow().name()))
                        .toList()));
    TopBar.addZoom(new ToolBar(bar, SWT.FLAT | SWT.RIGHT), sheets);
    ToolBar tools = new ToolBar(bar, SWT.FLAT | SWT.RIGHT);
    TopBar.hideWhenNarrow(tools, root);
    TopBar.addFind(tools, finder);

    TopBar.add(
        tools,
        SWT.PUSH,
        "Export…",
        "Save the diagram as PNG or SVG",
        () -> export(sheets, session));
    return root;
  }

  @Override
  public Map<String, Runnable> commands() {
    return Map.of(ActionFactory.FIND.getId(), () -> find.ifPresent(FindBar::open));
  }

  private static void export(SheetView sheets, Session session) {
    try {
      sheets
          .geometry()
          .ifPresent(shown -> PictureExport.ask(sheets, session.path(), shown.sheet().name()));
    } catch (EditRefusal refusal) {
      Ui.refuse("Export Picture", refusal.getMessage());
    }
  }

  public SheetView view() {
    return view.orElseThrow();
  }
}
