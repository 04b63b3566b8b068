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
import org.covey.core.machine.Requirement;
import org.covey.core.machine.Specification;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Tag;
import org.covey.core.machine.Trees;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.MonitorCode;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.language.formula.FormulaFault;
import org.covey.language.formula.FormulaParser;
import org.covey.language.lower.Lowering;
import org.covey.language.lower.ProblemLog;
import org.covey.language.lower.Purity;
import org.covey.language.lower.Rejection;
import org.covey.language.model.Data;
import org.covey.language.model.Definition;
import org.covey.language.model.Event;
import org.covey.language.model.Function;
import org.covey.language.model.Reference;
import org.covey.language.model.RequirementClause;
import org.covey.language.names.Paths;
import org.covey.language.source.Source;
import org.covey.language.syntax.TextToken;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;

/** Lowers a model's assumptions, invariants and requirements, and joins them to its machine. */
public final class Claims {
  private record Stated(Claim claim, Expr condition, PreviousValues past, MonitorCode operators) {}

  private final Lowering lowering;
  private final Timebase time;
  private final @Nullable LogColumns log;
  private final List<Stated> assumptions = new ArrayList<>();
  private final List<Stated> invariants = new ArrayList<>();
  private final RequirementLowering requirements;
  private final PreviousValues pastOfAssumptions;
  private boolean isExhausted;

  public Claims(Lowering lowering) {
    this(lowering, null);
  }

  /** For a log, or with null for a model. */
  public Claims(Lowering lowering, @Nullable LogColumns log) {
    this.lowering = lowering;
    this.log = log;
    time = new Timebase(lowering, log == null ? null : log.rowLength());
    requirements = new RequirementLowering(time);
    pastOfAssumptions = new PreviousValues(lowering);
    MemoryFunctions.refuseElsewhere(lowering);
  }

  /** Reports what is wrong with it. */
  public void lower(org.covey.language.model.Claim written) {
    try {
      boolean isNoRule = written instanceof RequirementClause || written instanceof Definition;
      ProblemLog.attempt(
          () -> isNoRule ? lowering.mutations().without(() -> add(written)) : add(written));
    } catch (InputException tooLarge) {
      tooLarge.problems().forEach(each -> lowering.report().error(each.at(), each.message()));
    }
  }

  private boolean add(org.covey.language.model.Claim written) {
    if (written.getFormula() != null && written.getCondition() == null) {
      throw unreadable(written, lowering);
    }
    refuseBroadcasts(written);
    boolean isAssumption =
        !(written.isInvariant()
            || written instanceof RequirementClause
            || written instanceof Definition);
    PreviousValues past = isAssumption ? pastOfAssumptions : pastOfAssumptions.another();
    FormulaLowering formulas = new FormulaLowering(written, time, past, log);
    if (written instanceof RequirementClause requirement) {
      requirements.add(requirement, formulas);
    } else if (written instanceof Definition definition) {
      // Those after one that is too large tend to use it, and each would take as long.
      if (!isExhausted) {
        ProblemLog.attempt(() -> formulas.check(definition));
        isExhausted = formulas.isTooLarge();
      }
    } else {
      Expr condition = formulas.present(written.getCondition());
      Claim claim =
          new Claim(
              Paths.ownName(written),
              written.getFormula() == null
                  ? lowering.source().textOf(written.getCondition())
                  : TextToken.oneLine(written.getFormula()),
              written.getTags().stream().distinct().toList(),
              lowering.source().locationOfName(written));
      (isAssumption ? assumptions : invariants)
          .add(new Stated(claim, condition, past, formulas.code()));
    }
    return true;
  }

  /** Reports the syntax error in a claim's formula. */
  static Rejection unreadable(org.covey.language.model.Claim written, Lowering lowering) {
    FormulaFault fault = FormulaParser.faultOf(written).orElseThrow();
    Location at = lowering.source().sourceOf(written).locationOf(fault.offset(), fault.length());
    return lowering.report().reject(at, fault.reason());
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
    if (assumptions.isEmpty()
        && invariants.isEmpty()
        && requirements.all().isEmpty()
        && tags.isEmpty()) {
      return machine;
    }
    Set<Procedure> copied = new HashSet<>(functionsBeside());
    List<Monitor> monitors =
        invariants.stream().map(each -> monitor(each, machine, copied)).toList();
    List<Requirement> stated =
        requirements.all().stream().map(each -> copy(each, machine, copied)).toList();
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
    return builder.specification(new Specification(assumed, monitors, tags, stated)).build();
  }

  /** Those of the files of requirements, which are no part of the model even if none is used. */
  private List<Procedure> functionsBeside() {
    Source source = lowering.source();
    return source.topLevel(Function.class).stream()
        .filter(function -> !source.locationOf(function).file().equals(source.file()))
        .map(lowering.functions()::procedureOf)
        .toList();
  }

  private Requirement copy(Requirement written, Machine machine, Set<Procedure> copied) {
    ClaimCopier copies = new ClaimCopier(machine, lowering.bodies(), false);
    Requirement copy = written.rewrittenBy(copies);
    copied.addAll(copies.originals());
    return new Requirement(
        copy.name(),
        copy.text(),
        copy.formula(),
        copy.at(),
        copy.attributes(),
        copy.property().map(property -> property.calling(copies.bodies())));
  }

  private Monitor monitor(Stated invariant, Machine machine, Set<Procedure> copied) {
    ClaimCopier copies = new ClaimCopier(machine, lowering.bodies(), false);
    Monitor monitor =
        new Monitor(
            invariant.claim,
            copies.stmt(invariant.past.start()),
            copies.expr(invariant.condition),
            copies.stmt(afterStep(invariant.past, invariant.operators)),
            copies.bodies());
    Purity.require(codeOf(invariant), "an invariant", lowering);
    copied.addAll(copies.originals());
    return monitor;
  }

  /** Whatever is remembered is read before any memory changes. */
  static Stmt afterStep(PreviousValues past, MonitorCode operators) {
    Code code = new Code(Location.NONE);
    return operators.isEmpty()
        ? past.remember()
        : code.sequence(operators.prepare(), past.remember(), operators.commit());
  }

  private static Stmt codeOf(Stated claim) {
    Code code = new Code(claim.condition.at());
    return code.sequence(code.evaluate(claim.condition), claim.operators.prepare());
  }

  private Machine.Builder assuming(Machine machine, Set<Procedure> copied) {
    ClaimCopier copies = new ClaimCopier(machine, lowering.bodies(), true);
    List<Stmt> checks = new ArrayList<>();
    for (Stated assumption : assumptions) {
      Expr condition = copies.expr(pastOfAssumptions.inlined(assumption.condition));
      Purity.require(codeOf(assumption), "an assumption", lowering);
      requireInputs(
          assumption.claim, Footprint.of(copies.stmt(codeOf(assumption)), copies.bodies()));
      checks.add(Assumptions.check(assumption.claim, condition));
    }
    checks.add(copies.stmt(pastOfAssumptions.start()));
    List<Stmt> remember = new ArrayList<>(List.of(copies.stmt(pastOfAssumptions.remember())));
    for (Stated assumption : assumptions) {
      if (!assumption.operators.isEmpty()) {
        checks.add(copies.stmt(assumption.operators.prepare()));
        remember.add(assumption.operators.commit());
      }
    }
    Machine.Builder builder =
        Assumptions.add(machine, checks, new Code(Location.NONE).sequence(remember));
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
