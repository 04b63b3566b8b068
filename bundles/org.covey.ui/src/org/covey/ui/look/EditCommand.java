package org.covey.ui.look;

import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jface.action.IAction;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ST;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.actions.ActionFactory;

/** An item of the Edit menu for a part of the window in which text is also typed in place. */
public final class EditCommand {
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

  private EditCommand() {}

  /** The id is an {@link ActionFactory}'s. A field that has the keyboard keeps its own keys. */
  public static IAction of(String id, Runnable command) {
    return Ui.action(
        id,
        () -> {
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
