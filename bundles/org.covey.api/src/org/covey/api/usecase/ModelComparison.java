package org.covey.api.usecase;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.covey.api.counterpart.Pairer;
import org.covey.api.counterpart.Pairing;
import org.covey.api.request.BehaviourDiff;
import org.covey.api.request.Event;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.c.harness.CSettings;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.engine.equivalence.EquivalenceCheck;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.CsvOutput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.Tolerances;
import org.covey.suite.rules.RuleDifference;
import org.covey.target.binding.Binder;
import org.covey.target.binding.BindingFile;
import org.covey.target.binding.CodeFile;
import org.covey.target.binding.Implementation;
import org.jspecify.annotations.Nullable;

/** Tells what differs between two models, in their parts and in what they do. */
final class ModelComparison {
  private final ModelContext context;
  private final Request.Diff request;
  private final boolean isSameKind;

  ModelComparison(ModelContext context, Request.Diff request) {
    this.context = context;
    this.request = request;
    isSameKind = isCode(request.model()) == isCode(request.changed());
  }

  private static boolean isCode(ModelSource source) {
    return FrontEnd.of(source).canImplement();
  }

  Result run() {
    boolean isOldCode = isCode(request.model());
    ModelSource code = isOldCode ? request.model() : request.changed();
    Path binding =
        Objects.requireNonNullElse(request.code().binding(), BindingFile.beside(code.path()));
    if (isSameKind && request.code().binding() != null) {
      throw new InvalidRequestException(Setting.BINDING + " joins one model and one C file");
    } else if (isSameKind || (request.code().binding() == null && !Files.exists(binding))) {
      return byName();
    }
    LoadedModel model = load(!isOldCode);
    requireKnownNames(List.of(model));
    if (!request.names().renamed().isEmpty()) {
      throw new InvalidRequestException(
          "%s has no effect, since %s pairs the names".formatted(Setting.RENAMED, binding));
    }
    CSettings settings = (isOldCode ? request.options() : request.changedOptions()).c();
    Implementation bound =
        Binder.bind(
            model.machine(),
            CodeFile.of(code, settings, code.path()),
            binding,
            CodeUnderTest.tolerances(request.code(), model.machine()));
    context.warn(bound.code().warnings());
    return decide(
        null,
        Pairer.byBinding(bound, request.names()),
        new DivergenceWords(model, null, isOldCode));
  }

  private Result byName() {
    LoadedModel old = load(true);
    LoadedModel now = load(false);
    requireKnownNames(List.of(old, now));
    Pairing pairing =
        Pairer.byName(
            old.machine(),
            now.machine(),
            isSameKind,
            request.names(),
            CodeUnderTest.tolerances(request.code(), old.machine()));
    return decide(
        isSameKind ? RuleDifference.between(old, now) : null,
        pairing,
        new DivergenceWords(old, now, false));
  }

  /** Options for one kind of model are for the side that is of that kind. */
  private LoadedModel load(boolean isOld) {
    ModelSource source = isOld ? request.model() : request.changed();
    FrontEnd other = FrontEnd.of(isOld ? request.changed() : request.model());
    ModelOptions options = isOld ? request.options() : request.changedOptions();
    if (!isSameKind && !isCode(source)) {
      options = CodeUnderTest.withoutC(options);
    }
    if (other.hasImportOptions() && !FrontEnd.of(source).hasImportOptions()) {
      options = options.withSimulink(ModelOptions.NONE.simulink());
    }
    try {
      return context.load(source, options);
    } catch (InputException e) {
      if (isSameKind || !isCode(source)) {
        throw e;
      }
      List<Problem> problems = new ArrayList<>(e.problems());
      problems.addAll(
          FileErrors.of(source.path(), "to compare it with a model, " + bindingAdvice())
              .problems());
      throw new InputException(problems);
    }
  }

  private String bindingAdvice() {
    Path old = request.model().path();
    Path now = request.changed().path();
    return "write a binding with: covey bind "
        + (isCode(request.model()) ? now + " " + old : old + " " + now);
  }

  /** A misspelt name would silently leave the choice that it was to replace. */
  private void requireKnownNames(List<LoadedModel> models) {
    for (String name : request.names().unchecked()) {
      if (models.stream()
          .flatMap(model -> model.machine().outputs().stream())
          .noneMatch(port -> Tolerances.isNamed(port, name))) {
        throw new InvalidRequestException(
            "%s: '%s' is no output".formatted(Setting.UNCHECKED, name));
      }
    }
    if (models.size() == 2) {
      request
          .names()
          .renamed()
          .forEach(
              (old, now) -> {
                requireName(old, models.get(0));
                requireName(now, models.get(1));
              });
    }
  }

  private static void requireName(String name, LoadedModel model) {
    Machine machine = model.machine();
    if (Stream.of(machine.inputs(), machine.outputs(), machine.presets())
        .flatMap(List::stream)
        .noneMatch(
            port -> Tolerances.isNamed(port, name) || port.domain().labels().contains(name))) {
      throw new InvalidRequestException(
          "%s: %s has no input, output or label '%s'"
              .formatted(Setting.RENAMED, model.source().path(), name));
    }
  }

  private Result decide(
      @Nullable List<RuleDifference> changes, Pairing pairing, DivergenceWords words) {
    if (pairing.machines().outputs().isEmpty() && !pairing.mismatches().isEmpty()) {
      throw FileErrors.of(
          request.changed().path(),
          "it has no output of %s; %s"
              .formatted(
                  request.model().path(),
                  isSameKind ? "pair their names with " + Setting.RENAMED : bindingAdvice()));
    }
    if (changes != null) {
      context.send(new Event.PartsCompared(changes));
    }
    List<String> mismatches = new ArrayList<>(pairing.mismatches());
    if (pairing.machines().outputs().isEmpty()) {
      mismatches.add("There is no output to compare.");
    }
    BehaviourDiff behaviour =
        words.of(
            EquivalenceCheck.decide(
                pairing.machines(), context.inTimeLeft(request.search()), context.cancellation()));
    Path out = request.out();
    List<Path> files =
        out == null
            ? List.of()
            : behaviour.traces().stream().map(each -> write(each, out)).toList();
    return new Result.Diffed(changes, pairing.notes(), mismatches, behaviour, files);
  }

  private Path write(BehaviourDiff.ModelTrace run, Path folder) {
    Path file = folder.resolve(run.side() + ".inputs.csv");
    List<List<String>> rows = new ArrayList<>();
    run.trace().stream().limit(1).forEach(row -> rows.add(List.copyOf(row.keySet())));
    run.trace().forEach(row -> rows.add(row.values().stream().map(Object::toString).toList()));
    CsvOutput.write(file, rows);
    return file;
  }
}
