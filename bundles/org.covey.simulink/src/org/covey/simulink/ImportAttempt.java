package org.covey.simulink;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.simulink.code.ImportProblems;
import org.covey.simulink.code.Listing;
import org.covey.simulink.code.Refusal;
import org.covey.simulink.file.ModelFile;
import org.covey.simulink.file.ModelReader;
import org.covey.simulink.project.ModelProject;
import org.covey.simulink.project.ProjectFolder;
import org.covey.simulink.resolve.ModelResolver;
import org.covey.simulink.resolve.PlacedBlock;
import org.covey.simulink.resolve.ResolvedModel;
import org.jspecify.annotations.Nullable;

/** Reads, resolves and translates a model, and keeps what stood in the way. */
final class ImportAttempt {
  private final Path path;
  private final SimulinkOptions options;
  private final ImportProblems findings = new ImportProblems();
  private @Nullable ModelProject project;
  private @Nullable ResolvedModel model;
  private @Nullable TranslationPass pass;
  private String text = "";

  ImportAttempt(Path path, byte[] content, SimulinkOptions options, Set<String> free) {
    this.path = path;
    this.options = options;
    findings.check("", () -> translate(ModelReader.read(path, content), free));
  }

  private Path besideModel(String name) {
    try {
      return path.toAbsolutePath().resolveSibling(name).normalize();
    } catch (InvalidPathException e) {
      throw new Refusal("'" + name + "' is no path");
    }
  }

  private void translate(ModelFile file, Set<String> free) {
    if (!options.chart().isEmpty() && !options.subsystem().isEmpty()) {
      throw new Refusal("give only one of " + Setting.CHART + " and " + Setting.SUBSYSTEM);
    }
    ProjectFolder files =
        new ProjectFolder(
            path,
            Optional.of(options.project()).filter(name -> !name.isEmpty()).map(this::besideModel));
    ModelResolver resolver = new ModelResolver(files, file, options.parameters());
    project = resolver.project();
    project.leaveFree(free);
    ResolvedModel resolved =
        resolver.resolve(options.scripts().stream().map(this::besideModel).toList());
    model = resolved;
    Optional<PlacedBlock> part =
        options.chart().isEmpty() ? resolved.part(options.subsystem()) : Optional.empty();
    ReplacedSignals context = ReplacedSignals.connectTest(resolved, part, options);
    pass = new TranslationPass(resolved, context, options, findings);
    text = pass.translate(String.valueOf(path.getFileName()));
  }

  private Location start() {
    return Location.of(path.toString(), 1, 1);
  }

  private ListMultimap<String, String> standIns() {
    return model == null ? LinkedListMultimap.create() : model.standIns(!options.chart().isEmpty());
  }

  SimulinkNeeds needs() {
    ModelProject known = project;
    RefusalReport report =
        new RefusalReport(
            findings.causes(),
            reason -> known == null ? Optional.empty() : known.missingIn(reason),
            files -> Objects.requireNonNull(known).files().shown(files));
    List<String> charts = pass == null ? List.of() : pass.chartPaths();
    List<String> subsystems = model == null ? List.of() : model.subsystems();
    boolean isWhole = options.chart().isEmpty();
    List<String> lines =
        report.lines(
            pass == null || !isWhole ? Set.of() : pass.blockPaths(),
            isWhole ? charts : List.of(),
            isWhole && !subsystems.isEmpty());
    return new SimulinkNeeds(
        lines.stream().map(line -> Problem.error(start(), line)).toList(),
        report.missing(),
        charts,
        subsystems,
        List.copyOf(standIns().values()),
        findings.causes().values().stream()
            .flatMap(Collection::stream)
            .filter(place -> !place.isEmpty())
            .distinct()
            .toList());
  }

  /**
   * Throws an {@link InputException} if anything was refused. Code that was left out may be why.
   */
  SimulinkImport result() {
    if (pass == null || project == null || !findings.causes().isEmpty()) {
      SimulinkNeeds needs = needs();
      Stream<String> leftOut =
          project == null || needs.missing().isEmpty()
              ? Stream.empty()
              : project.files().trace().warnings().stream();
      throw new InputException(
          Stream.concat(
                  needs.refusals().stream(),
                  leftOut.map(warning -> Problem.warning(start(), warning)))
              .toList());
    }
    project.warnings().forEach(warning -> findings.warn("", warning));
    standIns()
        .asMap()
        .forEach(
            (reason, paths) ->
                findings.warnOfStandIns(
                    "the test stands in for "
                        + Listing.of(paths, Integer.MAX_VALUE)
                        + ": "
                        + reason));
    return new SimulinkImport(
        text,
        pass.map(),
        pass.signals(),
        pass.labels(),
        pass.layout(),
        findings.warningsAt(start()),
        List.copyOf(project.files().trace().files()));
  }
}
