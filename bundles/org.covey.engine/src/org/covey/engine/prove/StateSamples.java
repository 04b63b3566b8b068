package org.covey.engine.prove;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Variable.Role;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.engine.fit.InputRamps;
import org.covey.engine.formula.RunDecoder;
import org.covey.engine.formula.Term;
import org.covey.engine.formula.Valuation;
import org.covey.engine.range.Uniform;
import org.covey.engine.tuning.Tuning;
import org.jspecify.annotations.Nullable;

/**
 * States that runs do reach: those of the tests so far, and of a few random runs. No invariant may
 * exclude one, which spares the solver most false guesses, and a way from one to a goal is a test.
 */
final class StateSamples {
  private static final int PER_SITUATION = 3;
  private static final int HOLDS_PER_RUN = 25;
  private static final long LONGEST_RANDOM_RUN = 2_000;

  /** A state, and a run that ends in it. */
  @SuppressWarnings("ArrayRecordComponent") // Samples are never compared.
  record Sample(long[] snapshot, Supplier<Stimulus> run) {}

  /** The samples in which a literal has been evaluated, and those in which it fails. */
  private record Truth(BitSet known, BitSet fails) {}

  private final TransitionSystem system;
  private final ProofRecorder recorder;
  private final Interpreter interpreter;
  private final List<Sample> samples = new ArrayList<>();
  private final Map<Term, Truth> truths = new HashMap<>();
  private final Map<Long, Integer> situations = new HashMap<>();
  private final Set<Long> features = new HashSet<>();
  private final int mostSamples;
  private int testsSeen = -1;
  private long spent;
  private long longestRun;

  StateSamples(TransitionSystem system, ProofRecorder recorder) {
    this.system = system;
    this.recorder = recorder;
    interpreter = new Interpreter(system.machine);
    mostSamples =
        Math.min(Tuning.MOST_SAMPLES, Tuning.EXHAUSTION_SLOTS / (1 + system.state.size()));
  }

  List<long[]> snapshots() {
    return samples.stream().map(Sample::snapshot).toList();
  }

  /** At most so many, from the oldest to the newest. */
  List<Valuation> states(int most) {
    int count = Math.min(most, samples.size());
    return IntStream.range(0, count)
        .mapToObj(i -> system.valuesOf(samples.get(i * samples.size() / count).snapshot))
        .toList();
  }

  /** The most steps that a run is known to survive. */
  long longestRun() {
    return longestRun;
  }

  /** The first sample that meets all the literals, if any does. */
  @Nullable Sample in(List<Term> cube) {
    BitSet left = new BitSet();
    left.set(0, samples.size());
    List<Truth> known =
        cube.stream()
            .map(
                literal ->
                    truths.computeIfAbsent(literal, key -> new Truth(new BitSet(), new BitSet())))
            .toList();
    known.forEach(truth -> left.andNot(truth.fails));
    for (int place = left.nextSetBit(0); place >= 0; place = left.nextSetBit(place + 1)) {
      Valuation state = system.valuesOf(samples.get(place).snapshot);
      boolean holds = true;
      for (int i = 0; holds && i < cube.size(); i++) {
        if (!known.get(i).known.get(place)) {
          system.terms.work().spend(1);
          holds = state.holds(cube.get(i));
          known.get(i).known.set(place);
          known.get(i).fails.set(place, !holds);
        }
      }
      if (holds) {
        return samples.get(place);
      }
    }
    return null;
  }

  /** The state after a reset with the presets that have these values, unless it fails. */
  @Nullable Sample after(Valuation presets) {
    system.terms.work().spend(system.stepCost());
    Stimulus start = RunDecoder.fromReset(system.machine, system.terms, presets, 0);
    return interpreter.reset(start.presetValues(), Observer.NONE).isRunning()
        ? new Sample(interpreter.snapshot(), () -> start)
        : null;
  }

  /** Takes in the tests that have been found since the last time. */
  void refresh() {
    List<Stimulus> runs = new ArrayList<>(recorder.testsFrom(Math.max(0, testsSeen)));
    boolean isFirst = testsSeen < 0;
    testsSeen = Math.max(0, testsSeen) + runs.size();
    if (isFirst) {
      SplittableRandom random = new SplittableRandom(0);
      InputRamps ramps = new InputRamps(system.machine, work -> {});
      for (int i = 0; i < Tuning.SAMPLED_RUNS; i++) {
        runs.add(ramps.fitted(randomRun(random)).cutTo(LONGEST_RANDOM_RUN));
      }
    }
    runs.sort(Comparator.comparingLong(Stimulus::steps));
    long before = spent;
    for (Stimulus run : runs) {
      // It keeps to a part of all the work, and a long run to a part of what is left of that.
      long left = Tuning.SAMPLING_WORK + system.terms.work().spent() / 8 - spent;
      replay(run.cutTo(Math.max(0, left / 4 / system.stepCost())));
    }
    system.terms.work().spendApart(spent - before);
  }

  private Stimulus randomRun(SplittableRandom random) {
    List<Hold> holds = new ArrayList<>();
    for (int i = 0; i < HOLDS_PER_RUN; i++) {
      holds.add(new Hold(Uniform.values(system.machine.inputs(), random), 1 + random.nextInt(3)));
    }
    return Stimulus.of(Uniform.values(system.machine.presets(), random), holds);
  }

  private void replay(Stimulus run) {
    Outcome outcome = interpreter.reset(run.presetValues(), Observer.NONE);
    long steps = 0;
    for (Hold hold : run.holds()) {
      for (long i = 0; i < hold.repeat() && outcome.isRunning(); i++, steps++) {
        // Within a long hold, little changes but near its ends.
        long[] before =
            Long.bitCount(i) <= 1 || i == hold.repeat() - 1 ? interpreter.snapshot() : null;
        if (before != null) {
          keep(before, run, steps);
        }
        spent += system.stepCost();
        outcome =
            system.terms.work().isInterrupted()
                ? Outcome.STOPPED
                : interpreter.step(hold.inputs(), Observer.NONE);
        if (before != null
            && outcome.isRunning()
            && Arrays.equals(before, interpreter.snapshot())) {
          // A step that changes nothing can be repeated for ever.
          longestRun = Long.MAX_VALUE;
        }
      }
    }
    if (outcome.isRunning()) {
      longestRun = Math.max(longestRun, run.steps());
      keep(interpreter.snapshot(), run, steps);
    }
  }

  /**
   * States are alike if they agree in their small variables and in the size of the others. The last
   * room is for a state in which one variable is unlike all that it has been.
   */
  private void keep(long[] snapshot, Stimulus run, long steps) {
    long situation = 0;
    long sizes = 1;
    boolean isNovel = false;
    for (int slot = 0; slot < snapshot.length; slot++) {
      Term symbol = system.state.get(slot);
      if (symbol.isFree()) {
        boolean isSmall =
            symbol.range().hasAtMost(Tuning.CONTROL_VALUES)
                || TransitionSystem.portOf(symbol).variable().role() == Role.MODE;
        long kind =
            isSmall ? snapshot[slot] : Math.getExponent(symbol.type().decode(snapshot[slot]));
        isNovel |= features.add(mixed(slot, kind));
        situation = isSmall ? mixed(situation, kind) : situation;
        sizes = mixed(sizes, kind);
      }
    }
    spent += snapshot.length / 16;
    int taken = samples.size();
    if ((isNovel && taken < mostSamples)
        || (taken < mostSamples / 2
            && situations.merge(situation, 1, Integer::sum) <= PER_SITUATION)
        || (taken < mostSamples / 4 && situations.merge(sizes, 1, Integer::sum) <= PER_SITUATION)) {
      samples.add(new Sample(snapshot, () -> run.cutTo(steps)));
    }
  }

  private static long mixed(long hash, long value) {
    return Long.rotateLeft((hash + 1) * 0x9E3779B97F4A7C15L, 23) + value;
  }
}
