package org.covey.ui.session;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.covey.api.worker.WorkerJob;
import org.covey.core.suite.CoverageSample;

/** A long command that writes a suite, and how far it has come. One runs at a time. */
public record SuiteWriting(
    String model, WorkerJob job, String activity, List<CoverageSample> curve) {
  public static final ObservedValue<Optional<SuiteWriting>> NOW =
      new ObservedValue<>(Optional.empty());

  /** Whether a suite is being written for a model with this file's name. */
  public static boolean isUnderWay(Path model) {
    String name = String.valueOf(model.getFileName());
    return NOW.get().filter(now -> now.model().equals(name)).isPresent();
  }
}
