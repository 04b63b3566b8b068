package org.covey.ui.app;

import org.covey.ui.check.ErrorsView;
import org.covey.ui.check.FindingsView;
import org.covey.ui.compare.ChangesView;
import org.covey.ui.experiment.ExperimentView;
import org.covey.ui.generate.GenerationView;
import org.covey.ui.mutate.MutantsView;
import org.covey.ui.navigation.ModelsView;
import org.covey.ui.navigation.ProblemsView;
import org.covey.ui.requirements.RequirementsView;
import org.covey.ui.run.RunView;
import org.covey.ui.simulate.PlotView;
import org.covey.ui.simulate.SimulationView;
import org.covey.ui.suite.MatrixView;
import org.covey.ui.suite.SuiteView;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;

/** Where the views stand at first. */
public final class Perspective implements IPerspectiveFactory {
  static final String ID = "org.covey.ui.perspective";

  @Override
  public void createInitialLayout(IPageLayout layout) {
    String editors = layout.getEditorArea();

    layout
        .createPlaceholderFolder("experiment", IPageLayout.RIGHT, 0.55f, editors)
        .addPlaceholder(ExperimentView.ID);
    IFolderLayout results = layout.createFolder("results", IPageLayout.BOTTOM, 0.67f, editors);
    results.addView(SuiteView.ID);
    results.addView(RequirementsView.ID);
    results.addView(GenerationView.ID);
    results.addView(ProblemsView.ID);
    IFolderLayout details = layout.createFolder("details", IPageLayout.RIGHT, 0.55f, "results");
    details.addView(MatrixView.ID);
    details.addView(PlotView.ID);
    details.addPlaceholder(RunView.ID);
    details.addPlaceholder(MutantsView.ID);
    results.addPlaceholder(FindingsView.ID);
    results.addPlaceholder(ChangesView.ID);
    results.addPlaceholder(ErrorsView.ID);
    layout.createFolder("files", IPageLayout.LEFT, 0.15f, editors).addView(ModelsView.ID);
    layout
        .createFolder("outline", IPageLayout.BOTTOM, 0.55f, "files")
        .addView(IPageLayout.ID_OUTLINE);

    IFolderLayout side = layout.createFolder("side", IPageLayout.RIGHT, 0.73f, editors);
    side.addView(SimulationView.ID);
    side.addView(PropertiesView.ID);
  }
}
