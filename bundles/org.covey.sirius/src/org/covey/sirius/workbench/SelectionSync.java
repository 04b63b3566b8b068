package org.covey.sirius.workbench;

import java.util.List;
import org.covey.language.model.Named;
import org.covey.language.resource.TextResource;
import org.covey.sirius.services.SelectedElement;
import org.covey.ui.look.Ui;
import org.covey.ui.session.Selection;
import org.covey.ui.session.Session;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPart;

/** Carries the selection between Covey's views and the Sirius editors on one file. */
final class SelectionSync {
  private final Session session;
  private final TextResource resource;
  private final List<SiriusEditor> editors;
  private boolean isRevealing;

  /** The list of editors is followed as it changes. */
  SelectionSync(Session session, TextResource resource, List<SiriusEditor> editors) {
    this.session = session;
    this.resource = resource;
    this.editors = editors;
    session.selection().watch(this::follow);
  }

  void listenTo(SiriusEditor editor) {
    editor
        .part()
        .getSite()
        .getSelectionProvider()
        .addSelectionChangedListener(
            event -> {
              if (!isRevealing && editor.isActive()) {
                // A tool may be half done, with the objects ahead of the text.
                Ui.later(() -> announce(editor));
              }
            });
  }

  private void announce(SiriusEditor editor) {
    if (editors.contains(editor)) {
      editor
          .selected()
          .ifPresentOrElse(
              element -> session.select(resource.source(), resource.parsed(element), this),
              () -> session.selection().set(Selection.NONE));
    }
  }

  private void follow(Selection selection) {
    if (selection.origin().equals(this) || editors.isEmpty() || !resource.isLoaded()) {
      return;
    }
    isRevealing = true;
    try {
      SelectedElement.of(resource, selection).ifPresent(this::reveal);
    } finally {
      isRevealing = false;
    }
  }

  private void reveal(EObject element) {
    SelectedElement.partOf(element)
        .filter(part -> !isInFront(part))
        .ifPresent(SelectionSync::bringForward);
    editors.forEach(editor -> editor.reveal(element));
  }

  private boolean isInFront(Named chartOrTable) {
    return editors.stream()
        .filter(editor -> editor.part().equals(Ui.page().getActiveEditor()))
        .flatMap(editor -> editor.representation().flatMap(Sirius::targetOf).stream())
        .anyMatch(chartOrTable::equals);
  }

  /** Leaves the keyboard in the view where the user is going through a list. */
  private static void bringForward(Named chartOrTable) {
    IWorkbenchPage page = Ui.page();
    IWorkbenchPart active = page.getActivePart();
    new SiriusOpener().show(chartOrTable);
    if (active instanceof IViewPart) {
      page.activate(active);
    }
  }
}
