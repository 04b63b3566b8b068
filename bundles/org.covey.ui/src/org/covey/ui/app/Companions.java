package org.covey.ui.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.exchange.model.ModelSource;
import org.covey.ui.editor.Opening;
import org.covey.ui.look.Ui;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.resources.IResourceDelta;

/** When a model is renamed or moved, takes along the file that belongs to it by name. */
final class Companions implements IResourceChangeListener {
  /** A chart's layout, and a controller's settings. */
  private static final Map<String, String> BY_EXTENSION =
      Map.of("covey", ".layout", "c", ".covey.json");

  @Override
  public void resourceChanged(IResourceChangeEvent event) {
    visit(event.getDelta());
  }

  private static void visit(IResourceDelta delta) {
    Stream.of(delta.getAffectedChildren()).forEach(Companions::visit);
    if ((delta.getFlags() & IResourceDelta.MOVED_FROM) != 0
        && delta.getResource() instanceof IFile moved) {
      companionOf(moved.getWorkspace().getRoot().getFile(delta.getMovedFromPath()))
          .filter(Files::exists)
          .ifPresent(
              from -> companionOf(moved).filter(Files::notExists).ifPresent(to -> move(from, to)));
    }
  }

  private static Optional<Path> companionOf(IFile model) {
    return Optional.ofNullable(model.getLocation())
        .map(location -> ModelSource.of(location.toPath()))
        .filter(source -> BY_EXTENSION.containsKey(source.extension()))
        .map(
            source ->
                source
                    .path()
                    .resolveSibling(source.baseName() + BY_EXTENSION.get(source.extension())));
  }

  private static void move(Path from, Path to) {
    try {
      Files.move(from, to);
      Opening.refresh(from);
      Opening.refresh(to);
    } catch (IOException e) {
      Ui.later(() -> Ui.refuse("Cannot move " + from.getFileName(), e.getMessage()));
    }
  }
}
