package org.covey.ui.check;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.api.request.Result;
import org.covey.core.source.Location;
import org.covey.core.suite.InvariantVerdict;
import org.covey.suite.ErrorEntry;
import org.covey.suite.FindingEntry;
import org.covey.suite.InvariantEntry;
import org.covey.suite.SuiteFile;
import org.covey.ui.look.ActionLinks.Offer;
import org.covey.ui.look.DetailList;
import org.covey.ui.look.ListingView;
import org.covey.ui.session.CheckRun;
import org.covey.ui.session.CheckedText;
import org.covey.ui.session.Coverage;
import org.covey.ui.session.Focus;
import org.covey.ui.session.OpenSuite;
import org.covey.ui.session.Session;
import org.eclipse.swt.widgets.Composite;

/** The verdict on each invariant, the model's defects, and the assumptions that they rest on. */
public final class FindingsView extends ListingView {
  public static final String ID = "org.covey.ui.findings";

  @Override
  public void createPartControl(Composite parent) {

    createPanel(
        parent,
        new DetailList.Column("Verdict", 2),
        new DetailList.Column("Invariant or defect", 8),
        new DetailList.Column("Place", 3));
    Focus.watch(parent, Session::checkRun, CheckRun.NONE, any -> update());
    Focus.watch(parent, Session::coverage, Coverage.NONE, any -> update());
    Focus.watch(parent, session -> session.checked(), CheckedText.NOTHING, any -> update());
  }

  private void update() {
    Focus.session()
        .ifPresentOrElse(
            this::show,
            () -> show("Open a model to check its invariants and tables.", List.of(), List.of()));
  }

  private void show(Session session) {
    CheckRun checkRun = session.checkRun().get();
    Optional<SuiteFile> recorded = session.suite().get().map(OpenSuite::file);
    Optional<SuiteFile> suite = recorded.filter(any -> !session.isSuiteStale());
    FindingRows rows = new FindingRows(session);
    String text =
        "Check the model to prove or refute its invariants, and to find the defects of its tables.";
    if (checkRun.isOf(session.checked().get())) {
      rows.add(
          withRefuted(checkRun.found().invariants(), suite),
          withUnchecked(checkRun.found().findings(), suite, session.path()));
      text =
          checkRun.job().isPresent()
              ? "Checking…"
              : checkRun.failure().isEmpty()
                  ? rows.summary()
                      + (checkRun.found().errors() == null ? "\n" + Result.Checked.CAVEAT : "")
                  : checkRun.failure();
    } else if (suite
        .filter(file -> !file.invariants().isEmpty() || !file.allFindings().isEmpty())
        .isPresent()) {
      rows.add(suite.get().invariants(), suite.get().allFindings());
      text = "From the suite: " + rows.summary();
    } else if (recorded.filter(file -> !file.findings().isEmpty()).isPresent()) {
      // A stale proof says nothing, but a defect stands until a replay clears it.
      rows.add(
          recorded.get().invariants().stream().filter(FindingsView::isRefuted).toList(),
          recorded.get().findings());
      text = "Before the model changed: " + rows.summary();
    }
    rows.addAssumptions();
    show(text, offersFor(session), rows.all());
  }

  /** A check may run out of time on an invariant that a test breaks. */
  private static List<InvariantEntry> withRefuted(
      List<InvariantEntry> checked, Optional<SuiteFile> suite) {
    return checked.stream()
        .map(
            each ->
                suite.stream()
                    .flatMap(file -> file.invariants().stream())
                    .filter(
                        known ->
                            known.name().equals(each.name())
                                && isRefuted(known)
                                && !isRefuted(each))
                    .findFirst()
                    .orElse(each))
        .toList();
  }

  private static boolean isRefuted(InvariantEntry invariant) {
    return invariant.status() == InvariantVerdict.Result.REFUTED;
  }

  /** A check does not look for what generating has found, and must not seem to clear it. */
  private static List<FindingEntry> withUnchecked(
      List<FindingEntry> checked, Optional<SuiteFile> suite, Path model) {
    Set<Location> places =
        checked.stream()
            .filter(each -> each.isFault() || each.kind().equals(ErrorEntry.KIND))
            .map(each -> each.at(model))
            .collect(Collectors.toSet());
    return Stream.concat(
            checked.stream(),
            suite.stream()
                .flatMap(file -> file.allFindings().stream())
                .filter(each -> !each.isFault() || !places.contains(each.at(model))))
        .toList();
  }

  private static List<Offer> offersFor(Session session) {
    List<Offer> offers = new ArrayList<>();
    offers.add(
        session
            .checkRun()
            .get()
            .job()
            .map(job -> new Offer("Cancel", job::cancel))
            .orElse(new Offer("Check the model", () -> CheckRuns.start(session))));
    if (session.checkRun().get().job().isEmpty()) {
      offers.add(new Offer(ErrorsView.OFFER, () -> CheckRuns.startWithErrors(session)));
    }
    if (!session.frontEnd().isWrittenInLanguage()) {
      offers.add(
          new Offer("Edit assumptions and invariants", () -> CheckRuns.editRequirements(session)));
    }
    return offers;
  }
}
