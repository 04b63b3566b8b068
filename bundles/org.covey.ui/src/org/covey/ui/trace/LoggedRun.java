package org.covey.ui.trace;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.Problem;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.SuiteFolder;
import org.covey.suite.Tolerance;
import org.covey.suite.log.LogMapping;
import org.covey.suite.log.LogProposal;
import org.covey.suite.log.LogSteps;
import org.covey.suite.recording.SignalValue;
import org.covey.ui.trace.TracedSignal.Kind;

/**
 * A recorded log in the steps of a model, read as it would be for a test.
 *
 * @param warnings of how it was read
 */
public record LoggedRun(SignalRun run, List<Problem> warnings) {
  /** Its columns are those that the suite remembers, or else those with the model's names. */
  public static LoggedRun read(Path log, Machine machine, SuiteFolder suite) {
    LogProposal proposal = LogProposal.of(log, machine, suite);
    LogMapping mapping = proposal.mapping();
    List<Port> ports = new ArrayList<>(machine.inputs());
    ports.addAll(machine.outputs());
    int inputs = machine.inputs().size();
    List<Integer> mapped =
        IntStream.range(0, ports.size())
            .filter(i -> !mapping.sourceOf(ports.get(i).name()).column().isEmpty())
            .boxed()
            .toList();
    if (mapped.isEmpty()) {
      throw FileErrors.of(
          log,
          "no column has the name of an input or an output; add the log to the suite once, to map its columns");
    }
    List<SignalChanges> values = mapped.stream().map(any -> new SignalChanges()).toList();
    try (LogSteps steps = LogSteps.open(log, machine, mapping)) {
      long length = 0;
      for (LogSteps.Stretch next = steps.next(); next != null; next = steps.next()) {
        for (int i = 0; i < mapped.size(); i++) {
          int port = mapped.get(i);
          SignalChanges changes = values.get(i);
          if (port < inputs) {
            changes.set(length + 1, SignalValue.of(next.hold().inputs()[port]));
          } else {
            Tolerance tolerance = steps.tolerance(port - inputs);
            long raw = next.outputs()[port - inputs];
            if (next.recorded().get(port - inputs)) {
              changes.set(
                  length + 1,
                  SignalValue.within(raw, tolerance.window(ports.get(port).domain().type(), raw))
                      .logged());
            } else if (!changes.isEmpty()) {
              changes.set(length + 1, new SignalValue(raw, null, SignalValue.Ruling.HELD));
            }
          }
        }
        length += next.hold().repeat();
      }
      List<TracedSignal> signals =
          mapped.stream()
              .map(i -> TracedSignal.of(ports.get(i), i < inputs ? Kind.INPUT : Kind.OUTPUT))
              .toList();
      return new LoggedRun(
          new StoredRun(String.valueOf(log.getFileName()), signals, values, length, steps.period()),
          Stream.concat(proposal.warnings().stream(), steps.warnings().stream()).toList());
    }
  }
}
