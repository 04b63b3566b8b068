package org.covey.api.usecase;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.feedback.Guard;
import org.covey.core.feedback.GuardFeedback;
import org.covey.core.feedback.GuardReport;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Claim;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Requirement;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.monitor.RequirementWatch;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.core.suite.Violation;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.CsvOutput;
import org.covey.frontend.file.OwnFiles;
import org.covey.suite.FindingEntry;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RequirementLedger;
import org.covey.suite.TestReader;
import org.covey.suite.TimedRows;

/** Streams a run as CSV, a row for each step. */
final class BatchSimulation {
  private final ModelContext context;
  private final Request.Simulate request;
  private final Machine machine;
  private final Optional<GuardFeedback> feedback;
  private Optional<Problem> unmet = Optional.empty();

  BatchSimulation(ModelContext context, Request.Simulate request) {
    this.context = context;
    this.request = request;
    machine = context.load(ModelOptions.NONE).machine();
    feedback = request.feedback() ? Optional.of(new GuardFeedback(machine)) : Optional.empty();
  }

  Result run() {
    Stimulus stimulus = stimulus();
    List<Problem> problems = new ArrayList<>();
    Path out = request.out();
    try {
      if (out == null) {
        problems.addAll(trace(stimulus, new RowEvents()));
      } else {
        makeRoom(out);
        AtomicFiles.write(
            out, file -> problems.addAll(trace(stimulus, new OutputStreamWriter(file, UTF_8))));
      }
    } catch (CancellationException e) {
      return new Result.Cancelled("");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    context.warn(problems);
    return new Result.Simulated(problems);
  }

  /** CSV cannot show who wrote it, so a file in doubt is kept under another name. */
  private void makeRoom(Path out) {
    ModelContext.requireDistinct(out, context.path());
    ModelContext.requireDistinct(out, Objects.requireNonNullElse(request.inputs(), context.path()));
    OwnFiles.Sign ours = OwnFiles.startingWith(CsvOutput.commaSeparated(List.of(header())));
    if (!request.force() && !OwnFiles.isReplaceable(out, ours)) {
      context.note("What " + out + " held is kept as " + OwnFiles.backUp(out) + ".");
    }
  }

  private Stimulus stimulus() {
    long[] presets = simplest(machine.presets());
    if (presets.length > 0) {
      context.note(
          "Starting from %s; %s NAME=VALUE sets another start."
              .formatted(
                  ReportPhrases.values(ValueText.toJson(machine.presets(), presets)),
                  Setting.INITIAL));
    }
    List<Hold> holds =
        request.inputs() == null
            ? List.of(new Hold(simplest(machine.inputs()), Long.MAX_VALUE))
            : holdsIn(request.inputs());
    return Stimulus.of(presets, holds).cutTo(request.mostSteps());
  }

  private List<Hold> holdsIn(Path inputs) {
    try (TestReader reader = TestReader.ofInputs(inputs, machine)) {
      context.warn(TimedRows.mismatch(reader, machine).stream().toList());
      List<Hold> holds = reader.holds();
      unmet = reader.unmet().filter(any -> Stimulus.stepsOf(holds) <= request.mostSteps());
      return holds;
    }
  }

  private static long[] simplest(List<Port> ports) {
    return ports.stream().mapToLong(port -> port.domain().simplest()).toArray();
  }

  private List<String> header() {
    List<String> header = new ArrayList<>(ValueText.names(machine.inputs()));
    header.addAll(ValueText.names(machine.outputs()));
    feedback.ifPresent(guards -> header.add("guards"));
    return header;
  }

  private List<Problem> trace(Stimulus stimulus, Writer destination) throws IOException {
    for (Guard guard : feedback.map(GuardFeedback::guards).orElse(List.of())) {
      context.note(guard.name() + " is " + guard.label() + " (" + guard.at() + ")");
    }
    feedback.ifPresent(guards -> guards.reset(stimulus.presetValues()));
    Writer rows = new BufferedWriter(destination);
    CsvOutput csv = new CsvOutput(rows);
    csv.row(header());
    Interpreter interpreter = new Interpreter(machine);
    Replay replay =
        Replay.of(
            interpreter,
            stimulus,
            new Replay.Listener() {
              @Override
              public void stepped(long step, Hold hold, Outcome outcome) {
                if (context.cancellation().isCancelled()) {
                  throw new CancellationException();
                } else if (!(outcome instanceof Outcome.Excluded)) {
                  csv.row(cells(hold, outcome, interpreter));
                }
              }

              @Override
              public void printed(String text) {
                context.send(new Event.Printed(text));
              }
            });
    rows.flush();
    return problems(replay, stimulus);
  }

  private List<String> cells(Hold hold, Outcome outcome, Interpreter interpreter) {
    List<String> cells = new ArrayList<>(ValueText.format(machine.inputs(), hold.inputs()));
    cells.addAll(
        outcome instanceof Outcome.Fault
            ? Collections.nCopies(machine.outputs().size(), "")
            : ValueText.format(machine.outputs(), interpreter.outputs()));
    feedback
        .map(guards -> guards.step(hold.inputs()).stream().map(GuardReport::toString).toList())
        .ifPresent(reports -> cells.add(String.join(", ", reports)));
    return cells;
  }

  private List<Problem> violations(Stimulus run) {
    List<Requirement> formal =
        machine.specification().stated().stream().filter(Requirement::isFormal).toList();
    return formal.isEmpty()
        ? List.of()
        : new RequirementWatch(machine, formal)
            .resultsOf(run).stream()
                .filter(result -> result.status() == RequirementResult.Status.VIOLATED)
                .map(
                    result ->
                        Problem.error(
                            result.requirement().at(),
                            "the requirement '%s' is violated %s"
                                .formatted(
                                    result.requirement().name(),
                                    new RequirementLedger.Breach(result, run, "").when())))
                .toList();
  }

  private List<Problem> problems(Replay replay, Stimulus stimulus) {
    List<Problem> problems = new ArrayList<>();
    for (Violation breach : Violation.in(machine, stimulus.cutTo(replay.steps()))) {
      Claim broken = breach.invariant();
      problems.add(
          Problem.error(
              broken.at(), "the invariant '" + broken.name() + "' is " + breach.describe()));
    }
    problems.addAll(violations(stimulus.cutTo(replay.steps())));
    replay
        .overflows()
        .forEach(at -> problems.add(Problem.warning(at, FindingEntry.OVERFLOW_MESSAGE)));
    if (replay.outcome() instanceof Outcome.Fault fault) {
      problems.add(Problem.error(fault.at(), "step " + replay.steps() + ": " + fault.message()));
    } else if (replay.outcome() instanceof Outcome.Excluded excluded) {
      problems.add(excluded(excluded, replay.steps()));
    } else if (replay.steps() < stimulus.steps()) {
      context.note("The run stopped after " + ReportPhrases.count(replay.steps(), "step") + ".");
    } else {
      unmet.ifPresent(problems::add);
    }
    return problems;
  }

  /** It is the row that is wrong, if there is one. */
  private Problem excluded(Outcome.Excluded excluded, long step) {
    String what = "step " + step + ": " + excluded.message();
    Path inputs = request.inputs();
    if (inputs == null) {
      return Problem.error(excluded.at(), what + "; give others with " + Setting.INPUTS);
    }
    try (TestReader reader = TestReader.ofInputs(inputs, machine)) {
      TestReader.Row row = Objects.requireNonNull(reader.next());
      for (long left = step;
          left > row.hold().repeat();
          row = Objects.requireNonNull(reader.next())) {
        left -= row.hold().repeat();
      }
      return Problem.error(
          Location.of(inputs.toString(), row.cells().line(), 1), what + " (" + excluded.at() + ")");
    }
  }

  private final class RowEvents extends Writer {
    @Override
    public void write(char[] text, int start, int length) {
      context.send(new Event.Rows(new String(text, start, length)));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
