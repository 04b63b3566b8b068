package org.covey.ui.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.covey.api.request.BehaviourDiff;
import org.covey.api.request.Result;
import org.covey.report.diagram.paint.StatusBadge;
import org.covey.suite.rules.RuleDifference;
import org.covey.ui.look.ActionLinks.Offer;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DetailList;
import org.covey.ui.look.ListingView;
import org.covey.ui.look.StatusLook;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.session.Session;
import org.covey.ui.simulate.SimulationView;
import org.covey.ui.simulate.Simulator;
import org.eclipse.swt.widgets.Composite;

/** What differs between two versions of a model, and whether they behave alike. */
public final class ChangesView extends ListingView {
  public static final String ID = "org.covey.ui.changes";

  @Override
  public void createPartControl(Composite parent) {
    createPanel(
        parent,
        new DetailList.Column("Change", 2),
        new DetailList.Column("Part", 8),
        new DetailList.Column("Place", 3));
    VersionComparison.SHOWN.watch(
        parent,
        shown ->
            shown.ifPresentOrElse(
                this::show,
                () ->
                    show(
                        "Choose Model > Compare With to see what has changed.",
                        List.of(),
                        List.of())));
  }

  private void show(VersionComparison comparison) {
    List<DetailList.Row> rows = new ArrayList<>();
    comparison
        .result()
        .ifPresent(
            result -> {
              result
                  .mismatches()
                  .forEach(text -> rows.add(remark("✗ mismatch", Colour.ERROR, text)));
              result.notes().forEach(text -> rows.add(remark("note", Colour.MUTED, text)));
            });
    comparison.changes().forEach(change -> rows.add(rowOf(change, comparison)));
    show(comparison.title() + ". " + verdictOf(comparison), offersFor(comparison), rows);
  }

  private static String verdictOf(VersionComparison comparison) {
    if (comparison.isOutdated()) {
      return "The model has changed since they were compared.";
    }
    return comparison.isRunning()
        ? "Comparing their behaviour…"
        : comparison.result().map(Result.Diffed::verdictInWords).orElse(comparison.failure());
  }

  private static List<Offer> offersFor(VersionComparison comparison) {
    List<Offer> offers = new ArrayList<>();
    for (BehaviourDiff.ModelTrace run :
        comparison
            .result()
            .filter(any -> !comparison.isOutdated())
            .map(result -> result.behaviour().traces())
            .orElse(List.of())) {
      offers.add(
          new Offer(
              "Simulate the " + run.side(),
              () ->
                  comparison.with(
                      run.side().equals("old"),
                      session -> {
                        Ui.showView(SimulationView.ID);
                        Simulator.of(session).showTrace(run.initial(), run.trace());
                      })));
    }
    offers.add(new Offer("Show the old", () -> comparison.with(true, session -> {})));
    offers.add(
        comparison.isRunning()
            ? new Offer("Cancel", comparison::cancel)
            : new Offer("Compare again", comparison::again));
    offers.add(new Offer("End", VersionComparison::end));
    return offers;
  }

  private static DetailList.Row remark(String kind, Colour ink, String text) {
    return new DetailList.Row(List.of(kind, text, ""), ink, text, () -> {}, () -> {});
  }

  private static DetailList.Row rowOf(RuleDifference change, VersionComparison comparison) {
    StatusLook look = StatusLook.of(StatusBadge.of(change.change()));
    boolean isRemoved = change.now() == null;
    String goal = isRemoved ? change.goalBefore() : change.goalNow();
    Consumer<Session> select =
        session -> {
          if (goal.isEmpty()) {
            Navigation.select(change.at());
          } else {
            session.selectGoal(goal, ChangesView.class);
          }
        };
    return new DetailList.Row(
        List.of(
            look.symbol() + " " + change.change(),
            change.kind() + " " + change.label(),
            Navigation.name(change.at())),
        look.ink(),
        change.summary(),
        () -> comparison.with(isRemoved, select),
        () -> comparison.with(isRemoved, session -> Navigation.open(change.at())));
  }
}
