package org.covey.engine.prove;

import java.util.List;
import java.util.stream.IntStream;
import org.covey.core.machine.Machine;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Work;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.run.ResultStore;
import org.covey.engine.run.WorkBudget;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.Z3;

/** Runs one kind of method with no other: in the prover, a quicker one decides most goals first. */
final class SingleMethod {
  private SingleMethod() {}

  static ResultStore run(String kind, Machine machine, boolean withinRanges, long share) {
    ResultStore results = new ResultStore(machine, new WorkBudget(Long.MAX_VALUE));
    Work work = new Work();
    RangeAnalysis ranges = new RangeAnalysis(machine, work);
    if (withinRanges) {
      ranges.run(List.of());
    }
    try (Z3 z3 = new Z3(work)) {
      ProofContext context =
          new ProofContext(
              TransitionSystem.within(ranges, machine, new Terms(work)),
              z3,
              new ProofRecorder(results, work, ranges));
      for (ProofMethod method : methods(kind, context, ranges)) {
        if (results.open().stream().anyMatch(method::concerns)) {
          work.attempt(share, () -> method.run(share) && method.run(share));
        }
      }
    }
    return results;
  }

  private static List<? extends ProofMethod> methods(
      String kind, ProofContext context, RangeAnalysis ranges) {
    Unrolling anywhere = Unrolling.fromAnywhere(context.system);
    IntStream goals = context.recorder.open().stream();
    return switch (kind) {
      case "one step" ->
          List.of(
              new OneStepProof(context, Precision.ROUGH),
              new OneStepProof(context, Precision.EXACT));
      case "relations" -> List.of(new Houdini(context, ranges));
      case "bounds" -> {
        ProofMethod again = new RangeProof(ranges, List.of(), context.recorder, result -> {});
        yield List.of(new BoundInduction(context, ranges, () -> again.run(0)));
      }
      case "short runs" -> List.of(new BoundedModelCheck(context));
      case "exhaustion" -> ExplicitStateSearch.plan(context);
      case "induction" ->
          goals.limit(12).mapToObj(goal -> new KInduction(context, anywhere, goal)).toList();
      default -> goals.mapToObj(goal -> new Pdr(context, goal)).toList();
    };
  }
}
