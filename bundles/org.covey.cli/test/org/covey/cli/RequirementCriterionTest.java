package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.suite.MutationFile;
import org.covey.suite.RequirementScore;
import org.covey.suite.SuiteFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The goals of requirements, and the mutants that requirements notice. */
class RequirementCriterionTest {
  private static final String SIGNALS = "input a: bool\ninput b: bool\ninput r: bool\n";

  @TempDir Path folder;

  /** Each step is the letters of the inputs that are true. Gives each key with its first step. */
  private String covered(String formula, String steps) {
    Machine machine =
        Criteria.apply(
            Models.of(folder, SIGNALS + "requirement R: " + formula + "\n"),
            Set.of(Criterion.REQUIREMENT));
    List<Hold> holds =
        Stream.of(steps.split(" "))
            .map(
                step ->
                    new Hold(
                        "abr"
                            .chars()
                            .mapToLong(letter -> step.indexOf(letter) < 0 ? 0 : 1)
                            .toArray(),
                        1))
            .toList();
    return Replay.of(new Interpreter(machine), Stimulus.of(new long[0], holds))
        .firstSteps()
        .entrySet()
        .stream()
        .map(
            each ->
                machine.goals().get(each.getKey()).id().replace("requirement:R:", "")
                    + "@"
                    + each.getValue())
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
      upon a the unit shall within 2 ticks satisfy r ~ - - ~ ''
      upon a the unit shall within 2 ticks satisfy r ~ a - ~ ''
      upon a the unit shall within 2 ticks satisfy r ~ ar ~ triggered@1
      upon a the unit shall within 2 ticks satisfy r ~ a r ~ triggered@2 awaited@2
      upon a the unit shall within 2 ticks satisfy r ~ a - r ~ triggered@3 awaited@3 bound@3
      upon a the unit shall within 2 ticks satisfy r ~ a - - ~ triggered@3 awaited@3
      whenever a the unit shall for 2 ticks satisfy r ~ ar ar ar ~ triggered@3 awaited@3
      whenever a the unit shall for 2 ticks satisfy r ~ ar r r ~ triggered@3 awaited@3 bound@3
      upon a the unit shall until b satisfy r ~ ar r r ~ triggered@1
      upon a the unit shall until b satisfy r ~ ar r b ~ triggered@1 awaited@3
      whenever a || b the unit shall immediately satisfy r ~ abr ar br ~ triggered@1 by:a@2 by:b@3
      whenever a the unit shall immediately satisfy r ~ r ar - ar ~ triggered@2 prompt@4
      always (a && previous(b) => r) ~ b ar ~ triggered@2 prompt@2
      the unit shall never satisfy persisted(2, a) ~ a - a a ~ triggered@1 window@4
      """)
  void aGoalIsCoveredOnceItsObligationIsJudged(String formula, String steps, String expected) {
    assertThat(covered(formula, steps)).isEqualTo(expected);
  }

  @Test
  void aSuiteProvesTriggersAndScoresItsRequirements() {
    Bench bench = new Bench(folder);
    Path model = bench.write("m.covey", Alarm.MODEL + Alarm.REQUIREMENTS);
    assertThat(Covey.expect(0, "generate", model, "--effort", 20000))
        .contains(
            "requirement 5/5 exercised",
            "Requirements: 2 covered (on the model: 1 proved, 1 informal)")
        .containsPattern("(?i)(triggers|tries) R-2 ");

    assertThat(Covey.expect(0, "mutate", model, "--effort", 20000))
        .contains("no requirement notices: after(3, tick): one count early");
    RequirementScore score =
        MutationFile.readFrom(SuiteFolder.besides(model)).orElseThrow().requirements();
    assertThat(score.noticed().keySet())
        .anyMatch(id -> id.endsWith(":late"))
        .noneMatch(id -> id.endsWith(":early"));
    assertThat(score.undecided()).isEmpty();
    Covey.expect(0, "report", model, "--out", bench.file("r.html"));
    assertThat(bench.read("r.html")).contains(score.toString(), "<span class=\"pill proved\">");
  }
}
