package org.covey.sirius.workbench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.covey.language.model.Chart;
import org.covey.language.model.Table;
import org.covey.language.resource.TextResource;
import org.covey.sirius.services.SelectedElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;

/** One of Sirius's editors, on a chart or a table of a Covey model. */
final class SiriusEditor {
  private final IEditorPart part;
  private final TextResource resource;
  private final Optional<TableColumns> columns;

  private SiriusEditor(IEditorPart part, EObject shown) {
    this.part = part;
    resource = TextResource.of(shown);
    columns = shown instanceof Table ? Optional.of(new TableColumns(part)) : Optional.empty();
  }

  static Optional<SiriusEditor> of(IEditorPart part) {
    return Sirius.targetOf(Sirius.call(part, "getRepresentation"))
        .filter(shown -> shown.eResource() instanceof TextResource)
        .filter(shown -> part.getSite().getSelectionProvider() != null)
        .map(shown -> new SiriusEditor(part, shown));
  }

  IEditorPart part() {
    return part;
  }

  TextResource resource() {
    return resource;
  }

  boolean isActive() {
    // A diagram still reports its selection after it is closed, when it has no page.
    IWorkbenchPage page = part.getSite().getPage();
    return page != null && part.equals(page.getActivePart());
  }

  void close() {
    Optional.ofNullable(part.getSite().getPage()).ifPresent(page -> page.closeEditor(part, false));
  }

  Control control() {
    Object viewer =
        Sirius.call(part, columns.isPresent() ? "getViewer" : "getDiagramGraphicalViewer");
    return (Control) Sirius.call(viewer, "getControl");
  }

  /** Sirius makes a new one when its file is read again. */
  Optional<EObject> representation() {
    return Optional.ofNullable((EObject) Sirius.call(part, "getRepresentation"));
  }

  /** The element that the user has selected. A table's cell gives its column. */
  Optional<EObject> selected() {
    return Sirius.list(EObject.class, Sirius.editors(), "getSelection", part).stream()
        .findFirst()
        .map(shown -> isCell(shown) ? Sirius.call(shown, "getColumn") : shown)
        .flatMap(Sirius::targetOf)
        .filter(element -> resource.equals(element.eResource()));
  }

  /** Selects an element, or else the nearest around it that is shown. */
  void reveal(EObject element) {
    Map<EObject, EObject> figures = new HashMap<>();
    representation().stream()
        .flatMap(whole -> Sirius.list(EObject.class, whole, "getRepresentationElements").stream())
        .filter(shown -> !isCell(shown))
        .forEach(shown -> Sirius.targetOf(shown).ifPresent(its -> figures.put(its, shown)));
    // The chart's own figure is the box of declarations.
    List<EObject> found =
        SelectedElement.outwards(element)
            .filter(each -> figures.containsKey(each) && !(each instanceof Chart))
            .limit(1)
            .map(figures::get)
            .toList();
    Sirius.call(Sirius.editors(), "selectAndReveal", part, found);
    columns.ifPresent(all -> all.reveal(found));
  }

  private static boolean isCell(EObject shown) {
    return shown.eClass().getName().equals("DCell");
  }
}
