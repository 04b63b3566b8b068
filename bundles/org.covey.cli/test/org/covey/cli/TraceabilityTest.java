package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.covey.suite.RequirementLinks;
import org.covey.suite.Standing;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestListing;
import org.covey.suite.TraceEntry;
import org.covey.suite.Trial;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which tests trace to a requirement, how it stands, and when its links need a review. */
class TraceabilityTest {
  private Bench bench;
  private Path model;

  @BeforeEach
  void writeTheModel(@TempDir Path folder) {
    bench = new Bench(folder);
    model = bench.write("m.covey", Alarm.MODEL + Alarm.REQUIREMENTS);
  }

  private Map<String, TraceEntry> run(int status, Path subject, Object... more) {
    List<Object> words =
        new ArrayList<>(
            List.of("run", subject, bench.file("suite"), "--results", bench.file("r.json")));
    words.addAll(List.of(more));
    Covey.expect(status, words.toArray());
    return Alarm.traced(bench, "r.json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"transition,decision", "mcdc"})
  void aFalseGuardIsNoLinkWhateverTheCriteria(String criteria) {
    bench.suite("m.covey", Alarm.IDLE, Alarm.BREAK_IN + "1,0,0,0,1\n");
    Map<String, TraceEntry> traced = run(0, model, "--criteria", criteria);
    assertThat(traced.keySet()).containsExactly("R-2", "R-10");
    assertThat(traced.get("R-2").tests()).containsExactly("t2");
    assertThat(traced.get("R-2").trial()).isEqualTo(Trial.MET);
    // Its guard is tried in the last step of t2.
    assertThat(traced.get("R-10").tests()).isEmpty();
    assertThat(traced.get("R-10").standing()).isEqualTo(Standing.UNTESTED);
  }

  @Test
  void anIfIsTakenOnlyWhenItsConditionHolds() {
    Path code =
        bench.write(
            "m.c",
            "int out;\nvoid step(int x) {\n  if (x > 3 && x < 9) { out = 1; }\n  out += 0;\n}\n");
    bench.write("m.c.requirements", "tag step \"if (x > 3\" @IF\ntag step @ALL\n");
    bench.suite("m.c", "x\n9\n", "x\n4\n");
    Map<String, TraceEntry> traced = run(0, code, "--criteria", "statement");
    assertThat(traced.get("IF").tests()).containsExactly("t2");
    assertThat(traced.get("ALL").tests()).containsExactly("t1", "t2");
  }

  @Test
  void aViolationFailsARunWhoseTestsAllPass() {
    bench.edit("m.covey", "within 3", "within 2");
    bench.suite("m.covey", Alarm.BREAK_IN, Alarm.HEADER + "1,1,0,0,0\n");
    TraceEntry late = run(1, model, "--junit", bench.file("j.xml")).get("R-2");
    assertThat(late.standing()).isEqualTo(Standing.FAILED);
    // The second test ends before the deadline.
    assertThat(late.violatedBy()).containsExactly("t1");
    assertThat(bench.read("r.json"))
        .contains("1 requirement violated", "in step 3, after its trigger in step 1");
    assertThat(bench.read("j.xml"))
        .contains("tests=\"3\" failures=\"1\"", "name=\"requirement R-2\"");
    assertThat(Covey.expect(1, "simulate", model, "--inputs", bench.file("suite/t1.csv")))
        .contains("the requirement 'R-2' is violated in step 3");
  }

  @Test
  void aResponseIsMissedOnlyOnceTheModelHasStopped() {
    Path code = bench.write("m.c", "int n, done;\nvoid step(int ask) { n++; done = ask > 5; }\n");
    bench.write("m.covey.json", "{\"format\": 1, \"stopWhen\": \"n >= 3\"}");
    bench.write(
        "m.c.requirements",
        "requirement R: upon ask != 0 the unit shall eventually satisfy done != 0\n");
    bench.suite("m.c", "repeat,ask\n2,1\n");
    assertThat(run(0, code).get("R").trial()).isEqualTo(Trial.MET);
    bench.write("suite/t1.csv", "repeat,ask\n3,1\n");
    assertThat(run(1, code).get("R").trial()).isEqualTo(Trial.VIOLATED);
  }

  @Test
  void aResponseThatNeverCameStaysInDoubtAfterAnEdit() {
    Path code = bench.write("m.c", "int done;\nvoid step(int ask) { done = ask > 5; }\n");
    bench.write(
        "m.c.requirements",
        "requirement R: upon ask != 0 the unit shall eventually satisfy done != 0\n");
    Covey.expect(1, "generate", code, "--out", bench.file("suite"), "--effort", 200);
    bench.edit("m.c", "int done;", "int done, spare;");
    Covey.expect(0, "run", code, bench.file("suite"), "--update");
    assertThat(bench.read("suite/suite.json"))
        .contains("its trace still ends without the response: The requirement 'R' is refuted");
  }

  @Test
  void aMarkOutlastsNewSuitesUntilItIsReviewed() {
    bench.write("m.covey", Alarm.MODEL + "requirement R-10 \"A reset silences the horn.\"\n");
    Object[] generate = {
      "generate", model, "--out", bench.file("suite"), "--criteria", "transition", "--effort", 20
    };
    Covey.expect(0, generate);
    bench.edit("m.covey", "A reset silences", " A reset   silences");
    assertThat(run(0, model).get("R-10").standing()).isEqualTo(Standing.COVERED);

    bench.edit("m.covey", "the horn.", "the horn at once.");
    assertThat(Covey.expect(0, generate)).contains("Passed, with 1 requirement to review");
    Covey.expect(0, generate);
    Covey.expect(0, "run", model, bench.file("suite"), "--update");
    assertThat(run(0, model).get("R-10").standing()).isEqualTo(Standing.UNREVIEWED);

    assertThat(Covey.expect(2, "review", model, "R-3", "--suite", bench.file("suite")))
        .contains("no requirement 'R-3'");
    assertThat(Covey.expect(0, "review", model, "R-10", "--suite", bench.file("suite")))
        .contains("Cleared the mark of R-10");
    Covey.expect(0, generate);
    assertThat(Covey.expect(0, "trace", model, bench.file("suite")))
        .contains("R-10  covered", "m.covey:8:19: no requirement: transition Tripped -> Sounding")
        .doesNotContain("review");
  }

  @Test
  void aRenamedTestKeepsItsLinks() {
    SuiteFolder folder = SuiteFolder.at(bench.suite("m.covey", Alarm.BREAK_IN));
    Covey.expect(0, "run", model, folder.path(), "--update");
    TestListing.rename(folder, "t1", "burglar");
    RequirementLinks links = folder.read().traceability().get(0);
    assertThat(List.of(links.tests(), links.triggeredBy(), links.elements().get(0).tests()))
        .containsOnly(List.of("burglar"));
  }

  @Test
  void requirementsThatShareAPlaceAreEachAFinding() {
    Path fret =
        bench.write(
            "f.json",
            """
  [{"reqid": "F1", "fulltext": "Alarm shall always satisfy !horn"}, {"reqid": "F2", "fulltext": "Alarm shall always satisfy !door"}]
  """);
    Path suite = bench.suite("m.covey", Alarm.BREAK_IN);
    assertThat(Covey.expect(1, "trace", model, suite, "--requirements", fret))
        .contains("'F1' is refuted", "'F2' is refuted", "2 requirements violated");
  }
}
