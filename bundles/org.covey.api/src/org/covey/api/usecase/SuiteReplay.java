package org.covey.api.usecase;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.covey.api.request.CoverageSummary;
import org.covey.api.request.Event;
import org.covey.api.request.ExternalCommand;
import org.covey.api.request.GoalChoice;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.source.Setting;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.OwnFiles;
import org.covey.report.JUnitXml;
import org.covey.suite.Confirmation;
import org.covey.suite.GoalEntry;
import org.covey.suite.Judgement;
import org.covey.suite.RunResults;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRunner;
import org.covey.suite.SuiteUpdate;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.TestVerdict;
import org.covey.suite.Tolerances;
import org.covey.suite.TraceEntry;
import org.covey.suite.Traceability;
import org.covey.suite.rules.RuleChange;
import org.covey.target.against.CommandRun;
import org.covey.target.binding.CodeRun;
import org.covey.target.binding.Implementation;
import org.jspecify.annotations.Nullable;

/** Runs a suite on its model, on code that implements it, or on a command. */
final class SuiteReplay {
  private final ModelContext context;
  private final Request.Run request;
  private final @Nullable Path recordings;
  private final SuiteFolder folder;
  private SuiteFile recorded;
  private Confirmation confirmation = Confirmation.NONE;
  private final List<TestVerdict> verdicts = new ArrayList<>();
  private final Set<String> warned = new HashSet<>();

  SuiteReplay(ModelContext context, Request.Run request, @Nullable Path recordings) {
    this.recordings = recordings;
    this.context = context;
    this.request = request;
    folder = context.folder(request.suite());
    recorded = folder.read(renamed -> context.warn(List.of(renamed)));
  }

  Result run() {
    CodeUnderTest code = new CodeUnderTest(context, request.code(), folder, recorded);
    Optional<Path> binding = code.binding(false);
    ExternalCommand command = request.against();
    if (request.update() && (command != null || code.isImplementation() || binding.isPresent())) {
      throw FileErrors.of(folder.suiteFile(), SuiteRunner.NOT_THE_MODEL);
    } else if (command != null && binding.isPresent()) {
      throw new InvalidRequestException(
          "%s speaks the model's names, and takes the model and no binding"
              .formatted(Setting.AGAINST));
    }
    ModelContext.requireOwn(request.junit(), OwnFiles::isMarked, request.force());
    ModelContext.requireOwn(request.results(), OwnFiles::isMarked, request.force());
    for (Path file : folder.unlistedFiles(recorded, context.path())) {
      context.warn(
          file,
          "the suite does not list this file, so it is not run; generate "
              + Setting.EXTEND
              + " lists it");
    }
    if (binding.isPresent()) {
      Implementation bound = code.bind(binding.get());
      renewProofs(bound.code());
      return measure(
          CodeRun.of(bound, folder, recorded, settings(bound.code()), recordings),
          bound.code(),
          List.of());
    }
    LoadedModel model = code.loadUnbound();
    Tolerances tolerances = code.tolerances(model.machine());
    if (command != null) {
      return onCommand(model, start(command, model, tolerances));
    }
    renewProofs(model);
    SuiteFolder followed = folder.following(recorded, model);
    List<RuleChange> changes = context.tellChanges(followed, recorded, model);
    if (!request.update()) {
      return measure(
          new SuiteRunner(followed, recorded, model, settings(model), tolerances), model, changes);
    }
    SuiteUpdate update = new SuiteUpdate(followed, recorded, model, settings(model), tolerances);
    update.runner().results().forEach(result -> add(result.verdict()));
    SuiteUpdate.Updated updated = update.apply(update.changes());
    context.warn(update.warnings());
    context.send(new Event.Revised(updated.changes(), updated.backup().orElse(null)));
    return result(updated.suite(), Traceability.of(updated.suite()), model, changes);
  }

  private void renewProofs(LoadedModel model) {
    recorded = new ProofRenewal(context, model).of(folder, recorded);
  }

  private Result measure(SuiteRunner runner, LoadedModel model, List<RuleChange> changes) {
    runner.results().forEach(result -> add(result.verdict()));
    SuiteFile measured = runner.measured();
    return result(measured, runner.traceability(measured), model, changes);
  }

  private Result result(
      SuiteFile measured, Traceability traced, LoadedModel model, List<RuleChange> changes) {
    Path path = model.source().path();
    if (path.equals(context.path())) {
      context.reviewJustifications(model, measured);
    }
    confirmation =
        request.update() ? folder.confirmationAfterWriting(measured) : recorded.confirmedFor(model);
    CoverageSummary coverage = coverage(measured, path);
    List<TraceEntry> requirements = TraceEntry.of(traced);
    SuiteVerdict verdict = verdict(coverage, requirements);
    return new Result.Replayed(
        write(path, measured.goals(), requirements, verdict),
        coverage,
        request.update(),
        recorded.model().isImplementedBy(model.source()),
        changes,
        verdict);
  }

  /** A command has no coverage to measure, so the model's is given only when it is asked for. */
  private Result onCommand(LoadedModel model, CommandRun run) {
    try {
      recorded.tests().forEach(test -> add(run.run(test, recordings)));
    } catch (CancellationException e) {
      return new Result.Cancelled("Cancelled; the command was killed.");
    }
    boolean isAskedFor = !request.goals().equals(GoalChoice.NONE) || request.leastPercent() != null;
    if (isAskedFor || !recorded.requirements().isEmpty()) {
      renewProofs(model);
    }
    SuiteFile measured = new SuiteRunner(folder, recorded, model, settings(model)).measured();
    Judgement judgement = run.judge().judgement();
    CoverageSummary coverage =
        coverage(measured, context.path()).withFindings(judgement.besides(measured.findings()));
    List<TraceEntry> requirements =
        TraceEntry.of(judgement.traced(Traceability.of(measured), verdicts));
    SuiteVerdict verdict = verdict(coverage, requirements);
    return new Result.Replayed(
        write(context.path(), List.of(), requirements, verdict),
        isAskedFor ? coverage : null,
        false,
        false,
        List.of(),
        verdict);
  }

  /** An update mends the tests that failed, and no defect of the model. */
  private SuiteVerdict verdict(CoverageSummary coverage, List<TraceEntry> requirements) {
    long failed = verdicts.stream().filter(test -> test.failure().isPresent()).count();
    return SuiteVerdict.ofRun(
            coverage.findings(),
            verdicts.size(),
            request.update() ? 0 : failed,
            coverage.tallies(),
            coverage.leastPercent())
        .withInvariants(coverage.invariants())
        .withRequirements(requirements)
        .withConfirmation(confirmation);
  }

  private CommandRun start(ExternalCommand command, LoadedModel loaded, Tolerances tolerances) {
    Machine model = loaded.machine();
    Path directory = Objects.requireNonNullElse(command.directory(), Path.of(""));
    if (command.line().isBlank()) {
      throw new InvalidRequestException("%s needs a command".formatted(Setting.AGAINST));
    } else if (!Files.isDirectory(directory)) {
      throw new InvalidRequestException(
          "%s %s is not a folder".formatted(Setting.DIRECTORY, directory));
    }
    List<Port> outputs = model.outputs();
    BitSet skipped = new BitSet();
    for (String name : command.unchecked()) {
      int[] named =
          IntStream.range(0, outputs.size())
              .filter(i -> Tolerances.isNamed(outputs.get(i), name))
              .toArray();
      if (named.length == 0) {
        throw new InvalidRequestException(
            "%s: '%s' is not one of %s"
                .formatted(Setting.UNCHECKED, name, ValueText.names(outputs)));
      }
      IntStream.of(named).forEach(skipped::set);
    }
    if (skipped.cardinality() == outputs.size()) {
      throw new InvalidRequestException(
          "%s would check nothing, as there is no output to compare".formatted(Setting.AGAINST));
    }
    return new CommandRun(
        command.line(),
        directory.toAbsolutePath(),
        folder.following(recorded, loaded),
        model,
        tolerances,
        skipped,
        Optional.ofNullable(command.timeout()),
        CommandRun.judgeOf(loaded, skipped),
        context.cancellation());
  }

  private void add(TestVerdict verdict) {
    verdicts.add(verdict);
    context.warn(verdict.warnings().stream().filter(each -> warned.add(each.message())).toList());
    context.send(new Event.Tested(RunResults.Test.of(verdict)));
  }

  private CoverageSummary coverage(SuiteFile measured, Path subject) {
    return CoverageSummary.of(
        measured, subject, Objects.requireNonNullElse(request.leastPercent(), BigDecimal.ZERO));
  }

  private RunResults write(
      Path subject, List<GoalEntry> goals, List<TraceEntry> requirements, SuiteVerdict verdict) {
    RunResults results = RunResults.of(verdicts, goals, requirements, verdict);
    if (request.junit() != null) {
      JUnitXml.write(request.junit(), subject, verdicts, requirements, verdict);
    }
    if (request.results() != null) {
      results.write(request.results());
    }
    return results;
  }

  private SuiteFile.Settings settings(LoadedModel model) {
    SuiteFile.Settings settings = request.goals().over(recorded.settingsFor(model), model);
    if (settings.criteria().contains(Criterion.PATH)) {
      context.note("A replay does not measure the criterion path.");
    }
    return settings;
  }
}
