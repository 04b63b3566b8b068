package org.covey.exchange.binding;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Port;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.TestCase;
import org.covey.exchange.model.Values;
import org.covey.exchange.suite.Script;
import org.covey.exchange.suite.SuiteFolder;
import org.covey.exchange.suite.SuiteRunner;
import org.covey.exchange.suite.TestEntry;
import org.covey.exchange.suite.TestReader;
import org.covey.exchange.suite.Window;
import org.jspecify.annotations.Nullable;

/** Replays one of a model's tests on its C implementation, and compares the outputs. */
public final class CodeRun implements Replay.Listener {
  private final Implementation implementation;
  private final Interpreter interpreter;
  private final Script script;
  private final List<Check> checks = new ArrayList<>();
  private final List<Port> ports;
  private long rowEnd;
  private @Nullable Problem failure;
  private long failedStep;

  private record Check(Link link, Port port, long expected, Window window) {}

  private CodeRun(Implementation implementation, Interpreter interpreter, Script script) {
    this.implementation = implementation;
    this.interpreter = interpreter;
    this.script = script;
    List<Port> all = interpreter.machine().outputs();
    List<String> names = Values.names(all);
    ports = implementation.outputs().stream().map(o -> all.get(names.indexOf(o.column()))).toList();
  }

  /** The interpreter runs the implementation's machine, with any goals. */
  public static SuiteRunner.TestResult replay(
      Implementation implementation, Interpreter interpreter, SuiteFolder folder, TestEntry test) {
    List<Hold> holds = new ArrayList<>();
    List<Problem> warnings = new ArrayList<>();
    try (Script script = new Script(folder, test, implementation.model())) {
      for (TestReader.Row row = script.nextRow(); row != null; row = script.nextRow()) {
        holds.add(new Hold(implementation.inputsOf(row, script), row.hold().repeat()));
        implementation.noteRounding(row, warnings);
      }
      warnings.addAll(script.warnings());
    }
    Stimulus stimulus = Stimulus.of(implementation.presetsOf(test), holds);
    try (Script script = new Script(folder, test, implementation.model())) {
      CodeRun run = new CodeRun(implementation, interpreter, script);
      Replay replay = Replay.of(interpreter, stimulus, run);
      if (replay.outcome() instanceof Outcome.Fault fault) {
        run.fail(
            script.at(),
            replay.steps(),
            "the C code ends in a fault: %s (%s)"
                .formatted(Caller.asWritten(fault.message()), fault.at()));
      }
      return new SuiteRunner.TestResult(
          test,
          new TestCase(test.name(), stimulus, replay, "", List.of()),
          Optional.ofNullable(run.failure),
          run.failedStep,
          warnings);
    }
  }

  @Override
  public void stepped(long step, Hold hold, Outcome outcome) {
    if (failure != null) {
      return;
    }
    TestReader.Row row = script.nextStep();
    if (step > rowEnd) {
      rowEnd += row.hold().repeat();
      expect(row);
    }
    for (Check check : outcome instanceof Outcome.Fault ? List.<Check>of() : checks) {
      long actual = interpreter.valueOf(check.port());
      if (!check.window().contains(actual)) {
        Link link = check.link();
        fail(
            script.at(link.index()),
            step,
            "%s is %s, expected %s%s"
                .formatted(
                    link.port().name(),
                    link.describe(actual),
                    link.port().domain().format(check.expected()),
                    link.conversion().tolerance().suffix()));
      }
    }
  }

  private void expect(TestReader.Row row) {
    checks.clear();
    for (int i = 0; i < ports.size(); i++) {
      Link link = implementation.outputs().get(i);
      if (row.checked().get(link.index())) {
        Window window = implementation.windowOf(link, row, script);
        checks.add(new Check(link, ports.get(i), row.expected()[link.index()], window));
      }
    }
  }

  private void fail(Location at, long step, String message) {
    if (failure == null) {
      failure = Problem.error(at, (step == 0 ? "at reset: " : "step " + step + ": ") + message);
      failedStep = step;
    }
  }
}
