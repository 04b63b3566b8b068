package org.covey.ui.text;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.covey.core.source.Location;
import org.covey.frontend.FrontEnd;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.ModelEditor;
import org.covey.ui.session.Selection;
import org.covey.ui.session.Session;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.source.DefaultCharacterPairMatcher;
import org.eclipse.jface.viewers.IPostSelectionProvider;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.editors.text.TextEditor;
import org.eclipse.ui.menus.CommandContributionItem;
import org.eclipse.ui.menus.CommandContributionItemParameter;
import org.eclipse.ui.texteditor.ITextEditorActionConstants;
import org.eclipse.ui.texteditor.SourceViewerDecorationSupport;
import org.eclipse.ui.views.contentoutline.IContentOutlinePage;
import org.jspecify.annotations.Nullable;

/** The source page. It holds the document, and so the session. */
public final class SourceEditor extends TextEditor {
  private static final String KEY_CONTEXT = "org.covey.ui.source";

  static final int MARGIN = 6;

  private final ModelEditor owner;
  private final FrontEnd frontEnd;
  private @Nullable Session session;
  private @Nullable OutlinePage outline;
  private @Nullable ISelection followed;

  public SourceEditor(ModelEditor owner, FrontEnd frontEnd) {
    this.owner = owner;
    this.frontEnd = frontEnd;
    setRulerContextMenuId(KEY_CONTEXT);
    setSourceViewerConfiguration(new SourceConfiguration(this, getPreferenceStore()));
    if (frontEnd.isTranslated()) {
      setDocumentProvider(new TranslatedDocuments());
    }
  }

  @Override
  protected void initializeKeyBindingScopes() {
    setKeyBindingScopes(new String[] {KEY_CONTEXT});
  }

  @Override
  protected void doSetInput(IEditorInput input) throws CoreException {
    super.doSetInput(input);
    if (session == null) {
      session = new Session(pathOf(input), getDocumentProvider().getDocument(input));
    } else {
      Ui.later(() -> owner.moveTo(input));
    }
  }

  public static Path pathOf(IEditorInput input) {
    return Path.of(((IURIEditorInput) input).getURI());
  }

  @Override
  public void createPartControl(Composite parent) {
    if (frontEnd.isWrittenInLanguage()) {
      DiagramStrip strip = new DiagramStrip(parent);
      super.createPartControl(strip.editorArea());
      strip.follow(getSourceViewer());
    } else {
      super.createPartControl(parent);
    }
    getSourceViewer().getTextWidget().setLeftMargin(MARGIN);
    Colour.follow(getSourceViewer().getTextWidget(), getSourceViewer()::invalidateTextPresentation);
    new Decorations(session(), getSourceViewer().getAnnotationModel()).follow(parent);
    ModelProblems.follow(session(), parent);
    ((IPostSelectionProvider) getSelectionProvider())
        .addPostSelectionChangedListener(event -> announceCaret());
    session().selection().watch(parent, this::follow);
    if (getDocumentProvider() instanceof TranslatedDocuments documents) {
      session()
          .original()
          .onReread(() -> documents.setDocumentContent(session().document(), getEditorInput(), ""));
    }
  }

  @Override
  protected void configureSourceViewerDecorationSupport(SourceViewerDecorationSupport support) {
    super.configureSourceViewerDecorationSupport(support);
    support.setCharacterPairMatcher(new DefaultCharacterPairMatcher("(){}[]".toCharArray()));
    support.setMatchingCharacterPainterPreferenceKeys("covey.brackets", "covey.bracketsColor");
  }

  @Override
  protected void createActions() {
    super.createActions();
    setAction(
        ActionFactory.RENAME.getId(),
        frontEnd.isWrittenInLanguage()
            ? Ui.action("Rename", () -> new SourceCommands(this).rename())
            : null);
    setAction(
        ITextEditorActionConstants.RULER_DOUBLE_CLICK,
        Ui.action(
            "Toggle Breakpoint",
            () ->
                new SourceCommands(this)
                    .toggleBreakpoint(getVerticalRuler().getLineOfLastMouseButtonActivity())));
  }

  @Override
  protected void editorContextMenuAboutToShow(IMenuManager menu) {
    if (new SourceCommands(this).lacksPeriod()) {
      addCommands(menu, "org.covey.ui.period");
      menu.add(new Separator());
    }
    for (String id :
        List.of(
            ITextEditorActionConstants.CUT,
            ITextEditorActionConstants.COPY,
            ITextEditorActionConstants.PASTE)) {
      addAction(menu, id);
    }
    menu.add(new Separator());
    addCommands(
        menu,
        "org.covey.ui.definition",
        IWorkbenchCommandConstants.FILE_RENAME,
        "org.covey.ui.format",
        "org.covey.ui.comment");
    menu.add(new Separator());
    addCommands(menu, "org.covey.ui.link", "org.covey.ui.breakpoint", "org.covey.ui.generate");
  }

  @Override
  protected void rulerContextMenuAboutToShow(IMenuManager menu) {
    addAction(menu, ITextEditorActionConstants.RULER_DOUBLE_CLICK);
  }

  private void addCommands(IMenuManager menu, String... ids) {
    for (String id : ids) {
      menu.add(
          new CommandContributionItem(
              new CommandContributionItemParameter(
                  getSite(), null, id, CommandContributionItem.STYLE_PUSH)));
    }
  }

  public boolean isOpen() {
    return session != null;
  }

  public Session session() {
    return Objects.requireNonNull(session);
  }

  ITextSelection selection() {
    return (ITextSelection) getSelectionProvider().getSelection();
  }

  void tell(String message) {
    setStatusLineErrorMessage(message);
  }

  /** Shows a place in this file, or opens the file that has it. */
  void goTo(Location at) {
    if (session().holds(at)) {
      reveal(at);
    } else {
      openOther(at);
    }
  }

  Optional<ModelEditor> openOther(Location at) {
    return owner.openOther(at);
  }

  Optional<ModelEditor> openOther(Path file) {
    return openOther(Location.of(file.toString(), 0, 0));
  }

  /** Selects the first line of a stretch, as far as the text still has it. */
  public void reveal(Location at) {
    String text = session().document().get();
    int start = Math.min(at.offset(), text.length());
    String stretch = text.substring(start, Math.min(start + at.length(), text.length()));
    selectAndReveal(start, stretch.lines().findFirst().orElse("").length());
  }

  private void announceCaret() {
    if (session != null
        && getSourceViewer() != null
        && getSourceViewer().getTextWidget().isFocusControl()) {
      // The echo of a selection made elsewhere must not replace it.
      if (!selection().equals(followed)) {
        session.selectAt(selection().getOffset(), this);
      }
    }
  }

  private void follow(Selection selection) {
    if (selection.origin() != this
        && selection.at().length() > 0
        && session().holds(selection.at())) {
      reveal(selection.at());
      followed = selection();
    }
  }

  @Override
  public <T> T getAdapter(Class<T> type) {
    if (type != IContentOutlinePage.class || !frontEnd.isShownInLanguage()) {
      return super.getAdapter(type);
    }
    if (outline == null || outline.getControl() == null || outline.getControl().isDisposed()) {
      outline = new OutlinePage(session());
    }
    return type.cast(outline);
  }

  /** The platform calls this when the file is deleted. */
  @Override
  public void close(boolean save) {
    Ui.later(() -> getSite().getPage().closeEditor(owner, save));
  }

  @Override
  public void dispose() {
    if (session != null) {
      session.dispose();
    }
    super.dispose();
  }
}
