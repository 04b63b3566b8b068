package org.covey.sirius.workbench;

import static org.covey.sirius.workbench.Sirius.call;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.covey.language.model.Chart;
import org.covey.language.model.Named;
import org.covey.language.model.Table;
import org.covey.language.resource.TextResource;
import org.covey.sirius.files.AirdLinks;
import org.covey.ui.session.Focus;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.edit.domain.EditingDomain;

/** Shows each chart and table of a file, and makes what that needs. */
final class SiriusOpener {
  private static final String MODELING = "business.api.modelingproject.ModelingProject";

  private final IProgressMonitor monitor = new NullProgressMonitor();

  /** Throws an {@link IllegalStateException} whose message tells the user why it cannot. */
  void open(IFile file) {
    Object session = sessionFor(file);
    EditingDomain domain = Sirius.domainIn(session);
    Sirius.execute(
        domain,
        "tools.api.command.semantic.AddSemanticResourceCommand",
        session,
        AirdFiles.uriOf(file),
        monitor);
    if (!(domain.getResourceSet().getResource(AirdFiles.uriOf(file), false)
            instanceof TextResource resource)
        || resource.getContents().isEmpty()) {
      throw new IllegalStateException(file.getName() + " cannot be read as UTF-8 text.");
    }
    List<Named> shown =
        resource.model().getMembers().stream()
            .filter(member -> member instanceof Chart || member instanceof Table)
            .map(Named.class::cast)
            .toList();
    if (resource.syntaxError().isPresent()) {
      throw new IllegalStateException(resource.syntaxError().get().toString());
    } else if (shown.isEmpty()) {
      throw new IllegalStateException(file.getName() + " has no chart and no table.");
    }
    call(
        Sirius.create("ui.business.api.session.UserSession", session),
        "selectViewpoint",
        Viewpoint.NAME);
    shown.forEach(this::show);
  }

  /** A modeling project has one session for all its files; elsewhere each file gets its own. */
  private Object sessionFor(IFile file) {
    Object project = Sirius.callStatic(MODELING, "asModelingProject", file.getProject());
    if ((Boolean) call(project, "some")) {
      // It looks anew, and says why if the project has no such file or several.
      Object main =
          call(call(project, "get"), "getMainRepresentationsFileURI", monitor, true, true);
      return session((URI) call(main, "get"));
    }
    URI positions = AirdLinks.besides(AirdFiles.uriOf(file));
    if (call(Sirius.sessions(), "getExistingSession", positions) == null) {
      AirdFiles.adopt(positions, AirdFiles.uriOf(file));
    }
    return session(positions);
  }

  /** The open session of a representations file. */
  Object session(URI positions) {
    Object session = call(Sirius.sessions(), "getSession", positions, monitor);
    if (!(Boolean) call(session, "isOpen")) {
      call(session, "open", monitor);
    }
    return session;
  }

  /**
   * Brings the editor of a chart or a table to the front, and makes its representation if need be.
   */
  void show(Named element) {
    Object session = Sirius.sessionOf(element);
    Optional<Object> known = first(call(Sirius.dialects(), "getRepresentations", element, session));
    Object representation =
        known.orElseGet(() -> create(element, session, Sirius.domainIn(session)));
    edit(representation, session);
    if (known.isEmpty()) {
      DeferredLayout.whole((EObject) representation);
    }
  }

  void edit(Object representation, Object session) {
    // Asking for its session is what connects an editor to Covey's views.
    Focus.sessionOf(call(Sirius.editors(), "openEditor", session, representation, monitor));
  }

  private Object create(Named element, Object session, EditingDomain domain) {
    Object viewpoints = call(session, "getSelectedViewpoints", false);
    Object descriptions =
        call(Sirius.dialects(), "getAvailableRepresentationDescriptions", viewpoints, element);
    Object command =
        Sirius.execute(
            domain,
            "business.api.dialect.command.CreateRepresentationCommand",
            session,
            first(descriptions).orElseThrow(),
            element,
            element.getName(),
            monitor);
    return call(command, "getCreatedRepresentation");
  }

  private static Optional<Object> first(Object collection) {
    return ((Collection<?>) collection).stream().<Object>map(each -> each).findFirst();
  }
}
