package org.covey.ui.suite;

import com.google.common.base.CaseFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.covey.frontend.file.FileErrors;
import org.covey.ui.look.CommandItem;
import org.covey.ui.look.EditCommand;
import org.covey.ui.look.Icons;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.covey.ui.testedit.StepCommands;
import org.covey.ui.testedit.StepEditor;
import org.eclipse.jface.action.IContributionItem;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.SWT;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.IViewSite;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.menus.CommandContributionItem;
import org.eclipse.ui.menus.CommandContributionItemParameter;
import org.eclipse.ui.operations.RedoActionHandler;
import org.eclipse.ui.operations.UndoActionHandler;

/** The Suite view's tool bar, the menu of its tests, and its part in the Edit menu. */
final class SuiteTools {
  private static final String COVEY = "org.covey.ui.";

  private SuiteTools() {}

  static void install(IViewSite site, TestList tests, StepsPane steps) {
    IActionBars bars = site.getActionBars();
    IToolBarManager tools = bars.getToolBarManager();
    for (List<String> group :
        List.of(
            List.of("newTest", "duplicateTest", "describeTest", "linkTest", "deleteTest"),
            List.of("ramp", "pulse", "holdUntil"),
            List.of("fillOutputs", "nextDifference"))) {
      tools.add(new Separator());
      for (String name : group) {
        CommandContributionItemParameter tool = parameter(site, name);
        tool.icon =
            Icons.of(
                name.equals("linkTest")
                    ? "requirement"
                    : CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, name));
        tools.add(new CommandContributionItem(tool));
      }
    }
    // The workbench asks a view's tools again only when they are used.
    Runnable ask =
        () -> Ui.later(() -> Stream.of(tools.getItems()).forEach(IContributionItem::update));
    Focus.suite().watch(tests.control(), any -> ask.run());
    Focus.watch(tests.control(), Session::checked, CheckedText.NOTHING, any -> ask.run());
    addMenu(site, tests);
    addEditCommands(bars, tests, steps);
    UndoActionHandler undo = new UndoActionHandler(site, steps.undo().get());
    RedoActionHandler redo = new RedoActionHandler(site, steps.undo().get());
    bars.setGlobalActionHandler(ActionFactory.UNDO.getId(), undo);
    bars.setGlobalActionHandler(ActionFactory.REDO.getId(), redo);
    steps
        .undo()
        .watch(
            tests.control(),
            context -> {
              undo.setContext(context);
              redo.setContext(context);
            });
  }

  private static CommandContributionItemParameter parameter(IViewSite site, String name) {
    return new CommandContributionItemParameter(
        site, null, COVEY + name, CommandContributionItem.STYLE_PUSH);
  }

  private static void addMenu(IViewSite site, TestList tests) {
    MenuManager menu = new MenuManager();
    for (String name :
        List.of(
            "newTest", "duplicateTest", "renameTest", "describeTest", "linkTest", "deleteTest")) {
      menu.add(new CommandContributionItem(parameter(site, name)));
    }
    menu.add(new Separator());
    menu.add(
        new CommandItem(
            "Edit Its File",
            () ->
                tests
                    .selected()
                    .ifPresent(
                        test ->
                            Navigation.open(
                                FileErrors.start(
                                    Focus.suite().get().orElseThrow().folder().fileOf(test))))));
    tests.control().setMenu(menu.createContextMenu(tests.control()));
    tests.control().addListener(SWT.Dispose, event -> menu.dispose());
  }

  private static void addEditCommands(IActionBars bars, TestList tests, StepsPane steps) {
    Map<ActionFactory, String> inList =
        Map.of(ActionFactory.DELETE, "deleteTest", ActionFactory.RENAME, "renameTest");
    Map<ActionFactory, Consumer<StepCommands>> inGrid =
        Map.of(
            ActionFactory.CUT, StepCommands::cut,
            ActionFactory.COPY, StepCommands::copy,
            ActionFactory.PASTE, StepCommands::paste,
            ActionFactory.DELETE, StepCommands::delete,
            ActionFactory.SELECT_ALL, StepCommands::selectAll,
            ActionFactory.RENAME, StepCommands::editCell);
    inGrid.forEach(
        (item, action) -> {
          Runnable command =
              () -> {
                if (!tests.control().isFocusControl()) {
                  steps.editor().map(StepEditor::commands).ifPresent(action);
                } else if (inList.containsKey(item)) {
                  TestCommands.run(inList.get(item));
                }
              };
          bars.setGlobalActionHandler(item.getId(), EditCommand.of(item.getId(), command));
        });
  }
}
