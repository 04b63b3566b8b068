package org.covey.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.suite.Stimulus;
import org.covey.engine.EngineKind;
import org.covey.engine.Generation;
import org.covey.engine.Generator;
import org.covey.engine.Options;
import org.covey.engine.PathCoverage;
import org.covey.engine.Progress;
import org.covey.engine.Reduction;
import org.covey.engine.Sample;
import org.covey.exchange.model.LoadedModel;
import org.covey.exchange.suite.Finding;
import org.covey.exchange.suite.RunFile;
import org.covey.exchange.suite.SuiteFile;
import org.covey.exchange.suite.SuiteFolder;
import org.covey.exchange.suite.SuiteWriter;
import org.covey.exchange.suite.TestEntry;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    description = "Writes a suite of tests, and prints its coverage. Ctrl-C keeps what was found.",
    footer = {
      "  covey generate examples/stopwatch.covey --criteria transition",
      "  covey generate modes.xlsx --out suite --budget 2m --fail-under 100",
      "  covey generate pump.c --step supervise --range pressure=0..1023"
    })
final class GenerateCommand extends ModelCommand {

  private enum Expect {
    all,
    ends
  }

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The suite's folder. Default: NAME.suite beside the model.")
  private @Nullable Path out;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "${COMPLETION-CANDIDATES}. Default: auto.")
  private EngineKind engine = Options.DEFAULT.engine();

  @Mixin private CoverageFlags coverage;
  @Mixin private SearchFlags search;

  @Option(
      names = "--reduce",
      paramLabel = "HOW",
      description = "${COMPLETION-CANDIDATES}. Default: greedy.")
  private Reduction reduction = Options.DEFAULT.reduction();

  @Option(
      names = "--expect",
      paramLabel = "all|ends",
      description = "Checks outputs at every step, or at the end of each held input. Default: all.")
  private Expect expect = Expect.all;

  @Mixin private CoverageReport report;
  @Mixin private ModelFlags flags;

  @Override
  public Integer call() {
    LoadedModel model = load(flags.options(modelPath()));
    SuiteFile.Settings settings =
        coverage.over(new SuiteFile.Settings(List.of(), false, expect == Expect.ends), model);
    SuiteFolder folder = out == null ? SuiteFolder.besides(modelPath()) : new SuiteFolder(out);
    SuiteWriter writer = new SuiteWriter(folder, model, settings);
    List<Path> handwritten = writer.handwrittenFiles();
    Machine machine = settings.goalsOf(model.machine());
    boolean wantsPaths = settings.criteria().contains(Criterion.PATH);
    Options options = options(wantsPaths);
    Generation generation =
        wantsPaths
            ? PathCoverage.generate(machine, options, progress(options))
            : Generator.generate(machine, options, progress(options));
    if (generation.cancelled() && generation.suite().tests().isEmpty()) {
      session().out().println("Cancelled before any test was found; nothing was written.");
      return status(true);
    }
    SuiteFile suite =
        writer.write(generation.suite(), faults(generation), timings(options, generation));
    for (Path file : handwritten) {
      session()
          .report(
              Problem.warning(
                  Location.of(file.toString(), 1, 1),
                  "this test of yours stays in the folder, but the new suite does not list it"));
    }
    boolean enough = report.print(suite, modelPath(), session().out());
    printSummary(suite, folder, generation.cancelled());
    return status(!enough || !suite.findings().stream().allMatch(Finding::isWarning));
  }

  private Options options(boolean wantsPaths) {
    if (wantsPaths && engine != EngineKind.AUTO && engine != EngineKind.SYMBOLIC) {
      throw misuse(
          "only the symbolic engine can cover the criterion path; leave out --engine " + engine);
    }
    Options options =
        search
            .options()
            .withEngine(wantsPaths ? EngineKind.SYMBOLIC : engine)
            .withReduction(reduction);
    return options.withBudget(timeLeft(options.budget()));
  }

  private Progress progress(Options options) {
    return new Progress() {
      @Override
      public void update(Sample now) {
        session().send(Samples.event(options.engine(), 1, "", now));
      }

      @Override
      public boolean isCancelled() {
        return session().isCancelled();
      }
    };
  }

  private static Map<Outcome.Fault, Stimulus> faults(Generation generation) {
    Map<Outcome.Fault, Stimulus> faults = new LinkedHashMap<>();
    generation.faults().forEach(found -> faults.putIfAbsent(found.fault(), found.stimulus()));
    return faults;
  }

  private RunFile timings(Options options, Generation generation) {
    return new RunFile(
        SuiteFile.FORMAT,
        options.engine().toString(),
        options.seed(),
        Samples.point(generation.end()).seconds(),
        generation.end().steps(),
        generation.cancelled(),
        Samples.curve(generation.curve()));
  }

  private void printSummary(SuiteFile suite, SuiteFolder folder, boolean cancelled) {
    PrintWriter printer = session().out();
    for (TestEntry test : suite.tests()) {
      test.caveats().forEach(caveat -> printer.println("Test " + test.name() + " " + caveat + "."));
    }
    long preset = suite.tests().stream().filter(TestEntry::needsPresetState).count();
    printer.printf(
        "%s %s (%s%s) to %s%n",
        cancelled ? "Cancelled; wrote" : "Wrote",
        Wording.count(suite.tests().size(), "test"),
        Wording.count(suite.tests().stream().mapToLong(TestEntry::steps).sum(), "step"),
        preset == 0 ? "" : "; " + preset + " from a preset state",
        folder.path());
  }
}
