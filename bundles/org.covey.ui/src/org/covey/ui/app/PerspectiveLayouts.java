package org.covey.ui.app;

import java.util.List;
import java.util.stream.Stream;
import org.covey.ui.check.ErrorsView;
import org.covey.ui.check.FindingsView;
import org.covey.ui.compare.ChangesView;
import org.covey.ui.experiment.ExperimentView;
import org.covey.ui.generate.GenerationView;
import org.covey.ui.look.Perspective;
import org.covey.ui.mutate.MutantsView;
import org.covey.ui.navigation.ModelsView;
import org.covey.ui.navigation.ProblemsView;
import org.covey.ui.requirements.RequirementsView;
import org.covey.ui.run.RunView;
import org.covey.ui.simulate.PlotView;
import org.covey.ui.simulate.SimulationView;
import org.covey.ui.suite.MatrixView;
import org.covey.ui.suite.SuiteView;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;
import org.eclipse.ui.IPlaceholderFolderLayout;
import org.eclipse.ui.IWorkbenchPage;

/** Where the views stand at first, in each {@link Perspective}. */
public final class PerspectiveLayouts implements IPerspectiveFactory {
  /** A screen this wide has room for the simulation and the lists beside a readable diagram. */
  private static final int WIDE = 1600;

  private static final List<String> USUAL_LISTS =
      List.of(ProblemsView.ID, RequirementsView.ID, MatrixView.ID);
  private static final List<String> OTHER_LISTS =
      List.of(FindingsView.ID, ErrorsView.ID, MutantsView.ID, ChangesView.ID);

  @Override
  public void createInitialLayout(IPageLayout layout) {
    if (layout.getDescriptor().getId().equals(Perspective.TESTING.id())) {
      forTesting(layout);
    } else {
      forModelling(layout);
    }
    layout.addPerspectiveShortcut(Perspective.MODELLING.id());
    layout.addPerspectiveShortcut(Perspective.TESTING.id());
  }

  /** Whether the page was saved when there was one perspective, which had every view. */
  static boolean isOutdated(IWorkbenchPage page) {
    return Perspective.inFront(page).isPresent() && page.getPerspectiveShortcuts().length == 0;
  }

  private static void forModelling(IPageLayout layout) {
    String editors = layout.getEditorArea();
    boolean isWide = Display.getCurrent().getPrimaryMonitor().getClientArea().width >= WIDE;

    IFolderLayout files =
        layout.createFolder("files", IPageLayout.LEFT, isWide ? 0.17f : 0.2f, editors);
    files.addView(ModelsView.ID);
    files.addView(IPageLayout.ID_OUTLINE);
    layout.createFolder("properties", IPageLayout.BOTTOM, 0.5f, "files").addView(PropertiesView.ID);

    // On a small screen these take the diagram's room only once they are asked for.
    if (isWide) {
      layout.createFolder("side", IPageLayout.RIGHT, 0.78f, editors).addView(SimulationView.ID);
      IFolderLayout lists = layout.createFolder("lists", IPageLayout.BOTTOM, 0.72f, editors);
      USUAL_LISTS.forEach(lists::addView);
      OTHER_LISTS.forEach(lists::addPlaceholder);
    } else {
      layout
          .createPlaceholderFolder("side", IPageLayout.RIGHT, 0.71f, editors)
          .addPlaceholder(SimulationView.ID);
      IPlaceholderFolderLayout lists =
          layout.createPlaceholderFolder("lists", IPageLayout.BOTTOM, 0.64f, editors);
      USUAL_LISTS.forEach(lists::addPlaceholder);
      OTHER_LISTS.forEach(lists::addPlaceholder);
    }
  }

  private static void forTesting(IPageLayout layout) {
    String editors = layout.getEditorArea();

    IFolderLayout tests = layout.createFolder("tests", IPageLayout.LEFT, 0.68f, editors);
    tests.addView(SuiteView.ID);
    tests.addView(RequirementsView.ID);
    Stream.of(GenerationView.ID, FindingsView.ID, ErrorsView.ID, ExperimentView.ID)
        .forEach(tests::addPlaceholder);
    layout.createFolder("plot", IPageLayout.BOTTOM, 0.55f, "tests").addView(PlotView.ID);

    IFolderLayout details = layout.createFolder("details", IPageLayout.BOTTOM, 0.45f, editors);
    details.addView(MatrixView.ID);
    details.addView(SimulationView.ID);
    details.addPlaceholder(RunView.ID);
    details.addPlaceholder(MutantsView.ID);
  }
}
