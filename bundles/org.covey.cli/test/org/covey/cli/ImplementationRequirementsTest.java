package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.covey.suite.Standing;
import org.covey.suite.TraceEntry;
import org.covey.suite.Trial;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Code under a binding, and a command, are held to their model's requirements by their outputs. */
class ImplementationRequirementsTest {
  private static final String INNER = "requirement R-3: always (Sounding => horn)\n";
  private static final String CODE =
      """
      int door, glass, reset, horn;
      static int age;
      void step(void) {
        if (horn && reset) { horn = age = 0; }
        else if (age > 0 || door || glass) { age += !horn; horn = age > 3; }
      }
      """;

  private Bench bench;
  private Path model;
  private Path suite;

  @BeforeEach
  void writeTheModel(@TempDir Path folder) {
    bench = new Bench(folder);
    model = bench.write("m.covey", Alarm.MODEL + Alarm.REQUIREMENTS + INNER);
    suite = bench.suite("m.covey", Alarm.BREAK_IN);
  }

  private String against(int status, String answers, Object... more) {
    List<Object> words =
        new ArrayList<>(
            List.of(
                "run",
                model,
                suite,
                "--against",
                "printf '" + answers + "'",
                "--results",
                bench.file("r.json")));
    words.addAll(List.of(more));
    return Covey.expect(status, words.toArray());
  }

  private Trial trial(String name) {
    return Alarm.traced(bench, "r.json").get(name).trial();
  }

  @Test
  void aCommandIsJudgedOnItsOwnAnswers() {
    assertThat(against(0, "horn\\n0\\n0\\n0\\n1\\n", "--junit", bench.file("j.xml")))
        .contains("the model's requirement 'R-3' is not judged on the command");
    assertThat(List.of(trial("R-2"), trial("R-3"), trial("R-10")))
        .containsExactly(Trial.MET, Trial.UNJUDGED, Trial.INFORMAL);
    assertThat(bench.read("j.xml")).contains("skipped=\"1\"");

    // Too early is a wrong value, but in time.
    assertThat(against(1, "horn\\n0\\n1\\n1\\n1\\n"))
        .contains("step 2: horn is 1")
        .doesNotContain("violate");
    assertThat(trial("R-2")).isEqualTo(Trial.MET);
  }

  @Test
  void aViolationCountsWhereNoValueIsExpected() {
    bench.write("suite/t1.csv", "repeat,door,glass,reset\n1,1,0,0\n3,0,0,0\n");
    assertThat(against(1, "horn\\n0\\n0\\n0\\n0\\n"))
        .contains(
            "The command violates it in t1, in step 4, after its trigger in step 1",
            "1 test passed",
            "Failed: 1 requirement violated");
    assertThat(against(0, "other\\n0\\n0\\n0\\n0\\n"))
        .contains("the command gives no value of horn in step 1");
    assertThat(trial("R-2")).isEqualTo(Trial.UNTRIGGERED);
  }

  @Test
  void answersAreJudgedBeyondTheFirstWrongOne() {
    bench.write(
        "suite/t1.csv",
        Alarm.HEADER + "1,0,0,0,0\n" + Alarm.BREAK_IN.substring(Alarm.HEADER.length()));
    assertThat(against(1, "horn\\n1\\n0\\n0\\n0\\n0\\n"))
        .contains(
            "t1.csv:2:5: t1 failed: step 1: horn is 1", "in step 5, after its trigger in step 2");
  }

  @Test
  void boundCodeIsJudgedOnItsOwnOutputs() {
    Path code = bench.write("m.c", CODE);
    bench.write(
        "m.binding.json",
        """
        {"format": 1, "step": "step", "inputs": {"door": "door", "glass": "glass", "reset": "reset"}, "outputs": {"horn": "horn"}}
        """);
    bench.write("suite/t1.csv", "repeat,door,glass,reset\n1,1,0,0\n3,0,0,0\n");
    Object[] run = {"run", code, suite, "--results", bench.file("r.json")};
    assertThat(Covey.expect(0, run)).contains("requirement 'R-3' is not judged on this code");
    assertThat(trial("R-2")).isEqualTo(Trial.MET);

    bench.edit("m.c", "age > 3", "age > 4");
    assertThat(Covey.expect(1, run)).contains("This code violates it in t1, in step 4");
    assertThat(Alarm.traced(bench, "r.json").get("R-2").standing()).isEqualTo(Standing.FAILED);
    Covey.expect(1, "report", code, suite, "--out", bench.file("r.html"));
    assertThat(bench.read("r.html")).contains("<span class=\"pill violated\">", "On the model");
  }

  @Test
  void anElementThatNoTestTakesIsMissedOnACommandToo() {
    bench.edit("m.covey", "-> Sounding :", "-> Sounding @R-10 :");
    against(0, "horn\\n0\\n0\\n0\\n1\\n");
    TraceEntry traced = Alarm.traced(bench, "r.json").get("R-10");
    assertThat(traced.tests()).containsExactly("t1");
    assertThat(traced.standing()).isEqualTo(Standing.INCOMPLETE);
  }

  @Test
  void aProofOfTheModelDoesNotCountUnderOtherOptions() {
    Path narrow =
        bench.write(
            "n.covey",
            "input a: 0..9 output y: int32 task T { y = a }\nrequirement R: always (y < 6)\n");
    Path code = bench.write("n.c", "int a, y;\nvoid step(void) { y = a; }\n");
    bench.write(
        "n.binding.json",
        """
      {"format": 1, "step": "step", "inputs": {"a": "a"}, "outputs": {"y": "y"}}
      """);
    Covey.expect(0, "generate", narrow, "--range", "a=0..5", "--effort", 200);
    Path tests = bench.file("n.suite");
    assertThat(Covey.expect(0, "run", code, tests)).contains("on the model: 1 proved");
    assertThat(Covey.expect(0, "run", code, tests, "--range", "a=0..9"))
        .contains("on the model: 1 undecided");
  }
}
