package org.covey.ui.text;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.frontend.file.ModelSource;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.text.IAutoEditStrategy;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.contentassist.IContentAssistant;
import org.eclipse.jface.text.presentation.IPresentationReconciler;
import org.eclipse.jface.text.reconciler.IReconciler;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.editors.text.EditorsUI;
import org.eclipse.ui.editors.text.TextEditor;
import org.eclipse.ui.editors.text.TextSourceViewerConfiguration;
import org.eclipse.ui.texteditor.ITextEditorActionConstants;
import org.jspecify.annotations.Nullable;

/** The editor of the files around a model: requirements, bindings, headers, tests. */
public final class PlainEditor extends TextEditor {
  public static final String ID = "org.covey.ui.plainEditor";

  private final DraftChecks checks = new DraftChecks();

  public PlainEditor() {
    setSourceViewerConfiguration(new Configuration());
    // The platform adds bookmarks and tasks to the menu with the usual id.
    setRulerContextMenuId(ID);
  }

  public static boolean hasUnsaved() {
    return unsaved().findAny().isPresent();
  }

  /**
   * Offers to save these editors' changes, since commands read such files from disk. False if the
   * user cancels.
   */
  public static boolean saveAll() {
    return unsaved().allMatch(editor -> Ui.page().saveEditor(editor, true));
  }

  private static Stream<IEditorPart> unsaved() {
    return Stream.of(Ui.page().getDirtyEditors()).filter(PlainEditor.class::isInstance);
  }

  private boolean holdsRequirements() {
    return ModelSource.of(Path.of(getEditorInput().getName())).extension().equals("requirements");
  }

  public IDocument document() {
    return getDocumentProvider().getDocument(getEditorInput());
  }

  @Override
  public void createPartControl(Composite parent) {
    if (holdsRequirements() && getEditorInput() instanceof IURIEditorInput) {
      DiagramStrip strip = new DiagramStrip(parent);
      super.createPartControl(strip.editorArea());
      strip.follow(getSourceViewer());
      getSourceViewer().getTextWidget().setLeftMargin(SourceEditor.MARGIN);
      checks.follow(
          SourceEditor.pathOf(getEditorInput()),
          getSourceViewer(),
          () -> Optional.ofNullable(getAdapter(Session.class)));
    } else {
      super.createPartControl(parent);
    }
    Colour.follow(getSourceViewer().getTextWidget(), getSourceViewer()::invalidateTextPresentation);
  }

  @Override
  protected void editorContextMenuAboutToShow(IMenuManager menu) {
    Stream.of(
            ITextEditorActionConstants.CUT,
            ITextEditorActionConstants.COPY,
            ITextEditorActionConstants.PASTE)
        .forEach(id -> addAction(menu, id));
  }

  @Override
  protected void rulerContextMenuAboutToShow(IMenuManager menu) {}

  @Override
  protected void createActions() {
    super.createActions();
    // It would add a bookmark, which no view lists.
    setAction(ITextEditorActionConstants.RULER_DOUBLE_CLICK, null);
  }

  /**
   * While a file named after a model, or one of its suite, is in front, the views and commands stay
   * with that model.
   */
  @Override
  public <T> @Nullable T getAdapter(Class<T> type) {
    if (type != Session.class || !(getEditorInput() instanceof IURIEditorInput)) {
      return super.getAdapter(type);
    }
    Path file = SourceEditor.pathOf(getEditorInput());
    // Focus.openSessions would ask this editor too.
    return Stream.of(getSite().getPage().getEditorReferences())
        .map(editor -> editor.getEditor(false))
        .filter(editor -> !(editor instanceof PlainEditor))
        .flatMap(editor -> Focus.sessionOf(editor).stream())
        .filter(
            session ->
                file.toString().startsWith(session.path() + ".")
                    || file.startsWith(session.suiteFolder().path()))
        .findFirst()
        .map(type::cast)
        .orElse(null);
  }

  private final class Configuration extends TextSourceViewerConfiguration {
    Configuration() {
      super(EditorsUI.getPreferenceStore());
    }

    @Override
    public IPresentationReconciler getPresentationReconciler(ISourceViewer viewer) {
      return switch (ModelSource.of(Path.of(getEditorInput().getName())).extension()) {
        case "requirements" -> Colouring.reconciler(true);
        case "h", "json" -> Colouring.reconciler(false);
        default -> super.getPresentationReconciler(viewer);
      };
    }

    @Override
    public @Nullable IContentAssistant getContentAssistant(ISourceViewer viewer) {
      return holdsRequirements() ? Completions.assistant("", () -> checks.names() + "\n") : null;
    }

    @Override
    public IAutoEditStrategy[] getAutoEditStrategies(ISourceViewer viewer, String contentType) {
      return new IAutoEditStrategy[] {new AutoIndent()};
    }

    @Override
    public @Nullable IReconciler getReconciler(ISourceViewer viewer) {
      return null;
    }
  }
}
