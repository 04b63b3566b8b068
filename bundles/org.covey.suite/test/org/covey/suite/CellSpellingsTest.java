package org.covey.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.covey.core.machine.Criterion;
import org.covey.core.source.Problem;
import org.covey.frontend.LoadedModel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellSpellingsTest {
  private static final String HEAD = "repeat,flow,gain,valve,level,shown,alarm\n";

  @TempDir Path root;
  private Tank tank;

  @BeforeEach
  void start() throws IOException {
    tank = new Tank(root);
  }

  private SuiteRunner.TestResult run(String csv) throws IOException {
    Files.writeString(tank.file(), csv);
    return new SuiteRunner(tank.folder, tank.folder.read(), tank.model, SuiteFile.Settings.DEFAULT)
        .results()
        .get(0);
  }

  private String updated(String rows) throws IOException {
    Files.writeString(tank.file(), HEAD + rows);
    SuiteUpdate update =
        new SuiteUpdate(
            tank.folder,
            tank.folder.read(),
            tank.model,
            SuiteFile.Settings.DEFAULT,
            Tolerances.NONE);
    update.apply(update.changes());
    String text = Files.readString(tank.file());
    assertThat(run(text).failure()).isEmpty();
    return text.substring(HEAD.length());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          5,0..10,0,open | 0 | 0 3 5 8 10
          5,'-10..0,0,open | 0 | -10 -8 -5 -3 0
          6,0,0..0.5,open | 1 | 0 0.1 0.2 0.3 0.4 0.5
          0.4 s,1 for 1 then 0,0,open | 0 | 1 0 0 0
          700ms,1 for 0.2 s THEN 0 for 1,0,open | 0 | 1 1 0 1 1 0 1
          7 steps,0 .. 2 for 3,0,open | 0 | 0 1 2 0 1 2 0
          6,5 for 2 then 5..8,0,open | 0 | 5 5 5 6 7 8
          3,0,0,shut for 1 then open for 1 | 2 | shut open shut
          until level >= 6 within 11,0..10,0,open | 0 | 0 1 2 3
          """)
  void aCellGivesTheseSteps(String row, int input, String values) throws IOException {
    SuiteRunner.TestResult result = run(HEAD + row);
    assertThat(result.failure()).isEmpty();
    assertThat(tank.values(result.test().stimulus(), input)).containsExactly(values.split(" "));
  }

  @Test
  void decimalCommasWorkInEverySpelling() throws IOException {
    SuiteRunner.TestResult result =
        run("repeat;flow;gain;valve;shown\n0,3 s;0;0,5..1,5;open;1,1..3,1 +- 0,15\n");
    assertThat(result.failure()).isEmpty();
    assertThat(tank.values(result.test().stimulus(), 1)).containsExactly("0.5", "1", "1.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1,0..10,0,open | 2 | only one step
          5,0..11,0,open | 2 | 11 is outside -10..10
          5,0...5,0,open | 2 | not a ramp
          5,0,0,open..shut | 4 | only numbers have ramps
          5,*,0,open | 2 | an input needs a value
          5,1 ± 1,0,open | 2 | only an output
          5,1 then 0,0,open | 2 | say how long '1' lasts
          5,1 for 2,0,open | 2 | say what follows
          5,0,0,open,0 for 5 then 7 | 5 | '7' never comes
          5,0,0,open,0 ± -1 | 5 | not a tolerance
          0.25 s,0,0,open | 1 | steps of 0.1 s
          2 days,0,0,open | 1 | no unit of time
          2000000,0..1,0,open | 2 | at most 1000000 steps
          until level > 3,0,0,open | 1 | how long to wait
          until height > 3 within 5,0,0,open | 1 | height
          until level > 3 assume a: flow > 0 within 5,0,0,open | 1 | repeat:
          until level > 3 within 5,1,0,open,1..4 | 5 | last step alone
          """)
  void aWrongCellIsRefusedAtItsPlace(String row, int column, String why) {
    assertThatThrownBy(() -> run(HEAD + row))
        .hasMessageContaining("mine.csv:2:" + column)
        .hasMessageContaining(why);
  }

  @Test
  void aWaitIsCheckedInTheStepThatEndsIt() throws IOException {
    String rows =
        """
        2,10,0,open,10..20,,
        until alarm == open and valve == open within 5 s,10,0,open,100,,open
        until level - previous(level) == 3 within 20,0..9 for 10,0,open,106,*,
        """;
    SuiteRunner.TestResult result = run(HEAD + rows);
    assertThat(result.failure()).isEmpty();
    assertThat(result.test().replay().steps()).isEqualTo(2 + 9 + 4);
    assertThat(run(HEAD + rows.replace("106", "107")).failure().orElseThrow().message())
        .isEqualTo("step 15: level is 106, expected 107");
  }

  @Test
  void aWaitInVainFailsAndCannotBeUpdatedOrExported() throws IOException {
    String rows = "2,1,0,open\nuntil level > 50 within 7,1,0,open\n1,0,0,open,77\n";
    Problem failure = run(HEAD + rows).failure().orElseThrow();
    assertThat(failure.toString())
        .contains("mine.csv:3:1", "step 9: 'level > 50' has not come true within 7 steps");
    assertThatThrownBy(() -> updated(rows)).hasMessageContaining("mend or remove this test");
    try (TestScript script = new TestScript(tank.folder, tank.test(), tank.model.machine())) {
      assertThatThrownBy(script::nextRow).hasMessageContaining("on the model");
    }
  }

  @Test
  void aToleranceEndsWhereItSays() throws IOException {
    assertThat(run(HEAD + "1,5,0.2,open,4 +/- 25%,0.3 ± 0.1").failure()).isEmpty();
    assertThat(run(HEAD + "1,5,0.2001,open,,0.3 ± 0.1").failure().orElseThrow().message())
        .isEqualTo("step 1: shown is 0.4002, expected 0.3 within 0.1");
    assertThat(run(HEAD + "4,5,0,open,* for 3 then 21").failure().orElseThrow().message())
        .isEqualTo("step 4: level is 20, expected 21");
  }

  @Test
  void anUpdateKeepsRampsAndTolerances() throws IOException {
    assertThat(updated("0.5 s,2,0..4,open,2..10,0..8.1 ± 0.2,quiet\n20,10,0..1,open,,,quiet\n"))
        .isEqualTo(
            "0.5 s,2,0..4,open,2..10,0..8.1 ± 0.2,quiet\n20,10,0..1,open,,,quiet for 9 then open\n");
    assertThat(updated("5,0,0..4,open,,10..50 ± 0.5,\nuntil level > 2 within 9,1,0,open,7 ± 1,,\n"))
        .isEqualTo("5,0,0..4,open,,0..8 +- 0.5,\nuntil level > 2 within 9,1,0,open,3 +- 1,,\n");
  }

  @Test
  void aMutantWithinTheToleranceIsNotKilled() throws IOException {
    SuiteFile.Settings mutants = new SuiteFile.Settings(List.of(Criterion.MUTANT), false, false);
    List<Integer> kills = new ArrayList<>();
    for (String expected : List.of("2", "2 ± 1000", "*")) {
      Files.writeString(tank.file(), HEAD + "1,0,1,open,," + expected);
      kills.add(
          new SuiteRunner(tank.folder, tank.folder.read(), tank.model, mutants)
              .results()
              .get(0)
              .test()
              .replay()
              .covered()
              .cardinality());
    }
    assertThat(kills.get(0)).isGreaterThan(kills.get(1));
    assertThat(kills.get(1)).isEqualTo(kills.get(2));
  }

  @Test
  void aTestFollowsRenamedSignalsInItsToleranceCellsAndConditions() throws IOException {
    Files.writeString(
        tank.file(),
        HEAD
            + "3,1,0..1,open,* for 2 then 3,0..2,\nUNTIL level > 5*flow Within 9,1,1,open,6,2.1 +- 0.2,\n");
    TestListing.duplicate(tank.folder, tank.model, "mine", "plain");
    Files.writeString(
        tank.folder.path().resolve("plain.csv"), HEAD + "3,1,0..1,open,1..3,2 +- 2,\n");
    LoadedModel renamed =
        Lamp.load(
            root,
            Tank.TEXT.replace("level", "height").replace("flow", "feed").replace("shown", "seen"));
    SuiteUpdate update =
        new SuiteUpdate(
            tank.folder, tank.folder.read(), renamed, SuiteFile.Settings.DEFAULT, Tolerances.NONE);
    assertThat(update.changes()).isEmpty();
    update.apply(List.of());
    assertThat(Files.readAllLines(tank.file()))
        .containsExactly(
            "repeat,feed,gain,valve,height,seen,alarm",
            "3,1,0..1,open,* for 2 then 3,0..2,",
            "UNTIL height > 5*feed Within 9,1,1,open,6,2.1 +- 0.2,");
  }
}
