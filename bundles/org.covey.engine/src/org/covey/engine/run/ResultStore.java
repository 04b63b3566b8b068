package org.covey.engine.run;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.covey.core.bytecode.Stepper;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Proof;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Verdict;

/**
 * What a run has found: tests, proofs and faults. It takes no engine's word for a test, but runs
 * each from reset. Goals are given by their index in the machine. Any thread may use it.
 */
public final class ResultStore {
  /** The counts so far, and the time that replaying the tests is likely to take. */
  public record Tally(int covered, int unreachable, double replaySeconds) {}

  private final Machine machine;
  private final DefectMachine defectMachine;
  private final Stepper runner;
  private final ReplayCost replayCost;
  private final OptionalLong longestTest;
  private final WorkBudget workBudget;
  private final Consumer<Tally> listener;
  private final BitSet covered = new BitSet();
  private final BitSet coveredCleanly = new BitSet();
  private final BitSet open = new BitSet();
  private final Map<Integer, Verdict> proofs = new HashMap<>();
  private final Map<Integer, String> notes = new HashMap<>();
  private final List<Candidate> candidates = new ArrayList<>();
  private final Set<Candidate> replaced = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Outcome, Candidate> faulting = new LinkedHashMap<>();
  private final Map<Thread, Integer> finds = new HashMap<>();
  private volatile boolean decided;
  private boolean closed;

  /** A result store with no limit but the work budget, which nobody follows. */
  public ResultStore(Machine machine, WorkBudget workBudget) {
    this(new DefectMachine(machine, machine), OptionalLong.empty(), workBudget, tally -> {});
  }

  public ResultStore(
      DefectMachine defectMachine,
      OptionalLong longestTest,
      WorkBudget workBudget,
      Consumer<Tally> listener) {
    this.defectMachine = defectMachine;
    machine = defectMachine.original();
    runner = defectMachine.newStepper();
    replayCost = new ReplayCost(machine, defectMachine.nodeCount());
    this.longestTest = longestTest;
    this.workBudget = workBudget;
    this.listener = listener;
    open.set(0, machine.goals().size());
    changed();
  }

  /**
   * A result store for another machine, with this one's limit on tests and some of its work budget.
   */
  public ResultStore beside(Machine other, long work) {
    return new ResultStore(
        new DefectMachine(other, other), longestTest, workBudget.part(work), tally -> {});
  }

  public Machine machine() {
    return machine;
  }

  public DefectMachine defectMachine() {
    return defectMachine;
  }

  /** The user's limit on a test's steps. */
  public OptionalLong longestTest() {
    return longestTest;
  }

  public WorkBudget workBudget() {
    return workBudget;
  }

  /** Counts work that is worth this many steps. */
  public void spend(long work) {
    workBudget.spend(work);
  }

  /** The action runs, on another thread, when time is up or the run is cancelled. */
  public void onStop(Runnable action) {
    workBudget.onStop(action);
  }

  /** Whether every goal is decided or the work budget is gone. */
  public boolean isOver() {
    return decided || workBudget.isOver();
  }

  /** The goals that are neither covered nor proved unreachable. */
  public synchronized BitSet open() {
    return (BitSet) open.clone();
  }

  /** Whether a clean test of the goal would be news. A proved goal is wanted, to test its proof. */
  public synchronized boolean wants(int goal) {
    return !coveredCleanly.get(goal);
  }

  /** How many goals were first covered by tests that the calling thread entered. */
  public synchronized int coveredByThisThread() {
    return finds.getOrDefault(Thread.currentThread(), 0);
  }

  /** The goals that only tests with a fault or a table's defect cover. */
  public synchronized BitSet flawed() {
    BitSet flawed = (BitSet) covered.clone();
    flawed.andNot(coveredCleanly);
    return flawed;
  }

  /**
   * Keeps as much of the stimulus as covers something new, or covers cleanly what was flawed, and
   * says whether there was any.
   */
  public boolean offer(Stimulus stimulus) {
    return offer(stimulus, "");
  }

  /** A stimulus that comes with its path condition is kept whole or not at all. */
  public synchronized boolean offer(Stimulus stimulus, String pathCondition) {
    CompiledReplay run = rehearse(stimulus);
    int before = candidates.size();
    enterCleanNews(run, pathCondition);
    long news = run.lastNews(covered, run.steps());
    if (news >= 0) {
      enter(run.upTo(pathCondition.isEmpty() ? news : run.steps(), pathCondition));
    }
    return candidates.size() > before;
  }

  /** Offers only the steps before a fault or a table's defect, if there are any. */
  public synchronized void offerCleanPart(Stimulus stimulus) {
    CompiledReplay run = new CompiledReplay(defectMachine, runner, allowed(stimulus));
    if (run.cleanSteps() > 0) {
      enterCleanNews(run, "");
    }
  }

  private void enterCleanNews(CompiledReplay run, String pathCondition) {
    long clean = run.cleanSteps();
    long news = run.lastNews(coveredCleanly, clean);
    if (news >= 0 && (pathCondition.isEmpty() || clean == run.steps())) {
      // A test of no steps would check no output.
      long end = pathCondition.isEmpty() ? Math.max(news, 1) : clean;
      enter(run.upTo(Math.min(end, clean), pathCondition));
    }
  }

  /** Keeps the stimulus, whatever it covers. */
  public synchronized void keep(Stimulus stimulus, String pathCondition) {
    CompiledReplay run = rehearse(stimulus);
    enter(run.upTo(run.steps(), pathCondition));
  }

  /** Enters what tests from elsewhere cover, so that nothing more is asked for those goals. */
  public synchronized void given(BitSet goals) {
    goals.stream().filter(proofs::containsKey).forEach(this::contradiction);
    covered.or(goals);
    coveredCleanly.or(goals);
    open.andNot(goals);
    changed();
  }

  /**
   * Enters all that a search of this machine's first goals found. Once the work budget is gone,
   * only the tests that those goals need are run again.
   */
  public synchronized void takeOver(ResultStore earlier) {
    earlier.proofs.forEach(
        (goal, proved) -> proved(goal, proved.reason(), proved.proof().orElseThrow()));
    notes.putAll(earlier.notes);
    earlier.faulting().forEach(run -> rehearse(run.stimulus()));
    List<Candidate> tests = new ArrayList<>(earlier.candidates());
    // Later tests tend to cover more.
    Collections.reverse(tests);
    for (Candidate test : tests) {
      if (!workBudget.isOver()
          || !test.beyond(test.isClean() ? coveredCleanly : covered).isEmpty()) {
        keep(test.stimulus(), test.pathCondition());
      }
    }
  }

  private Stimulus allowed(Stimulus stimulus) {
    return stimulus.cutTo(longestTest.orElse(Long.MAX_VALUE));
  }

  private CompiledReplay rehearse(Stimulus stimulus) {
    CompiledReplay run = new CompiledReplay(defectMachine, runner, allowed(stimulus));
    replayCost.notePasses(run.mostPasses());
    if (run.outcome() instanceof Outcome.Fault && !closed) {
      faulting.computeIfAbsent(run.outcome(), fault -> run.upTo(run.steps(), ""));
    }
    return run;
  }

  private void enter(Candidate test) {
    if (closed) {
      return;
    }
    test.covered().stream().filter(proofs::containsKey).forEach(this::contradiction);
    finds.merge(Thread.currentThread(), test.beyond(covered).cardinality(), Integer::sum);
    candidates.add(test);
    replayCost.add(test);
    covered.or(test.covered());
    if (test.isClean()) {
      coveredCleanly.or(test.covered());
    }
    open.andNot(covered);
    changed();
  }

  /** Enters a proof, for every length of run, that no test covers the goal. */
  public synchronized void proved(int goal, String reason, Proof proof) {
    Verdict verdict =
        new Verdict(machine.goals().get(goal), Status.UNREACHABLE, reason, Optional.of(proof));
    if (closed || proofs.putIfAbsent(goal, verdict) != null) {
      return;
    }
    if (covered.get(goal)) {
      contradiction(goal);
    }
    open.clear(goal);
    changed();
  }

  private void contradiction(int index) {
    Goal goal = machine.goals().get(index);
    throw new IllegalStateException(
        "%s: a test covers '%s', which was proved unreachable (%s)"
            .formatted(goal.at(), goal.label(), verdict(index, false).reason()));
  }

  /** Adds a clause to the reason that the goal is given if it stays undecided. */
  public synchronized void note(int goal, String tried) {
    notes.merge(goal, tried, (first, second) -> first + "; " + second);
  }

  /** Adds the clause for every open goal. */
  public synchronized void noteAll(String tried) {
    open.stream().forEach(goal -> note(goal, tried));
  }

  private void changed() {
    decided = open.isEmpty();
    listener.accept(new Tally(covered.cardinality(), proofs.size(), replayCost.seconds()));
  }

  /** Ignores from now on what an engine that was too slow to stop still enters. */
  public synchronized void close() {
    closed = true;
  }

  /** The tests that have not been replaced. */
  public synchronized List<Candidate> candidates() {
    return candidates.stream().filter(test -> !replaced.contains(test)).toList();
  }

  /** Drops a test, whose goals the others and its substitute cover as cleanly. */
  public synchronized void replace(Candidate test, Optional<Candidate> substitute) {
    if (!closed && substitute.map(other -> !other.equals(test)).orElse(true)) {
      replaced.add(test);
      replayCost.remove(test);
      substitute.ifPresent(this::enter);
      replayCost.makeUpFor(test, candidates());
      changed();
    }
  }

  /** The time that the interpreter is likely to take for the tests so far. */
  public synchronized double replaySeconds() {
    return replayCost.seconds();
  }

  /** The tests that were entered after the first few, replaced or not. */
  public synchronized List<Candidate> candidatesFrom(int first) {
    return List.copyOf(candidates.subList(first, candidates.size()));
  }

  /** A run for each fault that was met. */
  public synchronized List<Candidate> faulting() {
    return List.copyOf(faulting.values());
  }

  public synchronized Verdict verdict(int index, boolean isCovered) {
    Goal goal = machine.goals().get(index);
    Verdict proof = proofs.get(index);
    if (proof == null) {
      return isCovered
          ? new Verdict(goal, Status.COVERED, "")
          : new Verdict(goal, Status.UNDECIDED, notes.getOrDefault(index, "no test was found"));
    }
    if (isCovered) {
      contradiction(index);
    }
    return proof;
  }
}
