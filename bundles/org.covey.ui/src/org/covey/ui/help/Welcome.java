package org.covey.ui.help;

import org.covey.ui.generate.Generations;
import org.covey.ui.look.Perspective;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.requirements.RequirementImports;
import org.covey.ui.wizard.ExampleProject;
import org.covey.ui.wizard.NewModelWizard;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorSite;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.part.EditorPart;

/** The page that a new user sees first. It leads to a first suite. */
@SuppressWarnings("NullAway.Init") // The workbench has the controls made before it asks anything.
public final class Welcome extends EditorPart {
  public static final String ID = "org.covey.ui.welcome";
  private static final IEditorInput INPUT = new WelcomeInput();

  private Composite page;

  public static void open() {
    Perspective.MODELLING.showInPlaceOfOther();
    try {
      Ui.page().openEditor(INPUT, ID);
    } catch (PartInitException e) {
      Ui.refuse("Cannot show the Welcome page", e.getMessage());
    }
  }

  @Override
  public void init(IEditorSite site, IEditorInput input) {
    setSite(site);
    setInput(input);
  }

  @Override
  public void createPartControl(Composite parent) {
    ScrolledComposite scroller = new ScrolledComposite(parent, SWT.H_SCROLL | SWT.V_SCROLL);
    page = new Composite(scroller, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(32, 20).spacing(0, 6).applyTo(page);
    Masthead.create(page, "Generates tests for statecharts, requirement tables and C controllers.");
    heading("A first suite: choose an example, then click Generate");
    example("<a>The stopwatch</a>, a chart with nested states", "stopwatch.covey");
    example("<a>An autopilot's lateral modes</a>, a requirement table", "lateral.covey");
    example("<a>An insulin pump</a>, a controller in C", "controllers/insulin.c");
    heading("Your own model");
    link("<a>Draw a chart</a>", () -> NewModelWizard.open(NewModelWizard.CHART_ID));
    link("<a>Fill in a table</a>", () -> NewModelWizard.open(NewModelWizard.TABLE_ID));
    link("<a>Open a file</a>: C, Simulink, a spreadsheet or a Covey model", FileOpener::chooseFile);
    heading("Learn more");
    link(
        "<a>Tutorial</a>: from an empty project to exported tests",
        () -> Manual.show(Manual.TUTORIAL));
    link(
        "<a>A cruise control</a>: the tutorial's second part, in which you prove its requirements",
        () ->
            ExampleProject.find("cruise/cruise.covey")
                .flatMap(FileOpener::open)
                .ifPresent(editor -> RequirementImports.ask(editor.session())));
    link("<a>Manual</a>", () -> Manual.show(Manual.CONTENTS));
    scroller.setContent(page);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setMinSize(page.computeSize(SWT.DEFAULT, SWT.DEFAULT));
  }

  private void heading(String text) {
    Label label = new Label(page, SWT.NONE);
    label.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT));
    label.setText(text);
    GridDataFactory.swtDefaults().indent(0, 16).applyTo(label);
  }

  private void example(String text, String file) {
    link(
        text,
        () ->
            ExampleProject.find(file)
                .flatMap(FileOpener::open)
                .ifPresent(editor -> Generations.ask(editor.session())));
  }

  private void link(String text, Runnable action) {
    Link link = Ui.link(page);
    link.setText(text);
    link.addListener(SWT.Selection, event -> action.run());
  }

  @Override
  public void setFocus() {
    page.forceFocus();
  }

  @Override
  public boolean isDirty() {
    return false;
  }

  @Override
  public boolean isSaveAsAllowed() {
    return false;
  }

  @Override
  public void doSave(IProgressMonitor monitor) {}

  @Override
  public void doSaveAs() {}
}
