package org.covey.api.usecase;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.covey.api.request.BindingChoice;
import org.covey.api.request.InvalidRequestException;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.ValueText;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.RelativePaths;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.Tolerances;
import org.covey.target.binding.Binder;
import org.covey.target.binding.BindingDraft;
import org.covey.target.binding.BindingFile;
import org.covey.target.binding.CodeFile;
import org.covey.target.binding.Implementation;

/** Finds what a suite is to run on: the request's own file, or code that a binding joins to it. */
record CodeUnderTest(
    ModelContext context, BindingChoice choice, SuiteFolder folder, SuiteFile recorded) {
  /** Writes a first binding if there is none, and checks it. */
  static Result draft(ModelContext context, Request.Bind request) {
    CodeFile code =
        CodeFile.of(ModelSource.of(request.code()), request.options().c(), context.path());
    Machine model = context.loadWith(withoutC(request.options())).machine();
    Path file = Objects.requireNonNullElse(request.binding(), BindingFile.beside(request.code()));
    boolean drafts = !Files.exists(file);
    Path settings = null;
    if (drafts) {
      BindingFile.write(file, BindingDraft.of(model, code).binding());
      settings = code.saveSettings().orElse(null);
    } else {
      code.parse();
    }
    List<Problem> problems;
    try {
      problems = Binder.bind(model, code, file, Tolerances.NONE).code().warnings();
    } catch (InputException e) {
      problems = e.problems();
    }
    context.warn(problems);
    return new Result.Bound(
        file, drafts, settings, problems.stream().filter(Problem::isError).count());
  }

  /** Whether the request's file is code, and the suite that of a model. */
  boolean isImplementation() {
    return recorded.model().isImplementedBy(context.source());
  }

  Tolerances tolerances(Machine model) {
    return tolerances(choice, model);
  }

  static Tolerances tolerances(BindingChoice choice, Machine model) {
    try {
      return Tolerances.parse(choice.tolerances(), model.outputs());
    } catch (IllegalArgumentException e) {
      throw new InvalidRequestException("%s: %s".formatted(Setting.TOLERANCE, e.getMessage()));
    }
  }

  /** The named binding, or the one beside the request's file unless the suite is of code itself. */
  Optional<Path> binding(boolean besideAnyFile) {
    boolean looks =
        FrontEnd.of(context.source()).canImplement() ? isImplementation() : besideAnyFile;
    return Optional.ofNullable(choice.binding())
        .or(
            () ->
                Optional.of(BindingFile.beside(context.path()))
                    .filter(path -> looks && Files.exists(path)));
  }

  /**
   * The request's file is one of the two that are joined; the suite or the binding tells the other.
   */
  Implementation bind(Path file) {
    ModelSource given = context.source();
    ModelOptions chosen = context.request().options();
    ModelSource code = FrontEnd.of(given).canImplement() ? given : ModelSource.of(codeOf(file));
    ModelSource source = FrontEnd.of(given).canImplement() ? ModelSource.of(modelOfSuite()) : given;
    List<String> requirements =
        chosen.requirements().stream()
            .map(name -> RelativePaths.besides(source.path(), given.path().resolveSibling(name)))
            .toList();
    ModelOptions forModel = withoutC(chosen).withRequirements(requirements);
    LoadedModel loaded =
        ModelLoader.load(source, recorded.model().optionsFor(source).overriddenBy(forModel));
    Machine model = loaded.machine();
    if (!recorded.model().checksum().isEmpty() && folder.isStale(recorded, source)) {
      context.warn(
          source.path(),
          "this has changed since its suite was written, and the C code is held to the suite");
    }
    Implementation bound =
        Binder.bind(model, CodeFile.of(code, chosen.c(), context.path()), file, tolerances(model));
    context.warn(bound.code().warnings());
    return recorded.model().isSameAs(loaded) ? bound : bound.ofOtherModel();
  }

  static ModelOptions withoutC(ModelOptions options) {
    return new ModelOptions(
        options.ranges(),
        options.initial(),
        ModelOptions.NONE.c(),
        options.simulink(),
        options.requirements());
  }

  private static Path codeOf(Path binding) {
    String advice =
        "this is not called NAME.binding.json, so give its C file in place of the model";
    return BindingFile.sourceOf(binding).orElseThrow(() -> FileErrors.of(binding, advice));
  }

  private Path modelOfSuite() {
    Path model = folder.modelPath(recorded);
    if (!Files.isRegularFile(model)) {
      throw FileErrors.of(
          folder.suiteFile(),
          "the suite's model is not at %s; give the model in place of the C file, with %s"
              .formatted(model, Setting.BINDING));
    }
    return model;
  }

  /** Loads the request's own file, for a suite without a binding. */
  LoadedModel loadUnbound() {
    ModelOptions options = recorded.model().optionsFor(context.source());
    if (!isImplementation()) {
      return context.load(options);
    }
    String advice =
        "write a binding with: covey bind " + folder.modelPath(recorded) + " " + context.path();
    LoadedModel code;
    try {
      code = context.load(options);
    } catch (InputException e) {
      List<Problem> problems = new ArrayList<>(e.problems());
      problems.addAll(
          FileErrors.of(context.path(), "to run a model's suite on it, " + advice).problems());
      throw new InputException(problems);
    }
    if (!hasNamesOfSuite(code.machine())) {
      throw FileErrors.of(context.path(), "its names are not the suite's; " + advice);
    }
    return code;
  }

  private boolean hasNamesOfSuite(Machine code) {
    List<String> columns =
        Stream.concat(recorded.inputs().stream(), recorded.outputs().stream()).toList();
    Predicate<String> isColumn = name -> columns.stream().anyMatch(name::equalsIgnoreCase);
    return columns.isEmpty()
        || (ValueText.names(code.inputs()).stream().allMatch(isColumn)
            && ValueText.names(code.outputs()).stream().anyMatch(isColumn));
  }
}
