package org.covey.frontend;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.covey.c.CProgram;
import org.covey.c.CSettingsFile;
import org.covey.c.Controller;
import org.covey.c.harness.CSettings;
import org.covey.core.machine.Machine;
import org.covey.core.source.Problem;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.ModelLoader.Parsed;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.language.assembly.Lowered;
import org.covey.language.load.SideFile;
import org.covey.simulink.SimulinkOptions;

/** Reads a controller from a {@code .c} file and the settings beside it. */
final class CFrontEnd implements FrontEnd {
  @Override
  public Loading load(ModelSource source, ModelOptions options, CancellationToken cancellation) {
    Path file = source.path();
    CProgram program = programOf(source, options);
    Controller controller = program.lower();
    List<Problem> warnings = new ArrayList<>(controller.warnings());
    RequirementFiles beside = RequirementFiles.of(file, options);
    warnings.addAll(beside.warnings());
    Optional<SideFile> side = beside.joined();
    Machine machine =
        ModelMutants.add(
            complete(controller, side, file, options, warnings),
            mutator -> complete(program.lower(mutator), side, file, options, new ArrayList<>()));
    List<Path> files = new ArrayList<>(controller.files());
    files.add(CSettingsFile.beside(file));
    files.addAll(beside.files());
    return new Loading(
        machine, warnings, files, () -> program.rules(controller.machine()), Map.of());
  }

  private static CProgram programOf(ModelSource source, ModelOptions options) {
    Path file = source.path();
    CSettings settings =
        CSettingsFile.read(file)
            .overriddenBy(options.c())
            .overriddenBy(CSettings.of("", options.ranges()));
    return source.unsavedText() == null
        ? CProgram.parse(file, settings)
        : CProgram.parse(file, source.text(), settings);
  }

  @Override
  public List<Problem> checkRequirements(
      ModelSource source, RequirementFiles beside, Consumer<String> names) {
    Machine machine = programOf(source, ModelOptions.NONE).lower().machine();
    names.accept(SideFile.namesOf(machine));
    return beside.joined().map(side -> side.addTo(machine).problems()).orElse(List.of());
  }

  private static Machine complete(
      Controller controller,
      Optional<SideFile> side,
      Path file,
      ModelOptions options,
      List<Problem> warnings) {
    Machine specified = controller.machine();
    if (side.isPresent()) {
      Lowered lowered = side.get().addTo(specified);
      specified = lowered.orThrow();
      warnings.addAll(lowered.problems());
    }
    return InputOverrides.apply(file, specified, Map.of(), options.initial());
  }

  @Override
  public Parsed parse(ModelSource source, SimulinkOptions options) {
    throw FileErrors.of(source.path(), "this works on a .covey, .csv or .xlsx model, and not on C");
  }

  @Override
  public List<Path> companions(Path model) {
    if (CSettingsFile.isHeader(model)) {
      // The other files of its name may be those of its source.
      return List.of(CSettingsFile.beside(model));
    }
    Path binding = model.resolveSibling(ModelSource.of(model).baseName() + ".binding.json");
    return List.of(CSettingsFile.beside(model), binding, RequirementsFile.of(model).orElseThrow());
  }

  @Override
  public boolean isShownInLanguage() {
    return false;
  }

  @Override
  public boolean canImplement() {
    return true;
  }

  @Override
  public boolean hasSetUp() {
    return true;
  }

  @Override
  public boolean isMeantAsModel(Path file) {
    return !CSettingsFile.read(file).step().isEmpty();
  }

  @Override
  public boolean mayRead(Path file) {
    return Set.of("c", "h", "json", "requirements").contains(ModelSource.of(file).extension());
  }
}
