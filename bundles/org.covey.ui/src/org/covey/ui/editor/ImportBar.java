package org.covey.ui.editor;

import java.nio.file.Files;
import java.nio.file.Path;
import org.covey.exchange.file.AtomicFiles;
import org.covey.exchange.model.ModelSource;
import org.covey.exchange.sheet.SheetImport;
import org.covey.ui.look.Background;
import org.covey.ui.look.Banner;
import org.covey.ui.session.Session;
import org.eclipse.swt.widgets.Composite;

/** Says above a spreadsheet's pages that it is only shown, and offers to make a model of it. */
final class ImportBar {
  private ImportBar() {}

  static void create(Composite parent, CoveyEditor editor) {
    Banner banner = new Banner(parent, link -> importAsModel(editor.session()));
    banner.show(
        "This spreadsheet is shown as Covey reads it. To edit it here, <a>import it as a model</a>.");
  }

  private static void importAsModel(Session session) {
    ModelSource sheet = ModelSource.of(session.path());
    Path model = session.path().resolveSibling(sheet.baseName() + ".covey");
    for (int i = 2; Files.exists(model); i++) {
      model = session.path().resolveSibling(sheet.baseName() + "_" + i + ".covey");
    }
    Path free = model;
    Background.run(
        "Importing " + sheet.baseName(),
        () -> {
          AtomicFiles.write(free, SheetImport.toText(sheet));
          return free;
        },
        Opening::open);
  }
}
