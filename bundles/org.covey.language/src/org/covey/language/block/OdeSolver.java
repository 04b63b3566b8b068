package org.covey.language.block;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.covey.core.analysis.Footprint;
import org.covey.core.machine.BinaryOp;
import org.covey.core.machine.Code;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Expr;
import org.covey.core.machine.Local;
import org.covey.core.machine.Procedure;
import org.covey.core.machine.Stmt;
import org.covey.core.machine.Type;
import org.covey.core.machine.Variable;
import org.covey.language.lower.LoweredUnit;
import org.covey.language.lower.Lowering;

/**
 * Advances the continuous integrals by one step. It looks ahead by computing again the blocks that
 * lie between them and their slopes, and then puts back all that this changed.
 */
final class OdeSolver {
  /**
   * A continuous state, the slope that it follows, and the code that keeps a value in its limits.
   */
  record Integral(Variable state, Expr slope, UnaryOperator<Expr> limit) {}

  private record Track(
      Integral integral, Variable slope, Local start, Local end, List<Local> slopes) {}

  private final Lowering lowering;
  private final Code code;
  private final Variable withinStep;
  private final List<Track> tracks = new ArrayList<>();

  OdeSolver(List<Integral> integrals, Variable withinStep, Lowering lowering) {
    this.lowering = lowering;
    this.withinStep = withinStep;
    code = lowering.code(lowering.source().model());
    for (Integral integral : integrals) {
      Variable slope =
          Variable.of(
              "slope of " + integral.state(),
              Variable.Role.SCRATCH,
              Domain.of(Type.F64),
              code.at());
      tracks.add(
          new Track(
              integral,
              slope,
              new Local("start", Type.F64),
              new Local("end", Type.F64),
              new ArrayList<>()));
    }
  }

  /** Finds the next states, once every unit has computed. */
  Stmt lookAhead(List<LoweredUnit> order, RungeKutta method) {
    if (tracks.isEmpty()) {
      return code.nothing();
    }
    double period = lowering.periodFor(lowering.source().model()).doubleValue();
    Stmt slopes =
        code.sequence(
            tracks.stream().map(t -> code.assign(t.slope(), t.integral().slope())).toList());
    Stmt again = code.sequence(code.sequence(between(order, slopes)), slopes);
    Procedure stage = new Procedure("look ahead").serving(Procedure.Duty.SOLVER_STAGE, "");
    lowering.define(stage, again);
    List<Stmt> steps = new ArrayList<>();
    List<Stmt> restore = new ArrayList<>(List.of(code.assign(withinStep, code.real(0))));
    Footprint.of(again, lowering.bodies())
        .writes()
        .forEach(variable -> save(variable, steps, restore));
    for (Track track : tracks) {
      steps.add(code.assign(track.start(), code.load(track.integral().state())));
      restore.add(code.assign(track.integral().state(), code.get(track.start())));
    }
    for (int i = 0; i < method.stages(); i++) {
      steps.add(i == 0 ? slopes : code.run(stage));
      steps.add(code.assign(withinStep, code.real(period * method.progress(i))));
      for (Track track : tracks) {
        track.slopes().add(new Local("slope", Type.F64));
        steps.add(code.assign(track.slopes().get(i), code.load(track.slope())));
        steps.add(code.assign(track.end(), advanced(track, method, i, period)));
        steps.add(
            code.assign(
                track.integral().state(), track.integral().limit().apply(code.get(track.end()))));
      }
    }
    steps.addAll(restore);
    return code.sequence(steps);
  }

  /** Stores them, after the discrete memories have read this step's values. */
  Stmt commit() {
    return code.sequence(
        tracks.stream()
            .map(
                track ->
                    code.assign(
                        track.integral().state(),
                        track.integral().limit().apply(code.get(track.end()))))
            .toList());
  }

  private Expr advanced(Track track, RungeKutta method, int afterStage, double period) {
    List<Expr> parts = new ArrayList<>();
    for (int stage = 0; stage <= afterStage; stage++) {
      double weight = period * method.weight(afterStage, stage);
      if (weight != 0) {
        parts.add(
            code.binary(BinaryOp.MULTIPLY, code.get(track.slopes().get(stage)), code.real(weight)));
      }
    }
    Expr change = parts.stream().reduce((a, b) -> code.binary(BinaryOp.ADD, a, b)).orElseThrow();
    return code.binary(BinaryOp.ADD, code.get(track.start()), change);
  }

  private void save(Variable variable, List<Stmt> before, List<Stmt> after) {
    for (int i = 0; i < variable.length(); i++) {
      Local saved = new Local(variable.name(), variable.type());
      Expr.Load element = code.load(variable, code.int32(i));
      before.add(code.assign(saved, element));
      after.add(code.assign(element, code.get(saved)));
    }
  }

  /** The units that follow a continuous state or the time, and that a slope follows. */
  private List<Stmt> between(List<LoweredUnit> order, Stmt slopes) {
    Set<Variable> moving = new HashSet<>(Set.of(withinStep));
    tracks.forEach(track -> moving.add(track.integral().state()));
    List<Stmt> moved = new ArrayList<>();
    for (LoweredUnit unit : order) {
      Footprint footprint = Footprint.of(unit.compute(), lowering.bodies());
      if (!unit.holds() && !Collections.disjoint(footprint.reads(), moving)) {
        moving.addAll(footprint.writes());
        moved.add(unit.compute());
      }
    }
    Set<Variable> needed = new LinkedHashSet<>(Footprint.of(slopes, lowering.bodies()).reads());
    List<Stmt> kept = new ArrayList<>();
    for (Stmt compute : Lists.reverse(moved)) {
      Footprint footprint = Footprint.of(compute, lowering.bodies());
      if (!Collections.disjoint(footprint.writes(), needed)) {
        needed.addAll(footprint.reads());
        kept.add(compute);
      }
    }
    return Lists.reverse(kept);
  }
}
