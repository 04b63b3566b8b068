package org.covey.target.against;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.Json;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestReader;
import org.covey.suite.TestScript;
import org.covey.suite.TestVerdict;
import org.covey.suite.Tolerances;
import org.covey.suite.recording.OutputRecorder;
import org.covey.target.judge.OutputJudge;
import org.jspecify.annotations.Nullable;

/**
 * Runs tests on any implementation, over its standard input and output.
 *
 * @param unchecked the outputs that the command need not give
 * @param judge of the model's requirements and invariants, as {@link #judgeOf} makes it
 * @param timeout for each test; by default it grows with the test's length
 */
public record CommandRun(
    String command,
    Path directory,
    SuiteFolder folder,
    Machine model,
    Tolerances tolerances,
    BitSet unchecked,
    Optional<Duration> timeout,
    OutputJudge judge,
    CancellationToken cancellation) {
  private static final Duration LEAST_TIME = Duration.ofSeconds(10);
  private static final long STEPS_PER_SECOND = 10_000;
  private static final Duration GLANCE = Duration.ofMillis(20);
  private static final Duration TIME_TO_END = Duration.ofSeconds(2);

  /** What a shell gives for a command that it cannot run, or cannot find. */
  private static final List<Integer> NOT_STARTED = List.of(126, 127);

  private static final int SIGNALLED = 128;

  /** For the outputs that the command is to give. */
  public static OutputJudge judgeOf(LoadedModel model, BitSet unchecked) {
    List<Port> outputs = model.machine().outputs();
    return new OutputJudge(
        model,
        IntStream.range(0, outputs.size())
            .filter(i -> !unchecked.get(i))
            .mapToObj(outputs::get)
            .toList(),
        new OutputJudge.Witnessed("the command", "it does not give the value of"));
  }

  /**
   * Starts the command afresh, and leaves none of its processes behind.
   *
   * @throws CancellationException if the user cancels
   */
  public TestVerdict run(TestEntry test) {
    return run(test, null);
  }

  /** If a folder of recordings is given, the command's answers are written to it. */
  public TestVerdict run(TestEntry test, @Nullable Path recordings) {
    long steps = 0;
    BitSet wanted = new BitSet();
    List<Problem> warnings;
    try (TestScript script = new TestScript(folder, test, model)) {
      for (TestReader.Row row = script.nextRow(); row != null; row = script.nextRow()) {
        steps += row.hold().repeat();
        wanted.or(row.checked());
      }
      warnings = script.warnings();
    }
    wanted.andNot(unchecked);
    Map<String, String> environment =
        Map.of("COVEY_TEST", test.name(), "COVEY_INITIAL", Json.line(test.initial()));
    Stimulus run =
        judge.isIdle() ? Stimulus.of(new long[0], List.of()) : folder.stimulus(test, model);
    AnswerJudge heard = new AnswerJudge(judge, model, unchecked, test.name(), run.presetValues());
    List<Domain> domains = model.outputs().stream().map(Port::domain).toList();
    try (TestScript script = new TestScript(folder, test, model);
        OutputRecorder recorder = new OutputRecorder(recordings, folder, test, model, domains);
        ChildProcess child = new ChildProcess(command, directory, environment)) {
      TestScript inputs = new TestScript(folder, test, model);
      ChildProcess.background(
          "inputs", () -> InputWriter.write(model.inputs(), inputs, child.input()));
      AnswerReader answers =
          new AnswerReader(model.outputs(), tolerances, wanted, steps, script, heard, recorder);
      Optional<Problem> failure = watch(child, answers, steps);
      heard.end(run);
      long step = failure.isEmpty() ? 0 : Math.min(steps, answers.position().step());
      return new TestVerdict(test, failure, step, warnings);
    } catch (IOException | IllegalArgumentException e) {
      throw FileErrors.of(folder.fileOf(test), "cannot start the command: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private Optional<Problem> watch(ChildProcess child, AnswerReader answers, long steps)
      throws IOException, InterruptedException {
    Duration limit = timeout.orElse(LEAST_TIME.plusSeconds(steps / STEPS_PER_SECOND));
    long deadline = System.nanoTime() + limit.toNanos();
    FutureTask<Optional<AnswerReader.Wrong>> comparison =
        new FutureTask<>(() -> answers.compare(child.output()));
    ChildProcess.background("answers", comparison);
    while (System.nanoTime() - deadline < 0) {
      if (cancellation.isCancelled()) {
        throw new CancellationException();
      }
      if (child.statusWithin(Duration.ZERO).isPresent()) {
        // What it left running could hold its output open for ever.
        child.kill();
      }
      try {
        Optional<AnswerReader.Wrong> wrong =
            comparison.get(GLANCE.toMillis(), TimeUnit.MILLISECONDS);
        if (wrong.isPresent()) {
          return Optional.of(explained(wrong.get(), child, answers));
        }
        OptionalInt status = child.statusWithin(GLANCE);
        if (status.isPresent()) {
          String message = "the command answered every step, but " + ending(status.getAsInt());
          return status.getAsInt() == 0
              ? Optional.empty()
              : Optional.of(withErrors(Problem.error(answers.position().at(), message), child));
        }
      } catch (TimeoutException stillAnswering) {
        // Time to look at the deadline and at Cancel again.
      } catch (ExecutionException e) {
        throw new IllegalStateException(e.getCause());
      }
    }
    Problem problem =
        answers
            .difference()
            .map(AnswerReader.Wrong::problem)
            .orElseGet(() -> late(answers.position(), steps, limit));
    return Optional.of(withErrors(problem, child));
  }

  private Problem explained(AnswerReader.Wrong wrong, ChildProcess child, AnswerReader answers)
      throws IOException, InterruptedException {
    int status = child.statusWithin(wrong.isSilence() ? TIME_TO_END : GLANCE).orElse(0);
    Problem problem = wrong.problem();
    if (wrong.isSilence() && answers.position().step() == 0 && NOT_STARTED.contains(status)) {
      String message = "the shell cannot start '" + command + "'; check " + Setting.AGAINST;
      throw new InputException(List.of(withErrors(Problem.error(problem.at(), message), child)));
    }
    String cause = status == 0 ? "" : "; it " + ending(status);
    return withErrors(Problem.error(problem.at(), problem.message() + cause), child);
  }

  private static String ending(int status) {
    return "ended with status "
        + status
        + (status > SIGNALLED ? ", as after signal " + (status - SIGNALLED) : "");
  }

  private static Problem late(AnswerReader.Position position, long steps, Duration limit) {
    String what =
        position.step() > steps
            ? "answered every step but did not end"
            : position.step() == 0 ? "wrote no header" : "did not answer step " + position.step();
    long millis = limit.toMillis();
    return Problem.error(
        position.at(),
        "the command %s within the test's %s, and was killed; if it is only slow, raise %s"
            .formatted(
                what,
                millis % 1000 == 0 ? limit.toSeconds() + " s" : millis + " ms",
                Setting.TIMEOUT));
  }

  private static Problem withErrors(Problem problem, ChildProcess child)
      throws IOException, InterruptedException {
    child.kill();
    List<String> lines = new ArrayList<>(List.of(problem.message()));
    child.lastErrors().forEach(line -> lines.add("    stderr: " + AnswerReader.printable(line)));
    return Problem.error(problem.at(), String.join(System.lineSeparator(), lines));
  }
}
