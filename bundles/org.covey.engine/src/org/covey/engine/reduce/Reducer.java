package org.covey.engine.reduce;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.covey.core.bytecode.Stepper;
import org.covey.core.interpret.Outcome;
import org.covey.core.suite.Stimulus;
import org.covey.engine.run.Candidate;
import org.covey.engine.run.CompiledReplay;
import org.covey.engine.run.DefectMachine;
import org.covey.engine.run.WorkBudget;

/**
 * Makes a suite small and readable. It covers the same goals afterwards, cleanly where it did
 * before. Once the work budget is gone, tests are still dropped but no longer edited.
 */
public final class Reducer {
  /** The largest gains come first, for every test, in case the work budget runs out. */
  private static final List<Consumer<TestDraft>> PASSES =
      List.of(
          TestTrimming::capHolds,
          TestTrimming::dropLargeParts,
          TestTrimming::dropHolds,
          TestTrimming::shortenHolds,
          PlainValues::simplify,
          TestTrimming::dropHolds,
          TestTrimming::shortenHolds);

  /** So many of them take few trials. */
  private static final int ROUGH_PASSES = 2;

  private final DefectMachine defectMachine;
  private final WorkBudget workBudget;
  private final Stepper runner;
  private final Stepper judge;
  private final BitSet given;
  private final int[] coverers;
  private final int[] cleanCoverers;

  /** Tests from elsewhere cover the given goals. */
  public Reducer(DefectMachine defectMachine, BitSet given, WorkBudget workBudget) {
    this.given = given;
    judge = defectMachine.newStepper();
    this.defectMachine = defectMachine;
    this.workBudget = workBudget;
    runner = defectMachine.newStepper();
    coverers = new int[defectMachine.original().goals().size()];
    cleanCoverers = new int[coverers.length];
  }

  /** The shortest test comes first. */
  public List<Candidate> reduce(List<Candidate> found) {
    List<Candidate> tests = SetCover.of(found, given);
    tests.forEach(test -> count(test, 1));
    tests = withoutNeedless(tests);
    for (Consumer<TestDraft> pass : PASSES) {
      // The tests that were chosen last do least, so they give up their shared goals first.
      for (int i = tests.size() - 1; i >= 0 && !workBudget.isOver(); i--) {
        Candidate test = tests.get(i);
        tests.set(i, edited(test, ownGoals(test), false, pass));
        count(test, -1);
        count(tests.get(i), 1);
      }
      tests = withoutNeedless(tests);
    }
    tests.forEach(test -> count(test, -1));
    tests.sort(Comparator.comparingLong(test -> test.stimulus().steps()));
    return tests;
  }

  /** A shorter test of these goals, as far as a few trials find one. */
  Candidate roughly(Candidate test, BitSet goals) {
    Candidate run = test;
    for (Consumer<TestDraft> pass : PASSES.subList(0, ROUGH_PASSES)) {
      run = edited(run, goals, false, pass);
    }
    return run;
  }

  /** A short run that ends in the same fault. */
  public Candidate shorten(Candidate faulting) {
    Candidate run = faulting;
    for (Consumer<TestDraft> pass : PASSES) {
      run = edited(run, new BitSet(), true, pass);
    }
    return run;
  }

  private List<Candidate> withoutNeedless(List<Candidate> tests) {
    List<Candidate> needed = new ArrayList<>(tests);
    for (int i = needed.size() - 1; i >= 0; i--) {
      if (ownGoals(needed.get(i)).isEmpty()) {
        count(needed.remove(i), -1);
      }
    }
    return needed;
  }

  private void count(Candidate test, int change) {
    test.covered().stream().forEach(goal -> coverers[goal] += change);
    if (test.isClean()) {
      test.covered().stream().forEach(goal -> cleanCoverers[goal] += change);
    }
  }

  /** The goals that no other test covers as well as this one. */
  private BitSet ownGoals(Candidate test) {
    int[] rivals = test.isClean() ? cleanCoverers : coverers;
    BitSet own = new BitSet();
    test.beyond(given).stream().filter(goal -> rivals[goal] == 1).forEach(own::set);
    return own;
  }

  private Candidate edited(
      Candidate test, BitSet goals, boolean mustFault, Consumer<TestDraft> pass) {
    if (workBudget.isOver() || !test.pathCondition().isEmpty()) {
      return test;
    }
    Outcome fault = test.outcome() instanceof Outcome.Fault ? test.outcome() : Outcome.RUNNING;
    TestDemand demand = new TestDemand(defectMachine, goals, test.defects(), fault, mustFault);
    runner.watchOnly(goals);
    TestDraft draft =
        new TestDraft(defectMachine.original(), runner, workBudget, demand, test.stimulus());
    pass.accept(draft);
    Stimulus stimulus = draft.stimulus();
    if (stimulus.equals(test.stimulus())) {
      return test;
    }
    CompiledReplay run = new CompiledReplay(defectMachine, judge, stimulus);
    return run.upTo(run.steps(), "");
  }
}
