package org.covey.language.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.InputFiles;
import org.covey.language.model.ImportClause;
import org.covey.language.model.Instance;
import org.covey.language.names.Components;
import org.covey.language.names.FileContext;
import org.covey.language.names.Paths;
import org.jspecify.annotations.Nullable;

/**
 * The files that one model imports, directly or not. Each is read once, when it is first needed.
 */
final class ImportedFiles {
  static final int MOST_INSTANCES = 1000;
  static final int DEEPEST = 16;

  private final SourceParser parser;
  private final Map<Path, Attempt> libraries = new LinkedHashMap<>();
  private final Map<Instance, Attempt> bodies = new HashMap<>();

  /** A file, or why there is none. */
  record Attempt(Optional<Source> source, String failure) {
    static Attempt failed(String failure) {
      return new Attempt(Optional.empty(), failure);
    }
  }

  ImportedFiles(SourceParser parser) {
    this.parser = parser;
  }

  synchronized Attempt library(Source importer, ImportClause clause) {
    String name = Objects.requireNonNullElse(clause.getFile(), "");
    if (!name.toLowerCase(Locale.ROOT).endsWith(".covey")) {
      return Attempt.failed(
          "only a .covey file can be imported; 'covey import' makes one of a spreadsheet or a Simulink model");
    }
    try {
      Path file = Path.of(importer.file()).resolveSibling(name.replace('\\', '/')).normalize();
      return libraries.computeIfAbsent(file, key -> read(key, Components.nameOf(clause)));
    } catch (InvalidPathException e) {
      return Attempt.failed("this is no file's name: " + e.getReason());
    }
  }

  private Attempt read(Path file, String name) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(InputFiles.read(file))).toString();
      return parse(file.toString(), StringUtils.removeStart(text, "\uFEFF"), List.of(name), null);
    } catch (NoSuchFileException e) {
      return Attempt.failed("there is no file " + file);
    } catch (CharacterCodingException e) {
      return Attempt.failed(file + " is not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      return Attempt.failed(file + " cannot be read: " + e.getMessage());
    }
  }

  private Attempt parse(
      String file, String text, List<String> prefix, @Nullable Instance instance) {
    return new Attempt(
        Optional.of(
            parser.parse(
                file,
                text,
                UnaryOperator.identity(),
                source -> new FileLinks(source, this, prefix, instance))),
        "");
  }

  synchronized Attempt body(Source user, Instance instance) {
    return bodies.computeIfAbsent(instance, key -> instantiate(user, key));
  }

  private Attempt instantiate(Source user, Instance instance) {
    List<ImportClause> clauses = Components.importsOf(instance);
    if (clauses.size() != 1) {
      return Attempt.failed(
          clauses.isEmpty()
              ? "unknown component '%s'; add a line such as: import \"%<s.covey\""
                  .formatted(instance.getComponent())
              : "two imported files are called " + instance.getComponent() + "; rename one");
    }
    // The import reports what is wrong with the file.
    Source component =
        library(user, clauses.get(0))
            .source()
            .filter(file -> file.syntaxProblems().isEmpty())
            .orElse(null);
    if (component == null) {
      return Attempt.failed("");
    }
    int depth = 0;
    for (Instance around = instance;
        around != null;
        around = FileContext.of(around).instance().orElse(null)) {
      if (Path.of(user.sourceOf(around).file()).normalize().equals(Path.of(component.file()))) {
        return Attempt.failed(instance.getComponent() + " would contain itself");
      }
      depth++;
    }
    return depth > DEEPEST || bodies.size() >= MOST_INSTANCES
        ? Attempt.failed(
            "a model has at most %d instances, nested at most %d deep"
                .formatted(MOST_INSTANCES, DEEPEST))
        : parse(component.file(), component.text(), Paths.segments(instance), instance);
  }
}
