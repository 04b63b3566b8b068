package org.covey.ui.testdraft;

import java.util.List;
import java.util.function.Supplier;
import org.covey.core.source.InputException;
import org.covey.frontend.file.AtomicFiles;
import org.covey.suite.TestSheet;
import org.covey.ui.look.SuiteQueue;
import org.covey.ui.look.Ui;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchListener;
import org.eclipse.ui.PlatformUI;

/** Offers to keep a copy of a test that could not be saved, before its edits are gone. */
final class UnsavedTests {
  private static final String TITLE = "A Test Is Not Saved";
  private static boolean isGuarded;

  private UnsavedTests() {}

  /** Has the workbench wait for the saves of these drafts before it closes. */
  static void guardQuitting(Supplier<List<SheetDraft>> drafts) {
    if (isGuarded) {
      return;
    }
    isGuarded = true;
    PlatformUI.getWorkbench()
        .addWorkbenchListener(
            new IWorkbenchListener() {
              @Override
              public boolean preShutdown(IWorkbench workbench, boolean forced) {
                SuiteQueue.finish();
                drafts.get().forEach(UnsavedTests::rescue);
                return true;
              }

              @Override
              public void postShutdown(IWorkbench workbench) {}
            });
  }

  /** For a draft that is dropped, whose last save may still be on its way. */
  static void rescueLater(SheetDraft draft) {
    if (draft.isSaving() || !draft.unsaved().isEmpty()) {
      Ui.later(() -> SuiteQueue.whenIdle(() -> rescue(draft)));
    }
  }

  private static void rescue(SheetDraft draft) {
    if (draft.unsaved().isEmpty() || PlatformUI.getWorkbench().getWorkbenchWindowCount() == 0) {
      return;
    }
    String question =
        "Your changes to %s could not be saved:\n\n%s\n\nKeep a copy somewhere else?"
            .formatted(draft.entry().name(), draft.unsaved());
    if (MessageDialog.openQuestion(Ui.shell(), TITLE, question)) {
      TestSheet sheet = draft.sheet().orElseThrow();
      try {
        Ui.chooseNewFile(sheet.file(), "*.csv")
            .ifPresentOrElse(file -> AtomicFiles.write(file, sheet::writeTo), () -> rescue(draft));
      } catch (InputException e) {
        Ui.refuse(TITLE, e.getMessage());
        rescue(draft);
      }
    }
  }
}
