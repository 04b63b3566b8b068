package org.covey.api.usecase;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.machine.Machine;
import org.covey.core.suite.SearchOptions;
import org.covey.core.task.CancellationToken;
import org.covey.engine.check.EndlessSteps;
import org.covey.engine.check.TableCheck;
import org.covey.engine.check.TableFinding;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.covey.suite.ClaimEntry;
import org.covey.suite.ErrorEntry;
import org.covey.suite.FindingEntry;
import org.covey.suite.InvariantEntry;
import org.covey.suite.PlaceEntry;
import org.covey.suite.RequirementEntry;

/** Decides a model's invariants and requirements, and looks for its other defects. */
final class ModelCheck {
  private ModelCheck() {}

  static Result run(ModelContext context, Request.Check request) {
    // One who watches the tables cancels at the next edit, and has no use for the rest.
    CancellationToken outdated =
        request.preview() && !request.errors() ? context.cancellation() : CancellationToken.NEVER;
    LoadedModel model;
    try {
      model = context.loadUnless(outdated);
    } catch (CancellationException stopped) {
      return Result.Checked.of(List.of());
    }
    Machine machine = model.machine();
    if (request.preview()) {
      Result.Checked quick = Result.Checked.of(findings(TableCheck.quick(machine), model));
      context.send(new Event.Previewed(quick));
      if (outdated.isCancelled()) {
        return quick;
      }
    }
    SearchOptions search = context.inTimeLeft(request.search());
    long started = System.nanoTime();
    // Run-time errors come last, with at least half of the time.
    Duration time = search.budget().dividedBy(request.errors() ? 2 : 1);
    CancellationToken inTime =
        search.effort().isPresent() ? context.cancellation() : context.cancellation().orAfter(time);
    Duration share = time.dividedBy(machine.structure().tables().isEmpty() ? 1 : 2);
    ClaimDecision.Verdicts claims =
        new ClaimDecision(context, model).all(List.of(), search.withBudget(share));
    List<FindingEntry> findings =
        new ArrayList<>(findings(TableCheck.full(machine, inTime), model));
    if (!request.errors()) {
      findings.addAll(findings(EndlessSteps.in(machine, inTime), model));
    }
    findings.addAll(InvariantEntry.findingsOf(claims.invariants()));
    findings.addAll(RequirementEntry.findingsOf(claims.requirements()));
    List<ErrorEntry> errors = null;
    if (request.errors()) {
      Duration left =
          Collections.max(List.of(time, search.budget().minusNanos(System.nanoTime() - started)));
      errors = RunTimeErrors.decide(context, model, search.withBudget(left));
      RunTimeErrors.addTo(findings, errors);
    }
    findings.addAll(FindingEntry.standInsOf(model));
    return new Result.Checked(
        findings,
        ClaimEntry.assumptionsOf(model),
        claims.invariants(),
        claims.requirements(),
        errors);
  }

  private static List<FindingEntry> findings(List<TableFinding> found, LoadedModel model) {
    return found.stream().map(finding -> entry(finding, model)).toList();
  }

  private static FindingEntry entry(TableFinding found, LoadedModel model) {
    Map<String, Object> witness = new LinkedHashMap<>();
    found
        .witness()
        .forEach(
            value ->
                witness.put(value.name(), ValueText.toJson(value.port().domain(), value.value())));
    FindingEntry finding =
        new FindingEntry(
            found.kind().toString(),
            found.table(),
            found.columns(),
            witness,
            found.box().stream()
                .map(side -> new FindingEntry.Side(side.variable(), side.rows()))
                .toList(),
            found.message(),
            found.reachable().toString(),
            Map.of(),
            List.of(),
            "",
            PlaceEntry.sourceOf(found.at(), model.source().path()),
            found.at().line(),
            found.at().column(),
            found.at().block());
    return found.trace().map(trace -> finding.withTrace(model, trace)).orElse(finding);
  }
}
