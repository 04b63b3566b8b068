package org.covey.ui.binding;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.covey.c.harness.CSettings;
import org.covey.core.machine.Machine;
import org.covey.core.task.DeepTask;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.target.binding.BindingFile;
import org.covey.target.binding.BindingForm;
import org.covey.target.binding.CodeFile;
import org.covey.ui.look.Background;
import org.covey.ui.look.PathField;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.session.Focus;
import org.covey.ui.text.PlainEditor;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;

/** The ways into the form of a binding. */
public final class BindingEditing {
  private BindingEditing() {}

  /**
   * Adds a button under a field of a layout with two columns. It opens the form for that C file.
   */
  public static Button addButton(Composite parent, Path model, PathField code) {
    return Ui.button(
        Ui.labelled(parent, ""),
        "&Edit Binding…",
        () ->
            code.path()
                .filter(Files::isRegularFile)
                .ifPresentOrElse(
                    path -> complete(parent.getShell(), model, path, "", () -> {}),
                    () -> Ui.refuse(BindingDialog.TITLE, "Choose the C file first.")));
  }

  /**
   * Opens the form for the binding beside the C file. With a verb, it has a button that saves a
   * complete binding and then runs the action.
   */
  public static void complete(Shell parent, Path model, Path code, String verb, Runnable then) {
    if (!PlainEditor.saveAll()) {
      return;
    }
    ModelSource source = Focus.sourceOf(model);
    ModelSource implementation = Focus.sourceOf(code);
    Background.run(
        "Reading the binding",
        () -> {
          Machine machine = ModelLoader.load(source, ModelOptions.NONE).machine();
          BindingForm form =
              DeepTask.call(
                  "covey-binding",
                  () -> BindingForm.of(machine, CodeFile.of(implementation, CSettings.NONE, code)));
          return Map.entry(form, form.review().get());
        },
        read -> {
          if (!parent.isDisposed()
              && new BindingDialog(parent, read.getKey(), read.getValue(), verb).open()
                  == Window.OK) {
            then.run();
          }
        },
        reason -> {
          Ui.refuse("Cannot show the binding", reason);
          if (reason.startsWith(BindingFile.beside(code).toString())) {
            FileOpener.open(BindingFile.beside(code));
          }
        });
  }
}
