package org.covey.frontend;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.covey.core.machine.PortLabels;
import org.covey.core.source.Problem;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.ModelLoader.Parsed;
import org.covey.frontend.file.ModelSource;
import org.covey.language.load.Language;
import org.covey.language.source.Source;
import org.covey.simulink.SimulinkImport;
import org.covey.simulink.SimulinkOptions;

/** Reads Simulink and Stateflow models from {@code .slx} and {@code .mdl} files. */
final class SimulinkFrontEnd extends LanguageFrontEnd {
  /** Its places name their blocks, and lie in the text that {@code import} writes. */
  @Override
  Parsed parseFor(
      ModelSource source,
      ModelOptions options,
      RequirementFiles beside,
      CancellationToken cancellation) {
    Parsed fixed =
        parse(source, translate(source, options.simulink(), Set.of()), beside, cancellation);
    Set<String> free = freeIn(fixed, options);
    return free.isEmpty()
        ? fixed
        : parse(source, translate(source, options.simulink(), free), beside, cancellation);
  }

  /** A range that names no input is for a workspace variable. */
  private static Set<String> freeIn(Parsed fixed, ModelOptions options) {
    Set<String> names = new TreeSet<>(options.ranges().keySet());
    fixed.machine().inputs().forEach(port -> names.remove(port.variable().name()));
    return names;
  }

  private SimulinkImport translate(ModelSource source, ModelOptions options) {
    return translate(
        source,
        options.simulink(),
        options.ranges().isEmpty() ? Set.of() : freeIn(parse(source, options.simulink()), options));
  }

  private static SimulinkImport translate(
      ModelSource source, SimulinkOptions options, Set<String> free) {
    return SimulinkImport.of(
        source.path(),
        source.bytes(),
        SimulinkSettingsFile.read(source.path()).overriddenBy(options),
        free);
  }

  private static Parsed parse(
      ModelSource source,
      SimulinkImport imported,
      RequirementFiles beside,
      CancellationToken cancellation) {
    String file = source.path().toString();
    List<String> lines = imported.text().lines().toList();
    Source joined = beside.parseBeside(file, imported.text(), imported.map()::place);
    SignalDefinitions signals = SignalDefinitions.of(joined, imported.signals());
    Parsed parsed =
        lower(
            signals
                .definitions()
                .map(
                    more ->
                        beside.and(more).parseBeside(file, imported.text(), imported.map()::place))
                .orElse(joined)
                .spelled(imported.map()::plainly),
            beside,
            problems ->
                problems.stream()
                    .map(
                        problem ->
                            problem.at().file().equals(file) ? quoting(problem, lines) : problem)
                    .toList(),
            cancellation);
    List<Problem> warnings = new ArrayList<>(imported.warnings());
    warnings.addAll(parsed.warnings());
    warnings.addAll(signals.warnings());
    List<Path> files = new ArrayList<>(imported.companions());
    files.addAll(beside.files());
    Optional.of(SimulinkSettingsFile.beside(source.path()))
        .filter(Files::exists)
        .ifPresent(files::add);
    return new Parsed(
        parsed.source(),
        parsed.machine(),
        warnings,
        files,
        parsed.rules(),
        PortLabels.of(parsed.machine(), imported.labels()));
  }

  @Override
  public List<Path> companions(Path model) {
    return List.of(RequirementsFile.of(model).orElseThrow(), SimulinkSettingsFile.beside(model));
  }

  private static Problem quoting(Problem problem, List<String> lines) {
    String line = lines.get(Math.min(problem.at().line(), lines.size()) - 1).strip();
    return new Problem(
        problem.severity(), problem.at(), problem.message() + " (as translated: " + line + ")");
  }

  @Override
  public String text(ModelSource source, ModelOptions options) {
    return translate(source, options).text();
  }

  @Override
  public Map<Path, String> imported(ModelSource source, ModelOptions options, Path out) {
    SimulinkImport imported = translate(source, options);
    String text = RequirementsFile.appendTo(imported.text(), source.path());
    String whole =
        SignalDefinitions.of(Language.parse(out.toString(), text), imported.signals())
            .definitions()
            .map(more -> more.after(text) + "\n")
            .orElse(text);
    return new TreeMap<>(
        Map.of(
            out, SignalComments.addTo(whole, imported.labels()), layoutOf(out), imported.layout()));
  }

  /** The message names the block, and the place is no line of the file. */
  @Override
  public String describe(Problem problem) {
    return problem.message();
  }

  @Override
  public boolean isTranslated() {
    return true;
  }

  @Override
  public boolean hasImportOptions() {
    return true;
  }

  @Override
  public boolean isMeantAsModel(Path file) {
    return !SimulinkImport.isLibrary(file, ModelSource.of(file).bytes());
  }

  @Override
  public boolean mayRead(Path file) {
    return Set.of("m", "mlx", "mat", "sldd", "slx", "mdl", "c", "h", "json", "requirements")
        .contains(ModelSource.of(file).extension());
  }
}
