package org.covey.api.usecase;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.api.request.CoverageSummary;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.source.Setting;
import org.covey.core.suite.CoverageSample;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.Suite;
import org.covey.core.suite.TestCase;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generation;
import org.covey.engine.Generator;
import org.covey.engine.PathCoverage;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.FileErrors;
import org.covey.suite.ExistingTests;
import org.covey.suite.FindingEntry;
import org.covey.suite.FindingReplay;
import org.covey.suite.InvariantEntry;
import org.covey.suite.KeptTest;
import org.covey.suite.MergedTests;
import org.covey.suite.OwnTests;
import org.covey.suite.PriorResults;
import org.covey.suite.RequirementEntry;
import org.covey.suite.RunFile;
import org.covey.suite.RunResults;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRemarks;
import org.covey.suite.SuiteRunner;
import org.covey.suite.SuiteWriter;
import org.covey.suite.TestEntry;
import org.covey.suite.TestVerdict;

/** The two use cases that run an engine and write a suite. */
record SuiteGeneration(ModelContext context) {
  Result generate(Request.Generate request) {
    Confirming confirming = Confirming.of(context, request);
    List<SuiteFolder> folders = Stream.ofNullable(request.extend()).map(SuiteFolder::at).toList();
    List<SuiteFile> recorded = recorded(folders);
    LoadedModel model = context.load(MergedTests.sharedOptions(recorded, context.source()));
    SuiteFile.Settings base = MergedTests.unitedSettings(recorded, model);
    boolean ends = Objects.requireNonNullElse(request.expectEnds(), base.expectEnds());
    SuiteFile.Settings asked =
        request
            .goals()
            .over(new SuiteFile.Settings(base.criteria(), base.uniqueCause(), ends), model);
    List<ExistingTests> bases = replay(folders, model, asked);
    Result.TestsFailed failed = failures(bases);
    if (!failed.suites().isEmpty()) {
      return failed;
    }

    SuiteFolder folder =
        context.folderToWrite(request.out() == null ? request.extend() : request.out());
    SuiteWriter writer = new SuiteWriter(folder, model, asked);
    OwnTests own = ownTests(folder, folders, model, asked);
    context.warn(own.warnings());
    PairChoice pairs =
        new PairChoice(
            model,
            asked,
            tests(kept(own, bases)).stream().map(TestCase::stimulus).toList(),
            context.inTimeLeft(forCriteria(request.search(), asked)),
            context.cancellation());
    SuiteFile.Settings settings = pairs.settings();
    if (!settings.equals(asked)) {
      // The same tests now cover other goals.
      writer = new SuiteWriter(folder, model, settings);
      own = ownTests(folder, folders, model, settings);
      bases = folders.stream().map(each -> new ExistingTests(each, model, settings)).toList();
    }
    List<KeptTest> kept = kept(own, bases);
    SearchOptions options = pairs.options();
    List<KeptTest> seeds = kept.subList(own.partialCount(), kept.size());
    ClaimDecision claims = new ClaimDecision(context, model);
    Generation generation = search(model, pairs, seeds, claims.leavingTime(options));
    if (generation.cancelled() && generation.suite().tests().size() == seeds.size()) {
      return new Result.Cancelled("Cancelled before any test was found; nothing was written.");
    }
    PriorResults earlier = new PriorResults(recorded, model, settings);
    Suite found = earlier.withProofs(pairs.qualify(own.withPartial(generation.suite())));

    ClaimDecision.Verdicts verdicts = claims.after(generation, options);
    SuiteRemarks remarks =
        new SuiteRemarks(faults(generation, model), verdicts.invariants(), generation.minimality())
            .withRequirements(verdicts.requirements());
    SuiteFile suite =
        writer.write(
            found,
            kept,
            own,
            earlier.addTo(remarks),
            timings(options.engine().toString(), options, generation));
    context.warn(writer.warnings());
    context.reviewJustifications(model, suite);
    int old = suite.tests().size() - (found.tests().size() - kept.size());
    return new Result.SuiteWritten(
        folder.path(),
        suite.tests(),
        old,
        old,
        List.of(),
        own.failures().stream().map(RunResults.Test::of).toList(),
        writer.backup().map(SuiteWriter.Backup::folder).orElse(null),
        writer.backup().map(backup -> backup.reason().words()).orElse(""),
        CoverageSummary.of(suite, context.path(), request.leastPercent()),
        suite.reduction(),
        confirming.after(generation.end(), model, folder, suite, own.failures()),
        generation.cancelled());
  }

  private static List<KeptTest> kept(OwnTests own, List<ExistingTests> bases) {
    return own.before(
        bases.stream().flatMap(tests -> tests.results().stream().map(tests::kept)).toList());
  }

  /** The user's tests in the folder that is written to, unless they are among those that go in. */
  private OwnTests ownTests(
      SuiteFolder folder,
      List<SuiteFolder> sources,
      LoadedModel model,
      SuiteFile.Settings settings) {
    if (sources.stream().anyMatch(source -> ModelContext.isSame(source.path(), folder.path()))) {
      return OwnTests.none(model);
    }
    return OwnTests.in(folder, model, settings);
  }

  private static SearchOptions forCriteria(SearchOptions search, SuiteFile.Settings settings) {
    if (!settings.criteria().contains(Criterion.PATH)) {
      return search;
    } else if (search.engine() != EngineKind.AUTO && search.engine() != EngineKind.SYMBOLIC) {
      throw new InvalidRequestException(
          "only the symbolic engine can cover the criterion path; leave out %s %s"
              .formatted(Setting.ENGINE, search.engine()));
    }
    return search.withEngine(EngineKind.SYMBOLIC);
  }

  private Generation search(
      LoadedModel model, PairChoice pairs, List<KeptTest> kept, SearchOptions options) {
    SuiteFile.Settings settings = pairs.settings();
    Machine machine = settings.goalsOf(model.machine());
    EngineProgress progress = context.progress(options);
    return settings.criteria().contains(Criterion.PATH)
        ? PathCoverage.generate(machine, options, progress, context.cancellation())
        : Generator.extend(
            machine, tests(kept), pairs.leads(), options, progress, context.cancellation());
  }

  Result reduce(Request.Reduce request) {
    List<SuiteFolder> folders = context.folders(request.suites());
    List<SuiteFile> recorded = recorded(folders);
    SuiteFolder folder = context.folderToWrite(request.out());
    for (SuiteFolder source : folders) {
      if (request.out() == null && ModelContext.isSame(folder.path(), source.path())) {
        throw new InvalidRequestException(
            "give the new suite's folder with %s; to replace %s itself, name it there"
                .formatted(Setting.OUT, source.path()));
      }
    }
    LoadedModel model = context.load(MergedTests.sharedOptions(recorded, context.source()));
    SuiteFile.Settings settings =
        request.goals().over(MergedTests.unitedSettings(recorded, model), model);
    List<ExistingTests> suites = replay(folders, model, settings);
    Result.TestsFailed failed = failures(suites);
    if (!failed.suites().isEmpty()) {
      return failed;
    }
    SuiteWriter writer = new SuiteWriter(folder, model, settings);
    OwnTests own = ownTests(folder, folders, model, settings);
    context.warn(own.warnings());
    MergedTests merger = MergedTests.of(suites);
    List<KeptTest> kept = own.before(merger.pinned());
    SearchOptions options = context.inTimeLeft(request.search());
    Generation reduced =
        Generator.reduce(
            settings.goalsOf(model.machine()),
            tests(kept),
            merger.others(),
            options,
            context.progress(options),
            context.cancellation());
    ProofRenewal renewal = new ProofRenewal(context, model);
    PriorResults earlier =
        new PriorResults(
            suites.stream().map(each -> renewal.of(each.folder(), each.recorded())).toList(),
            model,
            settings);
    Suite merged = earlier.withVerdicts(reduced.suite());

    SuiteRemarks remarks =
        new SuiteRemarks(faults(reduced, model), List.of(), reduced.minimality());
    SuiteFile suite =
        writer.write(
            merged,
            kept,
            own,
            earlier.addTo(remarks).suspecting(breachesIn(suites, model)),
            timings("reduce", options, reduced));
    context.warn(writer.warnings());
    context.reviewJustifications(model, suite);
    return new Result.SuiteWritten(
        folder.path(),
        suite.tests(),
        suite.tests().size() - (merged.tests().size() - kept.size()),
        suites.stream().mapToInt(each -> each.results().size()).sum(),
        suites.stream()
            .filter(each -> !each.recorded().model().isSameAs(model))
            .map(each -> each.folder().path())
            .toList(),
        own.failures().stream().map(RunResults.Test::of).toList(),
        writer.backup().map(SuiteWriter.Backup::folder).orElse(null),
        writer.backup().map(backup -> backup.reason().words()).orElse(""),
        CoverageSummary.of(suite, context.path(), request.leastPercent()),
        suite.reduction(),
        folder.confirmationAfterWriting(suite),
        reduced.cancelled());
  }

  private static List<TestCase> tests(List<KeptTest> kept) {
    return kept.stream().map(KeptTest::test).toList();
  }

  /** The content of each folder's {@code suite.json}; a folder of CSV files alone has none. */
  private static List<SuiteFile> recorded(List<SuiteFolder> folders) {
    for (SuiteFolder folder : folders) {
      if (!Files.isDirectory(folder.path())) {
        throw FileErrors.of(folder.path(), "there is no such folder; check the path");
      }
    }
    return folders.stream().filter(SuiteFolder::exists).map(SuiteFolder::read).toList();
  }

  private List<ExistingTests> replay(
      List<SuiteFolder> folders, LoadedModel model, SuiteFile.Settings settings) {
    List<ExistingTests> suites = new ArrayList<>();
    for (SuiteFolder folder : folders) {
      if (settings.criteria().contains(Criterion.PATH)) {
        throw new InvalidRequestException(
            "a replay does not measure the criterion path; name others with %s"
                .formatted(Setting.CRITERIA));
      } else if (folder.exists()) {
        context.tellChanges(folder, folder.read(), model);
      }
      ExistingTests tests = new ExistingTests(folder, model, settings);
      Set<String> warned = new HashSet<>();
      context.warn(
          tests.warnings().stream()
              .filter(each -> warned.add(each.at().file() + each.message()))
              .toList());
      suites.add(tests);
    }
    return suites;
  }

  /** The user must decide whether the model or such a test is wrong. */
  private static Result.TestsFailed failures(List<ExistingTests> suites) {
    List<Result.FailingSuite> failing = new ArrayList<>();
    for (ExistingTests suite : suites) {
      List<TestVerdict> failed =
          suite.results().stream()
              .map(SuiteRunner.TestResult::verdict)
              .filter(test -> test.failure().isPresent())
              .toList();
      if (!failed.isEmpty()) {
        failing.add(
            new Result.FailingSuite(
                suite.folder().path(),
                failed.stream().map(RunResults.Test::of).toList(),
                failed.stream()
                    .map(TestVerdict::entry)
                    .filter(test -> !suite.isListed(test))
                    .map(TestEntry::file)
                    .toList()));
      }
    }
    return new Result.TestsFailed(failing);
  }

  private static List<FindingEntry> faults(Generation generation, LoadedModel model) {
    return generation.faults().stream()
        .map(found -> FindingEntry.of(found.fault(), found.stimulus(), "", model))
        .toList();
  }

  /** A reduction may drop or shorten the test that breaks an invariant or a requirement. */
  private static List<FindingEntry> breachesIn(List<ExistingTests> suites, LoadedModel model) {
    List<TestCase> tests =
        suites.stream()
            .flatMap(suite -> suite.results().stream())
            .map(SuiteRunner.TestResult::test)
            .toList();
    return new FindingReplay(model, tests, List.of())
        .findings().stream()
            .filter(
                finding ->
                    List.of(InvariantEntry.KIND, RequirementEntry.KIND).contains(finding.kind()))
            .toList();
  }

  private static RunFile timings(String engine, SearchOptions options, Generation generation) {
    CoverageSample end = generation.end().rounded();
    List<CoverageSample> curve = generation.curve().stream().map(CoverageSample::rounded).toList();
    return new RunFile(
        SuiteFile.FORMAT,
        engine,
        options.seed(),
        end.seconds(),
        end.steps(),
        generation.cancelled(),
        curve);
  }
}
