package org.covey.ui.app;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import org.covey.exchange.file.AtomicFiles;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.osgi.framework.FrameworkUtil;

/** The project that a new workspace starts with, copied from this bundle. */
final class Examples {
  private static final String FOLDER = "/examples/";
  private static final String CREATED = "examplesCreated";

  private Examples() {}

  /** The example to show first, or empty if this workspace has had its examples. */
  static Optional<IFile> createAtFirstStart() throws CoreException, IOException {
    var preferences = InstanceScope.INSTANCE.getNode("org.covey.ui");
    IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("Examples");
    if (preferences.getBoolean(CREATED, false) || project.exists()) {
      return Optional.empty();
    }
    project.create(null);
    project.open(null);
    Path root = project.getLocation().toPath();
    for (URL entry :
        Collections.list(FrameworkUtil.getBundle(Examples.class).findEntries(FOLDER, "*", true))) {
      if (!entry.getPath().endsWith("/")) {
        Path file = root.resolve(entry.getPath().substring(FOLDER.length()));
        try (InputStream content = entry.openStream()) {
          AtomicFiles.write(file, content::transferTo);
        }
      }
    }
    project.refreshLocal(IResource.DEPTH_INFINITE, null);
    preferences.putBoolean(CREATED, true);
    // Else a crash in this first session would leave the project closed.
    project.getWorkspace().save(false, null);
    return Optional.of(project.getFile("stopwatch.covey"));
  }
}
