package org.covey.ui.table.edit;

import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.Function;
import org.covey.language.edit.Change;
import org.covey.language.edit.EditRefusal;
import org.covey.language.source.Source;
import org.covey.language.table.edit.MarkEdits;
import org.covey.ui.session.Session;

/** Makes the page's changes to the text, and says why when one is refused. */
public final class TableEditing {
  private final Session session;
  private final Consumer<String> status;

  /** The status hears each refusal, and an empty text when an edit went through. */
  public TableEditing(Session session, Consumer<String> status) {
    this.session = session;
    this.status = status;
  }

  public Session session() {
    return session;
  }

  /** Whether it was done. The page shows the present text by the time that the operation runs. */
  public boolean perform(Function<Source, Change> operation) {
    return attempt(() -> apply(operation));
  }

  /** As {@link #perform}, for a caller that shows a {@link EditRefusal} itself. */
  void apply(Function<Source, Change> operation) {
    session.apply(operation.apply(editableSource()));
  }

  void mark(Function<Source, Collection<MarkEdits.Mark>> marks) {
    attempt(
        () -> {
          Source source = editableSource();
          session.apply(MarkEdits.edits(source, marks.apply(source)));
        });
  }

  /** Whether the model can be changed now. If not, the user is told why. */
  boolean isReady() {
    return attempt(this::editableSource);
  }

  boolean attempt(Runnable action) {
    try {
      action.run();
      status.accept("");
      return true;
    } catch (EditRefusal refusal) {
      status.accept(String.valueOf(refusal.getMessage()));
      return false;
    }
  }

  private Source editableSource() {
    if (!session.isEditable()) {
      throw new EditRefusal("A spreadsheet is shown read-only. Import it to edit it here.");
    }
    Source source = session.current();
    EditRefusal.ifBroken(source, "the Source page first, or undo");
    return source;
  }
}
