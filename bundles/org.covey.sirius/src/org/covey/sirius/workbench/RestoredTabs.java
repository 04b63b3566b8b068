package org.covey.sirius.workbench;

import java.util.Map;
import org.apache.commons.text.StringEscapeUtils;
import org.covey.sirius.files.FileMoves;
import org.covey.ui.look.Ui;
import org.eclipse.emf.common.util.URI;
import org.eclipse.ui.IEditorReference;

/**
 * The tabs that the workbench has restored but not yet shown. They have no session, only a note of
 * their file, and Sirius would make an empty one at the old place.
 */
final class RestoredTabs {
  private static final String NOTE = "memento";

  private RestoredTabs() {}

  @SuppressWarnings("unchecked") // The workbench keeps a tab's state as texts.
  static void follow(FileMoves moves) {
    for (IEditorReference tab : Ui.page().getEditorReferences()) {
      if (tab.getEditor(false) == null && tab.getId().startsWith("org.eclipse.sirius.")) {
        Map<String, String> state =
            (Map<String, String>) Sirius.call(Sirius.call(tab, "getModel"), "getPersistedState");
        moves
            .places()
            .forEach(
                (from, to) ->
                    state.put(NOTE, state.getOrDefault(NOTE, "").replace(spell(from), spell(to))));
      }
    }
  }

  private static String spell(URI file) {
    return StringEscapeUtils.escapeXml10(file.toString());
  }
}
