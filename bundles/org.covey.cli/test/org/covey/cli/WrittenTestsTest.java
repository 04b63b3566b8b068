package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.covey.core.suite.Status;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.FindingEntry;
import org.covey.suite.GoalEntry;
import org.covey.suite.SuiteFile;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestListing;
import org.covey.suite.TestSheet;
import org.covey.suite.Traceability;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ramps, waits, tolerances and logs, through the commands that read a test. */
class WrittenTestsTest {
  private static final String CODE =
      "int sum; double half;\nvoid step(int n) { sum += n; half = n / 2.0; }\n";
  private static final String TEST =
      "repeat,n,sum,half\n4,0..3,* for 3 then 7 ± 1,0.1..1.6 ± 0.2\nuntil sum >= 10 within 9,2,10,1\n";

  private Bench bench;

  @BeforeEach
  void start(@TempDir Path folder) {
    bench = new Bench(folder);
  }

  private Path code() {
    bench.write("m.covey.json", "{\"format\": 1, \"outputs\": [\"sum\", \"half\"]}");
    return bench.write("m.c", CODE);
  }

  @Test
  void aHarnessAndACommandGetTheStepsAndTheTolerances() {
    Path model = code();
    Path suite = bench.suite("m.c", TEST);
    String answers = "cat >seen; printf 'sum,half\\n0,0\\n1,0.5\\n3,1\\n%s,1.5\\n0,0\\n10,1\\n'";
    Covey.expect(
        0, "run", model, suite, "--directory", bench.folder(), "--against", answers.formatted(8));
    assertThat(bench.read("seen")).isEqualTo("n\n0\n1\n2\n3\n2\n2\n");
    assertThat(
            Covey.expect(
                1,
                "run",
                model,
                suite,
                "--directory",
                bench.folder(),
                "--against",
                answers.formatted(9)))
        .contains("t1.csv:2:3", "step 4: sum is 9, expected 7 within 1");
    assertThat(bench.harness(model, suite).status()).isZero();
    bench.edit("suite/t1.csv", "± 0.2", "± 0.05");
    assertThat(bench.harness(model, suite).status()).isOne();
  }

  @Test
  void reportsWriteTheStepsOutAndAMonitorRefusesThem() {
    Path model = code();
    Path suite = bench.suite("m.c", TEST);
    Covey.expect(0, "report", model, suite, "--out", bench.file("r.html"));
    assertThat(bench.read("r.html")).contains("1.1 +- 0.2", "7 +- 1");
    Covey.expect(0, "export", model, suite, "--format", "xlsx", "--out", bench.file("r.xlsx"));
    Path stated = bench.write("r.requirements", "requirement R: always n < 5\n");
    assertThat(Covey.expect(2, "monitor", suite.resolve("t1.csv"), "--requirements", stated))
        .contains("simulate it");
    bench.write("r.requirements", "requirement R: always key == '*'\n");
    Covey.expect(0, "monitor", bench.write("k.csv", "repeat,key\n2,*\n"), "--requirements", stated);
    bench.write("r.requirements", "requirement R: always key != off\n");
    Path keys = bench.write("k.csv", "repeat,key\n2,*\n1,+/-\n1,1..4\n");
    assertThat(Covey.expect(0, "monitor", keys, "--requirements", stated))
        .contains("k.csv:2:2", "'*' is judged as a label");
    bench.edit("k.csv", "*", "on for 1 then off");
    assertThat(Covey.expect(2, "monitor", keys, "--requirements", stated)).contains("simulate it");
  }

  @Test
  void aTestAndItsLinksSurviveAGeneration() throws IOException {
    bench.copy(Covey.EXAMPLES, "lift.");
    Path model = bench.file("lift.covey");
    String test =
        "repeat,load,up,down,blocked,alarm\n2 s,0..900,0,0,0,0\nuntil alarm within 9,901,0,0,0,1\n";
    Path suite = bench.suite("lift.covey", test);
    bench.edit("suite/suite.json", "\"name\"", "\"linkedTo\": [\"REQ-3\"], \"name\"");
    Covey.expect(
        0,
        "generate",
        model,
        "--out",
        suite,
        "--engine",
        "random",
        "--effort",
        5,
        "--criteria",
        "state");
    assertThat(bench.read("suite/t1.csv")).isEqualTo(test);
    SuiteFile written = new SuiteFolder(suite).read();
    assertThat(written.tests().get(0).links()).containsExactly("REQ-3");
    assertThat(Traceability.of(written).named("REQ-3").orElseThrow().links().tests())
        .contains("t1");
  }

  @Test
  void editingATestKeepsProofsAndFindings() throws IOException {
    Door door = Door.in(bench.folder());
    door.edit("chart Door", "invariant narrow: angle < 90\nchart Door");
    door.expect(1, "generate", "--effort 5000 --criteria transition --out @a");
    SuiteFolder folder = new SuiteFolder(bench.file("a"));
    LoadedModel model = ModelLoader.load(ModelSource.of(door.model()), ModelOptions.NONE);
    for (TestEntry test : folder.read().tests()) {
      TestListing.delete(folder, model, test.name());
    }
    SuiteFile emptied = TestListing.create(folder, model, "mine");
    assertThat(emptied.goals())
        .extracting(GoalEntry::status)
        .containsOnlyOnce(Status.UNREACHABLE, Status.COVERED);
    assertThat(emptied.findings())
        .singleElement()
        .extracting(FindingEntry::message)
        .asString()
        .contains("narrow");

    door.edit("WIDE = 90", "WIDE = 89");
    LoadedModel changed = ModelLoader.load(ModelSource.of(door.model()), ModelOptions.NONE);
    TestSheet sheet = TestSheet.read(folder, emptied.tests().get(0), changed.machine());
    SuiteFile stale = TestListing.save(folder, changed, "mine", sheet.with(0, 0, "3"));
    assertThat(stale.goals())
        .extracting(GoalEntry::status)
        .containsOnlyOnce(Status.UNREACHABLE)
        .doesNotContain(Status.COVERED);
    assertThat(folder.isStale(stale)).isTrue();
    assertThat(
            TestListing.save(folder, model, "mine", sheet.with(0, 0, "1e12"))
                .tests()
                .get(0)
                .steps())
        .isEqualTo(1_000_000_000_000L);
  }

  @Test
  void aLogInASuitesFolderIsNotRunAtTheWrongSpeed() throws IOException {
    bench.copy(Covey.EXAMPLES, "lift.");
    Path model = bench.file("lift.covey");
    String log = "time,load,up,down,blocked\n0,0,0,0,0\n1,10,0,0,0\n";
    Path suite = bench.suite("lift.covey", log);
    Path dropped = bench.write("suite/drive.csv", log);
    bench.write("suite/timed.csv", log.replace("\n1,", "\n0.1,"));
    assertThat(
            Covey.expect(
                0,
                "generate",
                model,
                "--extend",
                suite,
                "--engine",
                "random",
                "--effort",
                5,
                "--criteria",
                "state"))
        .contains(
            "t1.csv:3:1: warning: this row was recorded 1 s after the first",
            "drive.csv:3:1: warning: this file is not taken");
    assertThat(new SuiteFolder(suite).read().tests())
        .extracting(TestEntry::name)
        .contains("timed")
        .doesNotContain("drive");
    assertThat(Covey.expect(0, "add-log", model, dropped, "--suite", suite, "--fill"))
        .contains("11 steps of 0.1 s");
    assertThat(bench.read("suite/drive-2.csv")).contains("10,0,0,0,0,off,open,0");
    assertThat(Covey.expect(2, "add-log", model, dropped, "--suite", suite, "--map", "load=weight"))
        .contains("no column 'weight'");
  }

  @Test
  void aModelWithoutAPeriodIsGivenOneOnce() {
    Path model = code();
    Path log = bench.write("run.csv", "time,n,sum\n0,1,1\n0.5,1,3\n");
    assertThat(Covey.expect(2, "add-log", model, log)).contains("--period");
    assertThat(Covey.expect(0, "add-log", model, log, "--period", "0.25")).contains("3 steps");
    assertThat(Covey.expect(1, "add-log", model, log, "--convert", "n=2"))
        .contains("run-2 failed: step 1: sum is 2");
    assertThat(Covey.expect(1, "add-log", model, log, "--map", "n=N")).contains("converted by 2");
    bench.edit("run.csv", ",n,", ",n [kg],");
    assertThat(Covey.expect(2, "add-log", model, log, "--map", "n=n [g]"))
        .contains("no column 'n [g]'");
    assertThat(Covey.expect(2, "add-log", model, log, bench.write("bad.csv", "n\nx\n")))
        .contains("run-4.csv from", "bad.csv:2:1");
  }
}
