package org.covey.ui.link;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.core.source.InputException;
import org.covey.frontend.RequirementsFile;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.ModelSource;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.TextEdit;
import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.FileOpener;
import org.covey.ui.session.Session;
import org.covey.ui.text.PlainEditor;
import org.eclipse.ui.IURIEditorInput;

/** The text that holds a model's requirements and tags: its own, or the file beside it. */
public record RequirementHome(Session session) {
  public Path path() {
    return RequirementsFile.of(session.path()).orElse(session.path());
  }

  public boolean isTheModel() {
    return path().equals(session.path());
  }

  /** As it is now, saved or not. Throws an {@link InputException} if it cannot be read. */
  public Source source() {
    return isTheModel() ? session.current() : Language.parse(path().toString(), text());
  }

  /** Of the file beside the model, saved or not. */
  public String text() {
    return editor()
        .map(open -> open.document().get())
        .orElseGet(() -> Files.exists(path()) ? ModelSource.of(path()).text() : "");
  }

  private Optional<PlainEditor> editor() {
    return Stream.of(Ui.page().getEditorReferences())
        .map(reference -> reference.getEditor(false))
        .filter(PlainEditor.class::isInstance)
        .map(PlainEditor.class::cast)
        .filter(
            open ->
                open.getEditorInput() instanceof IURIEditorInput input
                    && Path.of(input.getURI()).equals(path()))
        .findFirst();
  }

  /**
   * Makes the edits as one step. The file beside a model is saved at once, as the model reads it
   * from disk. Throws an {@link EditRefusal} or an {@link InputException} if they cannot be made.
   */
  public void edit(Function<Source, List<TextEdit>> change) {
    Source source = source();
    List<TextEdit> edits = change.apply(source);
    if (isTheModel()) {
      session.apply(edits);
    } else if (!edits.isEmpty()) {
      String text = TextEdit.apply(source.text(), edits);
      editor()
          .ifPresentOrElse(
              open -> {
                open.document().set(text);
                Ui.page().saveEditor(open, false);
              },
              () -> AtomicFiles.write(path(), text));
      FileOpener.refresh(path());
      session.recheck();
    }
  }

  /** Runs the work, and tells the user if it is refused. False if it was. */
  public static boolean attempt(String title, Runnable work) {
    try {
      work.run();
      return true;
    } catch (EditRefusal | InputException refusal) {
      Ui.refuse(title, refusal.getMessage());
      return false;
    }
  }
}
