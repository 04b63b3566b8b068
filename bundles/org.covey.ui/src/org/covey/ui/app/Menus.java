package org.covey.ui.app;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.covey.ui.check.ErrorsView;
import org.covey.ui.check.FindingsView;
import org.covey.ui.compare.ChangesView;
import org.covey.ui.experiment.ExperimentView;
import org.covey.ui.generate.GenerationView;
import org.covey.ui.look.Ui;
import org.covey.ui.mutate.MutantsView;
import org.covey.ui.navigation.ModelsView;
import org.covey.ui.navigation.ProblemsView;
import org.covey.ui.requirements.RequirementsView;
import org.covey.ui.run.RunView;
import org.covey.ui.simulate.PlotView;
import org.covey.ui.simulate.SimulationView;
import org.covey.ui.suite.MatrixView;
import org.covey.ui.suite.SuiteView;
import org.covey.ui.wizard.NewModelWizard;
import org.covey.ui.wizard.NewProjectWizard;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IContributionItem;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.application.ActionBarAdvisor;
import org.eclipse.ui.application.IActionBarConfigurer;
import org.eclipse.ui.menus.CommandContributionItem;
import org.eclipse.ui.menus.CommandContributionItemParameter;
import org.eclipse.ui.wizards.newresource.BasicNewFileResourceWizard;
import org.eclipse.ui.wizards.newresource.BasicNewFolderResourceWizard;
import org.jspecify.annotations.Nullable;

/**
 * The menu bar. The menus have ids of their own, so that the platform's bundles find no place to
 * add items that do nothing here.
 */
final class Menus extends ActionBarAdvisor {
  private static final String COVEY = "org.covey.ui.";

  private final IWorkbenchWindow window;

  Menus(IActionBarConfigurer configurer) {
    super(configurer);
    window = configurer.getWindowConfigurer().getWindow();
  }

  @Override
  protected void fillMenuBar(IMenuManager bar) {
    bar.add(
        menu(
            "&File",
            List.of(
                List.of(newMenu(), own("openFile"), own("openFolder")),
                stock(ActionFactory.CLOSE, ActionFactory.CLOSE_ALL),
                stock(
                    ActionFactory.SAVE,
                    ActionFactory.SAVE_AS,
                    ActionFactory.SAVE_ALL,
                    ActionFactory.REVERT),
                List.of(own("import"), own("importRequirements"), own("export")),
                stock(ActionFactory.QUIT))));
    bar.add(
        menu(
            "&Edit",
            List.of(
                stock(ActionFactory.UNDO, ActionFactory.REDO),
                stock(
                    ActionFactory.CUT,
                    ActionFactory.COPY,
                    ActionFactory.PASTE,
                    ActionFactory.DELETE,
                    ActionFactory.SELECT_ALL),
                stock(ActionFactory.FIND, ActionFactory.RENAME),
                List.of(own("complete"), own("definition"), own("format"), own("comment")))));
    bar.add(
        menu(
            "&Model",
            List.of(
                List.of(own("generate"), own("check"), own("checkErrors"), own("experiment")),
                List.of(own("link"), own("requirements"), own("controller"), own("simulink")),
                List.of(
                    menu(
                        "Com&pare With",
                        List.of(
                            List.of(own("compareFile"), own("compareSaved"), own("compareGit"))))),
                List.of(own("simulate"), own("step"), own("stepBack"), own("breakpoint")))));
    bar.add(suiteMenu());
    bar.add(
        menu(
            "&Window",
            List.of(
                List.of(checked("modelling"), checked("testing")),
                views(ModelsView.ID, IPageLayout.ID_OUTLINE, PropertiesView.ID, ProblemsView.ID),
                views(
                    RequirementsView.ID,
                    SuiteView.ID,
                    MatrixView.ID,
                    GenerationView.ID,
                    RunView.ID,
                    MutantsView.ID,
                    FindingsView.ID,
                    ChangesView.ID,
                    ErrorsView.ID,
                    SimulationView.ID,
                    PlotView.ID,
                    ExperimentView.ID),
                List.of(
                    own("darkTheme"),
                    item(ActionFactory.RESET_PERSPECTIVE),
                    item(ActionFactory.PREFERENCES)))));
    bar.add(
        menu(
            "&Help",
            List.of(List.of(own("welcome"), own("tutorial"), own("manual")), List.of(about()))));
  }

  private MenuManager suiteMenu() {
    return menu(
        "&Suite",
        List.of(
            List.of(
                own("newTest"),
                own("addLog"),
                own("duplicateTest"),
                own("renameTest"),
                own("describeTest"),
                own("linkTest"),
                own("deleteTest")),
            List.of(
                menu(
                    "&Write into the Cell",
                    List.of(List.of(own("ramp"), own("pulse"), own("holdUntil"), own("expect")))),
                own("fillOutputs"),
                own("nextDifference")),
            List.of(own("replay"), own("runOnCode"), own("runAgainst")),
            List.of(own("mutate"), own("reduce")),
            List.of(own("report"), own("export"))));
  }

  /** By its id, macOS moves it to the application's menu. */
  private IContributionItem about() {
    CommandContributionItemParameter about = parameter(COVEY + "about", null);
    about.id = ActionFactory.ABOUT.getId();
    return new CommandContributionItem(about);
  }

  private IContributionItem newMenu() {
    return menu(
        "&New",
        List.of(
            List.of(
                new CommandContributionItem(wizard(NewModelWizard.CHART_ID, "&Chart…")),
                new CommandContributionItem(wizard(NewModelWizard.TABLE_ID, "&Table…"))),
            List.of(
                new CommandContributionItem(wizard(NewProjectWizard.ID, "&Project…")),
                new CommandContributionItem(
                    wizard(BasicNewFolderResourceWizard.WIZARD_ID, "F&older…")),
                new CommandContributionItem(
                    wizard(BasicNewFileResourceWizard.WIZARD_ID, "&File…")))));
  }

  private static MenuManager menu(String title, List<List<IContributionItem>> groups) {
    MenuManager menu = new MenuManager(title, COVEY + "menu." + Action.removeMnemonics(title));
    for (List<IContributionItem> group : groups) {
      menu.add(new Separator());
      group.forEach(menu::add);
    }
    return menu;
  }

  private List<IContributionItem> stock(ActionFactory... factories) {
    return Stream.of(factories).map(this::item).toList();
  }

  private IContributionItem item(ActionFactory factory) {
    IAction action = getAction(factory.getId());
    if (action == null) {
      action = factory.create(window);
      register(action);
    }
    return new ActionContributionItem(action);
  }

  private List<IContributionItem> views(String... ids) {
    return Stream.of(ids).map(this::view).toList();
  }

  private IContributionItem view(String id) {
    var view = window.getWorkbench().getViewRegistry().find(id);
    IAction show = Ui.action(view.getLabel(), () -> Ui.activateView(id));
    show.setImageDescriptor(view.getImageDescriptor());
    return new ActionContributionItem(show);
  }

  private IContributionItem checked(String name) {
    CommandContributionItemParameter item = parameter(COVEY + name, null);
    item.style = CommandContributionItem.STYLE_CHECK;
    return new CommandContributionItem(item);
  }

  private CommandContributionItemParameter wizard(String id, String label) {
    CommandContributionItemParameter wizard = parameter(IWorkbenchCommandConstants.FILE_NEW, label);
    wizard.parameters = Map.of(IWorkbenchCommandConstants.FILE_NEW_PARM_WIZARDID, id);
    wizard.icon = window.getWorkbench().getNewWizardRegistry().findWizard(id).getImageDescriptor();
    return wizard;
  }

  private IContributionItem own(String name) {
    return new CommandContributionItem(parameter(COVEY + name, null));
  }

  private CommandContributionItemParameter parameter(String id, @Nullable String label) {
    CommandContributionItemParameter parameter =
        new CommandContributionItemParameter(window, null, id, CommandContributionItem.STYLE_PUSH);
    parameter.label = label;
    return parameter;
  }
}
