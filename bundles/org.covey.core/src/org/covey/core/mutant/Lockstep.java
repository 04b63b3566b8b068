package org.covey.core.mutant;

import java.util.BitSet;
import org.covey.core.bytecode.CompiledMachine;
import org.covey.core.bytecode.Runner;
import org.covey.core.bytecode.Stepper;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;

/** Runs a machine and its mutants, and reports a kill as a hit of the mutant's goal. */
public final class Lockstep implements Stepper {
  private static final int LONGEST_STRETCH = 256;

  private final Runner runner;
  private final SplitStreamRun followers;
  private final int firstMutant;
  private final int mutantCount;
  private final int stateSize;
  private final int[] hits;
  private BitSet watched = new BitSet();
  private int hitCount;
  private int probeHits;

  private Lockstep(Machine machine, CompiledMachine compiled) {
    runner = compiled.newRunner();
    firstMutant = Mutants.firstGoalIn(machine);
    mutantCount = machine.goals().size() - firstMutant;
    stateSize = compiled.machine().layout().stateEnd();
    hits = new int[compiled.machine().goals().size() + mutantCount];
    followers =
        new SplitStreamRun(Mutants.of(machine), index -> hits[hitCount++] = firstMutant + index);
    watched.set(0, mutantCount);
  }

  /** The compiled machine lacks the mutants' goals. Its further ones are reported after those. */
  public static Stepper of(Machine machine, CompiledMachine compiled) {
    return Mutants.areGoalsOf(machine) ? new Lockstep(machine, compiled) : compiled.newRunner();
  }

  @Override
  public void watchOnly(BitSet goals) {
    watched = goals.get(firstMutant, firstMutant + mutantCount);
  }

  @Override
  public Outcome reset(long[] presets) {
    runner.reset(presets);
    collect();
    followers.reset(presets, watched);
    return runner.outcome();
  }

  @Override
  public int run(long[] inputs, long most) {
    int known = hitCount;
    int ran = 0;
    boolean isFollowed = followers.isAnyAlive();
    do {
      ran += runner.run(inputs, isFollowed ? 1 : most - ran);
      collect();
      if (!isFollowed) {
        break;
      }
      followers.step(inputs, runner.outcome(), (output, value) -> true);
      isFollowed = !followers.isSettled();
    } while (ran < Math.min(most, LONGEST_STRETCH) && hitCount == known && outcome().isRunning());
    return ran;
  }

  private void collect() {
    while (probeHits < runner.hitCount()) {
      int goal = runner.hit(probeHits++);
      hits[hitCount++] = goal < firstMutant ? goal : goal + mutantCount;
    }
  }

  @Override
  public Outcome outcome() {
    return runner.outcome();
  }

  @Override
  public boolean takeBackExcluded() {
    return runner.takeBackExcluded();
  }

  @Override
  public int passes() {
    return (int) Math.min(Integer.MAX_VALUE, runner.passes() + followers.takeWork());
  }

  @Override
  public long[] snapshot() {
    return followers.snapshotAfter(runner.snapshot());
  }

  @Override
  public void restore(long[] snapshot) {
    runner.restore(snapshot);
    followers.restore(snapshot, stateSize);
  }

  @Override
  public int hitCount() {
    return hitCount;
  }

  @Override
  public int hit(int number) {
    return hits[number];
  }

  @Override
  public void rearmFrom(int number) {
    while (hitCount > number) {
      int index = hits[--hitCount] - firstMutant;
      if (index >= 0 && index < mutantCount) {
        followers.revive(index);
      } else {
        probeHits--;
      }
    }
    runner.rearmFrom(probeHits);
  }
}
