package org.covey.ui.table;

import java.util.Map;
import java.util.Optional;
import org.covey.language.model.Model;
import org.covey.language.model.Table;
import org.covey.ui.editor.CoveyEditor;
import org.covey.ui.editor.Page;
import org.covey.ui.session.Session;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.actions.ActionFactory;
import org.jspecify.annotations.Nullable;

/** The editor's page for requirement tables. */
public final class TablePage implements Page {
  private @Nullable TableBook book;

  @Override
  public boolean suits(Model model) {
    return model.getMembers().stream().anyMatch(Table.class::isInstance);
  }

  @Override
  public Control create(Composite parent, Session session, CoveyEditor editor) {
    book = new TableBook(parent, session);
    return book.control();
  }

  @Override
  public Map<String, Runnable> commands() {
    return Map.of(
        ActionFactory.CUT.getId(), () -> view().ifPresent(view -> view.clipping().cut()),
        ActionFactory.COPY.getId(), () -> view().ifPresent(view -> view.clipping().copy()),
        ActionFactory.PASTE.getId(), () -> Optional.ofNullable(book).ifPresent(TableBook::paste),
        ActionFactory.DELETE.getId(), () -> view().ifPresent(view -> view.commands().delete()),
        ActionFactory.SELECT_ALL.getId(), () -> view().ifPresent(view -> view.grid().selectAll()),
        ActionFactory.RENAME.getId(), () -> view().ifPresent(view -> view.commands().activate()));
  }

  private Optional<TableView> view() {
    return Optional.ofNullable(book).flatMap(TableBook::view);
  }
}
