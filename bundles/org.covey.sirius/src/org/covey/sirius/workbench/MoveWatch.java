package org.covey.sirius.workbench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.sirius.files.AirdLinks;
import org.covey.sirius.files.FileMoves;
import org.covey.ui.look.Ui;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.emf.common.util.URI;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;

/**
 * Follows models and representations files that are renamed or moved, alone or with a folder.
 * Sirius takes a move for a deletion, so their sessions are set aside, the files are mended, and
 * the sessions open again at the new place.
 */
public final class MoveWatch implements IResourceChangeListener {
  private static final Set<String> FOLLOWED = Set.of(AirdLinks.MODEL, AirdLinks.EXTENSION);

  private FileMoves pending = FileMoves.NONE;
  private final List<SuspendedSession> suspended = new ArrayList<>();

  @Override
  public void resourceChanged(IResourceChangeEvent event) {
    Map<URI, URI> found = new HashMap<>();
    if (event.getType() == IResourceChangeEvent.POST_CHANGE) {
      collect(event.getDelta(), found);
    }
    if (found.keySet().stream()
            .map(URI::fileExtension)
            .filter(Objects::nonNull)
            .noneMatch(FOLLOWED::contains)
        || !PlatformUI.isWorkbenchRunning()) {
      return;
    }
    FileMoves moves = new FileMoves(found);
    List<SuspendedSession> affected = new ArrayList<>();
    if (Sirius.isRunning()) {
      for (Object session : Sirius.list(Object.class, Sirius.sessions(), "getSessions")) {
        if (!isSuspended(session)) {
          SuspendedSession.ifMoved(session, moves).ifPresent(affected::add);
        }
      }
    }
    note(moves, affected);
    Ui.later(this::close);
  }

  private static void collect(IResourceDelta delta, Map<URI, URI> found) {
    Stream.of(delta.getAffectedChildren()).forEach(child -> collect(child, found));
    if ((delta.getFlags() & IResourceDelta.MOVED_FROM) != 0
        && delta.getResource() instanceof IFile file
        && Objects.equals(file.getFileExtension(), delta.getMovedFromPath().getFileExtension())) {
      found.put(AirdFiles.uriOf(delta.getMovedFromPath()), AirdFiles.uriOf(file));
    }
  }

  private synchronized boolean isSuspended(Object session) {
    return suspended.stream().anyMatch(each -> each.isOf(session));
  }

  private synchronized void note(FileMoves moves, List<SuspendedSession> affected) {
    pending = pending.then(moves);
    suspended.addAll(affected);
  }

  private void close() {
    List<SuspendedSession> open;
    synchronized (this) {
      open = suspended.stream().filter(each -> !each.isClosed()).toList();
    }
    if (open.stream().anyMatch(SuspendedSession::isBusy)) {
      Display.getCurrent().timerExec(Sirius.RETRY_MS, this::close);
      return;
    }
    SuspendedSession.close(open);
    Job job = Job.create("Moving Sirius's positions", (ICoreRunnable) monitor -> mend());
    // It waits for the rest of the operation, and so sees all of its moves.
    job.setRule(ResourcesPlugin.getWorkspace().getRoot());
    job.schedule();
  }

  private void mend() throws CoreException {
    FileMoves moves;
    List<SuspendedSession> closed;
    synchronized (this) {
      if (!suspended.stream().allMatch(SuspendedSession::isClosed)) {
        // The job that follows their closing does it all.
        return;
      }
      moves = pending;
      closed = List.copyOf(suspended);
      pending = FileMoves.NONE;
      suspended.clear();
    }
    Map<URI, String> unsaved = new HashMap<>();
    closed.forEach(each -> unsaved.putAll(each.unsavedPositions()));
    FileMoves all = moves.places().isEmpty() ? moves : AirdFiles.follow(moves, unsaved);
    Ui.later(() -> RestoredTabs.follow(all));
    Ui.later(() -> SuspendedSession.reopen(closed, all));
  }
}
