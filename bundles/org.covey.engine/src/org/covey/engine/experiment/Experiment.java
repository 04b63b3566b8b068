package org.covey.engine.experiment;

import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.Machine;
import org.covey.engine.EngineKind;
import org.covey.engine.Generation;
import org.covey.engine.Generator;
import org.covey.engine.Options;
import org.covey.engine.Progress;
import org.covey.engine.Reduction;
import org.covey.engine.Sample;

/**
 * Seeded runs of several engines on equal budgets, one run at a time.
 *
 * @param options for every run, but that run {@code n} adds {@code n - 1} to the seed, and that no
 *     suite is reduced
 */
public record Experiment(List<EngineKind> engines, int runs, Options options) {
  /** Follows an experiment, on the thread that started it. */
  public interface Listener {
    Listener NONE = new Listener() {};

    /** Called several times a second for the run under way. */
    default void update(EngineKind engine, int run, Sample now) {}

    /** The results are those so far, with this run. */
    default void finished(Run run, Results results) {}

    /** Once this is true, the experiment drops the run under way and returns the others. */
    default boolean isCancelled() {
      return false;
    }
  }

  public Experiment {
    engines = engines.stream().distinct().toList();
  }

  /** The engines take turns, so that a cancelled experiment is still balanced. */
  public Results run(Machine machine, Listener listener) {
    List<Run> finished = new ArrayList<>();
    for (int number = 1; number <= runs; number++) {
      for (EngineKind engine : engines) {
        Options own =
            options
                .withEngine(engine)
                .withSeed(options.seed() + number - 1)
                .withReduction(Reduction.NONE);
        Generation generation =
            Generator.generate(machine, own, progress(listener, engine, number));
        if (generation.cancelled()) {
          return new Results(finished);
        }
        Run run = new Run(engine, number, generation.curve());
        finished.add(run);
        listener.finished(run, new Results(finished));
      }
    }
    return new Results(finished);
  }

  private static Progress progress(Listener listener, EngineKind engine, int number) {
    return new Progress() {
      @Override
      public void update(Sample now) {
        listener.update(engine, number, now);
      }

      @Override
      public boolean isCancelled() {
        return listener.isCancelled();
      }
    };
  }
}
