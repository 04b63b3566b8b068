package org.covey.api.usecase;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.commons.lang3.StringUtils;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.LogChoice;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.source.InputException;
import org.covey.core.source.Setting;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.log.LogTiming;
import org.covey.frontend.log.RecordedLog;
import org.covey.suite.ReportPhrases;
import org.covey.suite.RunResults;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestListing;
import org.covey.suite.log.LogImport;
import org.covey.suite.log.LogMapping;
import org.covey.suite.log.LogProposal;
import org.covey.suite.log.SignalSource;

/** Adds recorded logs to a model's suite as tests. */
final class LogAdding {
  private final ModelContext context;
  private final Request.AddLogs request;
  private final LogChoice choice;
  private final SuiteFolder folder;
  private final LoadedModel model;

  LogAdding(ModelContext context, Request.AddLogs request) {
    this.context = context;
    this.request = request;
    choice = request.choice();
    folder = context.folderToWrite(request.suite());
    Optional<SuiteFile> recorded = folder.exists() ? Optional.of(folder.read()) : Optional.empty();
    if (recorded.isPresent() && folder.isOfAnother(recorded.get(), context.path())) {
      throw FileErrors.of(
          folder.suiteFile(),
          "this is the suite of another model; give " + folder.modelPath(recorded.get()));
    }
    model = context.load(recorded.map(suite -> suite.model().options()).orElse(ModelOptions.NONE));
  }

  Result run() {
    check();
    List<Result.AddedLog> added = new ArrayList<>();
    try {
      return addAll(added);
    } catch (InputException e) {
      // Whoever mends the one and gives them all again would have these twice.
      added.forEach(each -> context.note("Wrote " + each.file() + " from " + each.log() + "."));
      throw e;
    }
  }

  private Result addAll(List<Result.AddedLog> added) {
    for (Path log : request.logs()) {
      if (context.cancellation().isCancelled()) {
        return new Result.Cancelled(
            "Cancelled; " + ReportPhrases.count(added.size(), "log") + " added.");
      }
      LogMapping mapping = mappingFor(log);
      String name =
          request.name().isEmpty()
              ? TestListing.freeName(
                  folder.exists() ? folder.read() : null, ModelSource.of(log).baseName())
              : request.name();
      LogImport.Added test = LogImport.add(folder, model, log, name, mapping, request.fill());
      context.warn(test.warnings());
      TestEntry entry = test.verdict().entry();
      added.add(
          new Result.AddedLog(
              log,
              folder.fileOf(entry),
              test.period().orElse(null),
              mapping.signals(),
              RunResults.Test.of(test.verdict())));
    }
    return new Result.LogsAdded(added);
  }

  private void check() {
    List<String> signals = ValueText.names(LogProposal.portsOf(model.machine()));
    Map<Setting, Map<String, String>> named =
        new EnumMap<>(
            Map.of(
                Setting.MAP,
                choice.columns(),
                Setting.HOLD,
                choice.values(),
                Setting.CONVERT,
                choice.conversions(),
                Setting.TOLERANCE,
                choice.tolerances()));
    named.forEach(
        (setting, entries) ->
            entries.keySet().stream()
                .filter(name -> !signals.contains(name))
                .findFirst()
                .ifPresent(
                    name -> {
                      throw new InvalidRequestException(
                          "%s: '%s' is not one of %s".formatted(setting, name, signals));
                    }));
    BigDecimal period = choice.period();
    Optional<BigDecimal> own = model.machine().period();
    if (!request.name().isEmpty() && request.logs().size() > 1) {
      throw new InvalidRequestException(
          "a name is for one log; add them one by one, or leave it out");
    } else if (period != null
        && (period.signum() <= 0 || own.filter(each -> each.compareTo(period) != 0).isPresent())) {
      throw new InvalidRequestException(
          own.map(
                  each ->
                      "the model's period is %s; leave out %s"
                          .formatted(each.toPlainString(), Setting.PERIOD))
              .orElse(Setting.PERIOD + " is a number of seconds above 0"));
    } else if (choice.slack() != null && choice.slack() < 0) {
      throw new InvalidRequestException("the slack is a number of steps from 0");
    }
  }

  private LogMapping mappingFor(Path log) {
    LogMapping known = LogMapping.in(folder);
    LogTiming given = choice.timing();
    LogTiming timing =
        given.column().isEmpty()
            ? new LogTiming(
                known.time(), StringUtils.defaultIfEmpty(given.unit(), known.timeUnit()))
            : given;
    LogMapping asked =
        new LogMapping(
            timing,
            choice.period() == null ? known.period() : choice.period(),
            Objects.requireNonNullElse(choice.slack(), known.slack()),
            known.signals());
    // A conversion is that of one column, so another column starts without it.
    LogMapping remapped =
        changed(asked, choice.columns(), (old, column) -> old.from(column).convertedBy(""));
    LogProposal proposal = LogProposal.of(log, model.machine(), remapped);
    LogTiming found = proposal.mapping().timing();
    LogMapping mapping =
        proposal
            .mapping()
            .withTiming(
                given.column().isEmpty()
                    ? new LogTiming(
                        found.column(), StringUtils.defaultIfEmpty(given.unit(), found.unit()))
                    : given);
    context.warn(proposal.warnings());
    // What was named just now must be there, and gives way to no column of the signal's own name.
    mapping =
        changed(
            mapping,
            choice.columns(),
            (old, column) ->
                isNamed(old, column) ? withKnownConversion(old, known) : old.from(column));
    mapping = changed(mapping, choice.values(), SignalSource::heldAt);
    mapping = changed(mapping, choice.conversions(), SignalSource::convertedBy);
    return changed(mapping, choice.tolerances(), SignalSource::within);
  }

  /** Naming a column once more does not take its conversion away. */
  private static SignalSource withKnownConversion(SignalSource source, LogMapping known) {
    SignalSource before = known.sourceOf(source.signal());
    return before.column().equals(source.column())
        ? source.convertedBy(before.conversion())
        : source;
  }

  private static boolean isNamed(SignalSource found, String column) {
    return RecordedLog.looseNameOf(found.column()).equals(RecordedLog.looseNameOf(column));
  }

  private static LogMapping changed(
      LogMapping mapping,
      Map<String, String> texts,
      BiFunction<SignalSource, String, SignalSource> change) {
    return mapping.with(
        texts.entrySet().stream()
            .map(each -> change.apply(mapping.sourceOf(each.getKey()), each.getValue().strip()))
            .toList());
  }
}
