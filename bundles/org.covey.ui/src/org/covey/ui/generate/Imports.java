package org.covey.ui.generate;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.exchange.model.ModelSource;
import org.covey.ui.editor.Opening;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.ui.IEditorLauncher;

/**
 * Makes {@code .covey} files of other tools' models. It is what a double click on a Simulink file
 * runs.
 */
public final class Imports implements IEditorLauncher {
  private static final String TITLE = "Import";

  @Override
  public void open(IPath file) {
    String question =
        "Import "
            + file.lastSegment()
            + " as "
            + freeName(file.toPath()).getFileName()
            + "? The original stays as it is.";
    if (MessageDialog.openConfirm(Ui.shell(), TITLE, question)) {
      start(file.toPath());
    }
  }

  /** Writes the model beside the original, and opens it. */
  public static void start(Path original) {
    Path model = freeName(original);
    Chores.run(
        TITLE,
        "import",
        ModelSource.of(original),
        List.of("--out", model.toString()),
        done -> Opening.open(model));
  }

  private static Path freeName(Path original) {
    String base = ModelSource.of(original).baseName();
    return IntStream.iterate(1, i -> i + 1)
        .mapToObj(i -> original.resolveSibling(base + (i == 1 ? "" : "_" + i) + ".covey"))
        .filter(free -> !Files.exists(free))
        .findFirst()
        .orElseThrow();
  }
}
