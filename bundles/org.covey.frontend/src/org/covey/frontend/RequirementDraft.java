package org.covey.frontend;

import com.google.common.collect.Iterables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.frontend.file.ModelSource;
import org.covey.language.load.SideFile;

/**
 * What is wrong with requirements that are still being typed.
 *
 * @param names declares, in the language, what they may name; empty if that is not known
 */
public record RequirementDraft(List<Problem> problems, String names) {
  private static final List<String> MODELS = List.of("covey", "slx", "mdl", "c");

  /** The model that a file is named after, as pump.c.requirements or pump.requirements is. */
  public static Optional<Path> modelOf(Path file) {
    String base = ModelSource.of(file).baseName();
    return Stream.concat(Stream.of(base), MODELS.stream().map(extension -> base + "." + extension))
        .map(file::resolveSibling)
        .filter(model -> ModelLoader.reads(model) && Files.isRegularFile(model))
        .findFirst();
  }

  /**
   * Checks texts in the place of the file beside a model. Without a model, only their syntax is
   * checked.
   *
   * @param texts by their files, in order; the problems are those of the last
   */
  public static RequirementDraft check(Optional<ModelSource> model, Map<String, String> texts) {
    String last = Iterables.getLast(texts.keySet());
    List<Problem> problems = new ArrayList<>();
    List<SideFile> files = new ArrayList<>();
    texts.forEach((file, text) -> attempt(() -> files.add(new SideFile(file, text)), problems));
    Optional<SideFile> joined = files.stream().reduce(SideFile::and);
    joined.ifPresent(side -> problems.addAll(side.formulaProblems()));
    List<String> names = new ArrayList<>();
    model.ifPresent(
        source ->
            attempt(
                () ->
                    problems.addAll(
                        FrontEnd.of(source)
                            .checkRequirements(
                                source,
                                new RequirementFiles(joined, List.of(), List.of()),
                                names::add)),
                problems));
    return new RequirementDraft(
        problems.stream().filter(problem -> problem.at().file().equals(last)).distinct().toList(),
        String.join("", names));
  }

  private static void attempt(Runnable work, List<Problem> problems) {
    try {
      work.run();
    } catch (InputException e) {
      problems.addAll(e.problems());
    }
  }
}
