package org.covey.target.binding;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.TestCase;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.covey.suite.Judgement;
import org.covey.suite.SavedProofs;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRunner;
import org.covey.suite.TestEntry;
import org.covey.suite.Tolerance;
import org.covey.suite.ToleranceBand;
import org.covey.suite.recording.OutputRecorder;
import org.covey.suite.recording.SignalValue;
import org.jspecify.annotations.Nullable;

/** Replays one of a model's tests on its C implementation, and compares the outputs. */
public final class CodeRun implements Replay.Listener {
  private final Implementation implementation;
  private final Interpreter interpreter;
  private final CodeScript script;
  private final OutputRecorder recorder;
  private final List<Check> checks = new ArrayList<>();
  private final List<Port> ports;
  private long rowEnd;
  private @Nullable Problem failure;
  private long failedStep;

  private record Check(
      SignalLink link, Port port, long expected, Tolerance tolerance, ToleranceBand window) {}

  private CodeRun(
      Implementation implementation,
      Interpreter interpreter,
      CodeScript script,
      OutputRecorder recorder) {
    this.implementation = implementation;
    this.interpreter = interpreter;
    this.script = script;
    this.recorder = recorder;
    List<Port> all = interpreter.machine().outputs();
    List<String> names = ValueText.names(all);
    ports = implementation.outputs().stream().map(o -> all.get(names.indexOf(o.column()))).toList();
  }

  /** Replays every test. The goals are the C code's. */
  public static SuiteRunner of(
      Implementation implementation,
      SuiteFolder folder,
      SuiteFile recorded,
      SuiteFile.Settings settings) {
    return of(implementation, folder, recorded, settings, null);
  }

  /** If a folder of recordings is given, each test's outputs are written to it. */
  public static SuiteRunner of(
      Implementation implementation,
      SuiteFolder folder,
      SuiteFile recorded,
      SuiteFile.Settings settings,
      @Nullable Path recordings) {
    return new SuiteRunner(
        folder,
        implementation.isOtherModel() ? SavedProofs.withoutProvedClaims(recorded) : recorded,
        implementation.code(),
        settings,
        new SuiteRunner.Replayer() {
          @Override
          public SuiteRunner.TestResult replay(Interpreter interpreter, TestEntry test) {
            return CodeRun.replay(implementation, interpreter, folder, test, recordings);
          }

          @Override
          public Judgement judge(SuiteFile suite, LoadedModel code) {
            return CodeClaims.judge(implementation, folder, suite);
          }
        });
  }

  private static SuiteRunner.TestResult replay(
      Implementation implementation,
      Interpreter interpreter,
      SuiteFolder folder,
      TestEntry test,
      @Nullable Path recordings) {
    List<Hold> holds = new ArrayList<>();
    List<Problem> warnings;
    try (CodeScript script = new CodeScript(implementation, folder, test)) {
      for (CodeScript.Row row = script.next(); row != null; row = script.next()) {
        holds.add(row.hold());
      }
      warnings = script.warnings();
    }
    Machine model = implementation.model();
    List<Domain> plotted = new ArrayList<>(model.outputs().stream().map(Port::domain).toList());
    implementation
        .outputs()
        .forEach(link -> plotted.set(link.index(), link.conversion().plotted()));
    try (CodeScript script = new CodeScript(implementation, folder, test);
        OutputRecorder recorder = new OutputRecorder(recordings, folder, test, model, plotted)) {
      Stimulus stimulus = Stimulus.of(script.presets(), holds);
      CodeRun run = new CodeRun(implementation, interpreter, script, recorder);
      Replay replay = Replay.of(interpreter, stimulus, run);
      if (replay.outcome() instanceof Outcome.Fault fault) {
        run.fail(
            script.at(),
            replay.steps(),
            "the C code ends in a fault: %s (%s)"
                .formatted(CallWriter.asWritten(fault.message()), fault.at()));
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
    if (step > rowEnd) {
      CodeScript.Row row = Objects.requireNonNull(script.next());
      rowEnd += row.hold().repeat();
      expect(row);
    }
    if (recorder.isOpen() && !(outcome instanceof Outcome.Fault)) {
      record(step);
    }
    if (failure != null || outcome instanceof Outcome.Fault) {
      return;
    }
    for (Check check : checks) {
      long actual = interpreter.valueOf(check.port());
      if (!check.window().contains(actual)) {
        SignalLink link = check.link();
        fail(
            script.at(link),
            step,
            "%s is %s, expected %s%s%s"
                .formatted(
                    link.port().name(),
                    link.describe(actual),
                    link.port().domain().format(check.expected()),
                    check.tolerance().suffix(),
                    script.isRounded() ? ", as the model gives for the rounded inputs" : ""));
      }
    }
  }

  private void record(long step) {
    Iterator<Check> left = checks.iterator();
    Check next = left.hasNext() ? left.next() : null;
    for (int i = 0; i < ports.size(); i++) {
      SignalLink link = implementation.outputs().get(i);
      long actual = interpreter.valueOf(ports.get(i));
      boolean passes = true;
      SignalValue expected = null;
      if (next != null && next.link().index() == link.index()) {
        passes = next.window().contains(actual);
        expected = SignalValue.within(next.expected(), link.conversion().plotted(next.window()));
        next = left.hasNext() ? left.next() : null;
      }
      recorder.expected(step, link.index(), expected);
      recorder.actual(
          step,
          link.index(),
          SignalValue.given(link.conversion().plotted(actual), expected != null, passes));
    }
    recorder.answered(step);
  }

  private void expect(CodeScript.Row row) {
    checks.clear();
    for (int i = 0; i < ports.size(); i++) {
      SignalLink link = implementation.outputs().get(i);
      if (row.checked().get(link.index())) {
        ToleranceBand window = script.windowOf(link, row);
        checks.add(
            new Check(
                link, ports.get(i), row.expected()[link.index()], row.tolerance(link), window));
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
