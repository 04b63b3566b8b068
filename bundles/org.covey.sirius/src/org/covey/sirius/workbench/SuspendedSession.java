package org.covey.sirius.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.covey.sirius.workbench.Sirius.call;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.language.resource.TextResource;
import org.covey.sirius.files.FileMoves;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.edit.domain.EditingDomain;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorReference;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;

/**
 * A Sirius session whose files have moved: its unsaved work and its editors, until it is reopened.
 */
final class SuspendedSession {
  private static final String EVENT = "ui.business.api.session.EditingSessionEvent";

  private final Object session;
  private final URI place;
  private final Map<URI, String> positions = new HashMap<>();
  private final Map<URI, String> texts = new HashMap<>();
  private final Map<URI, byte[]> others = new HashMap<>();

  /** The representations that had an editor, the one in front last. */
  private final List<URI> edited = new ArrayList<>();

  private volatile boolean isClosed;

  private SuspendedSession(Object session) {
    this.session = session;
    place = ((Resource) call(session, "getSessionResource")).getURI();
  }

  /** Empty if the moves leave it alone, or if it has no Covey model. */
  static Optional<SuspendedSession> ifMoved(Object session, FileMoves moves) {
    List<Resource> models = Sirius.list(Resource.class, session, "getSemanticResources");
    List<Resource> own = Sirius.list(Resource.class, session, "getAllSessionResources");
    List<Resource> texts = models.stream().filter(TextResource.class::isInstance).toList();
    if (texts.isEmpty()
        || Stream.concat(texts.stream(), own.stream())
            .noneMatch(each -> moves.places().containsKey(each.getURI()))) {
      return Optional.empty();
    }
    SuspendedSession suspended = new SuspendedSession(session);
    EditingDomain domain = Sirius.domainIn(session);
    Object sync =
        Sirius.callStatic(
            "common.tools.api.resource.ResourceSetSync", "getOrInstallResourceSetSync", domain);
    // Sirius must not hear that its files are gone.
    call(sync, "setNotificationIsRequired", false);
    Runnable reading = () -> suspended.keep(models, own);
    call(domain, "runExclusive", reading);
    return Optional.of(suspended);
  }

  private void keep(List<Resource> models, List<Resource> own) {
    for (Resource model : models) {
      if (model.isModified() && model instanceof TextResource text) {
        texts.put(model.getURI(), text.text());
      } else if (model.isModified()) {
        others.put(model.getURI(), contentOf(model));
      }
    }
    own.stream()
        .filter(Resource::isModified)
        .forEach(each -> positions.put(each.getURI(), new String(contentOf(each), UTF_8)));
  }

  private static byte[] contentOf(Resource resource) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    try {
      resource.save(content, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return content.toByteArray();
  }

  boolean isOf(Object other) {
    return session.equals(other);
  }

  boolean isClosed() {
    return isClosed;
  }

  Map<URI, String> unsavedPositions() {
    return positions;
  }

  void close() {
    if (isClosed) {
      return;
    }
    IWorkbenchPage page = Ui.page();
    List<IEditorReference> editors =
        Stream.of(page.getEditorReferences()).filter(each -> shownBy(each).isPresent()).toList();
    editors.forEach(each -> shownBy(each).ifPresent(edited::add));
    editors.stream()
        .filter(each -> page.isPartVisible(each.getEditor(false)))
        .forEach(each -> shownBy(each).ifPresent(edited::add));
    page.closeEditors(editors.toArray(IEditorReference[]::new), false);
    call(session, "close", new NullProgressMonitor());
    isClosed = true;
  }

  /** It also knows a tab that has not been shown since the workbench started. */
  private Optional<URI> shownBy(IEditorReference editor) {
    try {
      IEditorInput input = editor.getEditorInput();
      return Sirius.isA("ui.business.api.session.SessionEditorInput", input)
              && session.equals(call(input, "getSession", false))
          ? Optional.ofNullable((URI) call(input, "getRepDescUri"))
          : Optional.empty();
    } catch (PartInitException unknown) {
      return Optional.empty();
    }
  }

  void reopen(FileMoves moves) {
    // Only a Covey model can be given its unsaved text back.
    others.forEach((file, content) -> AirdFiles.store(moves.after(file), content));
    if (edited.isEmpty() && texts.isEmpty()) {
      return;
    }
    SiriusOpener opener = new SiriusOpener();
    Object next = opener.session(moves.after(place));
    ResourceSet files = Sirius.domainIn(next).getResourceSet();
    Object window =
        call(
            Sirius.instance("ui.business.api.session.SessionUIManager"),
            "getOrCreateUISession",
            next);
    // Sirius saves a session that changes while it has no editor, unless it is told that one is
    // due.
    call(
        window,
        "notify",
        Sirius.constant(EVENT, "REPRESENTATION_ABOUT_TO_BE_CREATED_BEFORE_OPENING"));
    try {
      texts.forEach(
          (file, text) ->
              Reloads.reload(
                  next, (TextResource) files.getResource(moves.after(file), true), text));
      for (URI shown : edited) {
        URI file = moves.after(shown.trimFragment());
        Optional.ofNullable(files.getEObject(file.appendFragment(shown.fragment()), true))
            .ifPresent(descriptor -> opener.edit(call(descriptor, "getRepresentation"), next));
      }
    } finally {
      call(window, "notify", Sirius.constant(EVENT, "REPRESENTATION_CREATED_BEFORE_OPENING"));
    }
  }
}
