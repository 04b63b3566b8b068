package org.covey.ui.problems;

import com.google.common.collect.Sets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.task.CancellationToken;
import org.covey.core.task.ProcessBan;
import org.covey.frontend.FrontEnd;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.SuiteFolder;
import org.jspecify.annotations.Nullable;

/**
 * Knows which of a workspace's files are models, what each has read, and so which to check after a
 * change. It is for one thread.
 */
final class ModelSurvey {
  /** Covey's own files are quick to check, and so come first. */
  private static final Comparator<Path> ORDER =
      Comparator.comparing((Path file) -> !FrontEnd.of(file.toString()).isWrittenInLanguage())
          .thenComparing(Comparator.naturalOrder());

  /** The checks share the window's memory, and nobody has asked for them. */
  private static final long MOST_BYTES = 4L << 20;

  private final Map<Path, Finding> findings = new HashMap<>();
  private final NavigableSet<Path> waiting = new TreeSet<>(ORDER);
  private Set<Path> candidates = Set.of();

  /** A model with errors does not tell what it has read. */
  private record Finding(List<Problem> problems, Optional<Set<Path>> read) {
    boolean dependsOn(Path model, Path changed) {
      return read.map(files -> files.contains(changed))
          .orElseGet(() -> FrontEnd.of(model.toString()).mayRead(changed) && !isOfSuite(changed));
    }
  }

  /** Takes all the files that have a model's extension. */
  void list(Set<Path> files) {
    waiting.addAll(Sets.difference(files, candidates));
    waiting.retainAll(files);
    findings.keySet().retainAll(files);
    candidates = files;
  }

  /** Takes files that were written, added or removed. */
  void changed(Set<Path> files) {
    Set<Path> families = files.stream().map(ModelSurvey::familyOf).collect(Collectors.toSet());
    for (Path model : candidates) {
      Finding last = findings.get(model);
      if (families.contains(familyOf(model))
          || (last != null && files.stream().anyMatch(file -> last.dependsOn(model, file)))) {
        waiting.add(model);
      }
    }
  }

  /** Has it checked again, though no change was seen. */
  void doubt(Path model) {
    if (candidates.contains(model)) {
      waiting.add(model);
    }
  }

  private static boolean isOfSuite(Path file) {
    return String.valueOf(file.getParent()).endsWith(".suite");
  }

  /** A model shares the start of its name with its settings, its requirements and its suite. */
  private static Path familyOf(Path file) {
    Path named = isOfSuite(file) ? Objects.requireNonNull(file.getParent()) : file;
    return named.resolveSibling(
        StringUtils.substringBefore(String.valueOf(named.getFileName()), '.'));
  }

  /** The next file to check. Those that are open wait until they are closed. */
  Optional<Path> next(Collection<Path> open) {
    return waiting.stream().filter(file -> !open.contains(file)).findFirst();
  }

  /** Whether its problems are other than they were. One that is too much work has none. */
  boolean check(Path file, CancellationToken cancellation) {
    waiting.remove(file);
    List<Problem> before = problemsIn(findings.remove(file));
    try {
      if (Files.isRegularFile(file)
          && file.toFile().length() <= MOST_BYTES
          && (FrontEnd.of(file.toString()).isMeantAsModel(file) || hasOwnSuite(file))) {
        LoadedModel model =
            ProcessBan.during(
                () -> ModelLoader.load(ModelSource.of(file), ModelOptions.NONE, cancellation));
        Set<Path> read =
            model.others().keySet().stream()
                .map(other -> file.resolveSibling(other).normalize())
                .collect(Collectors.toSet());
        findings.put(file, new Finding(model.warnings(), Optional.of(read)));
      }
    } catch (InputException e) {
      findings.put(file, new Finding(e.problems(), Optional.empty()));
    } catch (CancellationException givenUp) {
      findings.put(file, new Finding(List.of(), Optional.of(Set.of())));
    }
    return !before.equals(problemsIn(findings.get(file)));
  }

  private static List<Problem> problemsIn(@Nullable Finding finding) {
    return finding == null ? List.of() : finding.problems();
  }

  private static boolean hasOwnSuite(Path file) {
    return Stream.of(SuiteFolder.besides(file), SuiteFolder.spareFor(file))
        .filter(folder -> Files.exists(folder.suiteFile()))
        .anyMatch(
            folder -> {
              try {
                return folder.modelPath(folder.read()).equals(file);
              } catch (InputException damaged) {
                // Opening the suite says what is wrong with it.
                return false;
              }
            });
  }

  /** By model. What lies in an open file is left to its editor, whose text may differ. */
  Map<Path, List<Problem>> problems(Collection<Path> open) {
    Set<String> names = open.stream().map(Path::toString).collect(Collectors.toSet());
    Map<Path, List<Problem>> all = new TreeMap<>();
    findings.forEach(
        (model, finding) -> {
          List<Problem> shown =
              finding.problems().stream()
                  .filter(each -> !names.contains(each.at().file()))
                  .toList();
          if (!shown.isEmpty() && !open.contains(model)) {
            all.put(model, shown);
          }
        });
    return all;
  }
}
