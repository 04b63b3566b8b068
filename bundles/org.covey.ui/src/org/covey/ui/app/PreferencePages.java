package org.covey.ui.app;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jface.preference.IPreferenceNode;
import org.eclipse.jface.preference.PreferenceManager;

/** Leaves the Preferences dialog the platform's pages that have an effect here. */
final class PreferencePages {
  private static final List<String> USEFUL =
      Stream.of("AutoSave", "ColorsAndFonts", "Keys", "GeneralTextEditor")
          .map(name -> "org.eclipse.ui.preferencePages." + name)
          .toList();

  private PreferencePages() {}

  static void prune(PreferenceManager pages) {
    List<IPreferenceNode> all = pages.getElements(PreferenceManager.PRE_ORDER);
    pages.removeAll();
    for (IPreferenceNode page : all) {
      if (USEFUL.contains(page.getId())) {
        Stream.of(page.getSubNodes()).forEach(page::remove);
        pages.addToRoot(page);
      }
    }
  }
}
