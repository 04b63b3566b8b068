package org.covey.ui.simulate;

import java.util.Optional;
import org.covey.ui.session.ObservedValue;

/**
 * What one model's plot shows in place of the simulated run. A log goes before an implementation.
 */
public final class OtherRuns {
  private final ObservedValue<Optional<ImplementationRun>> implementation =
      new ObservedValue<>(Optional.empty());
  private final ObservedValue<Optional<ShownLog>> log = new ObservedValue<>(Optional.empty());

  /** What an implementation gave for a test. It counts only while that test is simulated. */
  ObservedValue<Optional<ImplementationRun>> implementation() {
    return implementation;
  }

  /** It stays until the simulation is moved, or another run is chosen. */
  ObservedValue<Optional<ShownLog>> log() {
    return log;
  }

  public void dropImplementation() {
    implementation.set(Optional.empty());
  }

  void keepImplementationOf(String test) {
    implementation.set(implementation.get().filter(run -> run.test().equals(test)));
  }

  void dropLog() {
    log.set(Optional.empty());
  }
}
