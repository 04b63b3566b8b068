package org.covey.core.machine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts the checks of a machine's invariants into its code. */
public final class Monitors {
  private Monitors() {}

  /**
   * The machine with the same inputs and outputs, whose goals are the breaches of its invariants,
   * in their order. An invariant whose condition would fault is broken, and the run goes on.
   */
  public static Machine watching(Machine machine) {
    return watching(machine, machine.specification().monitors());
  }

  /** The same for some of its invariants. */
  public static Machine watching(Machine machine, List<Monitor> monitors) {
    List<Stmt> before = new ArrayList<>();
    List<Stmt> checks = new ArrayList<>();
    List<Goal> breaches = new ArrayList<>();
    Map<Procedure, Stmt> procedures = new LinkedHashMap<>();
    for (Monitor written : monitors) {
      Claim claim = written.invariant();
      Goal breach =
          new Goal("invariant:" + claim.name(), Criterion.DECISION, claim.name(), claim.at());
      Variable faults =
          Variable.of(
              claim.name() + " faults", Variable.Role.SCRATCH, Domain.of(Type.BOOL), claim.at());
      Code at = new Code(claim.at());
      Faultless faultless = new Faultless(at.assign(faults, at.bool(true)));
      Monitor monitor = written.rewrittenBy(faultless);
      procedures.putAll(monitor.procedures());
      before.add(monitor.before());
      checks.add(at.when(monitor.condition(), at.nothing(), at.probe(breach)));
      checks.add(monitor.after());
      if (faultless.mayFault()) {
        checks.add(at.when(at.load(faults), at.probe(breach)));
      }
      breaches.add(breach);
    }
    Machine.Builder builder = around(machine, before, checks, false).goals(breaches);
    procedures.forEach(builder::define);
    return builder.build();
  }

  /**
   * The machine with code at the start and at the end of each step, even of one that stops the run.
   *
   * @param keepsGoals if not, the machine's own probes are taken out
   */
  public static Machine.Builder around(
      Machine machine, List<Stmt> before, List<Stmt> checks, boolean keepsGoals) {
    Code code = new Code(machine.body(machine.step()).at());
    Procedure check = new Procedure("$check");
    Procedure plainStep = new Procedure("$step");
    Rewriter checked =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            return switch (stmt.kind()) {
              case STOP -> code.sequence(code.run(check), stmt);
              case PROBE -> keepsGoals ? stmt : code.nothing();
              case ASSIGN, EVALUATE, SEQUENCE, IF, SWITCH, BLOCK, EXIT, LOOP, RETURN, PRINT, FAIL ->
                  super.stmt(stmt);
            };
          }
        };
    List<Stmt> step = new ArrayList<>(before);
    step.addAll(List.of(code.run(plainStep), code.run(check)));
    Machine.Builder builder =
        machine.toBuilder()
            .rewrite(checked::stmt)
            .define(plainStep, checked.stmt(machine.body(machine.step())))
            .define(check, code.sequence(checks))
            .define(machine.step(), code.sequence(step));
    // Without its tables, a search does not shy away from their gaps and overlaps.
    Structure drawn = machine.structure();
    return keepsGoals
        ? builder
        : builder
            .goals(List.of())
            .structure(new Structure(drawn.modes(), drawn.edges(), List.of()));
  }
}
