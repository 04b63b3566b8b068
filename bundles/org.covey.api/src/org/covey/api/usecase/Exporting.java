package org.covey.api.usecase;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.covey.api.request.BindingChoice;
import org.covey.api.request.ExportFormat;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.source.Setting;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.exchange.RequirementDocument;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.OwnFiles;
import org.covey.frontend.sheet.SheetExport;
import org.covey.report.Evidence;
import org.covey.report.JUnitXml;
import org.covey.report.ReplayTarget;
import org.covey.report.SuiteWorkbook;
import org.covey.suite.RunResults;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.SuiteRunner;
import org.covey.suite.SuiteVerdict;
import org.covey.suite.Tally;
import org.covey.suite.TestVerdict;
import org.covey.suite.TraceEntry;
import org.covey.target.binding.CodeFile;
import org.covey.target.binding.CodeRun;
import org.covey.target.binding.Implementation;
import org.covey.target.harness.HarnessExport;
import org.covey.target.harness.HarnessFlavour;

/** Writes a suite or a model in another form. */
record Exporting(ModelContext context, Request.Export request) {
  /** Converts a model, or a list of requirements, to Covey's text. */
  static Result toText(ModelContext context, Request.Import request) {
    if (ModelSource.of(request.out()).extension().equals("requirements")) {
      return new RequirementExchange(context).importInto(request);
    } else if (!request.components().isEmpty()
        || (FrontEnd.find(context.path().toString()).isEmpty()
            && RequirementDocument.isOne(context.path()))) {
      requireExtension(request.out(), "requirements");
    }
    requireExtension(request.out(), "covey");
    context.load(ModelOptions.NONE);
    Map<Path, String> files =
        FrontEnd.of(context.source()).imported(context.source(), request.options(), request.out());
    files.forEach(
        (file, text) -> ModelContext.requireOwn(file, OwnFiles.holding(text), request.force()));
    files.forEach(AtomicFiles::write);
    return new Result.Exported(List.of(request.out()));
  }

  Result run() {
    boolean runsCode = request.format().isHarness() || request.format() == ExportFormat.JUNIT;
    if (!runsCode && !request.code().equals(BindingChoice.NONE)) {
      throw new InvalidRequestException(
          "%s and %s apply only to %s c, unity, gtest and junit"
              .formatted(Setting.BINDING, Setting.TOLERANCE, Setting.FORMAT));
    }
    return switch (request.format()) {
      case C -> harness(HarnessFlavour.PLAIN);
      case UNITY -> harness(HarnessFlavour.UNITY);
      case GTEST -> harness(HarnessFlavour.GOOGLE_TEST);
      case JUNIT -> results();
      case XLSX, CSV -> sheets();
      case REQUIREMENTS, REQIF -> new RequirementExchange(context).export(request);
      case JAVA -> new CodeExporting(context, request).java();
      case C_CODE -> new CodeExporting(context, request).c();
    };
  }

  private CodeUnderTest suite() {
    SuiteFolder folder = context.folder(request.suite());
    return new CodeUnderTest(context, request.code(), folder, folder.read());
  }

  private Result harness(HarnessFlavour flavour) {
    CodeUnderTest code = suite();
    HarnessExport export =
        new HarnessExport(
            implementation(code), code.folder(), code.recorded().tests(), request.out(), flavour);
    for (Path file : export.files()) {
      export.sources().forEach(source -> ModelContext.requireDistinct(file, source));
      requireOwn(file);
    }
    context.warn(export.warnings());
    context.warn(export.write());
    return new Result.Exported(export.files(), export.compilerCommand());
  }

  private Implementation implementation(CodeUnderTest code) {
    Optional<Path> binding = code.binding(true);
    if (binding.isPresent()) {
      return code.bind(binding.get());
    } else if (!FrontEnd.of(context.source()).canImplement()) {
      throw FileErrors.of(
          context.path(),
          "a harness needs the C code that implements this; write a binding with 'covey bind', then give the C file in place of the model");
    }
    LoadedModel model = code.loadUnbound();
    CodeFile file = CodeFile.of(context.source(), model.options().c(), context.path());
    return Implementation.of(model, file.given(), code.tolerances(model.machine()));
  }

  private Result results() {
    requireOwn(request.out());
    CodeUnderTest code = suite();
    SuiteRunner runner = replay(code);
    List<TestVerdict> verdicts =
        runner.results().stream().map(SuiteRunner.TestResult::verdict).toList();
    List<RunResults.Test> tests = verdicts.stream().map(RunResults.Test::of).toList();
    SuiteFile measured = runner.measured();
    List<TraceEntry> requirements = TraceEntry.of(runner.traceability(measured));
    SuiteVerdict verdict =
        SuiteVerdict.ofRun(
                measured.findings(),
                tests.size(),
                RunResults.failures(tests).size(),
                Tally.byCriterion(measured.goals()),
                BigDecimal.ZERO)
            .withConfirmation(code.recorded().confirmed());
    JUnitXml.write(request.out(), runner.subject(), verdicts, requirements, verdict);
    return new Result.Exported(List.of(request.out()), "", tests, verdict);
  }

  private static SuiteRunner replay(CodeUnderTest code) {
    SuiteFile.Settings settings = SuiteFile.Settings.DEFAULT;
    Optional<Path> binding = code.binding(false);
    if (binding.isPresent()) {
      return CodeRun.of(code.bind(binding.get()), code.folder(), code.recorded(), settings);
    }
    LoadedModel model = code.loadUnbound();
    return new SuiteRunner(
        code.folder(), code.recorded(), model, settings, code.tolerances(model.machine()));
  }

  private Result sheets() {
    Path out = request.out();
    if (request.suite() != null && request.format() == ExportFormat.CSV) {
      throw new InvalidRequestException(
          "%s csv exports a model's tables, and no suite; leave out %s"
              .formatted(Setting.FORMAT, request.suite()));
    }
    ModelContext.requireDistinct(out, context.path());
    requireExtension(out, request.format().toString());
    if (request.suite() != null) {
      requireOwn(out);
      CodeUnderTest code = suite();
      if (code.binding(false).isPresent()) {
        throw new InvalidRequestException(
            "a workbook is in the model's names; give %s"
                .formatted(code.folder().modelPath(code.recorded())));
      }
      LoadedModel model = code.loadUnbound();
      SuiteFile suite = new ProofRenewal(context, model).of(code.folder(), code.recorded());
      Evidence evidence =
          Evidence.of(
              new ReplayTarget.Plain(model),
              Map.of(code.folder(), suite),
              UnaryOperator.identity());
      SuiteWorkbook.write(out, evidence);
      return new Result.Exported(List.of(out), "", null, SuiteVerdict.NONE);
    }
    ModelLoader.Parsed model = ModelLoader.parse(context.source());
    context.warn(model.warnings());
    if (request.format() == ExportFormat.CSV) {
      ModelContext.requireOwn(
          out, OwnFiles.holding(SheetExport.csv(model.source(), out)), request.force());
      SheetExport.writeCsv(model.source(), out);
    } else {
      requireOwn(out);
      SheetExport.writeXlsx(model.source(), out);
    }
    return new Result.Exported(List.of(out));
  }

  private void requireOwn(Path file) {
    ModelContext.requireOwn(file, OwnFiles::isMarked, request.force());
  }

  private static void requireExtension(Path out, String extension) {
    if (!ModelSource.of(out).extension().equals(extension)) {
      throw new InvalidRequestException(
          "%s must name a .%s file".formatted(Setting.OUT, extension));
    }
  }
}
