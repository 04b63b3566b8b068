package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.LateVerdicts;
import org.covey.suite.RequirementEntry;
import org.covey.suite.SuiteFolder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requirements from a spreadsheet, formalised, and given back with their verdicts and tests. */
class RequirementExchangeTest {
  private static final String LAMP =
      """
      input press: bool
      output lamp: bool
      chart Lamp (enterAtReset) {
        default -> Dark
        state Dark { entry: lamp = false  -> Lit @L-10 : [press] }
        state Lit { entry: lamp = true }
      }
      """;

  @TempDir Path root;

  private String run(int status, String words) {
    return Covey.expect(status, Covey.in(root, words).toArray());
  }

  @BeforeEach
  void writeTheFiles() throws IOException {
    Files.writeString(root.resolve("m.covey"), LAMP);
    Files.writeString(
        root.resolve("r.csv"),
        "ID;Text;ASIL\nL-10;A press lights it.;A\nL-2;It is never lit.;B\nL-3;It is pretty.;QM\n");
  }

  @Test
  void aListIsImportedFormalisedAndExported() throws IOException {
    assertThat(run(0, "import @r.csv --out @m.requirements")).contains("New: L-10, L-2, L-3.");
    Path imported = root.resolve("m.requirements");
    Files.writeString(
        imported,
        Files.readString(imported)
            .replace("\"A\")", "\"A\"): always (press => lamp)")
            .replace("\"B\")", "\"B\"): always !lamp"));
    assertThat(run(0, "import @r.csv --out @m.requirements")).contains("Nothing has changed.");
    run(1, "generate @m.covey --requirements @m.requirements --effort 5");
    run(0, "export @m.covey --format requirements --out @back.csv");
    List<String> rows = Files.readAllLines(root.resolve("back.csv"));
    assertThat(rows).hasSize(4);
    assertThat(rows.get(1))
        .startsWith("L-2,It is never lit.,always !lamp,B,refuted,")
        .contains(",failed,");
    assertThat(rows.get(2)).startsWith("L-3,It is pretty.,,QM,informal,").contains(",,untested,");
    assertThat(rows.get(3))
        .matches("L-10,A press lights it.,always \\(press => lamp\\),A,proved,.*t\\d\"?,covered,");
  }

  @Test
  void aSuiteTakesTheVerdictsOfALaterCheckOfItsOwnModelOnly() throws IOException {
    Path model = root.resolve("m.covey");
    run(0, "generate @m.covey --effort 5");
    String text = LAMP + "requirement L-10: always (press => lamp)\n";
    Files.writeString(model, text);
    run(0, "run @m.covey --update");
    SuiteFolder folder = SuiteFolder.besides(model);
    List<RequirementEntry> verdicts = verdictsOn(ModelSource.of(model));
    assertThat(
            LateVerdicts.record(
                folder,
                ModelLoader.load(ModelSource.of(model), ModelOptions.NONE),
                verdictsOn(new ModelSource(model, text.replace("press => lamp", "lamp || !lamp")))))
        .as("a verdict on another formula")
        .isFalse();
    LoadedModel other =
        ModelLoader.load(
            new ModelSource(model, text.replace("= true", "= !false")), ModelOptions.NONE);
    assertThat(LateVerdicts.record(folder, other, verdicts)).isFalse();
    assertThat(folder.read().requirements().get(0).status()).hasToString("undecided");
    assertThat(
            LateVerdicts.record(
                folder, ModelLoader.load(ModelSource.of(model), ModelOptions.NONE), verdicts))
        .isTrue();
    assertThat(folder.read().requirements().get(0).status()).hasToString("proved");
  }

  private static List<RequirementEntry> verdictsOn(ModelSource model) {
    return ((Result.Checked)
            Objects.requireNonNull(
                new WorkerSession(event -> {}).serve(Request.Check.previewed(model)).result()))
        .requirements();
  }

  @Test
  void anExportReplacesNeitherItsSourceNorAnotherFileOfTheUsers() throws IOException {
    String export = "export @m.covey --requirements @r.csv --format ";
    assertThat(run(2, export + "requirements --out @r.csv --force")).contains("would replace");
    assertThat(run(2, export + "reqif --out @x.csv")).contains(".reqif or .reqifz");
    Files.writeString(root.resolve("x.reqif"), "theirs");
    assertThat(run(2, export + "reqif --out @x.reqif")).contains("Covey did not write");
    assertThat(run(0, export + "reqif --out @y.reqif")).contains("no requirement has a test");
    run(0, export + "reqif --out @y.reqif");
    assertThat(run(2, "export @m.covey --format reqif --out @y.reqif"))
        .contains("states no requirements");
    assertThat(run(2, "import @y.reqif --out @y.covey")).contains("must name a .requirements file");
  }
}
