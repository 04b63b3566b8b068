package org.covey.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.covey.core.machine.Criterion;
import org.covey.core.source.InputException;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.file.ModelSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuiteFolderTest {
  @TempDir Path root;
  private SuiteFolder folder;
  private LoadedModel model;

  @BeforeEach
  void loadTheModel() throws IOException {
    folder = new SuiteFolder(root.resolve("out"));
    model = Lamp.load(root, Lamp.TEXT);
  }

  private void write(Stimulus... runs) {
    Lamp.write(folder, model, false, runs);
  }

  private Path file(String name) {
    return folder.path().resolve(name);
  }

  @Test
  void aRowSplitsWhereAnOutputChanges() {
    write(Lamp.run(Lamp.idle(1000), Lamp.push(2)));
    assertThat(file("t1.csv"))
        .hasContent(
            """
            repeat,button,volts,level,colour
            1000,none,0.5,0,green
            1,push on,12,1,green
            1,push on,12,2,green
            """);
  }

  @Test
  void expectingEndsChecksTheLastStepOfEachHold() {
    Lamp.write(folder, model, true, Lamp.run(Lamp.push(3), Lamp.idle(1)));
    assertThat(file("t1.csv"))
        .content()
        .endsWith("2,push on,12,,\n1,push on,12,3,green\n1,none,0.5,3,green\n");
  }

  @Test
  void aFaultEndsTheTestUncheckedAndIsAFinding() {
    write(Lamp.run(Lamp.push(9)));
    SuiteFile suite = folder.read();
    assertThat(file("t1.csv")).content().endsWith("1,push on,12,3,green\n1,push on,12,,\n");
    assertThat(suite.tests().get(0).steps()).isEqualTo(4);
    assertThat(suite.findings())
        .extracting(FindingEntry::kind, FindingEntry::test, FindingEntry::line)
        .containsExactly(tuple("fault", "t1", 8));
  }

  @Test
  void aSuiteReadsBackWithoutItsModel() throws IOException {
    Stimulus run = Lamp.run(Lamp.idle(5), Lamp.push(2));
    SuiteFile written = Lamp.write(folder, model, false, run);
    Files.delete(model.source().path());
    SuiteFile suite = folder.read();
    assertThat(suite).isEqualTo(written);
    GoalEntry brighter = suite.goals().get(0);
    assertThat(brighter.column()).isEqualTo("brighter");
    assertThat(brighter.firstStepIn("t1")).hasValue(6);
    assertThat(brighter.at(folder.modelPath(suite))).isEqualTo(model.machine().goals().get(0).at());
    TestSheet sheet = TestSheet.read(folder, suite.tests().get(0), suite);
    assertThat(List.of(sheet.cell(0, 0), sheet.cell(1, 0))).containsExactly("5", "1");
    assertThat(sheet.rowCount()).isEqualTo(3);
    assertThat(folder.stimulus(suite.tests().get(0), model.machine())).isEqualTo(run);
    assertThat(folder.readRun().orElseThrow().curve()).hasSize(1);
  }

  /** Whatever else changes, files in this form must stay readable. */
  @Test
  void aSuiteOfTheFirstFormatIsRead() throws IOException {
    Files.createDirectories(folder.path());
    Files.writeString(
        folder.suiteFile(),
        """
    {"format": 1,
     "model": {"name": "lamp", "file": "../lamp.covey", "checksum": "sha256:00",
               "options": {"ranges": {"volts": "0..5"}, "c": {"step": "tick"}}},
     "period": 0.05,
     "settings": {"criteria": ["mcdc"], "uniqueCause": true, "expectEnds": true},
     "tests": [{"name": "t1", "file": "t1.csv", "generated": true, "initial": {"n": 7}}],
     "goals": [{"id": "a", "criterion": "mcdc", "line": 6, "status": "covered",
                "tests": ["t1"], "firstSteps": [3]}]}
    """);
    SuiteFile suite = folder.read();
    assertThat(folder.modelPath(suite)).isEqualTo(model.source().path());
    assertThat(suite.model().options().ranges()).containsEntry("volts", "0..5");
    assertThat(suite.model().options().c().step()).isEqualTo("tick");
    assertThat(suite.period()).isEqualTo("0.05");
    assertThat(suite.settings())
        .isEqualTo(new SuiteFile.Settings(List.of(Criterion.MCDC), true, true));
    assertThat(suite.tests().get(0).initial()).hasToString("{n=7}");
    assertThat(suite.goals().get(0).firstStepIn("t1")).hasValue(3);
  }

  @Test
  void anEditMakesASuiteStaleButOtherLineEndsDoNot() throws IOException {
    write(Lamp.run(Lamp.idle(1)));
    Files.writeString(model.source().path(), "\uFEFF" + Lamp.TEXT.replace("\n", "\r\n"));
    assertThat(folder.isStale(folder.read())).isFalse();
    assertThat(
            folder.isStale(
                folder.read(), new ModelSource(model.source().path(), Lamp.TEXT + "// more")))
        .isTrue();
  }

  @Test
  void onlyGeneratedFilesAreReplacedOrDeleted() throws IOException {
    Files.createDirectories(folder.path());
    Files.writeString(file("t1.csv"), "mine");
    write(Lamp.run(Lamp.idle(1)), Lamp.run(Lamp.push(1)));
    TestListing.add(folder, model, "by hand", Lamp.run(Lamp.push(2)));
    write(Lamp.run(Lamp.idle(2), Lamp.push(1)));
    assertThat(file("t1.csv")).hasContent("mine");
    assertThat(folder.read().tests())
        .extracting(TestEntry::file)
        .containsExactly("by_hand.csv", "t1-2.csv");
    assertThat(folder.path().toFile().list())
        .containsExactlyInAnyOrder("t1.csv", "t1-2.csv", "by_hand.csv", "suite.json", "run.json");
  }

  @Test
  void aChangeThatFailsLeavesTheSuiteWhole() {
    write(Lamp.run(Lamp.idle(7)));
    assertThatThrownBy(
            () -> {
              try (FolderChange change = new FolderChange(folder.path())) {
                change.write("t1.csv", out -> out.write('x'));
                change.write(
                    "t2.csv",
                    out -> {
                      throw new IOException("No space left on device");
                    });
              }
            })
        .hasMessageContaining("No space left");
    assertThat(file("t1.csv")).content().contains("7,none");
    assertThat(folder.path().toFile().list())
        .containsExactlyInAnyOrder("t1.csv", "suite.json", "run.json");
  }

  /** The change replaces t1.csv, suite.json and run.json, and deletes t2.csv. */
  @ParameterizedTest
  @ValueSource(strings = {"", "t1.csv", "suite.json", "run.json suite.json t1.csv"})
  void aChangeIsFinishedFromAnyPoint(String moved) throws IOException {
    write(Lamp.run(Lamp.idle(7)), Lamp.run(Lamp.push(1)));
    Path next = root.resolve("next");
    Lamp.write(new SuiteFolder(next), model, false, Lamp.run(Lamp.idle(8)));
    Files.createFile(Files.createDirectory(next.resolve(".deleted")).resolve("t2.csv"));
    for (String name : StringUtils.split(moved)) {
      Files.move(next.resolve(name), file(name), StandardCopyOption.REPLACE_EXISTING);
    }
    Files.move(next, file(".covey-committed"));
    assertThat(folder.read().tests()).extracting(TestEntry::steps).containsExactly(8L);
    assertThat(file("t1.csv")).content().contains("8,none");
    assertThat(folder.path().toFile().list())
        .containsExactlyInAnyOrder("t1.csv", "suite.json", "run.json");
  }

  @Test
  void theDraftOfACommandThatDiedIsClearedAwayOnceItIsOld() throws IOException {
    Path old = Files.createDirectories(file(".covey-draft-1"));
    Files.setLastModifiedTime(old, FileTime.fromMillis(1000));
    Path young = Files.createDirectories(file(".covey-draft-2"));
    write(Lamp.run(Lamp.idle(7)));
    assertThat(old).doesNotExist();
    assertThat(young).exists();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"format": 2, "tests": 5} | use a newer Covey
          {"name": "of another tool"} | not Covey's file
          {"format": 1, "tests": [ | not the JSON that Covey
          '' | not the JSON that Covey
          {"format": 1, "tests": [null]} | damaged
          {"format": 1, "tests": [{"name": "t"}]} | needs a name and a file
          {"format": 1, "goals": [{"criterion": "state", "status": "fine"}]} | is not known
          {"format": 1, "tests": [{"name": "t", "file": "../lamp.covey", "generated": true}]} | must lie in
          """)
  void aSuiteFileThatIsNotUnderstoodIsLeftAlone(String json, String message) throws IOException {
    Files.createDirectories(folder.path());
    Files.writeString(folder.suiteFile(), json);
    assertThatThrownBy(() -> write(Lamp.run(Lamp.idle(1))))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("suite.json:1:", message);
    assertThat(folder.suiteFile()).hasContent(json);
  }
}
