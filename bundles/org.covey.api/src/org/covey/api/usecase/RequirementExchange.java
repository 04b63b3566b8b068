package org.covey.api.usecase;

import com.google.common.collect.Maps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.covey.api.request.ExportFormat;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.machine.Requirement;
import org.covey.core.source.NaturalOrder;
import org.covey.core.source.Setting;
import org.covey.core.suite.RequirementVerdict;
import org.covey.core.suite.SearchOptions;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.exchange.RequirementDocument;
import org.covey.frontend.exchange.RequirementImport;
import org.covey.frontend.file.AtomicFiles;
import org.covey.frontend.file.CsvOutput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.OwnFiles;
import org.covey.language.edit.TextEdit;
import org.covey.language.load.Language;
import org.covey.report.Evidence;
import org.covey.report.ReplayTarget;
import org.covey.report.exchange.JudgedRequirement;
import org.covey.report.exchange.ReqIfExport;
import org.covey.report.exchange.RequirementTable;
import org.covey.suite.RequirementEntry;
import org.covey.suite.Standing;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TracedRequirement;

/**
 * Takes requirements from other tools' files, and gives them back with their verdicts and tests.
 */
record RequirementExchange(ModelContext context) {
  /** The request's model is the other tool's file. */
  Result importInto(Request.Import request) {
    Path out = request.out();
    if (!RequirementDocument.isOne(context.path())) {
      throw new InvalidRequestException(
          "a .requirements file is imported from .csv, .xlsx, .reqif, .reqifz or FRET's .json");
    }
    RequirementDocument document = RequirementDocument.read(context.path(), request.components());
    String text = Files.exists(out) ? ModelSource.of(out).text() : "";
    RequirementImport made =
        RequirementImport.of(document, Language.parse(out.toString(), text), request.force());
    context.warn(made.warnings());
    made.summary().forEach(context::note);
    if (made.edits().isEmpty()) {
      return new Result.Exported(List.of());
    }
    AtomicFiles.write(out, TextEdit.apply(text, made.edits()));
    return new Result.Exported(List.of(out));
  }

  Result export(Request.Export request) {
    Path out = request.out();
    String extension = ModelSource.of(out).extension();
    List<String> allowed =
        request.format() == ExportFormat.REQIF
            ? List.of("reqif", "reqifz")
            : List.of("xlsx", "csv");
    if (!allowed.contains(extension)) {
      throw new InvalidRequestException(
          "%s must name a .%s file".formatted(Setting.OUT, String.join(" or .", allowed)));
    }
    ModelContext.requireDistinct(out, context.path());
    SuiteFolder folder = context.folder(request.suite());
    List<JudgedRequirement> judged =
        request.suite() != null || folder.exists() ? replayed(folder, out) : checked(folder, out);
    if (extension.equals("csv")) {
      String text = CsvOutput.commaSeparated(RequirementTable.rows(judged, out));
      ModelContext.requireOwn(out, OwnFiles.holding(text), request.force());
      AtomicFiles.write(out, text);
    } else if (extension.equals("xlsx")) {
      ModelContext.requireOwn(out, OwnFiles::isMarked, request.force());
      RequirementTable.writeXlsx(judged, out);
    } else {
      ReqIfExport.originsOf(judged).forEach(origin -> ModelContext.requireDistinct(out, origin));
      ModelContext.requireOwn(out, ReqIfExport::isMarked, request.force());
      context.warn(ReqIfExport.write(judged, context.source().baseName(), Instant.now(), out));
    }
    return new Result.Exported(List.of(out));
  }

  /** As the report has them. */
  private List<JudgedRequirement> replayed(SuiteFolder folder, Path out) {
    SuiteFile recorded = folder.read();
    LoadedModel model =
        requireAny(context.load(recorded.model().optionsFor(context.source())), out);
    SuiteFile suite = new ProofRenewal(context, model).of(folder, recorded);
    Evidence evidence =
        Evidence.of(new ReplayTarget.Plain(model), Map.of(folder, suite), UnaryOperator.identity());
    if (evidence.suites().get(0).isStale()) {
      context.warn(
          folder.suiteFile(), "this suite is stale, so its proofs do not count; generate it again");
    }
    Map<String, TracedRequirement> traced =
        Maps.uniqueIndex(evidence.traceability().requirements(), TracedRequirement::name);
    return inOrder(model)
        .map(stated -> judged(stated, Objects.requireNonNull(traced.get(stated.name()))))
        .toList();
  }

  private static JudgedRequirement judged(Requirement stated, TracedRequirement traced) {
    RequirementEntry verdict = traced.verdict();
    return new JudgedRequirement(
        stated,
        traced.status().toString(),
        verdict == null ? "" : verdict.reason(),
        traced.links().tests(),
        traced.standing().toString(),
        String.join("; ", traced.remarks()));
  }

  private List<JudgedRequirement> checked(SuiteFolder folder, Path out) {
    LoadedModel model = requireAny(context.load(ModelOptions.NONE), out);
    context.note("There is no suite in " + folder.path() + ", so no requirement has a test.");
    Map<String, RequirementEntry> verdicts =
        Maps.uniqueIndex(
            new ClaimDecision(context, model)
                .requirements(
                    model.machine().specification().stated(),
                    List.of(),
                    SearchOptions.DEFAULT.withBudget(Request.Check.USUAL_BUDGET)),
            RequirementEntry::name);
    return inOrder(model)
        .map(
            stated -> {
              RequirementEntry verdict = Objects.requireNonNull(verdicts.get(stated.name()));
              Standing standing =
                  verdict.status() == RequirementVerdict.Result.REFUTED
                      ? Standing.FAILED
                      : Standing.UNTESTED;
              return new JudgedRequirement(
                  stated,
                  verdict.status().toString(),
                  verdict.reason(),
                  List.of(),
                  standing.toString(),
                  "there is no suite");
            })
        .toList();
  }

  private LoadedModel requireAny(LoadedModel model, Path out) {
    List<Requirement> stated = model.machine().specification().stated();
    if (stated.isEmpty()) {
      throw FileErrors.of(
          context.path(), "this model states no requirements, so there are none to export");
    }
    stated.stream()
        .map(each -> Path.of(each.at().file()))
        .distinct()
        .forEach(file -> ModelContext.requireDistinct(out, file));
    return model;
  }

  private static Stream<Requirement> inOrder(LoadedModel model) {
    return model.machine().specification().stated().stream()
        .sorted(Comparator.comparing(Requirement::name, NaturalOrder.NAMES));
  }
}
