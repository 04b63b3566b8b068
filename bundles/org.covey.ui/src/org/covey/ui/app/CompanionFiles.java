package org.covey.ui.app;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.Justifications;
import org.covey.suite.SuiteMove;
import org.covey.ui.look.SuiteQueue;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Focus;
import org.covey.ui.session.ShownSignals;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Platform;

/** When a model is renamed or moved, takes along the files that belong to it by name. */
final class CompanionFiles implements IResourceChangeListener {

  @Override
  public void resourceChanged(IResourceChangeEvent event) {
    visit(event.getDelta());
  }

  private static void visit(IResourceDelta delta) {
    Stream.of(delta.getAffectedChildren()).forEach(CompanionFiles::visit);
    if ((delta.getFlags() & IResourceDelta.MOVED_FROM) != 0
        && delta.getResource() instanceof IFile moved) {
      IFile old = moved.getWorkspace().getRoot().getFile(delta.getMovedFromPath());
      if (Objects.equals(old.getFileExtension(), moved.getFileExtension())) {
        IPath was = old.getLocation();
        IPath is = moved.getLocation();
        if (was != null && is != null && !was.equals(is)) {
          Ui.later(() -> ShownSignals.moved(was.toPath(), is.toPath()));
          moveSuite(new SuiteMove(was.toPath(), is.toPath()));
        }
        Streams.forEachPair(
            companionsOf(old),
            companionsOf(moved),
            (from, to) -> {
              if (Files.exists(from) && Files.notExists(to)) {
                move(from, to);
              }
            });
      }
    }
  }

  /** In its turn, as edits of its tests may still be on their way to the folder. */
  private static void moveSuite(SuiteMove move) {
    if (move.mayBeNeeded()) {
      Ui.later(
          () ->
              SuiteQueue.add(
                  "Moving the suite",
                  move::make,
                  folders -> {
                    folders.forEach(FileOpener::refresh);
                    Focus.openSessions()
                        .filter(each -> each.path().equals(move.is()))
                        .forEach(Suites::adoptBeside);
                  },
                  reason ->
                      Ui.refuse("Cannot move the suite of " + move.is().getFileName(), reason)));
    }
  }

  private static Stream<Path> companionsOf(IFile file) {
    if (file.getLocation() == null) {
      return Stream.empty();
    }
    Path model = file.getLocation().toPath();

    return Streams.concat(
        FrontEnd.find(model.toString()).stream().flatMap(each -> each.companions(model).stream()),
        Stream.of(Justifications.fileOf(model)),
        siriusPositionsOf(model));
  }

  /** Where the viewpoint is installed it moves them itself, as they may be open. */
  private static Stream<Path> siriusPositionsOf(Path model) {
    return model.toString().endsWith(".covey") && Platform.getBundle("org.covey.sirius") == null
        ? Stream.of(model.resolveSibling(ModelSource.of(model).baseName() + ".aird"))
        : Stream.empty();
  }

  private static void move(Path from, Path to) {
    try {
      Files.move(from, to);
      FileOpener.refresh(from);
      FileOpener.refresh(to);
    } catch (IOException e) {
      Ui.later(() -> Ui.refuse("Cannot move " + from.getFileName(), e.getMessage()));
    }
  }
}
