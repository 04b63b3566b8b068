package org.covey.ui.suite;

import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.covey.frontend.LoadedModel;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestListing;
import org.covey.ui.link.RequirementChoice;
import org.covey.ui.link.RequirementHome;
import org.covey.ui.look.Ui;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.covey.ui.testdraft.SuiteDrafts;
import org.covey.ui.text.PlainEditor;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.IInputValidator;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;

/**
 * What the user does to whole tests. Each asks first, and the test that it makes is then chosen.
 */
final class TestActions {
  private final Session session;
  private final Consumer<String> made;

  /** The listener hears the name of the test to show. */
  TestActions(Session session, Consumer<String> made) {
    this.session = session;
    this.made = made;
  }

  void create() {
    named(
        "New Test",
        "It is yours: Generate and Reduce keep it. Its name:",
        freeName("test"),
        (folder, model, name) -> TestListing.create(folder, model, name));
  }

  void duplicate(TestEntry test) {
    named(
        "Duplicate Test",
        "The name of the copy:",
        freeName(test.name()),
        (folder, model, name) -> TestListing.duplicate(folder, model, test.name(), name));
  }

  void rename(TestEntry test) {
    named(
        "Rename Test",
        "A test that you name is yours, and stays in the suite. Its name:",
        test.name(),
        (folder, model, name) -> TestListing.rename(folder, test.name(), name));
  }

  private String freeName(String wanted) {
    return TestListing.freeName(session.suite().get().map(OpenSuite::file).orElse(null), wanted);
  }

  private interface Naming {
    void apply(SuiteFolder folder, LoadedModel model, String name);
  }

  private void named(String title, String question, String proposed, Naming work) {
    IInputValidator isFree =
        name ->
            name.isBlank()
                    || session.suite().get().flatMap(suite -> suite.test(name.strip())).isPresent()
                ? "Give it a name that no test has."
                : null;
    InputDialog dialog = new InputDialog(Ui.shell(), title, question, proposed, isFree);
    if (dialog.open() == Window.OK) {
      String name = dialog.getValue().strip();
      change(title, (folder, model) -> work.apply(folder, model, name), suite -> made.accept(name));
    }
  }

  void describe(TestEntry test) {
    String title = "Describe Test";
    String question = LegacyActionTools.escapeMnemonics("What " + test.name() + " is for:");
    InputDialog dialog = new InputDialog(Ui.shell(), title, question, test.purpose(), null);
    if (dialog.open() == Window.OK && !dialog.getValue().strip().equals(test.purpose())) {
      String purpose = dialog.getValue().strip();
      change(
          title,
          (folder, model) -> TestListing.describe(folder, test.name(), purpose),
          suite -> {});
    }
  }

  void link(TestEntry test) {
    RequirementHome.attempt(
        RequirementChoice.TITLE,
        () ->
            RequirementChoice.ask(
                    session,
                    "The requirements that '" + test.name() + "' is a test of:",
                    Set.copyOf(test.links()))
                .ifPresent(
                    chosen ->
                        change(
                            RequirementChoice.TITLE,
                            (folder, model) ->
                                TestListing.link(folder, model, test.name(), List.copyOf(chosen)),
                            suite -> {})));
  }

  void delete(TestEntry test) {
    String title = "Delete Test";
    String question =
        LegacyActionTools.escapeMnemonics(
            "Delete "
                + test.name()
                + "?"
                + (test.generated()
                    ? ""
                    : " A copy of its file stays in the suite's folder 'previous'."));
    if (MessageDialog.open(
            MessageDialog.CONFIRM,
            Ui.shell(),
            title,
            question,
            SWT.NONE,
            "&Delete",
            IDialogConstants.CANCEL_LABEL)
        == 0) {
      change(title, (folder, model) -> TestListing.delete(folder, model, test.name()), suite -> {});
    }
  }

  private void change(
      String title, BiConsumer<SuiteFolder, LoadedModel> work, Consumer<OpenSuite> then) {
    if (PlainEditor.saveAll()) {
      SuiteDrafts.of(session).change(title, work, then);
    }
  }
}
