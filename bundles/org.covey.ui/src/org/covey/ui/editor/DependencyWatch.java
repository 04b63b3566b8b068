package org.covey.ui.editor;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.covey.frontend.FrontEnd;
import org.covey.suite.SuiteFolder;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;

/**
 * Checks a model again when a file that it may read is saved: imports, C, data, libraries, its
 * settings or requirements.
 */
public final class DependencyWatch {
  private DependencyWatch() {}

  public static void follow(Session session, Widget owner) {
    IWorkspace workspace = ResourcesPlugin.getWorkspace();
    IResourceChangeListener listener =
        event -> {
          if (touchesAny(event.getDelta(), session.frontEnd())) {
            Ui.later(() -> recheck(session, owner));
          }
        };
    workspace.addResourceChangeListener(listener, IResourceChangeEvent.POST_CHANGE);
    owner.addListener(SWT.Dispose, event -> workspace.removeResourceChangeListener(listener));
  }

  private static boolean touchesAny(IResourceDelta delta, FrontEnd frontEnd) {
    IResource resource = delta.getResource();
    if (resource.getType() != IResource.FILE) {
      return Stream.of(delta.getAffectedChildren()).anyMatch(child -> touchesAny(child, frontEnd));
    }
    return (delta.getKind() != IResourceDelta.CHANGED
            || (delta.getFlags() & IResourceDelta.CONTENT) != 0)
        && frontEnd.mayRead(Path.of(resource.getName()))
        && resource.getParent().findMember(SuiteFolder.SUITE_FILE) == null;
  }

  /**
   * A model without errors tells whether it reads other files; one with errors may be mended by
   * any.
   */
  private static void recheck(Session session, Widget owner) {
    boolean standsAlone =
        session.frontEnd().isWrittenInLanguage()
            && session
                .checked()
                .get()
                .model()
                .filter(model -> model.others().isEmpty())
                .isPresent();
    if (!owner.isDisposed() && !standsAlone) {
      session.recheck();
      session.original().reread();
    }
  }
}
