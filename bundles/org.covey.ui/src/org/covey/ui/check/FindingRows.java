package org.covey.ui.check;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.source.Location;
import org.covey.core.suite.InvariantVerdict;
import org.covey.core.suite.Status;
import org.covey.suite.ClaimEntry;
import org.covey.suite.FindingEntry;
import org.covey.suite.InvariantEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RequirementEntry;
import org.covey.ui.look.Colour;
import org.covey.ui.look.DetailList;
import org.covey.ui.look.StatusLook;
import org.covey.ui.look.Ui;
import org.covey.ui.navigation.Navigation;
import org.covey.ui.session.Focus;
import org.covey.ui.session.Session;
import org.covey.ui.simulate.SimulationView;
import org.covey.ui.simulate.Simulator;

/** The rows of the Findings view. A click on one that has a trace replays it in the simulator. */
public final class FindingRows {
  private final Session session;
  private final List<DetailList.Row> rows = new ArrayList<>();
  private final List<String> counts = new ArrayList<>();

  FindingRows(Session session) {
    this.session = session;
  }

  void add(List<InvariantEntry> invariants, List<FindingEntry> findings) {
    invariants.forEach(this::add);
    invariants.stream()
        .collect(Collectors.groupingBy(InvariantEntry::status, TreeMap::new, Collectors.counting()))
        .forEach(
            (status, count) -> counts.add(ReportPhrases.count(count, "invariant") + " " + status));
    List<FindingEntry> defects =
        findings.stream().filter(each -> !each.kind().equals(InvariantEntry.KIND)).toList();
    defects.forEach(each -> rows.add(rowOf(each, session.path(), Optional.of(session))));
    counts.add(
        defects.isEmpty()
            ? "no " + (invariants.isEmpty() ? "" : "other ") + "findings"
            : ReportPhrases.count(defects.size(), "finding"));
  }

  private void add(InvariantEntry invariant) {
    StatusLook look = lookOf(invariant.status());
    Optional<Runnable> replay =
        invariant.status() == InvariantVerdict.Result.REFUTED
            ? Optional.of(() -> simulate(session, invariant.initial(), invariant.trace()))
            : Optional.empty();
    rows.add(
        row(
            look.symbol() + " " + invariant.status(),
            look.ink(),
            claim(invariant.name(), invariant.requirements(), invariant.text()),
            invariant.reason(),
            invariant.at(session.path()),
            replay));
  }

  static StatusLook lookOf(InvariantVerdict.Result status) {
    return switch (status) {
      case PROVED -> StatusLook.of(Status.COVERED);
      case REFUTED -> new StatusLook("✗", Colour.ERROR, Colour.ERROR_FILL);
      case UNDECIDED -> StatusLook.of(Status.UNDECIDED);
    };
  }

  /** The finding was made on the subject. Its run is shown in the session, if that is open. */
  public static DetailList.Row rowOf(
      FindingEntry finding, Path subject, Optional<Session> session) {
    return row(
        (finding.isWarning() ? "⚠ " : "✗ ") + finding.kind(),
        finding.isWarning() ? Colour.UNDECIDED : Colour.ERROR,
        finding.message(),
        finding.message(),
        finding.at(subject),
        session.flatMap(open -> replayOf(finding, subject, open)));
  }

  private static Optional<Runnable> replayOf(FindingEntry finding, Path subject, Session session) {
    if (!finding.trace().isEmpty() && subject.equals(session.path())) {
      return Optional.of(
          () ->
              violationOf(finding, session)
                  .ifPresentOrElse(
                      Simulator.of(session)::showViolation,
                      () -> simulate(session, finding.initial(), finding.trace())));
    }
    return session
        .suite()
        .get()
        .flatMap(suite -> suite.test(finding.test()))
        .map(
            test ->
                () ->
                    Focus.step().set(Optional.of(new Focus.TestStep(test, test.steps(), finding))));
  }

  /** The verdict that a finding stands for, if that is a requirement's. */
  private static Optional<RequirementEntry> violationOf(FindingEntry finding, Session session) {
    return Stream.concat(
            session.checkRun().get().found().requirements().stream(),
            session.suite().get().stream().flatMap(suite -> suite.file().requirements().stream()))
        .filter(entry -> entry.asFinding(finding.test()).equals(finding))
        .findFirst();
  }

  void addAssumptions() {
    for (ClaimEntry claim :
        session.checked().get().model().map(ClaimEntry::assumptionsOf).orElse(List.of())) {
      rows.add(
          row(
              "assumed",
              Colour.MUTED,
              claim(claim.name(), claim.requirements(), claim.text()),
              "Every test keeps to this, and proofs rely on it.",
              claim.at(session.path()),
              Optional.empty()));
    }
  }

  private static String claim(String name, List<String> requirements, String text) {
    return name
        + requirements.stream().map(tag -> " @" + tag).collect(Collectors.joining())
        + ": "
        + text;
  }

  private static DetailList.Row row(
      String verdict,
      Colour ink,
      String text,
      String detail,
      Location at,
      Optional<Runnable> replay) {
    return new DetailList.Row(
        List.of(verdict, text, Navigation.name(at)),
        ink,
        detail,
        () -> {
          Navigation.select(at);
          replay.ifPresent(Runnable::run);
        },
        () -> Navigation.open(at));
  }

  static void simulate(
      Session session, Map<String, Object> initial, List<Map<String, Object>> trace) {
    Ui.showView(SimulationView.ID);
    Simulator.of(session).showTrace(initial, trace);
  }

  /** For example {@code 2 invariants proved, 1 invariant refuted, no other findings}. */
  String summary() {
    return String.join(", ", counts);
  }

  List<DetailList.Row> all() {
    return rows;
  }
}
