package org.covey.ui.requirements;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.covey.core.machine.Goal;
import org.covey.core.source.Location;
import org.covey.language.edit.RequirementEdits;
import org.covey.suite.LinkReview;
import org.covey.suite.RequirementEntry;
import org.covey.suite.SuiteFolder;
import org.covey.ui.export.Exports;
import org.covey.ui.link.LinkTarget;
import org.covey.ui.link.RequirementHome;
import org.covey.ui.look.Background;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.navigation.Suites;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.covey.ui.simulate.PlotView;
import org.covey.ui.simulate.Simulator;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/**
 * What the user can do with the requirements of a model.
 *
 * @param order the names as the view lists them
 */
record RequirementActions(Session session, List<String> order) {
  void edit(String name) {
    RequirementHome.attempt(
        "Edit Requirement", () -> new RequirementDialog(session, order, name).open());
  }

  void create() {
    RequirementHome.attempt(
        "New Requirement", () -> new RequirementDialog(session, List.of(), "").open());
  }

  void show(RequirementEntry refuted) {
    Simulator.of(session).showViolation(refuted);
  }

  void reveal(Goal element) {
    session.selectGoal(element.id(), this);
  }

  void showTest(String name) {
    Ui.showView(PlotView.ID);
    session
        .suite()
        .get()
        .flatMap(suite -> suite.test(name))
        .ifPresent(
            test -> Focus.step().set(Optional.of(new Focus.TestStep(test, test.steps(), this))));
  }

  void review(List<RequirementRow> rows) {
    SuiteFolder folder = session.suiteFolder();
    List<String> names = rows.stream().map(RequirementRow::name).toList();
    session
        .checked()
        .get()
        .model()
        .ifPresentOrElse(
            model ->
                Background.run(
                    "Mark as Reviewed",
                    () -> LinkReview.mark(folder, model, names),
                    any -> Suites.adoptBeside(session)),
            () -> Ui.refuse("Mark as Reviewed", "The model has errors. Mend them first."));
  }

  private void delete(List<RequirementRow> rows) {
    Set<String> names = rows.stream().map(RequirementRow::name).collect(Collectors.toSet());
    String question =
        "Delete %s? Tags that name it stay."
            .formatted(rows.size() == 1 ? rows.get(0).name() : rows.size() + " requirements");
    if (MessageDialog.openConfirm(
        Ui.shell(),
        "Delete",
        question.replace("name it", rows.size() == 1 ? "name it" : "name them"))) {
      RequirementHome.attempt(
          "Delete",
          () ->
              new RequirementHome(session).edit(source -> RequirementEdits.remove(source, names)));
    }
  }

  /** The context menu for the chosen rows. */
  void fill(Menu menu, List<RequirementRow> rows) {
    List<RequirementRow> stated =
        rows.stream().filter(row -> !row.written().at().equals(Location.NONE)).toList();
    if (rows.size() == 1) {
      RequirementRow row = rows.get(0);
      Ui.item(menu, row.isFormal() ? "Edit…\tEnter" : "Formalise…\tEnter", () -> edit(row.name()));
      row.violation().ifPresent(entry -> Ui.item(menu, "Show the Violation", () -> show(entry)));
      stated.forEach(
          any -> Ui.item(menu, "Show in Source", () -> Navigation.open(row.written().at())));
    }
    if (!rows.isEmpty()) {
      fillLinks(menu, rows);
    }
    if (rows.stream().anyMatch(RequirementRow::needsReview)) {
      Ui.item(menu, "Mark as Reviewed", () -> review(rows));
    }
    if (!stated.isEmpty()) {
      Ui.item(menu, "Delete…", () -> delete(stated));
    }
    if (!rows.isEmpty()) {
      new MenuItem(menu, SWT.SEPARATOR);
    }
    Ui.item(menu, "New Requirement…", this::create);
    Ui.item(menu, "Import Requirements…", () -> RequirementImports.ask(session));
    Ui.item(menu, "Export Requirements…", () -> Exports.askForRequirements(session));
  }

  private void fillLinks(Menu menu, List<RequirementRow> rows) {
    List<String> names = rows.stream().map(RequirementRow::name).toList();
    LinkTarget.selected(session)
        .ifPresent(
            target ->
                Ui.item(menu, "Link to " + target.subject().brief(), () -> target.link(names)));
    if (rows.size() == 1 && !rows.get(0).elements().isEmpty()) {
      MenuItem unlink = new MenuItem(menu, SWT.CASCADE);
      unlink.setText("Unlink from");
      unlink.setMenu(new Menu(unlink));
      for (Goal element : rows.get(0).elements()) {
        Ui.item(
            unlink.getMenu(), RequirementRow.labelOf(element), () -> unlink(element, names.get(0)));
      }
    }
  }

  private void unlink(Goal element, String requirement) {
    LinkTarget.ofGoal(session, element.id())
        .or(
            () ->
                session.holds(element.at())
                    ? LinkTarget.at(session, element.at().offset())
                    : Optional.empty())
        .ifPresentOrElse(
            target -> target.unlink(requirement),
            () -> Ui.refuse("Unlink", "Remove the tag in the text."));
  }
}
