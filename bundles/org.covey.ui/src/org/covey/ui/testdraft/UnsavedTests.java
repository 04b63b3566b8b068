package org.covey.ui.testdraft;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.covey.core.source.InputException;
import org.covey.frontend.file.AtomicFiles;
import org.covey.suite.TestSheet;
import org.covey.ui.look.SuiteQueue;
import org.covey.ui.look.Ui;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchListener;
import org.eclipse.ui.PlatformUI;

/** Offers to keep a copy of a test that could not be saved, before its edits are gone. */
final class UnsavedTests {
  private static final String TITLE = "A Test Is Not Saved";
  private static final String KEEP = "&Keep a Copy…";
  private static final String DISCARD = "&Discard";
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
                return drafts.get().stream().allMatch(draft -> rescue(draft, !forced));
              }

              @Override
              public void postShutdown(IWorkbench workbench) {}
            });
  }

  /** For a draft that is dropped, whose last save may still be on its way. */
  static void rescueLater(SheetDraft draft) {
    if (draft.isSaving() || !draft.unsaved().isEmpty()) {
      Ui.later(() -> SuiteQueue.whenIdle(() -> rescue(draft, false)));
    }
  }

  /** False if the user cancels. Only a click on Discard gives the edits up, and Esc does not. */
  private static boolean rescue(SheetDraft draft, boolean mayCancel) {
    if (draft.unsaved().isEmpty() || PlatformUI.getWorkbench().getWorkbenchWindowCount() == 0) {
      return true;
    }
    String message =
        LegacyActionTools.escapeMnemonics(
            "Your changes to %s could not be saved:\n\n%s"
                .formatted(draft.entry().name(), draft.unsaved()));
    String[] buttons =
        mayCancel
            ? new String[] {KEEP, DISCARD, IDialogConstants.CANCEL_LABEL}
            : new String[] {KEEP, DISCARD};
    int answer =
        MessageDialog.open(MessageDialog.WARNING, Ui.shell(), TITLE, message, SWT.NONE, buttons);
    return switch (answer) {
      case 0 -> keepCopy(draft.sheet().orElseThrow()) || rescue(draft, mayCancel);
      case 1 -> true;
      default -> !mayCancel && rescue(draft, false);
    };
  }

  private static boolean keepCopy(TestSheet sheet) {
    Optional<Path> file = Ui.chooseNewFile(sheet.file(), "*.csv");
    try {
      file.ifPresent(chosen -> AtomicFiles.write(chosen, sheet::writeTo));
      return file.isPresent();
    } catch (InputException e) {
      Ui.refuse(TITLE, e.getMessage());
      return false;
    }
  }
}
