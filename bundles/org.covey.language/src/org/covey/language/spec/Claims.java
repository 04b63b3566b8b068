package org.covey.language.spec;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.Assumptions;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Monitor;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Specification;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Tag;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.covey.language.lower.ExprLowering;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.ProblemLog;
import org.covey.language.lower.Purity;
import org.covey.language.model.Data;
import org.covey.language.model.Event;
import org.covey.language.model.Reference;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/** Lowers a model's assumptions and invariants, and joins them to its machine. */
public final class Claims {
  private record Stated(Claim claim, Expr condition, PreviousValues past) {}

  private final Lowering lowering;
  private final List<Stated> assumptions = new ArrayList<>();
  private final List<Stated> invariants = new ArrayList<>();
  private final PreviousValues pastOfAssumptions;

  public Claims(Lowering lowering) {
    this.lowering = lowering;
    pastOfAssumptions = new PreviousValues(lowering);
    PreviousValues.refuseElsewhere(lowering);
  }

  /** Reports what is wrong with it. */
  public void lower(org.covey.language.model.Claim written) {
    ProblemLog.attempt(() -> lowered(written))
        .ifPresent((written.isInvariant() ? invariants : assumptions)::add);
  }

  private Stated lowered(org.covey.language.model.Claim written) {
    PreviousValues past = written.isInvariant() ? pastOfAssumptions.another() : pastOfAssumptions;
    refuseBroadcasts(written);
    Expr condition =
        new ExprLowering(lowering, past.functions(), false).bool(written.getCondition());
    Claim claim =
        new Claim(
            written.getName(),
            lowering.source().textOf(written.getCondition()),
            written.getTags().stream().distinct().toList(),
            lowering.source().locationOfName(written));
    return new Stated(claim, condition, past);
  }

  private void refuseBroadcasts(EObject claim) {
    for (Reference name : EcoreUtil2.getAllContentsOfType(claim, Reference.class)) {
      if (lowering.names().resolve(name).found().orElse(null) instanceof Event event
          && !event.isInput()
          && event.getSource() == null) {
        throw lowering.reject(
            name, "a broadcast event has no value; name an input event, or a state");
      }
    }
  }

  /** The machine is complete but for this. */
  public Machine addTo(Machine machine, List<Tag> tags) {
    if (assumptions.isEmpty() && invariants.isEmpty() && tags.isEmpty()) {
      return machine;
    }
    Set<Procedure> copied = new HashSet<>();
    List<Monitor> monitors =
        invariants.stream().map(each -> monitor(each, machine, copied)).toList();
    Machine.Builder builder =
        assumptions.isEmpty() ? machine.toBuilder() : assuming(machine, copied);
    // What only claims call is no part of the model, and has no goals.
    List<Stmt> others =
        machine.bodies().keySet().stream()
            .filter(procedure -> !copied.contains(procedure))
            .map(machine::body)
            .toList();
    copied.removeAll(Trees.calledFrom(new Code(Location.NONE).sequence(others), machine.bodies()));
    copied.forEach(builder::remove);
    List<Claim> assumed = assumptions.stream().map(Stated::claim).toList();
    return builder.specification(new Specification(assumed, monitors, tags, List.of())).build();
  }

  private Monitor monitor(Stated invariant, Machine machine, Set<Procedure> copied) {
    ClaimCopier copies = new ClaimCopier(machine, lowering.bodies(), false);
    Monitor monitor =
        new Monitor(
            invariant.claim,
            copies.stmt(invariant.past.start()),
            copies.expr(invariant.condition),
            copies.stmt(invariant.past.remember()),
            copies.bodies());
    Purity.require(invariant.condition, "an invariant", lowering);
    copied.addAll(copies.originals());
    return monitor;
  }

  private Machine.Builder assuming(Machine machine, Set<Procedure> copied) {
    ClaimCopier copies = new ClaimCopier(machine, lowering.bodies(), true);
    List<Stmt> checks = new ArrayList<>();
    for (Stated assumption : assumptions) {
      Expr condition = copies.expr(pastOfAssumptions.inlined(assumption.condition));
      Purity.require(assumption.condition, "an assumption", lowering);
      requireInputs(
          assumption.claim, Footprint.of(copies.expr(assumption.condition), copies.bodies()));
      checks.add(Assumptions.check(assumption.claim, condition));
    }
    checks.add(copies.stmt(pastOfAssumptions.start()));
    Stmt remember = copies.stmt(pastOfAssumptions.remember());
    Machine.Builder builder = Assumptions.add(machine, checks, remember);
    copies.bodies().forEach(builder::define);
    copied.addAll(copies.originals());
    return builder;
  }

  private void requireInputs(Claim assumption, Footprint footprint) {
    ProblemLog report = lowering.report();
    for (Variable read : footprint.reads()) {
      boolean isToggle =
          read.role().isState()
              && lowering.storage().ownerOf(read).orElse(null) instanceof Data data
              && !data.getSettings().isEmpty();
      if (isToggle
          || (read.role() == Variable.Role.SCRATCH
              && !footprint.writes().contains(read)
              && !pastOfAssumptions.recalls(read))) {
        report.error(
            assumption.at(),
            "an assumption is checked before the step, when %s is not yet known; write previous(%s)"
                .formatted(read.name(), read.name()));
        return;
      }
    }
    if (footprint.reads().stream().noneMatch(read -> read.role().isInput())) {
      report.error(
          assumption.at(),
          "an assumption restricts the inputs, but this one reads none; to have it checked, write invariant");
    }
  }
}
