package org.covey.target.binding;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.covey.core.machine.Code;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Rewriter;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Variable;
import org.covey.core.source.Location;
import org.covey.frontend.file.FileErrors;

/** Takes the goals out of the glue and the stubs, and lets a test set the glue's presets. */
final class BoundMachine extends Rewriter {
  private final Predicate<Location> isGlue;
  private final Binding.Word fault;

  private BoundMachine(Predicate<Location> isGlue, Binding.Word fault) {
    this.fault = fault;
    this.isGlue = isGlue;
  }

  static Machine of(
      Machine lowered,
      List<SignalLink> presets,
      Predicate<Location> isGlue,
      Binding.Word fault,
      Path file) {
    Machine.Builder builder =
        lowered.toBuilder()
            .goals(lowered.goals().stream().filter(goal -> !isGlue.test(goal.at())).toList());
    Code code = new Code(Location.NONE);
    List<Stmt> reset = new ArrayList<>();
    for (SignalLink preset : presets) {
      Variable held =
          lowered.layout().variables().stream()
              .filter(variable -> variable.name().equals(preset.column()))
              .findFirst()
              .orElseThrow();
      Variable free = held.withFreeStart();
      builder.variable(free);
      reset.add(code.assign(held, code.load(free)));
    }
    reset.add(lowered.body(lowered.reset()));
    return builder
        .define(lowered.reset(), code.sequence(reset))
        .mutants(
            () -> {
              throw FileErrors.of(
                  file,
                  "the criterion mutant is not measured through a binding, where outputs are scaled and have tolerances; measure it on the model");
            })
        .rewrite(new BoundMachine(isGlue, fault)::stmt)
        .build();
  }

  @Override
  public Stmt stmt(Stmt stmt) {
    if (stmt instanceof Stmt.Stop) {
      return new Code(fault.at()).fail("the code reports a fault: " + fault.text());
    }
    return stmt instanceof Stmt.Probe probe && isGlue.test(probe.goal().at())
        ? new Code(stmt.at()).nothing()
        : super.stmt(stmt);
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof Expr.Decision decision && isGlue.test(decision.at())) {
      return expr(decision.condition());
    } else if (expr instanceof Expr.Condition condition && isGlue.test(condition.at())) {
      return expr(condition.code());
    }
    return super.expr(expr);
  }
}
