package org.covey.sirius.workbench;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Session;
import org.covey.ui.simulate.Simulator;
import org.eclipse.core.runtime.IAdapterFactory;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPartReference;
import org.jspecify.annotations.Nullable;

/**
 * Gives a Sirius editor on a Covey model the session that Generate and the views work with. The
 * editors on one file share it.
 */
public final class EditorSessions implements IAdapterFactory, IPartListener2 {
  private final Map<IEditorPart, SessionSync> mirrors = new HashMap<>();

  @Override
  public Class<?>[] getAdapterList() {
    return new Class<?>[] {Session.class};
  }

  @Override
  public <T> @Nullable T getAdapter(Object adaptable, Class<T> type) {
    IEditorPart part = (IEditorPart) adaptable;
    if (!mirrors.containsKey(part)) {
      SiriusEditor.of(part).ifPresent(this::add);
    }
    SessionSync mirror = mirrors.get(part);
    return mirror == null ? null : type.cast(mirror.session());
  }

  private void add(SiriusEditor editor) {
    SessionSync mirror =
        mirrors.values().stream()
            .filter(known -> known.resource().equals(editor.resource()))
            .findFirst()
            .orElseGet(() -> new SessionSync(editor.resource()));
    mirrors.put(editor.part(), mirror);
    mirror.add(editor);
    IWorkbenchPage page = editor.part().getSite().getPage();
    page.addPartListener(this);
    // In another Eclipse, nothing of Covey's may have been opened yet.
    Ui.later(() -> Simulator.follow(page));
  }

  @Override
  public void partActivated(IWorkbenchPartReference part) {
    Optional.ofNullable(mirrors.get(part.getPart(false))).ifPresent(SessionSync::catchUp);
  }

  @Override
  public void partClosed(IWorkbenchPartReference part) {
    if (part.getPart(false) instanceof IEditorPart editor && mirrors.containsKey(editor)) {
      // The views still ask for its session, to know whether it was theirs.
      Ui.later(
          () -> Optional.ofNullable(mirrors.remove(editor)).ifPresent(its -> its.remove(editor)));
    }
  }
}
