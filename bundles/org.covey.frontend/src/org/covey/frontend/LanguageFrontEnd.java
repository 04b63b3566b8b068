package org.covey.frontend;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.machine.PortLabels;
import org.covey.core.mutant.Mutator;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.ModelLoader.Parsed;
import org.covey.frontend.file.ModelSource;
import org.covey.language.assembly.Lowered;
import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.covey.simulink.SimulinkOptions;

/** Reads {@code .covey} files. Its subclasses translate other files to the language first. */
class LanguageFrontEnd implements FrontEnd {
  @Override
  public Loading load(ModelSource source, ModelOptions options, CancellationToken cancellation) {
    Parsed parsed =
        parseFor(source, options, RequirementFiles.of(source.path(), options), cancellation);
    UnaryOperator<Machine> overrides =
        lowered ->
            InputOverrides.apply(source.path(), lowered, options.ranges(), options.initial());
    Machine machine =
        ModelMutants.add(
            overrides.apply(parsed.machine()),
            mutator -> overrides.apply(mutable(parsed, mutator)));
    return new Loading(machine, parsed.warnings(), parsed.files(), parsed.rules(), parsed.labels());
  }

  /** With the files of requirements, and whatever else the text depends on. */
  Parsed parseFor(
      ModelSource source,
      ModelOptions options,
      RequirementFiles beside,
      CancellationToken cancellation) {
    String file = source.path().toString();
    return lower(
        beside.parseBeside(file, source.text(), UnaryOperator.identity()),
        beside,
        UnaryOperator.identity(),
        cancellation);
  }

  /** In a closed loop only the controller has goals, and so only it has mutants. */
  private static Machine mutable(Parsed parsed, Mutator mutator) {
    boolean isPlant =
        parsed.machine().goals().stream().anyMatch(goal -> goal.criterion() == Criterion.STATEMENT);
    return Language.lower(parsed.source(), new CBlocks(mutator), isPlant ? Mutator.NONE : mutator)
        .orThrow();
  }

  @Override
  public Parsed parse(ModelSource source, SimulinkOptions options) {
    ModelOptions all = ModelOptions.NONE.withSimulink(options);
    return parseFor(source, all, RequirementFiles.of(source.path(), all), CancellationToken.NEVER);
  }

  @Override
  public List<Problem> checkRequirements(
      ModelSource source, RequirementFiles beside, Consumer<String> names) {
    names.accept(text(source, ModelOptions.NONE));
    return parseFor(source, ModelOptions.NONE, beside, CancellationToken.NEVER).warnings();
  }

  static Parsed lower(
      Source source,
      RequirementFiles beside,
      UnaryOperator<List<Problem>> explain,
      CancellationToken cancellation) {
    CBlocks controllers = new CBlocks();
    Lowered lowered = Language.lower(source, controllers, Mutator.NONE, cancellation);
    List<Problem> problems = explain.apply(lowered.problems());
    Machine machine =
        lowered
            .machine()
            .orElseThrow(
                () -> new InputException(problems.stream().filter(Problem::isError).toList()));
    return new Parsed(
        source,
        machine,
        Stream.concat(beside.warnings().stream(), problems.stream()).toList(),
        Stream.concat(lowered.files().stream(), beside.files().stream()).toList(),
        () -> Stream.concat(ModelRules.of(source).stream(), controllers.rules()).toList(),
        PortLabels.of(machine, SignalComments.labelsIn(source.text())));
  }

  @Override
  public List<Path> companions(Path model) {
    return RequirementsFile.of(model).map(List::of).orElseGet(() -> List.of(layoutOf(model)));
  }

  @Override
  public boolean mayRead(Path file) {
    return Set.of("covey", "c", "h", "json", "requirements")
        .contains(ModelSource.of(file).extension());
  }

  static Path layoutOf(Path model) {
    return model.resolveSibling(ModelSource.of(model).baseName() + ".layout");
  }
}
