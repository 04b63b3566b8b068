package org.covey.engine.check;

import java.util.List;
import java.util.Optional;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Replay;
import org.covey.engine.FaultFinding;
import org.covey.engine.run.ResultStore;

/** A check that passes the limits of a step ends runs that the model would go on with. */
public final class MonitorFaults {
  private MonitorFaults() {}

  /** The same for the runs that were offered to a result store. */
  public static Optional<String> in(ResultStore results, Machine plain) {
    return in(
        results.faulting().stream()
            .map(run -> new FaultFinding((Outcome.Fault) run.outcome(), run.stimulus()))
            .toList(),
        plain);
  }

  /**
   * Where and how a search of the model with its monitors met a fault that the model alone lacks.
   * No proof from that search can be trusted.
   */
  public static Optional<String> in(List<FaultFinding> faults, Machine plain) {
    return faults.stream()
        .filter(
            each ->
                !Replay.of(new Interpreter(plain), each.stimulus()).outcome().equals(each.fault()))
        .map(each -> "fails at " + each.fault().at().inWords() + ": " + each.fault().message())
        .findFirst();
  }
}
