package org.covey.ui.look;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.ui.IEditorReference;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveDescriptor;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPartReference;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/** The two arrangements of the window. A view that needs room has its home in one of them. */
public enum Perspective {
  /** The model's editor has the room. */
  MODELLING(
      "org.covey.ui.perspective",
      "org.covey.ui.models",
      IPageLayout.ID_OUTLINE,
      "org.covey.ui.properties",
      "org.covey.ui.problems",
      "org.covey.ui.changes"),
  /** The chosen test and its plot have the room. */
  TESTING(
      "org.covey.ui.testingPerspective",
      "org.covey.ui.suite",
      "org.covey.ui.plot",
      "org.covey.ui.generation",
      "org.covey.ui.run",
      "org.covey.ui.experiment");

  private final String id;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> ownViews;

  Perspective(String id, String... ownViews) {
    this.id = id;
    this.ownViews = List.of(ownViews);
  }

  public String id() {
    return id;
  }

  /** Empty in a perspective of another product. */
  public static Optional<Perspective> inFront(@Nullable IWorkbenchPage page) {
    IPerspectiveDescriptor front = page == null ? null : page.getPerspective();
    return Stream.of(values())
        .filter(each -> front != null && each.id.equals(front.getId()))
        .findAny();
  }

  /** Where to go for a view that neither is open nor belongs in the perspective in front. */
  static Optional<Perspective> toReach(String view) {
    IWorkbenchPage page = Ui.page();
    return inFront(page)
        .filter(any -> page.findViewReference(view) == null)
        .flatMap(
            front ->
                Stream.of(values())
                    .filter(each -> each != front && each.ownViews.contains(view))
                    .findAny());
  }

  /** The view that the user is working in stays in sight, if it is open there too. */
  public void show() {
    IWorkbenchPage page = Ui.page();
    IWorkbenchPartReference active = page.getActivePartReference();
    page.setPerspective(
        PlatformUI.getWorkbench().getPerspectiveRegistry().findPerspectiveWithId(id));
    if (active != null
        && (active instanceof IEditorReference || page.findViewReference(active.getId()) != null)) {
      page.activate(active.getPart(true));
    } else if (page.getActivePart() == null) {
      // With no active part, every command may be off.
      Ui.activateView(ownViews.get(0));
    }
    if (page.getEditorReferences().length == 0 && page.isPageZoomed()) {
      endZoomOfClosedEditor(page);
    }
  }

  /** One that was maximised here and closed in the other perspective leaves an empty window. */
  private static void endZoomOfClosedEditor(IWorkbenchPage page) {
    IWorkbenchPartReference view = page.getActivePartReference();
    if (view != null && page.getPartState(view) != IWorkbenchPage.STATE_MAXIMIZED) {
      // The page's zoomOut does nothing, but to maximise another part ends the earlier zoom.
      page.setPartState(view, IWorkbenchPage.STATE_MAXIMIZED);
      page.setPartState(view, IWorkbenchPage.STATE_RESTORED);
    }
  }

  /** As {@link #show}, but leaves a perspective of another product alone. */
  public void showInPlaceOfOther() {
    if (inFront(Ui.page()).filter(front -> front != this).isPresent()) {
      show();
    }
  }
}
