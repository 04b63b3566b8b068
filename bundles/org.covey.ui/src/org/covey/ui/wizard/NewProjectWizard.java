package org.covey.ui.wizard;

import org.covey.ui.look.Ui;
import org.covey.ui.navigation.ModelsView;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.ui.INewWizard;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.dialogs.WizardNewProjectCreationPage;

/** Creates a project, without the platform's working sets and references between projects. */
public final class NewProjectWizard extends Wizard implements INewWizard {
  public static final String ID = "org.covey.ui.newProject";

  private final WizardNewProjectCreationPage page = new WizardNewProjectCreationPage("project");

  @Override
  public void init(IWorkbench workbench, IStructuredSelection selection) {
    setWindowTitle("New Project");
    page.setTitle("Project");
    page.setDescription("A project is a folder for models and their suites.");
    addPage(page);
  }

  @Override
  public boolean performFinish() {
    IProject project = page.getProjectHandle();
    IProjectDescription description =
        project.getWorkspace().newProjectDescription(project.getName());
    description.setLocationURI(page.useDefaults() ? null : page.getLocationURI());
    try {
      project.create(description, null);
      project.open(IResource.BACKGROUND_REFRESH, null);
      // Else a crash before the next save would leave the project closed.
      project.getWorkspace().save(false, null);
      // What the user creates next goes where the active view's selection is.
      Ui.showView(ModelsView.ID);
      ((ModelsView) Ui.page().showView(ModelsView.ID))
          .selectReveal(new StructuredSelection(project));
      return true;
    } catch (CoreException e) {
      page.setErrorMessage(e.getMessage());
      return false;
    }
  }
}
