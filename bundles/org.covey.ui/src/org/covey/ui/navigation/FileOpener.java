package org.covey.ui.navigation;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.covey.ui.look.Ui;
import org.covey.ui.session.ModelEditor;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.wizards.newresource.BasicNewResourceWizard;

/** Opens files in editors. What lies outside the workspace is linked into it, not copied. */
public final class FileOpener {
  private static final String LINKS = "Linked";

  private FileOpener() {}

  public static Optional<ModelEditor> open(IFile file) {
    try {
      reveal(file);
      return IDE.openEditor(Ui.page(), file) instanceof ModelEditor editor
          ? Optional.of(editor)
          : Optional.empty();
    } catch (PartInitException e) {
      Ui.refuse("Cannot open " + file.getName(), e.getMessage());
      return Optional.empty();
    }
  }

  /** Opens a file, or shows a folder among the models. */
  public static Optional<ModelEditor> open(Path path) {
    return open(path, "");
  }

  /** If the file has to be linked, the prefix stands before its name. */
  public static Optional<ModelEditor> open(Path path, String prefix) {
    try {
      IResource resource = resourceOf(path.toAbsolutePath().normalize(), prefix);
      if (resource instanceof IFile file) {
        return open(file);
      }
      reveal(resource);
    } catch (CoreException e) {
      Ui.refuse("Cannot open " + path, e.getMessage());
    }
    return Optional.empty();
  }

  /** Asks which file to open. */
  public static void chooseFile() {
    ask(new FileDialog(Ui.shell(), SWT.OPEN)).ifPresent(FileOpener::open);
  }

  public static Optional<Path> askForModel(String title, Path beside) {
    FileDialog dialog = new FileDialog(Ui.shell(), SWT.OPEN);
    dialog.setText(title);
    dialog.setFilterPath(String.valueOf(beside.getParent()));
    return ask(dialog);
  }

  private static Optional<Path> ask(FileDialog dialog) {
    dialog.setFilterNames(new String[] {"Models and suites", "All files"});
    dialog.setFilterExtensions(
        new String[] {"*.covey;*.c;*.h;*.csv;*.xlsx;*.slx;*.mdl;suite.json", "*"});
    return Optional.ofNullable(dialog.open()).map(Path::of);
  }

  /** Removes the links to what lies in a folder, which closes their editors. */
  public static void forget(Path folder) {
    IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject(LINKS);
    try {
      for (IResource link : project.isOpen() ? project.members() : new IResource[0]) {
        if (link.isLinked() && link.getLocation().toPath().startsWith(folder)) {
          link.delete(true, null);
        }
      }
    } catch (CoreException e) {
      Ui.refuse("Cannot close " + folder, e.getMessage());
    }
  }

  private static void reveal(IResource resource) {
    BasicNewResourceWizard.selectAndReveal(resource, Ui.page().getWorkbenchWindow());
  }

  private static IResource resourceOf(Path path, String prefix) throws CoreException {
    for (IResource known : resourcesAt(path)) {
      if (known.getType() == IResource.ROOT || known.getProject().isOpen()) {
        known.refreshLocal(IResource.DEPTH_ZERO, null);
        return known;
      }
    }
    IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject(LINKS);
    if (!project.isOpen()) {
      if (!project.exists()) {
        project.create(null);
      }
      project.open(null);
      // It may hold the link already.
      return resourceOf(path, prefix);
    }
    String name = prefix + Objects.toString(path.getFileName(), "root");
    for (int i = 2; project.findMember(name) != null; i++) {
      name = i + " " + path.getFileName();
    }
    if (Files.isDirectory(path)) {
      project.getFolder(name).createLink(path.toUri(), IResource.BACKGROUND_REFRESH, null);
      return project.getFolder(name);
    }
    project.getFile(name).createLink(path.toUri(), IResource.NONE, null);
    return project.getFile(name);
  }

  private static List<IResource> resourcesAt(Path path) {
    IWorkspaceRoot root = ResourcesPlugin.getWorkspace().getRoot();
    return List.of(
        Files.isDirectory(path)
            ? root.findContainersForLocationURI(path.toUri())
            : root.findFilesForLocationURI(path.toUri()));
  }

  /** Lets the workspace see what was written there behind its back. */
  public static void refresh(Path written) {
    resourcesAt(written).forEach(FileOpener::refresh);
  }

  public static void refresh(IResource resource) {
    Job.createSystem(
            "Refreshing",
            (ICoreRunnable) monitor -> resource.refreshLocal(IResource.DEPTH_INFINITE, monitor))
        .schedule();
  }
}
