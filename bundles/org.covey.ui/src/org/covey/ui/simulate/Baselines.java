package org.covey.ui.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.ui.session.ObservedValue;
import org.covey.ui.trace.SignalRun;

/** The runs that one model's plot has been compared with. They outlast edits of the model. */
final class Baselines {
  private static final int MOST = 8;

  private final ObservedValue<Optional<SignalRun>> chosen = new ObservedValue<>(Optional.empty());
  private final List<SignalRun> kept = new ArrayList<>();
  private int count;

  /** While it is empty, a test is compared with its expected values. */
  ObservedValue<Optional<SignalRun>> chosen() {
    return chosen;
  }

  /** The latest first. */
  List<SignalRun> kept() {
    return List.copyOf(kept);
  }

  /** Keeps the run in place of any with the same title, and compares with it. */
  void add(SignalRun run) {
    kept.removeIf(each -> each.title().equals(run.title()));
    kept.add(0, run);
    kept.subList(Math.min(MOST, kept.size()), kept.size()).clear();
    chosen.set(Optional.of(run));
  }

  /** Keeps a run that is shown, under a title that tells it from later runs of the same name. */
  void keep(SignalRun run) {
    add(run.titled("baseline " + ++count + ", " + run.title()));
  }
}
