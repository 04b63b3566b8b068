package org.covey.ui.editor;

import java.util.List;
import java.util.Optional;
import org.covey.ui.look.EditCommand;
import org.covey.ui.text.SourceEditor;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IStatusLineManager;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.part.EditorActionBarContributor;
import org.eclipse.ui.texteditor.ITextEditorActionConstants;
import org.eclipse.ui.texteditor.StatusLineContributionItem;
import org.jspecify.annotations.Nullable;

/** Points the Edit menu and the status line at the page that is shown. */
public final class EditorActions extends EditorActionBarContributor {
  private static final List<ActionFactory> PER_PAGE =
      List.of(
          ActionFactory.CUT,
          ActionFactory.COPY,
          ActionFactory.PASTE,
          ActionFactory.DELETE,
          ActionFactory.SELECT_ALL,
          ActionFactory.RENAME,
          ActionFactory.FIND);
  private static final int POSITION_WIDTH = 14;

  private final StatusLineContributionItem position =
      new StatusLineContributionItem(
          ITextEditorActionConstants.STATUS_CATEGORY_INPUT_POSITION, true, POSITION_WIDTH);

  private final List<HistoryStep> steps =
      List.of(new HistoryStep(ActionFactory.UNDO), new HistoryStep(ActionFactory.REDO));

  @Override
  public void contributeToStatusLine(IStatusLineManager statusLine) {
    statusLine.add(position);
  }

  @Override
  public void setActiveEditor(IEditorPart part) {
    if (!(part instanceof CoveyEditor editor)) {
      return;
    }
    IActionBars bars = getActionBars();
    SourceEditor source = editor.source();
    for (HistoryStep step : steps) {
      step.follow(source);
      bars.setGlobalActionHandler(step.getId(), step);
    }
    bars.setGlobalActionHandler(
        ActionFactory.REVERT.getId(), source.getAction(ActionFactory.REVERT.getId()));
    Optional<Page> page = editor.activePage();
    for (ActionFactory factory : PER_PAGE) {
      String id = factory.getId();
      bars.setGlobalActionHandler(
          id, page.isPresent() ? actionOf(page.get(), id) : source.getAction(id));
    }
    // A diagram or a table has no line and column.
    source.setStatusField(
        page.isPresent() ? null : position,
        ITextEditorActionConstants.STATUS_CATEGORY_INPUT_POSITION);
    if (page.isPresent()) {
      position.setText("");
    }
    bars.updateActionBars();
  }

  @Override
  public void dispose() {
    steps.forEach(HistoryStep::release);
  }

  private static @Nullable IAction actionOf(Page page, String id) {
    Runnable command = page.commands().get(id);
    return command == null ? null : EditCommand.of(id, command);
  }
}
