package org.covey.ui.editor;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.covey.ui.look.Ui;
import org.covey.ui.text.SourceEditor;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IStatusLineManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ST;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Text;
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
  private static final Map<String, Consumer<Text>> IN_TEXT =
      Map.of(
          ActionFactory.CUT.getId(), Text::cut,
          ActionFactory.COPY.getId(), Text::copy,
          ActionFactory.PASTE.getId(), Text::paste,
          ActionFactory.SELECT_ALL.getId(), Text::selectAll);
  private static final Map<String, Integer> IN_STYLED_TEXT =
      Map.of(
          ActionFactory.CUT.getId(), ST.CUT,
          ActionFactory.COPY.getId(), ST.COPY,
          ActionFactory.PASTE.getId(), ST.PASTE,
          ActionFactory.DELETE.getId(), ST.DELETE_NEXT,
          ActionFactory.SELECT_ALL.getId(), ST.SELECT_ALL);
  private static final int POSITION_WIDTH = 14;

  private final StatusLineContributionItem position =
      new StatusLineContributionItem(
          ITextEditorActionConstants.STATUS_CATEGORY_INPUT_POSITION, true, POSITION_WIDTH);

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
    for (ActionFactory always :
        List.of(ActionFactory.UNDO, ActionFactory.REDO, ActionFactory.REVERT)) {
      bars.setGlobalActionHandler(always.getId(), source.getAction(always.getId()));
    }
    Optional<Page> page = editor.activePage();
    for (ActionFactory factory : PER_PAGE) {
      String id = factory.getId();
      bars.setGlobalActionHandler(
          id, page.isPresent() ? actionOf(page.get(), id) : source.getAction(id));
    }
    source.setStatusField(position, ITextEditorActionConstants.STATUS_CATEGORY_INPUT_POSITION);
    bars.updateActionBars();
  }

  private static @Nullable IAction actionOf(Page page, String id) {
    Runnable command = page.commands().get(id);
    if (command == null) {
      return null;
    }
    return Ui.action(
        id,
        () -> {
          // A label that is being edited in place keeps its own keys.
          Control focus = Display.getCurrent().getFocusControl();
          if (focus instanceof Text text) {
            IN_TEXT.getOrDefault(id, ignored -> {}).accept(text);
          } else if (focus instanceof StyledText text) {
            text.invokeAction(IN_STYLED_TEXT.getOrDefault(id, SWT.NULL));
          } else {
            command.run();
          }
        });
  }
}
