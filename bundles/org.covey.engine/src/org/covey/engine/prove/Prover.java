package org.covey.engine.prove;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.engine.formula.Terms;
import org.covey.engine.formula.Work;
import org.covey.engine.prove.ProofTurns.Turn;
import org.covey.engine.prove.ranges.RangeAnalysis;
import org.covey.engine.prove.ranges.RangeResult;
import org.covey.engine.prove.timers.FloatTimers;
import org.covey.engine.run.ResultStore;
import org.covey.engine.smt.Precision;
import org.covey.engine.smt.Z3;
import org.covey.engine.tuning.Tuning;
import org.covey.engine.wording.ValuePhrases;
import org.jspecify.annotations.Nullable;

/**
 * Proves goals unreachable, for runs of every length. Its methods take turns, cheapest first, and
 * each gets more work at every turn. One thread may use it.
 */
public final class Prover implements AutoCloseable {

  private final Machine machine;
  private final Work work = new Work();
  private final Z3 z3 = new Z3(work);
  private final Deque<Runnable> stages = new ArrayDeque<>();
  private final ProofTurns turns = new ProofTurns();
  private final Set<ProofMethod> used = Collections.synchronizedSet(new LinkedHashSet<>());
  private final List<RangeResult> modeRanges = new ArrayList<>();
  private @Nullable ProofContext latest;
  private final Terms terms = new Terms(work);
  private @Nullable ProofRecorder recorder;

  public Prover(Machine machine) {
    this.machine = machine;
  }

  /**
   * Works for a moment on the result store's open goals; the first call needs no Z3. The result
   * store must be the same at every call. Returns false when nothing is left to try.
   */
  public boolean advance(ResultStore results) {
    long end = work.spent() + Tuning.PROOF_SLICE;
    if (recorder == null) {
      RangeAnalysis ranges = new RangeAnalysis(machine, work);
      recorder = new ProofRecorder(results, work, ranges);
      plan(ranges, recorder);
      end = 0;
    }
    do {
      if (work.isInterrupted() || results.open().isEmpty() || terms.size() > Tuning.PROOF_TERMS) {
        return false;
      }
      Optional<Turn> turn =
          turns.nextFirst().or(() -> stages.isEmpty() ? turns.nextLater() : Optional.empty());
      if (turn.isPresent()) {
        take(turn.get(), recorder);
      } else if (!stages.isEmpty()) {
        stages.pop().run();
      } else {
        return false;
      }
    } while (work.spent() < end);
    return true;
  }

  private void take(Turn turn, ProofRecorder recorder) {
    ProofMethod method = turn.method();
    if (recorder.open().stream().noneMatch(method::concerns)) {
      return;
    }
    used.add(method);
    long share = turn.share();
    long before = work.spent();
    int decided = recorder.successes();
    boolean hasMore = work.attempt(share, () -> method.run(share)).orElse(true);
    turns.taken(turn, work.spent() - before, recorder.successes() > decided, hasMore);
  }

  private void add(ProofMethod method) {
    turns.add(method, method.firstShare());
  }

  /** Each stage starts when the methods before it have had their first turn. */
  private void plan(RangeAnalysis ranges, ProofRecorder recorder) {
    Function<List<Port>, RangeProof> analysis =
        controls -> new RangeProof(ranges, controls, recorder, result -> keep(result, ranges));
    add(analysis.apply(List.of()));
    stages.add(
        () -> {
          if (!ranges.controls().isEmpty()) {
            add(analysis.apply(ranges.controls()));
          }
        });
    stages.add(
        () -> {
          work.attempt(Tuning.ENCODING_WORK, () -> inquire(ranges, recorder))
              .ifPresent(
                  context -> {
                    latest = context;
                    add(new OneStepProof(context, Precision.ROUGH));
                  });
        });
    Runnable parts =
        () -> {
          // Parallel states may have too many combinations, while neighbours, or each alone, have
          // few.
          if (modeRanges.isEmpty() && ranges.controls().size() > 1) {
            List<RangeProof> all =
                Stream.concat(
                        ParallelModes.of(machine.structure(), ranges.controls()).stream(),
                        ranges.controls().stream().limit(Tuning.MOST_SINGLE_CONTROLS).map(List::of))
                    .map(analysis)
                    .toList();
            all.forEach(part -> turns.add(part, part.firstShare() / all.size()));
          }
        };
    stages.add(
        () -> {
          if (latest != null) {
            ProofContext context = latest;
            stages.add(() -> plan(context, ranges, () -> add(analysis.apply(List.of()))));
          }
          // Each costs several passes over the code, which in a large model are better spent on
          // PDR.
          if (ranges.isCheap()) {
            parts.run();
          } else {
            stages.add(() -> stages.add(parts));
          }
        });
  }

  /** Passes on what a range analysis has found to the methods that work on formulas. */
  private void keep(RangeResult result, RangeAnalysis ranges) {
    if (result.hasCases()) {
      modeRanges.add(result);
    }
    ProofContext context = latest;
    if (context != null) {
      work.attemptApart(Tuning.ENCODING_WORK, () -> context.learn(result, ranges));
    }
  }

  private ProofContext inquire(RangeAnalysis ranges, ProofRecorder recorder) {
    TransitionSystem system = TransitionSystem.within(ranges, ranges.machine(), terms);
    ProofContext context = new ProofContext(system, z3, recorder);
    modeRanges.forEach(result -> context.learn(result, ranges));
    Congruences.invariants(system).forEach(context.invariants::learn);
    return context;
  }

  private void plan(ProofContext context, RangeAnalysis ranges, Runnable analyseAgain) {
    add(new BoundedModelCheck(context));
    add(new Houdini(context, ranges));
    add(new OneStepProof(context, Precision.EXACT));
    stages.add(
        () ->
            turns.addAll(
                work.attempt(Tuning.ENCODING_WORK, () -> ExplicitStateSearch.plan(context))
                    .orElse(List.of())));
    stages.add(() -> addPdr(context));
    stages.add(() -> add(new BoundInduction(context, ranges, analyseAgain)));
    stages.add(
        () ->
            FloatTimers.counted(machine)
                .ifPresent(counted -> planCounted(counted, context.recorder)));
    Unrolling anywhere = Unrolling.fromAnywhere(context.system);
    stages.add(
        () ->
            turns.addAll(
                context.recorder.open().stream()
                    .mapToObj(goal -> new KInduction(context, anywhere, goal))
                    .toList()));
  }

  /**
   * Comparisons no longer bound the floats themselves there, so it gets only the methods that gain.
   */
  private void planCounted(Machine counted, ProofRecorder plain) {
    RangeAnalysis ranges = new RangeAnalysis(counted, work);
    ProofRecorder recorder = plain.about(ranges);
    add(new RangeProof(ranges, List.of(), recorder, result -> {}));
    stages.addFirst(
        () ->
            work.attempt(Tuning.ENCODING_WORK, () -> inquire(ranges, recorder))
                .ifPresent(this::addPdr));
  }

  private void addPdr(ProofContext context) {
    turns.addAll(
        context.recorder.open().stream().mapToObj(goal -> new Pdr(context, goal)).toList());
  }

  /** What has been tried on a goal, as a clause. Any thread may ask. */
  public String tried(int goal) {
    List<String> names =
        List.copyOf(used).stream()
            .filter(method -> method.concerns(goal))
            .map(ProofMethod::name)
            .distinct()
            .toList();
    return names.isEmpty() ? "no proof was tried" : ValuePhrases.list(names) + " gave no proof";
  }

  /** All the work so far. */
  public long spent() {
    return work.spent();
  }

  /** Stops the slice under way and all later ones. Any thread may call it. */
  public void interrupt() {
    z3.interrupt();
  }

  @Override
  public void close() {
    z3.close();
  }
}
