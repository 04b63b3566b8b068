package org.covey.ui.requirements;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.suite.RequirementVerdict;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RequirementEntry;
import org.covey.ui.check.CheckRuns;
import org.covey.ui.check.FindingsView;
import org.covey.ui.export.Exports;
import org.covey.ui.look.ActionLinks;
import org.covey.ui.look.Background;
import org.covey.ui.look.Colour;
import org.covey.ui.look.Ui;
import org.covey.ui.session.CheckRun;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.part.ViewPart;

/** The requirements of the model in front, each with its verdict, its tests and its links. */
@SuppressWarnings("NullAway.Init") // The workbench has the controls made before it asks anything.
public final class RequirementsView extends ViewPart {
  public static final String ID = CheckRuns.REQUIREMENTS_VIEW;
  private static final int LONGER = 5;
  private static final int FILTER_WIDTH = 90;

  private Label heading;
  private ActionLinks offers;
  private Text filter;
  private SashForm body;
  private RequirementList list;
  private RequirementDetails details;
  private RequirementSurvey survey = RequirementSurvey.NONE;
  private Optional<Session> surveyed = Optional.empty();
  private String obstacle = "";
  private int latest;

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    Composite top = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults()
        .numColumns(3)
        .spacing(8, 0)
        .extendedMargins(0, 4, 0, 0)
        .applyTo(top);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(top);
    heading = Ui.heading(top);
    offers = new ActionLinks(top).compact();
    filter = new Text(top, SWT.SEARCH | SWT.ICON_CANCEL);
    filter.setMessage("Filter");
    GridDataFactory.swtDefaults().hint(FILTER_WIDTH, SWT.DEFAULT).applyTo(filter);
    body = new SashForm(parent, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(body);
    list = new RequirementList(body);
    details = new RequirementDetails(body);
    body.setWeights(58, 42);
    listen();
    Focus.watch(parent, Session::checkRun, CheckRun.NONE, any -> survey());
    Focus.watch(parent, Session::suite, Optional.empty(), any -> survey());
    Focus.watch(parent, Session::coverage, Coverage.NONE, any -> survey());
    Focus.watch(parent, Session::checked, CheckedText.NOTHING, any -> survey());
  }

  private void listen() {
    Control table = list.control();
    filter.addListener(SWT.Modify, event -> show());
    Colour.follow(details.control(), this::showDetails);
    table.addListener(
        SWT.Selection,
        event -> {
          showDetails();
          single()
              .flatMap(RequirementRow::violation)
              .ifPresent(refuted -> actions().ifPresent(them -> them.show(refuted)));
        });
    table.addListener(
        SWT.DefaultSelection,
        event -> single().ifPresent(row -> actions().ifPresent(them -> them.edit(row.name()))));
    Menu menu = new Menu(table);
    menu.addListener(
        SWT.Show,
        event -> {
          Stream.of(menu.getItems()).forEach(Widget::dispose);
          actions().ifPresent(them -> them.fill(menu, list.chosen()));
        });
    table.setMenu(menu);
  }

  private Optional<RequirementActions> actions() {
    return surveyed.map(
        session ->
            new RequirementActions(
                session, list.rows().stream().map(RequirementRow::name).toList()));
  }

  private Optional<RequirementRow> single() {
    return Optional.of(list.chosen()).filter(rows -> rows.size() == 1).map(rows -> rows.get(0));
  }

  /** One change of a session sets several of its values, so the work waits for the last. */
  private void survey() {
    int turn = ++latest;
    if (!surveyed.equals(Focus.session())) {
      surveyed = Focus.session();
      take(turn, RequirementSurvey.NONE, "Reading the model…");
    }
    Ui.later(
        () ->
            surveyed
                .filter(
                    session ->
                        turn == latest && !session.checked().get().equals(CheckedText.NOTHING))
                .map(RequirementSurvey.Sources::of)
                .ifPresent(
                    sources ->
                        Background.run(
                            "Listing the requirements",
                            () -> RequirementSurvey.of(sources),
                            made -> take(turn, made, ""),
                            reason ->
                                take(turn, survey.outdated(), "The text has a syntax error."))));
  }

  private void take(int turn, RequirementSurvey next, String problem) {
    if (turn == latest && !body.isDisposed()) {
      survey = next;
      obstacle = problem;
      show();
    }
  }

  private void show() {
    boolean isEmpty = survey.rows().isEmpty();
    Ui.setText(
        heading, surveyed.map(this::summary).orElse("Open a model to see its requirements."));
    offers.show(surveyed.map(this::offersFor).orElse(List.of()));
    Ui.setShown(filter, !isEmpty);
    Ui.setShown(body, !isEmpty);
    list.show(
        survey.rows().stream().filter(row -> row.matches(filter.getText())).toList(),
        survey.hasTests());
    showDetails();
  }

  private void showDetails() {
    actions()
        .ifPresent(
            them ->
                single()
                    .ifPresentOrElse(
                        row -> details.show(them, row, survey.hasTests()),
                        () -> details.showOverview(them, survey.unlinked())));
  }

  private String summary(Session session) {
    CheckRun check = session.checkRun().get();
    if (!obstacle.isEmpty()) {
      return obstacle;
    } else if (survey.rows().isEmpty()) {
      return "This model has no requirements yet.";
    } else if (check.job().isPresent()) {
      return "Checking…";
    }
    return check.isOf(session.checked().get()) && !check.failure().isEmpty()
        ? check.failure()
        : survey.summary();
  }

  private List<ActionLinks.Offer> offersFor(Session session) {
    List<ActionLinks.Offer> next = new ArrayList<>();
    CheckRun check = session.checkRun().get();
    long others =
        check.found().findings().stream()
            .filter(each -> !each.kind().equals(RequirementEntry.KIND))
            .count();
    if (others > 0 && check.isOf(session.checked().get())) {
      next.add(
          new ActionLinks.Offer(
              ReportPhrases.count(others, "other finding"), () -> Ui.showView(FindingsView.ID)));
    }
    if (!survey.rows().isEmpty()) {
      next.add(
          check
              .job()
              .map(job -> new ActionLinks.Offer("Cancel", job::cancel))
              .orElseGet(() -> checkOffer(session)));
    }
    next.add(
        new ActionLinks.Offer("New…", () -> new RequirementActions(session, List.of()).create()));
    next.add(new ActionLinks.Offer("Import…", () -> RequirementImports.ask(session)));
    if (!survey.rows().isEmpty()) {
      next.add(new ActionLinks.Offer("Export…", () -> Exports.askForRequirements(session)));
    }
    return next;
  }

  /** More time, if the latest check has run out of it. */
  private static ActionLinks.Offer checkOffer(Session session) {
    CheckRun check = session.checkRun().get();
    Duration longer = check.budget().multipliedBy(LONGER);
    return check.isOf(session.checked().get())
            && check.found().requirements().stream()
                .anyMatch(each -> each.status() == RequirementVerdict.Result.UNDECIDED)
        ? new ActionLinks.Offer(
            "Check for " + longer.toSeconds() + " s", () -> CheckRuns.start(session, longer))
        : new ActionLinks.Offer("Check", () -> CheckRuns.start(session));
  }

  /** GTK chooses the first row of a table that gets the focus, so the view takes it. */
  @Override
  public void setFocus() {
    body.getParent().forceFocus();
  }
}
