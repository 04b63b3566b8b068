package org.covey.ui.diagram;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.covey.core.source.InputException;
import org.covey.frontend.file.AtomicFiles;
import org.covey.language.edit.EditRefusal;
import org.covey.report.diagram.geometry.Rect;
import org.covey.report.diagram.paint.DiagramMarks;
import org.covey.report.diagram.paint.Surface;
import org.covey.ui.diagram.paint.Pictures;
import org.covey.ui.diagram.view.ZoomedView;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;

/** Saves the diagram, with its coverage marks, as a picture. */
public final class PictureExport {
  private PictureExport() {}

  static void ask(ZoomedView view, Path model, String diagram) {
    FileDialog dialog = new FileDialog(view.canvas().getShell(), SWT.SAVE);
    dialog.setText("Export Picture");
    dialog.setFilterNames(new String[] {"PNG or SVG picture (*.png, *.svg)"});
    dialog.setFilterExtensions(new String[] {"*.png;*.svg"});
    dialog.setFilterPath(model.resolveSibling("").toString());
    dialog.setFileName(
        (diagram.isEmpty() ? "model" : diagram.replaceAll("[^\\p{L}\\d]+", "_")) + ".png");
    dialog.setOverwrite(true);
    String file = dialog.open();
    if (file != null) {
      write(view, Path.of(file));
    }
  }

  /** The end of the file's name chooses the format. */
  public static void write(ZoomedView view, Path file) {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    DiagramMarks shown = view.marks();
    DiagramMarks marks =
        new DiagramMarks(shown.verdicts(), shown.stale(), shown.lit(), Set.of(), Map.of(), Set.of())
            .showing(shown.changes());
    BiConsumer<Surface, Rect> painter = (surface, area) -> view.paint(surface, marks, area);
    try {
      if (name.endsWith(".svg")) {
        AtomicFiles.write(file, Pictures.svg(view.bounds(), painter, view.fonts()));
      } else if (name.endsWith(".png")) {
        AtomicFiles.write(
            file, out -> out.write(Pictures.png(view.bounds(), painter, view.fonts())));
      } else {
        throw new EditRefusal("End the picture's name in .png or .svg.");
      }
    } catch (InputException e) {
      throw new EditRefusal(Objects.requireNonNullElse(e.getMessage(), ""));
    }
  }
}
