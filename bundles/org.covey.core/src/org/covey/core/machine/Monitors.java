package org.covey.core.machine;

import java.util.ArrayList;
import java.util.List;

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
    Code code = new Code(machine.body(machine.step()).at());
    Procedure check = new Procedure("$check");
    Procedure plainStep = new Procedure("$step");
    Rewriter unprobed =
        new Rewriter() {
          @Override
          public Stmt stmt(Stmt stmt) {
            return switch (stmt.kind()) {
              case STOP -> code.sequence(code.run(check), stmt);
              case PROBE -> code.nothing();
              case ASSIGN, EVALUATE, SEQUENCE, IF, SWITCH, BLOCK, EXIT, LOOP, RETURN, PRINT, FAIL ->
                  super.stmt(stmt);
            };
          }
        };
    Machine.Builder builder = machine.toBuilder().rewrite(unprobed::stmt);
    List<Stmt> step = new ArrayList<>();
    List<Stmt> checks = new ArrayList<>();
    List<Goal> breaches = new ArrayList<>();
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
      monitor.procedures().forEach(builder::define);
      step.add(monitor.before());
      checks.add(at.when(monitor.condition(), at.nothing(), at.probe(breach)));
      checks.add(monitor.after());
      if (faultless.mayFault()) {
        checks.add(at.when(at.load(faults), at.probe(breach)));
      }
      breaches.add(breach);
    }
    step.addAll(List.of(code.run(plainStep), code.run(check)));
    // Without its tables, a search does not shy away from their gaps and overlaps.
    Structure drawn = machine.structure();
    return builder
        .define(plainStep, unprobed.stmt(machine.body(machine.step())))
        .define(check, code.sequence(checks))
        .define(machine.step(), code.sequence(step))
        .goals(breaches)
        .structure(new Structure(drawn.modes(), drawn.edges(), List.of()))
        .build();
  }
}
