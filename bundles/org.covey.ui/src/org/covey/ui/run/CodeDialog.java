package org.covey.ui.run;

import java.nio.file.Files;
import java.nio.file.Path;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.file.ModelSource;
import org.covey.ui.binding.BindingEditing;
import org.covey.ui.launch.OptionsDialog;
import org.covey.ui.look.PathField;
import org.eclipse.swt.widgets.Composite;

/** Asks for the C file that a suite is to run on. */
final class CodeDialog extends OptionsDialog {
  private final ModelSource model;

  CodeDialog(ModelSource model) {
    super("Run on C Code", "Run", model.path());
    this.model = model;
  }

  @Override
  protected void createFields(Composite parent) {
    note(
        parent,
        "A binding beside the C file maps the model's names to its symbols. The first run writes one by matching names, and opens its form if something is left to fill in.");
    PathField file =
        path(
            parent,
            "&C file:",
            "file",
            PathField.Kind.FILE,
            FrontEnd.of(model).canImplement() ? "" : model.baseName() + ".c");
    require(
        () ->
            file.path()
                .filter(Files::isRegularFile)
                .filter(code -> FrontEnd.of(code.toString()).canImplement())
                .isPresent(),
        "Choose the .c file that implements the model.");
    BindingEditing.addButton(parent, model.path(), file);
  }

  Path file() {
    return pathOf("file");
  }
}
