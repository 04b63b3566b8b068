package org.covey.ui.session;

import java.util.Optional;
import org.covey.core.source.Location;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorPart;

/** The editor that owns a session, as the parts below it know it. */
public interface ModelEditor extends IEditorPart {
  Session session();

  /** Shows the source page with a stretch of it selected. */
  void showSource(Location at);

  /** Opens another of the model's files, and shows the place if it has a line. */
  Optional<ModelEditor> openOther(Location at);

  /** Turns to the page that has the model's blocks. */
  void showDiagram();

  /** Opens the form for what a model lacks. */
  void askForSettings();

  /** A session belongs to one file, so a new editor takes over when the file is renamed. */
  void moveTo(IEditorInput input);
}
