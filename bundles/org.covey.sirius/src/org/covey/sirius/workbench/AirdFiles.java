package org.covey.sirius.workbench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.source.InputException;
import org.covey.frontend.file.AtomicFiles;
import org.covey.sirius.files.AirdLinks;
import org.covey.sirius.files.FileMoves;
import org.covey.ui.look.Ui;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.emf.common.util.URI;

/** Keeps the workspace's representations files with their models. */
final class AirdFiles {
  private static final String MODELING_NATURE = "org.eclipse.sirius.nature.modelingproject";

  private AirdFiles() {}

  static URI uriOf(IResource file) {
    return uriOf(file.getFullPath());
  }

  static URI uriOf(IPath path) {
    return URI.createPlatformResourceURI(path.toString(), true);
  }

  static IFile fileAt(URI uri) {
    return ResourcesPlugin.getWorkspace()
        .getRoot()
        .getFile(IPath.forPosix(uri.toPlatformString(true)));
  }

  /**
   * Mends the links of all those that refer to a Covey model, and takes along those that are named
   * after one. Gives the moves with its own added.
   *
   * @param unsaved what to take as the content of some, by where they were
   */
  static FileMoves follow(FileMoves moves, Map<URI, String> unsaved) throws CoreException {
    Map<URI, URI> own = new HashMap<>();
    for (IFile file : all()) {
      URI was = moves.before(uriOf(file));
      try {
        String stored = read(file);
        String text = unsaved.getOrDefault(was, stored);
        if (!AirdLinks.models(text, was).isEmpty()) {
          IFile target = fileAt(moves.following(was));
          if (!isFree(target) || isModeling(file) || isModeling(target)) {
            target = file;
          }
          String mended = AirdLinks.relink(text, was, uriOf(target), moves::after);
          if (!target.equals(file) || !mended.equals(stored)) {
            write(target, mended);
          }
          if (!target.equals(file)) {
            file.delete(IResource.KEEP_HISTORY | IResource.FORCE, null);
            own.put(uriOf(file), uriOf(target));
          }
        }
      } catch (IOException | InputException e) {
        Ui.later(() -> Ui.refuse("Cannot update " + file.getName(), e.getMessage()));
      }
    }
    return moves.then(new FileMoves(own));
  }

  /**
   * Links a model's own representations file to it, if both were renamed or copied where nobody saw
   * it.
   */
  static void adopt(URI positions, URI model) {
    IFile file = fileAt(positions);
    try {
      file.refreshLocal(IResource.DEPTH_ZERO, null);
      String text = file.exists() ? read(file) : "";
      List<URI> linked = AirdLinks.models(text, positions);
      if (linked.size() == 1 && !linked.contains(model)) {
        FileMoves move = new FileMoves(Map.of(linked.get(0), model));
        write(file, AirdLinks.relink(text, positions, positions, move::after));
      }
    } catch (IOException | CoreException | InputException e) {
      throw new IllegalStateException("Cannot update " + file.getName() + ": " + e.getMessage(), e);
    }
  }

  static void store(URI file, byte[] content) {
    try {
      fileAt(file).write(content, true, false, true, null);
    } catch (CoreException e) {
      Ui.refuse("Cannot save " + file.lastSegment(), e.getMessage());
    }
  }

  private static List<IFile> all() throws CoreException {
    List<IFile> files = new ArrayList<>();
    ResourcesPlugin.getWorkspace()
        .getRoot()
        .accept(
            each -> {
              if (each.getType() == IResource.FILE
                  && each.getName().endsWith("." + AirdLinks.EXTENSION)) {
                files.add((IFile) each.requestResource());
              }
              return true;
            },
            IResource.NONE);
    return files.stream().filter(file -> file.getLocation() != null && !isFree(file)).toList();
  }

  private static boolean isFree(IFile file) {
    return file.getLocation() != null && Files.notExists(file.getLocation().toPath());
  }

  /** Such a project has one representations file, whatever its models are called. */
  private static boolean isModeling(IFile file) throws CoreException {
    return file.getProject().hasNature(MODELING_NATURE);
  }

  private static String read(IFile file) throws IOException {
    return Files.readString(file.getLocation().toPath());
  }

  private static void write(IFile file, String text) throws CoreException {
    AtomicFiles.write(file.getLocation().toPath(), text);
    file.refreshLocal(IResource.DEPTH_ZERO, null);
  }
}
