package org.covey.engine.run;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Verdict;

/**
 * What a run has found: tests, proofs and faults. It takes no engine's word for a test, but runs
 * each from reset. Goals are given by their index in the machine. Any thread may use it.
 */
public final class Ledger {
  /** The counts so far, and the time that replaying the tests is likely to take. */
  public record Tally(int covered, int unreachable, int total, double replaySeconds) {}

  private final Machine machine;
  private final OptionalLong longestTest;
  private final Allowance allowance;
  private final Consumer<Tally> listener;
  private final BitSet covered = new BitSet();
  private final BitSet open = new BitSet();
  private final Map<Integer, String> proofs = new HashMap<>();
  private final Map<Integer, String> notes = new HashMap<>();
  private final List<Candidate> candidates = new ArrayList<>();
  private final Map<Outcome, Candidate> faulting = new LinkedHashMap<>();
  private volatile boolean decided;
  private boolean closed;

  /** A ledger with no limit but the allowance, which nobody follows. */
  public Ledger(Machine machine, Allowance allowance) {
    this(machine, OptionalLong.empty(), allowance, tally -> {});
  }

  public Ledger(
      Machine machine, OptionalLong longestTest, Allowance allowance, Consumer<Tally> listener) {
    this.machine = machine;
    this.longestTest = longestTest;
    this.allowance = allowance;
    this.listener = listener;
    open.set(0, machine.goals().size());
    changed();
  }

  public Machine machine() {
    return machine;
  }

  /** The user's limit on a test's steps. */
  public OptionalLong longestTest() {
    return longestTest;
  }

  public Allowance allowance() {
    return allowance;
  }

  /** Counts work that is worth this many steps. */
  public void spend(long work) {
    allowance.spend(work);
  }

  /** The action runs, on another thread, when time is up or the run is cancelled. */
  public void onStop(Runnable action) {
    allowance.onStop(action);
  }

  /** Whether every goal is decided or the allowance is gone. */
  public boolean isOver() {
    return decided || allowance.isOver();
  }

  /** The goals that are neither covered nor proved unreachable. */
  public synchronized BitSet open() {
    return (BitSet) open.clone();
  }

  /** Keeps the stimulus if it covers a new goal, and says whether it did. */
  public boolean offer(Stimulus stimulus) {
    return offer(stimulus, "");
  }

  public synchronized boolean offer(Stimulus stimulus, String pathCondition) {
    Candidate test = rehearse(stimulus, pathCondition);
    BitSet fresh = (BitSet) test.covered().clone();
    fresh.andNot(covered);
    if (!fresh.isEmpty()) {
      enter(test);
    }
    return !fresh.isEmpty();
  }

  /** Keeps the stimulus, whatever it covers. */
  public synchronized void keep(Stimulus stimulus, String pathCondition) {
    enter(rehearse(stimulus, pathCondition));
  }

  private Candidate rehearse(Stimulus stimulus, String pathCondition) {
    Replay replay =
        Replay.of(new Interpreter(machine), stimulus.cutTo(longestTest.orElse(Long.MAX_VALUE)));
    Candidate test =
        new Candidate(
            stimulus.cutTo(replay.steps()),
            replay.covered(),
            replay.outcome(),
            List.of(),
            pathCondition);
    if (test.outcome() instanceof Outcome.Fault) {
      faulting.putIfAbsent(test.outcome(), test);
    }
    return test;
  }

  private void enter(Candidate test) {
    if (closed) {
      return;
    }
    test.covered().stream().filter(proofs::containsKey).forEach(this::contradiction);
    candidates.add(test);
    covered.or(test.covered());
    open.andNot(covered);
    changed();
  }

  /** Enters a proof, for every length of run, that no test covers the goal. */
  public synchronized void proved(int goal, String reason) {
    if (closed || proofs.putIfAbsent(goal, reason) != null) {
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
            .formatted(goal.at(), goal.label(), proofs.get(index)));
  }

  /** Adds a clause to the reason that the goal is given if it stays undecided. */
  public synchronized void note(int goal, String tried) {
    notes.merge(goal, tried, (first, second) -> first + "; " + second);
  }

  private void changed() {
    decided = open.isEmpty();
    listener.accept(new Tally(covered.cardinality(), proofs.size(), machine.goals().size(), 0));
  }

  /** Ignores from now on what an engine that was too slow to stop still enters. */
  public synchronized void close() {
    closed = true;
  }

  public synchronized List<Candidate> candidates() {
    return List.copyOf(candidates);
  }

  /** A run for each fault that was met. */
  public synchronized List<Candidate> faulting() {
    return List.copyOf(faulting.values());
  }

  public synchronized Verdict verdict(int index, boolean isCovered) {
    Goal goal = machine.goals().get(index);
    String proof = proofs.get(index);
    if (proof == null) {
      return isCovered
          ? new Verdict(goal, Status.COVERED, "")
          : new Verdict(goal, Status.UNDECIDED, notes.getOrDefault(index, "no test was found"));
    }
    if (isCovered) {
      contradiction(index);
    }
    return new Verdict(goal, Status.UNREACHABLE, proof);
  }
}
