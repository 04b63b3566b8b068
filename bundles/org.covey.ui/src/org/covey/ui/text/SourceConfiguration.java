package org.covey.ui.text;

import org.eclipse.jface.preference.IPreferenceStore;
import org.eclipse.jface.text.IAutoEditStrategy;
import org.eclipse.jface.text.ITextHover;
import org.eclipse.jface.text.contentassist.IContentAssistant;
import org.eclipse.jface.text.hyperlink.IHyperlinkDetector;
import org.eclipse.jface.text.presentation.IPresentationReconciler;
import org.eclipse.jface.text.reconciler.IReconciler;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.ui.editors.text.TextSourceViewerConfiguration;
import org.jspecify.annotations.Nullable;

/** Plugs colouring, completion, hovers, links and indentation into the text viewer. */
final class SourceConfiguration extends TextSourceViewerConfiguration {

  private final SourceEditor editor;

  SourceConfiguration(SourceEditor editor, IPreferenceStore preferences) {
    super(preferences);
    this.editor = editor;
  }

  @Override
  public IPresentationReconciler getPresentationReconciler(ISourceViewer viewer) {
    return Colouring.reconciler(editor.session().frontEnd().isShownInLanguage());
  }

  @Override
  public @Nullable IContentAssistant getContentAssistant(ISourceViewer viewer) {
    return editor.session().frontEnd().isWrittenInLanguage()
        ? Completions.assistant(editor.session().path().toString(), () -> "")
        : null;
  }

  @Override
  public ITextHover getTextHover(ISourceViewer viewer, String contentType) {
    return new Hover(editor.session(), viewer);
  }

  @Override
  public IHyperlinkDetector[] getHyperlinkDetectors(ISourceViewer viewer) {
    return new IHyperlinkDetector[] {
      (text, region, several) -> DefinitionLink.at(editor, region.getOffset())
    };
  }

  @Override
  public IAutoEditStrategy[] getAutoEditStrategies(ISourceViewer viewer, String contentType) {
    return new IAutoEditStrategy[] {new AutoIndent()};
  }

  @Override
  public String[] getDefaultPrefixes(ISourceViewer viewer, String contentType) {
    return new String[] {"//", ""};
  }

  /** The session checks the text, and nobody wants its names checked for spelling. */
  @Override
  public @Nullable IReconciler getReconciler(ISourceViewer viewer) {
    return null;
  }
}
