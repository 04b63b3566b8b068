package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.covey.frontend.file.Json;
import org.covey.suite.ExperimentReport;
import org.covey.suite.MutationFile;
import org.covey.suite.RunFile;
import org.covey.suite.RunResults;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.VersionedJson;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The folder {@code format1} holds a sample of each stored format, as the first release wrote it.
 * Users have such files, so the samples are never edited or written again. The layout file's sample
 * is in the diagram's tests.
 */
class StoredFormatsTest {
  private static final Path SAMPLES =
      Covey.EXAMPLES.resolveSibling("bundles/org.covey.cli/test/org/covey/cli/format1");

  @TempDir Path root;

  @BeforeEach
  void copySamples() throws IOException {
    try (Stream<Path> files = Files.walk(SAMPLES)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, root.resolve(SAMPLES.relativize(file)));
      }
    }
  }

  private String expect(int status, String command) {
    return Covey.expect(status, Covey.in(root, command).toArray());
  }

  static Stream<Arguments> records() {
    return Stream.of(
        Arguments.of("oven/suite.json", SuiteFile.class),
        Arguments.of("fan-c/suite.json", SuiteFile.class),
        Arguments.of("fan-table/suite.json", SuiteFile.class),
        Arguments.of("oven/run.json", RunFile.class),
        Arguments.of("oven/mutants.json", MutationFile.class),
        Arguments.of("runs/experiment.json", ExperimentReport.class),
        Arguments.of("results.json", RunResults.class));
  }

  @ParameterizedTest
  @MethodSource("records")
  void everyMemberIsRead(String name, Class<Record> type) throws IOException {
    Path file = root.resolve(name);
    assertKept(
        JsonParser.parseString(Files.readString(file)),
        JsonParser.parseString(Json.document(VersionedJson.read(file, type))),
        name);
  }

  /** A later version may add members. */
  private static void assertKept(JsonElement stored, JsonElement read, String path) {
    assertThat(read).as(path).isNotNull();
    if (stored instanceof JsonObject members) {
      members
          .asMap()
          .forEach(
              (name, member) ->
                  assertKept(member, read.getAsJsonObject().get(name), path + "." + name));
    } else if (stored.isJsonArray()) {
      assertThat(read.getAsJsonArray()).as(path).hasSameSizeAs(stored.getAsJsonArray());
      for (int i = 0; i < stored.getAsJsonArray().size(); i++) {
        assertKept(stored.getAsJsonArray().get(i), read.getAsJsonArray().get(i), path + "." + i);
      }
    } else {
      assertThat(read).as(path).isEqualTo(stored);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | run @oven.covey @oven | transition 5/7 covered, 1 unreachable, 1 justified
          1 | run @oven.covey @oven | Failed: 1 fault found; 1 invariant refuted
          0 | run @fan.c @fan-c | mcdc       2/2 covered
          0 | run @fan.csv @fan-table | boundary   4/4 covered
          0 | run @fan.xlsx @fan-table | 2 tests passed
          0 | run @fan.c @fan-table | 2 tests passed
          0 | check @fan.c | cools
          """)
  void theSamplesMeanWhatTheyDid(int status, String command, String expected) {
    assertThat(expect(status, command)).contains(expected).doesNotContain("changed after");
  }

  @ParameterizedTest
  @CsvSource({"1, oven.covey, oven", "0, fan.c, fan-c", "0, fan.csv, fan-table"})
  void theFingerprintsOfRulesAreThoseOfThen(int status, String model, String suite)
      throws IOException {
    Files.writeString(root.resolve(model), "\n", StandardOpenOption.APPEND);
    assertThat(expect(status, "run @" + model + " @" + suite)).contains("no rule changed");
  }

  @ParameterizedTest
  @CsvSource({"oven", "fan-c", "fan-table"})
  void aGeneratedTestIsCoveysUntilItIsEdited(String name) throws IOException {
    SuiteFolder folder = new SuiteFolder(root.resolve(name));
    assertThat(folder.read().tests())
        .allMatch(test -> test.generated() == test.name().matches("t\\d"));
    Path file = folder.path().resolve("t1.csv");
    Files.writeString(file, Files.readString(file).replaceFirst("\n", ",note\n"));
    assertThat(folder.read().tests())
        .filteredOn(test -> test.name().equals("t1"))
        .singleElement()
        .matches(test -> !test.generated());
  }

  @Test
  void theScoreOfTheMutantsIsStillThatOfTheSuite() throws IOException {
    expect(1, "report @oven.covey @oven --out @r.html");
    assertThat(Files.readString(root.resolve("r.html"))).doesNotContain("is of another model");
  }

  @Test
  void aSuiteWithNoRecordOfLinksTellsThemToCode() throws IOException {
    Path suite = root.resolve("fan-table/suite.json");
    Files.writeString(
        suite,
        Files.readString(suite)
            .replace("\"column\": \"on\",", "\"column\": \"on\", \"requirements\": [\"HOT-1\"],")
            .replace("\"requirements\": [], ", ""));
    expect(0, "run @fan.c @fan-table --junit @j.xml");
    assertThat(Files.readString(root.resolve("j.xml")))
        .contains("name=\"requirement\" value=\"HOT-1\"");
  }

  @Test
  void tagsReachTheTests() {
    expect(0, "run @fan.c @fan-c --update");
    assertThat(VersionedJson.read(root.resolve("fan-c/suite.json"), SuiteFile.class).tests())
        .allSatisfy(test -> assertThat(test.requirements()).containsExactly("REQ-2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          oven/suite.json | run @oven.covey @oven --update
          oven/suite.json | generate @oven.covey --out @oven
          oven/run.json | generate @oven.covey --extend @oven
          oven/mutants.json | mutate @oven.covey @oven
          runs/experiment.json | experiment @fan.csv --out @runs
          oven.covey | check @oven.covey
          oven.covey.justified.json | generate @oven.covey
          fan.covey.json | check @fan.c
          fan.c.requirements | check @fan.c
          fan.binding.json | run @fan.c @fan-table
          """)
  void aNewerFormatIsRefusedAndLeftAlone(String name, String command) throws IOException {
    Path file = root.resolve(name);
    String newer = Files.readString(file).replaceFirst("(format\"?:? )1", "$12");
    Files.writeString(file, newer);
    assertThat(expect(2, command).lines().toList())
        .last()
        .asString()
        .startsWith(file + ":")
        .contains("use a newer Covey");
    assertThat(Files.readString(file)).isEqualTo(newer);
  }
}
