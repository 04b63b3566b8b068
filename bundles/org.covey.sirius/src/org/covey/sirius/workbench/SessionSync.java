package org.covey.sirius.workbench;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.language.model.Member;
import org.covey.language.model.ModelPackage;
import org.covey.language.resource.TextResource;
import org.covey.language.source.Source;
import org.covey.sirius.services.ModelErrors;
import org.covey.sirius.services.SuiteVerdicts;
import org.covey.ui.check.CheckRuns;
import org.covey.ui.editor.DependencyWatch;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Focus;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.emf.common.notify.Notification;
import org.eclipse.emf.ecore.util.EContentAdapter;
import org.eclipse.emf.edit.domain.EditingDomain;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocumentListener;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorPart;

/**
 * Keeps a session and the Sirius editors on one file in step: the text both ways, and the editors'
 * colours with the suite and the checks.
 */
final class SessionSync extends EContentAdapter implements IDocumentListener {
  private final TextResource resource;
  private final Object owner;
  private final EditingDomain domain;
  private final Session session;
  private final List<SiriusEditor> editors = new ArrayList<>();
  private final SelectionSync selection;
  private final Runnable stopWatching;
  private String saved;

  /** The text on which the session and Sirius last agreed. */
  private String copied;

  SessionSync(TextResource resource) {
    this.resource = resource;
    owner = Sirius.sessionOf(resource.model());
    domain = Sirius.domainIn(owner);
    saved = resource.savedText();
    copied = resource.text();
    session = new Session(SuiteVerdicts.of(resource).path(), new Document(copied));
    selection = new SelectionSync(session, resource, editors);
    Reloads.takeOver(owner);
    resource.setMerger(Optional.of(this::mergeWhileSaving));
    resource.eAdapters().add(this);
    session.document().addDocumentListener(this);
    session.checked().watch(checked -> later(this::showErrors));
    session.suite().watch(suite -> suite.ifPresent(own -> later(() -> showCoverage(own))));
    stopWatching =
        Focus.suite().watch(suite -> suite.ifPresent(shown -> later(() -> adopt(shown))));
  }

  Session session() {
    return session;
  }

  TextResource resource() {
    return resource;
  }

  void add(SiriusEditor editor) {
    editors.add(editor);
    selection.listenTo(editor);
    Control control = editor.control();
    Suites.follow(session, control);
    DependencyWatch.follow(session, control);
    CheckRuns.shareWithSuite(session, control);
    Shell shell = control.getShell();
    Listener activated = event -> catchUp();
    shell.addListener(SWT.Activate, activated);
    control.addListener(SWT.Dispose, event -> shell.removeListener(SWT.Activate, activated));
    editor.representation().ifPresent(DeferredLayout::newcomers);
  }

  void remove(IEditorPart part) {
    editors.removeIf(editor -> editor.part().equals(part));
    if (editors.isEmpty()) {
      stopWatching.run();
      resource.setMerger(Optional.empty());
      resource.eAdapters().remove(this);
      session.dispose();
      // Sirius discards edits by undoing them, which cannot reach those from before a reload.
      Reloads.returnToSaved(owner, resource);
    }
  }

  /** Looks for a change that was made to the file outside the workbench. */
  void catchUp() {
    FileOpener.refresh(session.path());
  }

  private String mergeWhileSaving(String file) {
    String text = Reloads.merged(resource, file);
    later(() -> Reloads.returnToSaved(owner, resource));
    return text;
  }

  private void later(Runnable action) {
    Sirius.whenIdle(
        domain,
        () -> {
          if (!editors.isEmpty() && Reloads.isHeld(owner, resource)) {
            action.run();
          }
        });
  }

  @Override
  public void notifyChanged(Notification change) {
    super.notifyChanged(change);
    if (change.getFeature() == ModelPackage.Literals.MODEL__TEXT
        || change.getNotifier() == resource) {
      later(this::copyText);
    }
    if (change.getNotifier() == resource && resource.getResourceSet() == null) {
      // The file was deleted. Sirius would leave its editors open, with no tool that works.
      Ui.later(() -> List.copyOf(editors).forEach(SiriusEditor::close));
    }
  }

  private void copyText() {
    copied = resource.text();
    if (!session.document().get().equals(copied)) {
      session.document().set(copied);
      editors.forEach(editor -> editor.representation().ifPresent(DeferredLayout::newcomers));
    }
    String before = saved;
    saved = resource.savedText();
    if (!saved.equals(before)) {
      Reloads.updateSourceEditor(resource, before);
    }
  }

  @Override
  public void documentAboutToBeChanged(DocumentEvent event) {}

  /** A view has edited the model, as the Requirements view does. */
  @Override
  public void documentChanged(DocumentEvent event) {
    later(this::takeText);
  }

  private void takeText() {
    String text = session.document().get();
    if (text.equals(copied)) {
      return;
    }
    domain.getCommandStack().execute(new ReplaceText(resource, text));
    copyText();
  }

  private void adopt(OpenSuite suite) {
    if (suite.model().equals(session.path())) {
      session.suite().set(Optional.of(suite));
    }
  }

  private void showCoverage(OpenSuite suite) {
    if (SuiteVerdicts.of(resource).adopt(suite)) {
      refreshAll();
    }
  }

  private void showErrors() {
    CheckedText checked = session.checked().get();
    Source source = resource.source();
    if (checked.text().equals(source.text()) && ModelErrors.adopt(source, checked.problems())) {
      refreshAll();
    }
  }

  private void refreshAll() {
    List<Object> shown = new ArrayList<>();
    for (Member member : resource.model().getMembers()) {
      shown.addAll(
          Sirius.list(Object.class, Sirius.dialects(), "getRepresentations", member, owner));
    }
    Sirius.execute(
        domain,
        "business.api.dialect.command.RefreshRepresentationsCommand",
        domain,
        new NullProgressMonitor(),
        shown);
  }
}
