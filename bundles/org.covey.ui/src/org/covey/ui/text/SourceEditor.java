package org.covey.ui.text;

import java.nio.file.Path;
import java.util.Objects;
import org.covey.core.source.Location;
import org.covey.ui.session.Session;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.editors.text.TextEditor;
import org.jspecify.annotations.Nullable;

/** The source page. It owns the document, and so the session. */
public final class SourceEditor extends TextEditor {
  private @Nullable Session session;

  @Override
  protected void doSetInput(IEditorInput input) throws CoreException {
    super.doSetInput(input);
    if (session == null) {
      session =
          new Session(
              Path.of(((IURIEditorInput) input).getURI()),
              getDocumentProvider().getDocument(input));
    }
  }

  public Session session() {
    return Objects.requireNonNull(session);
  }

  public void reveal(Location at) {
    selectAndReveal(at.offset(), at.length());
  }

  @Override
  public void dispose() {
    if (session != null) {
      session.dispose();
    }
    super.dispose();
  }
}
