package org.covey.engine.prove;

import java.util.BitSet;
import java.util.List;
import org.covey.engine.formula.Term;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.TermSolver;
import org.covey.engine.tuning.Tuning;
import org.covey.engine.wording.ValuePhrases;

/** If every run ends within some number of steps, what those steps cannot cover is unreachable. */
final class BoundedModelCheck implements ProofMethod {
  private static final int SHARES_PER_GOAL = 4;

  private final ProofContext context;
  private final BitSet possible = new BitSet();
  private final BitSet roughlyPossible = new BitSet();
  private int length = 1;
  private int outlasted;
  private boolean allEnd;

  BoundedModelCheck(ProofContext context) {
    this.context = context;
  }

  @Override
  public String name() {
    return "exhaustion";
  }

  @Override
  public long firstShare() {
    return Tuning.SHORT_RUNS_WORK;
  }

  @Override
  public boolean run(long share) {
    while (!allEnd) {
      if (context.system.step.running().isTrue()
          || Math.max(length, longestKnown()) > Tuning.LONGEST_SHORT_RUN) {
        return false;
      }
      allEnd = !someOutlast(length);
      if (!allEnd) {
        outlasted = length;
        length += Math.max(1, length / 3);
      }
    }
    while (length > outlasted + 1 && !someOutlast(length - 1)) {
      length--;
    }
    outlasted = length - 1;
    for (int goal : pending().stream().toArray()) {
      context.work.spend(1);
      context.work.attempt(share / SHARES_PER_GOAL, () -> decide(goal));
    }
    return !pending().isEmpty();
  }

  private BitSet pending() {
    BitSet pending = context.recorder.open();
    pending.andNot(possible);
    return pending;
  }

  private long longestKnown() {
    context.samples.refresh();
    return context.samples.longestRun();
  }

  private boolean someOutlast(int steps) {
    if (longestKnown() >= steps) {
      return true;
    }
    List<Term> lasts = List.of(context.system.reset.running(), context.fromReset.survives(steps));
    try (TermSolver solver = context.searcher(Precision.ROUGH)) {
      return solver.canHold(lasts) || !context.refutes(lasts, Precision.ROUGH);
    }
  }

  private boolean decide(int goal) {
    ProofRecorder recorder = context.recorder;
    if (recorder.isOpen(goal)
        && (roughlyPossible.get(goal) || context.mayCoverWithin(length, goal, Precision.ROUGH))) {
      roughlyPossible.set(goal);
      possible.set(
          goal, !recorder.isOpen(goal) || context.mayCoverWithin(length, goal, Precision.EXACT));
    }
    if (pending().get(goal)) {
      recorder.proved(
          goal,
          "Every run ends within "
              + ValuePhrases.count(length, "step")
              + ", and none of them reaches it",
          "exhaustion of all runs");
    }
    return true;
  }
}
