package org.covey.ui.export;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.covey.ui.binding.BindingEditing;
import org.covey.ui.launch.OptionsDialog;
import org.covey.ui.look.PathField;
import org.covey.ui.session.Session;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** What to write, and where. */
@SuppressWarnings("NullAway.Init") // The dialog has its fields made before it asks anything.
final class ExportDialog extends OptionsDialog {
  private final Session session;
  private ExportChoice format;
  private PathField out;
  private @Nullable PathField code;
  private @Nullable Button binding;

  ExportDialog(Session session, ExportChoice first) {
    super("Export", "Export", session.path());
    this.session = session;
    format = first;
  }

  @Override
  protected void createFields(Composite parent) {
    Composite formats = group(parent, "Format:", 1);
    for (ExportChoice each : ExportChoice.values()) {
      Button button = new Button(formats, SWT.RADIO);
      button.setText(each.label());
      button.setEnabled(each.fits(session));
      button.setSelection(each == format);
      button.addListener(
          SWT.Selection,
          event -> {
            if (button.getSelection()) {
              choose(each);
            }
          });
    }
    if (!session.frontEnd().canImplement()) {
      PathField field =
          path(
              parent,
              "&C file to test:",
              "code",
              PathField.Kind.FILE,
              session.modelSource().baseName() + ".c");
      require(
          () -> !format.isHarness() || field.path().filter(Files::isRegularFile).isPresent(),
          "Choose the C file that implements the model.");
      code = field;
      binding = BindingEditing.addButton(parent, session.path(), field);
    }
    out = path(parent, "&Write to:", "out", PathField.Kind.NEW_FILE, "");
    require(() -> out.path().isPresent(), "Say where to write.");
    require(
        () -> format.isFolder() || out.path().filter(Files::isDirectory).isEmpty(),
        "That is a folder; name a file.");
    choose(format);
  }

  private void choose(ExportChoice chosen) {
    format = chosen;
    if (code != null && binding != null) {
      code.setEnabled(chosen.isHarness());
      binding.setEnabled(chosen.isHarness());
    }
    out.setKind(chosen.isFolder() ? PathField.Kind.FOLDER : PathField.Kind.NEW_FILE);
    out.text().setText(chosen.usualName(session.modelSource()));
    validate();
  }

  ExportChoice format() {
    return format;
  }

  Path out() {
    return pathOf("out");
  }

  /** The C file that a harness tests, unless that is the model itself. */
  Optional<Path> code() {
    return format.isHarness() && code != null ? Optional.of(pathOf("code")) : Optional.empty();
  }
}
