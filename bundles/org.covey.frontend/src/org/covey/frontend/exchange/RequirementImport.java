package org.covey.frontend.exchange;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.covey.core.source.Problem;
import org.covey.core.source.Setting;
import org.covey.core.source.WrittenRequirement;
import org.covey.frontend.file.FileErrors;
import org.covey.language.edit.RequirementEdits;
import org.covey.language.edit.TextEdit;
import org.covey.language.load.Language;
import org.covey.language.source.RequirementText;
import org.covey.language.source.Source;
import org.jspecify.annotations.Nullable;

/**
 * Brings another tool's requirements into a text in the language, which may have them from an
 * earlier import. The other tool owns their texts and columns; a formula that was written here
 * stays.
 *
 * @param summary what changes, in sentences
 * @param isPlain whether it only adds requirements, with nothing to warn of
 */
public record RequirementImport(
    List<TextEdit> edits, List<String> summary, List<Problem> warnings, boolean isPlain) {
  private static final int MOST_NAMED = 12;

  /**
   * Throws an {@link InputException} if the text has a syntax error, or would have.
   *
   * @param takesFormulas whether the document's formula replaces another that the text has
   */
  public static RequirementImport of(
      RequirementDocument document, Source target, boolean takesFormulas) {
    if (!target.syntaxProblems().isEmpty()) {
      throw new InputException(target.syntaxProblems());
    }
    return new Merge(document, target, takesFormulas).run();
  }

  private static final class Merge {
    private final RequirementDocument document;
    private final Source target;
    private final Path file;
    private final boolean takesFormulas;
    private final Set<String> columns = new HashSet<>();
    private final List<Problem> warnings;
    private final ListMultimap<String, String> changes =
        MultimapBuilder.linkedHashKeys().arrayListValues().build();

    Merge(RequirementDocument document, Source target, boolean takesFormulas) {
      this.document = document;
      this.target = target;
      this.takesFormulas = takesFormulas;
      file = Path.of(target.file());
      warnings = new ArrayList<>(document.warnings());
      document.requirements().forEach(each -> columns.addAll(each.attributes().keySet()));
    }

    RequirementImport run() {
      Map<String, WrittenRequirement> old = entriesOf(target);
      List<WrittenRequirement> written = new ArrayList<>();
      for (WrittenRequirement each : document.requirements()) {
        merged(each, old.remove(each.name())).ifPresent(written::add);
      }
      changes.putAll("Kept, though not in " + document.file().getFileName(), old.keySet());
      List<TextEdit> edits = RequirementEdits.write(target, definitions(), written);
      requireSound(written, TextEdit.apply(target.text(), edits));
      return new RequirementImport(
          edits, summary(), warnings, warnings.isEmpty() && changes.keySet().equals(Set.of("New")));
    }

    private static Map<String, WrittenRequirement> entriesOf(Source source) {
      Map<String, WrittenRequirement> byName = new LinkedHashMap<>();
      RequirementText.in(source).forEach(each -> byName.putIfAbsent(each.name(), each));
      return byName;
    }

    /** Empty if the text has it so already. */
    private Optional<WrittenRequirement> merged(
        WrittenRequirement given, @Nullable WrittenRequirement old) {
      String name = given.name();
      Map<String, String> attributes = ReqIfOrigin.moved(given.attributes(), given.at(), file);
      if (old == null) {
        changes.put("New", name);
        return Optional.of(
            new WrittenRequirement(
                name, given.text(), given.formula(), attributes, given.at(), given.formulaAt()));
      }
      Maps.filterKeys(old.attributes(), column -> !columns.contains(column))
          .forEach(attributes::put);
      String text = given.text().isEmpty() ? old.text() : given.text();
      String formula = chosen(name, old.formula(), given.formula(), given.formulaAt());
      if (!text.equals(old.text())) {
        changes.put("With a new text", name);
      }
      if (!formula.equals(old.formula())) {
        changes.put("With a new formula", name);
      }
      if (!attributes.equals(old.attributes())) {
        changes.put("With other columns changed", name);
      }
      return text.equals(old.text())
              && formula.equals(old.formula())
              && attributes.equals(old.attributes())
          ? Optional.empty()
          : Optional.of(
              new WrittenRequirement(
                  name, text, formula, attributes, given.at(), given.formulaAt()));
    }

    private String chosen(String name, String here, String given, Location at) {
      if (given.isEmpty() || essenceOf(here).equals(essenceOf(given))) {
        return here;
      } else if (here.isEmpty() || takesFormulas) {
        return given;
      }
      warnings.add(
          Problem.warning(
              at,
              "%s has another formula in %s, which stays; to replace it, use %s"
                  .formatted(name, file.getFileName(), Setting.FORCE)));
      return here;
    }

    /** As it is written here, which drops a closing comment, and without spaces. */
    private static String essenceOf(String formula) {
      return StringUtils.deleteWhitespace(RequirementText.formulaOf(formula));
    }

    private Map<String, String> definitions() {
      Map<String, String> old = RequirementEdits.definitionsIn(target);
      Map<String, String> written = new LinkedHashMap<>();
      document
          .definitions()
          .forEach(
              (name, meaning) -> {
                String here = old.getOrDefault(name, "");
                if (!chosen(name, here, meaning, FileErrors.start(document.file())).equals(here)) {
                  written.put(name, meaning);
                }
              });
      changes.putAll("Defined", written.keySet());
      return written;
    }

    /**
     * A cell may hold anything, such as the start of a comment that would hide the lines after it.
     */
    private void requireSound(List<WrittenRequirement> written, String result) {
      Source parsed = Language.parse(file.toString(), result);
      Set<String> found = entriesOf(parsed).keySet();
      if (parsed.syntaxProblems().isEmpty()
          && written.stream().allMatch(each -> found.contains(each.name()))) {
        return;
      }
      List<Problem> problems = new ArrayList<>();
      for (WrittenRequirement each : written) {
        Language.parse(file.toString(), RequirementText.of(each)).syntaxProblems().stream()
            .findFirst()
            .ifPresent(
                problem ->
                    problems.add(
                        Problem.error(
                            each.formulaAt(),
                            "in the formula of " + each.name() + ", " + problem.message())));
      }
      throw problems.isEmpty()
          ? FileErrors.of(
              document.file(), "its formulas cannot be written as lines of the language")
          : new InputException(problems);
    }

    private List<String> summary() {
      List<String> sentences = new ArrayList<>();
      sentences.add(
          "%s has %d requirement%s."
              .formatted(
                  document.file().getFileName(),
                  document.requirements().size(),
                  document.requirements().size() == 1 ? "" : "s"));
      changes
          .asMap()
          .forEach(
              (what, names) ->
                  sentences.add(
                      what
                          + ": "
                          + String.join(", ", Iterables.limit(names, MOST_NAMED))
                          + (names.size() > MOST_NAMED
                              ? " and " + (names.size() - MOST_NAMED) + " more."
                              : ".")));
      if (changes.isEmpty()) {
        sentences.add("Nothing has changed.");
      }
      return sentences;
    }
  }
}
