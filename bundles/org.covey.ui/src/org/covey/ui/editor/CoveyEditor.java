package org.covey.ui.editor;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.core.source.Location;
import org.covey.frontend.FrontEnd;
import org.covey.language.assist.Descriptions;
import org.covey.language.model.Chart;
import org.covey.language.model.Table;
import org.covey.language.source.Source;
import org.covey.ui.check.CheckRuns;
import org.covey.ui.link.LinkTarget;
import org.covey.ui.link.RequirementDrag;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.ModelEditor;
import org.covey.ui.session.Selection;
import org.covey.ui.session.Session;
import org.covey.ui.simulate.Simulator;
import org.covey.ui.simulink.SimulinkDialog;
import org.covey.ui.text.SourceEditor;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.ISelectionProvider;
import org.eclipse.jface.viewers.SelectionChangedEvent;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorSite;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.ide.IGotoMarker;
import org.eclipse.ui.part.MultiPageEditorPart;
import org.eclipse.ui.part.MultiPageSelectionProvider;
import org.eclipse.ui.views.contentoutline.IContentOutlinePage;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/** The editor of a model: its source, and the contributed pages, all on one document. */
public final class CoveyEditor extends MultiPageEditorPart implements ModelEditor, IGotoMarker {

  private final List<PageSlot> slots = new ArrayList<>();
  private final Selections selections = new Selections();
  private SourceEditor source;
  private @Nullable TranslationNotice notice;
  private boolean hasChosenPage;

  @Override
  public void init(IEditorSite site, IEditorInput input) throws PartInitException {
    super.init(site, input);
    site.setSelectionProvider(selections);
    setPartName(input.getName());
    source = new SourceEditor(this, FrontEnd.of(input.getName()));
  }

  @Override
  protected Composite createPageContainer(Composite parent) {
    if (!FrontEnd.of(getEditorInput().getName()).isTranslated()) {
      return parent;
    }
    Composite frame = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(frame);
    notice = new TranslationNotice(frame, this::session);
    Composite pages = new Composite(frame, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(pages);
    return pages;
  }

  @Override
  protected void createPages() {
    Simulator.follow(getSite().getPage());
    try {
      setPageText(addPage(source, getEditorInput()), "Source");
      if (session().frontEnd().isShownInLanguage()) {
        slots.addAll(PageSlot.contributed(getContainer(), session().frontEnd()));
      }
    } catch (CoreException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
    for (int i = 0; i < slots.size(); i++) {
      addPage(i, slots.get(i).holder());
      setPageText(i, slots.get(i).title());
    }
    Optional.ofNullable(notice).ifPresent(shown -> shown.follow(getContainer()));
    if (session().frontEnd().hasImportOptions()) {
      // The author's drawing needs no translation.
      showDiagram();
    } else if (!session().isParsed()) {
      setActivePage(slots.size());
    }
    session().lastGood().watch(getContainer(), any -> chooseFirstPage());
    session().selection().watch(getContainer(), this::turnToGoal);
    Suites.follow(session(), getContainer());
    DependencyWatch.follow(session(), getContainer());
    CheckRuns.shareWithSuite(session(), getContainer());
    if (source.getAdapter(Control.class) instanceof StyledText text) {
      RequirementDrag.onto(getSite(), text, point -> aim(text, text.getOffsetAtPoint(point)));
    }
  }

  /** Selects the line of what a requirement that is dropped at the offset would be linked to. */
  private Optional<LinkTarget> aim(StyledText text, int offset) {
    Optional<LinkTarget> target = offset < 0 ? Optional.empty() : LinkTarget.at(session(), offset);
    // Revealing a state's first line could scroll the text from under the pointer.
    target
        .map(LinkTarget::at)
        .filter(at -> text.getLineAtOffset(at.offset()) >= text.getTopIndex())
        .ifPresent(source::reveal);
    return target;
  }

  /**
   * A chart's goal turns from the table to the diagram, and a table's back. The source shows both.
   */
  private void turnToGoal(Selection selection) {
    if (selection.goal().isEmpty() || activeSlot().isEmpty() || !session().holds(selection.at())) {
      return;
    }
    EObject element = Descriptions.elementAt(session().parsed().get(), selection.at().offset());
    String title =
        EcoreUtil2.getContainerOfType(element, Table.class) != null
            ? "Table"
            : EcoreUtil2.getContainerOfType(element, Chart.class) != null ? "Diagram" : "";
    if (!activeSlot().get().title().equals(title)
        && slots.stream().anyMatch(slot -> slot.title().equals(title))) {
      Ui.later(
          () -> {
            if (!getContainer().isDisposed() && session().selection().get() == selection) {
              showPage(title);
              // A page that was made only now has not heard of it.
              session().selection().set(Selection.NONE);
              session().selection().set(selection);
            }
          });
    }
  }

  /** A big model shows its source until it is parsed, and stays there if the user is at work. */
  private void chooseFirstPage() {
    if (hasChosenPage || !session().isParsed()) {
      return;
    }
    hasChosenPage = true;
    Source parsed = session().parsed().get();
    boolean suits =
        parsed.syntaxProblems().isEmpty()
            && (session().isEditable() || !parsed.model().getMembers().isEmpty())
            && !source.isDirty();
    setActivePage(
        IntStream.range(0, slots.size())
            .filter(i -> suits && slots.get(i).page().suits(parsed.model()))
            .findFirst()
            .orElse(slots.size()));
  }

  @Override
  public Session session() {
    return source.session();
  }

  public SourceEditor source() {
    return source;
  }

  /** Shows the contributed page with this title. */
  public Page showPage(String title) {
    PageSlot slot =
        slots.stream().filter(each -> each.title().equals(title)).findFirst().orElseThrow();
    setActivePage(slots.indexOf(slot));
    return slot.page();
  }

  @Override
  public Optional<ModelEditor> openOther(Location at) {
    Optional<ModelEditor> other = FileOpener.open(Path.of(at.file()));
    other.filter(any -> at.line() > 0).ifPresent(editor -> editor.showSource(at));
    return other;
  }

  @Override
  public void showDiagram() {
    hasChosenPage = true;
    setActivePage(0);
  }

  @Override
  public void askForSettings() {
    SimulinkDialog.configure(session());
  }

  public void showSource() {
    hasChosenPage = true;
    setActivePage(slots.size());
  }

  @Override
  public void showSource(Location at) {
    showSource();
    source.reveal(at);
  }

  /** Empty while the source is shown. */
  public Optional<Page> activePage() {
    return activeSlot().map(PageSlot::page);
  }

  private Optional<PageSlot> activeSlot() {
    int index = getActivePage();
    return index >= 0 && index < slots.size() ? Optional.of(slots.get(index)) : Optional.empty();
  }

  @Override
  protected void pageChange(int index) {
    if (index < slots.size() && !slots.get(index).isCreated()) {
      PageSlot slot = slots.get(index);
      hasChosenPage = true;
      session().current();
      slot.create(session(), this);
      slot.page().selectionProvider().ifPresent(selections::forward);
    }
    super.pageChange(index);
    if (equals(getSite().getPage().getActivePart())) {
      activeSlot().ifPresent(PageSlot::setFocus);
    }
    if (getEditorSite().getActionBarContributor() instanceof EditorActions actions) {
      actions.setActiveEditor(this);
    }
    selections.announce();
  }

  @Override
  public void setFocus() {
    activeSlot().ifPresentOrElse(PageSlot::setFocus, super::setFocus);
  }

  /** For a page to call when its {@link Page#isDirty} has changed. */
  public void dirtyChanged() {
    firePropertyChange(PROP_DIRTY);
  }

  @Override
  public boolean isDirty() {
    return source.isDirty() || createdPages().stream().anyMatch(Page::isDirty);
  }

  @Override
  public void doSave(IProgressMonitor monitor) {
    if (source.isDirty()) {
      // A read-only file that is made writable is read again, which would drop what a page has
      // edited.
      String text = session().document().get();
      if (!source.validateEditorInputState()) {
        monitor.setCanceled(true);
        return;
      }
      if (!text.equals(session().document().get())) {
        session().document().set(text);
      }
      source.doSave(monitor);
    }
    savePages(session().path());
  }

  private void savePages(Path model) {
    try {
      for (Page page : createdPages()) {
        page.save(model);
      }
    } catch (IOException e) {
      Ui.refuse("Cannot save", e.getMessage());
    }
    dirtyChanged();
  }

  private List<Page> createdPages() {
    return slots.stream().filter(PageSlot::isCreated).map(PageSlot::page).toList();
  }

  @Override
  public boolean isSaveAsAllowed() {
    return session().isEditable();
  }

  @Override
  public void doSaveAs() {
    source.doSaveAs();
  }

  @Override
  public void moveTo(IEditorInput input) {
    savePages(SourceEditor.pathOf(input));
    try {
      getSite().getPage().openEditor(input, getSite().getId());
      getSite().getPage().closeEditor(this, false);
    } catch (PartInitException e) {
      Ui.refuse("Cannot open " + input.getName(), e.getMessage());
    }
  }

  @Override
  public void gotoMarker(IMarker marker) {
    showSource();
    IDE.gotoMarker(source, marker);
  }

  @Override
  public <T> @Nullable T getAdapter(Class<T> type) {
    if (type == SourceEditor.class) {
      return type.cast(source);
    } else if (type == Session.class) {
      return source.isOpen() ? type.cast(session()) : null;
    }
    return type == IContentOutlinePage.class ? source.getAdapter(type) : super.getAdapter(type);
  }

  /** Gives the workbench the selection of whichever page is shown. */
  private final class Selections extends MultiPageSelectionProvider {
    Selections() {
      super(CoveyEditor.this);
    }

    @Override
    public ISelection getSelection() {
      return activePage()
          .flatMap(Page::selectionProvider)
          .map(ISelectionProvider::getSelection)
          .orElseGet(super::getSelection);
    }

    // The source page reports its selection late, when another page may be shown already.
    @Override
    public void fireSelectionChanged(SelectionChangedEvent event) {
      super.fireSelectionChanged(new SelectionChangedEvent(this, getSelection()));
    }

    @Override
    public void firePostSelectionChanged(SelectionChangedEvent event) {
      super.firePostSelectionChanged(new SelectionChangedEvent(this, getSelection()));
    }

    void forward(ISelectionProvider provider) {
      provider.addSelectionChangedListener(event -> announce());
    }

    void announce() {
      SelectionChangedEvent event = new SelectionChangedEvent(this, getSelection());
      fireSelectionChanged(event);
      firePostSelectionChanged(event);
    }
  }
}
