package org.covey.sirius.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.covey.sirius.workbench.Sirius.call;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.language.resource.TextResource;
import org.covey.sirius.files.FileMoves;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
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

  /** The descriptors of the representations that had an editor. */
  private final List<URI> edited = new ArrayList<>();

  private Optional<URI> front = Optional.empty();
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

  /** A modeling project adds the moved file to its session as a new one, in a job. */
  boolean isBusy() {
    Object jobs =
        Sirius.constant("business.api.modelingproject.AbstractRepresentationsFileJob", "FAMILY");
    EditingDomain domain = Sirius.domainIn(session);
    return Job.getJobManager().find(jobs).length > 0 || (domain != null && Sirius.isBusy(domain));
  }

  boolean isClosed() {
    return isClosed;
  }

  Map<URI, String> unsavedPositions() {
    return positions;
  }

  /** Tabs that were never shown go first: bringing one up would start it on a file that is gone. */
  static void close(List<SuspendedSession> sessions) {
    IWorkbenchPage page = Ui.page();
    List<IEditorReference> editors = new ArrayList<>();
    sessions.forEach(each -> editors.addAll(each.noteEditors(page)));
    editors.sort(Comparator.comparing(each -> each.getEditor(false) != null));
    editors.forEach(each -> page.closeEditors(new IEditorReference[] {each}, false));
    for (SuspendedSession each : sessions) {
      call(each.session, "close", new NullProgressMonitor());
      each.isClosed = true;
    }
  }

  private List<IEditorReference> noteEditors(IWorkbenchPage page) {
    List<IEditorReference> editors =
        Stream.of(page.getEditorReferences()).filter(each -> shownBy(each).isPresent()).toList();
    editors.forEach(each -> shownBy(each).ifPresent(edited::add));
    front =
        editors.stream()
            .filter(each -> page.isPartVisible(each.getEditor(false)))
            .findFirst()
            .flatMap(this::shownBy);
    return editors;
  }

  /** Opens them again, and brings the tabs to the front that were there. */
  static void reopen(List<SuspendedSession> sessions, FileMoves moves) {
    sessions.forEach(each -> each.reopen(moves));
    sessions.forEach(each -> each.front.ifPresent(shown -> each.edit(shown, moves)));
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

  private void reopen(FileMoves moves) {
    // Only a Covey model can be given its unsaved text back.
    others.forEach((file, content) -> AirdFiles.store(moves.after(file), content));
    if (edited.isEmpty() && texts.isEmpty()) {
      return;
    }
    Object next = new SiriusOpener().session(moves.after(place));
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
      edited.forEach(shown -> edit(shown, moves));
    } finally {
      call(window, "notify", Sirius.constant(EVENT, "REPRESENTATION_CREATED_BEFORE_OPENING"));
    }
  }

  private void edit(URI shown, FileMoves moves) {
    SiriusOpener opener = new SiriusOpener();
    Object next = opener.session(moves.after(place));
    URI now = moves.after(shown.trimFragment()).appendFragment(shown.fragment());
    Optional.ofNullable(Sirius.domainIn(next).getResourceSet().getEObject(now, true))
        .ifPresent(descriptor -> opener.edit(call(descriptor, "getRepresentation"), next));
  }
}
