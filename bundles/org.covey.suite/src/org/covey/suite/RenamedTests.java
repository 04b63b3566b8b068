package org.covey.suite;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.Json;
import org.covey.frontend.file.ModelSource;

/**
 * Follows tests that a user has renamed: by their files, or by their names in {@code suite.json}.
 */
final class RenamedTests {
  private final SuiteFile suite;
  private final List<TestEntry> missing = new ArrayList<>();
  private final List<Path> strays = new ArrayList<>();
  private final Map<String, Path> found = new HashMap<>();

  private RenamedTests(SuiteFolder folder, SuiteFile suite) {
    this.suite = suite;
    suite.tests().stream().filter(test -> !Files.exists(folder.fileOf(test))).forEach(missing::add);
    if (!missing.isEmpty()) {
      folder.unlistedFiles(suite, folder.modelPath(suite)).stream()
          .filter(file -> stepsIn(file) >= 0)
          .forEach(strays::add);
      pair(TestEntry::checksum, TestChecksum::of);
      pair(TestEntry::steps, this::stepsIn);
      // One that was renamed and then edited has nothing left to be known by.
      pair(test -> "", file -> "");
    }
  }

  /** The suite with the new names throughout. The listener hears of each file that was followed. */
  static SuiteFile followed(SuiteFolder folder, SuiteFile suite, Consumer<Problem> listener) {
    Map<String, Path> files = new RenamedTests(folder, suite).found;
    Set<String> taken = new HashSet<>(Lists.transform(suite.tests(), TestEntry::name));
    Map<String, String> names = new HashMap<>();
    Supplier<Set<String>> inGoals =
        Suppliers.memoize(
            () ->
                suite.goals().stream()
                    .flatMap(goal -> goal.tests().stream())
                    .collect(Collectors.toSet()));
    List<TestEntry> tests = new ArrayList<>();
    for (TestEntry test : suite.tests()) {
      Path file = files.get(test.name());
      String usualName = FilenameUtils.getBaseName(test.file());
      if (file != null) {
        boolean isNamedLikeFile =
            test.name().equals(usualName)
                || TestNamer.freeFile(test.name(), any -> true).equals(test.file());
        String wanted = isNamedLikeFile ? ModelSource.of(file).baseName() : test.name();
        String name = wanted.equals(test.name()) ? wanted : TestNamer.free(wanted, "", taken::add);
        names.put(test.name(), name);
        tests.add(test.renamed(name, String.valueOf(file.getFileName())).asUsers());
        listener.accept(
            FileErrors.warning(
                file,
                test.file() + " is gone, and this file is taken to be that test under a new name"));
      } else {
        if (test.generated()
            && !taken.contains(usualName)
            && inGoals.get().contains(usualName)
            && !inGoals.get().contains(test.name())) {
          names.put(usualName, test.name());
        }
        tests.add(test);
      }
    }
    return withNames(suite.withTests(tests), names);
  }

  /** Pairs each test and file that alone have a mark in common. */
  private void pair(Function<TestEntry, Object> ofTest, Function<Path, Object> ofFile) {
    Map<Object, List<Path>> files = strays.stream().collect(Collectors.groupingBy(ofFile));
    missing.stream()
        .collect(Collectors.groupingBy(ofTest))
        .forEach(
            (mark, tests) -> {
              List<Path> alike = files.getOrDefault(mark, List.of());
              if (tests.size() == 1 && alike.size() == 1) {
                found.put(tests.get(0).name(), alike.get(0));
              }
            });
    missing.removeIf(test -> found.containsKey(test.name()));
    strays.removeAll(Set.copyOf(found.values()));
  }

  /** Negative if the file is no test with the suite's inputs. */
  private long stepsIn(Path file) {
    List<String> names = Stream.concat(suite.inputs().stream(), suite.outputs().stream()).toList();
    try (TestRows rows = new TestRows(file, names, Map.of())) {
      long steps = 0;
      for (CsvInput.Row row = rows.next(); row != null; row = rows.next()) {
        steps += rows.lengthOf(row, Optional.ofNullable(suite.period())).steps();
      }
      return IntStream.range(0, suite.inputs().size())
              .anyMatch(i -> rows.columnOf(i) == TestRows.ABSENT)
          ? -1
          : steps;
    } catch (InputException notATest) {
      return -1;
    }
  }

  /** The suite with nothing covered, run or shown by these tests. */
  static SuiteFile without(SuiteFile suite, Set<String> gone) {
    JsonObject tree = Json.parse(Json.line(suite), JsonObject.class);
    for (JsonElement rule : tree.getAsJsonArray("rules")) {
      rule.getAsJsonObject()
          .getAsJsonArray("tests")
          .asList()
          .removeIf(name -> gone.contains(name.getAsString()));
    }
    for (JsonElement finding : tree.getAsJsonArray("findings")) {
      JsonElement test = finding.getAsJsonObject().get("test");
      if (test != null && gone.contains(test.getAsString())) {
        finding.getAsJsonObject().remove("test");
      }
    }
    return Json.parse(tree, SuiteFile.class)
        .withoutReduction()
        .withVerdicts(
            suite.goals().stream().map(goal -> goal.without(gone)).toList(), suite.invariants())
        .withRequirements(
            suite.requirements(),
            suite.traceability().stream()
                .map(
                    links ->
                        links.withTests(
                            names -> names.stream().filter(name -> !gone.contains(name)).toList()))
                .toList());
  }

  /** Wherever a goal, a rule or a finding names a test by a key, it gets the value. */
  static SuiteFile withNames(SuiteFile suite, Map<String, String> names) {
    if (names.isEmpty()) {
      return suite;
    }
    JsonObject tree = Json.parse(Json.line(suite), JsonObject.class);
    UnaryOperator<JsonElement> renaming =
        name -> new JsonPrimitive(names.getOrDefault(name.getAsString(), name.getAsString()));
    for (String list : List.of("goals", "rules", "findings")) {
      for (JsonElement element : tree.getAsJsonArray(list)) {
        JsonObject entry = element.getAsJsonObject();
        if (entry.has("tests")) {
          entry.getAsJsonArray("tests").asList().replaceAll(renaming);
        } else if (entry.has("test")) {
          entry.add("test", renaming.apply(entry.get("test")));
        }
      }
    }
    return Json.parse(tree, SuiteFile.class)
        .withRequirements(
            suite.requirements(),
            suite.traceability().stream()
                .map(links -> links.renamed(name -> names.getOrDefault(name, name)))
                .toList());
  }
}
