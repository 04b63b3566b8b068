package org.covey.ui.check;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.covey.core.source.Location;
import org.covey.core.suite.InvariantVerdict.Result;
import org.covey.suite.ErrorEntry;
import org.covey.ui.look.ActionLinks.Offer;
import org.covey.ui.look.DetailList;
import org.covey.ui.look.ListingView;
import org.covey.ui.look.StatusLook;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.session.CheckRun;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.eclipse.swt.widgets.Composite;

/** Each operation that could go wrong, the refuted first. A click on one replays its trace. */
public final class ErrorsView extends ListingView {
  public static final String ID = "org.covey.ui.errors";
  static final String OFFER = "Check for run-time errors";

  @Override
  public void createPartControl(Composite parent) {
    createPanel(
        parent,
        new DetailList.Column("Verdict", 2),
        new DetailList.Column("Kind", 2),
        new DetailList.Column("Operation", 6),
        new DetailList.Column("Place", 3));
    Focus.watch(parent, Session::checkRun, CheckRun.NONE, any -> update());
    Focus.watch(parent, session -> session.checked(), CheckedText.NOTHING, any -> update());
  }

  private void update() {
    Focus.session()
        .ifPresentOrElse(
            this::show,
            () -> show("Open a model to check it for run-time errors.", List.of(), List.of()));
  }

  private void show(Session session) {
    CheckRun run = session.checkRun().get();
    Optional<List<ErrorEntry>> errors = run.errorsOf(session.checked().get());
    String text =
        errors
            .map(found -> summary(found) + "\n" + ErrorEntry.UNCHECKED)
            .orElse(
                "Prove that no division, index, pointer, sum or conversion goes wrong, or see a run in which one does.");
    if (run.job().isPresent()) {
      text = "Checking…";
    } else if (!run.failure().isEmpty() && run.isOf(session.checked().get())) {
      text = run.failure();
    }
    Offer next =
        run.job()
            .map(job -> new Offer("Cancel", job::cancel))
            .orElse(new Offer(OFFER, () -> CheckRuns.startWithErrors(session)));
    show(
        text,
        List.of(next),
        errors.orElse(List.of()).stream()
            .sorted(Comparator.comparing(ErrorEntry::status, ErrorEntry.WORST_FIRST))
            .map(error -> rowOf(error, session))
            .toList());
  }

  private static String summary(List<ErrorEntry> errors) {
    List<Result> statuses = errors.stream().map(ErrorEntry::status).toList();
    return errors.isEmpty()
        ? ErrorEntry.NONE
        : statuses.stream()
            .distinct()
            .sorted(ErrorEntry.WORST_FIRST)
            .map(status -> Collections.frequency(statuses, status) + " " + status)
            .collect(
                Collectors.joining(
                    ", ", "", statuses.contains(Result.REFUTED) ? ". " + ErrorEntry.MASKING : ""));
  }

  private static DetailList.Row rowOf(ErrorEntry error, Session session) {
    StatusLook look = FindingRows.lookOf(error.status());
    Location at = error.at(session.path());
    return new DetailList.Row(
        List.of(
            look.symbol() + " " + error.status(),
            error.kind().toString(),
            error.operation(),
            Navigation.name(at)),
        look.ink(),
        error.reason(),
        () -> {
          Navigation.select(at);
          if (error.isRefuted()) {
            FindingRows.simulate(session, error.initial(), error.trace());
          }
        },
        () -> Navigation.open(at));
  }
}
