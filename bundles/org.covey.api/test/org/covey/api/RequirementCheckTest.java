package org.covey.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each model is small enough that its verdicts can be worked out by hand. */
class RequirementCheckTest {
  /** Asked at step 1, it is busy from then on and ready at step 4. */
  private static final String SERVER =
      """
      input ask: bool
      input grant: bool
      output ready: bool
      output open: bool
      chart Server (enterAtReset) {
        default -> Idle
        state Idle { entry: ready = false; open = false
          -> Busy : [ask] }
        state Busy { -> Ready : after(3, tick) }
        state Ready { entry: ready = true
          -> Open : [grant] }
        state Open { entry: open = true
          -> Idle }
      }
      """;

  /** The level tends to ten times the inflow, so it stays below 10. */
  private static final String TANK =
      """
      period 0.1
      input inflow: double in 0..1
      input drain: double in 0..1
      block old: double = delay(level)
      output block level: double = old + 0.1 * (inflow - drain) - 0.01 * old
      """;

  @TempDir Path scratch;

  @Test
  void eachKindOfVerdictIsGiven() throws IOException {
    CheckResult result =
        check(
            SERVER,
            """
            requirement PROMPT: whenever ask the server shall within 3 ticks satisfy ready || in(Idle)
            requirement HASTY: whenever ask the server shall within 2 ticks satisfy ready
            requirement EMPTY: whenever open && !ready the server shall immediately satisfy grant
            requirement PROSE "It is pleasant to use."
            """);

    assertThat(statuses(result)).containsExactly("proved", "refuted", "vacuous", "informal");
    assertThat(steps(result.requirements().get("HASTY"))).isEqualTo(3);
    assertThat(result.passed()).isFalse();
    assertThat(result.failures()).singleElement().asString().contains("'HASTY' is refuted");
  }

  @Test
  void aResponseWithoutADeadlineIsProvedByABoundAndRefutedByALoop() throws IOException {
    CheckResult result =
        check(
            SERVER,
            """
            requirement COMES: always (in(Busy) => eventually ready)
            requirement WITHHELD: always (ready => eventually open)
            """);

    assertThat(statuses(result)).containsExactly("proved", "refuted");
    assertThat(result.requirements().get("COMES").reason()).contains("more than 8 steps");
    assertThat(result.requirements().get("WITHHELD").reason()).contains("can repeat for ever");
  }

  @Test
  void aLongWaitIsNeitherALoopNorAProofOfAShortOne() throws IOException {
    CheckResult result =
        check(
            """
            output n: 0..300
            task count { if (n < 300) { n = n + 1 } }
            """,
            """
            requirement FULL: eventually n == 300
            requirement OVER: eventually n > 300
            """);

    assertThat(statuses(result)).containsExactly("proved", "refuted");
    assertThat(result.requirements().get("FULL").reason()).contains("more than 8192 steps");
    assertThat(steps(result.requirements().get("OVER"))).isGreaterThan(300);
  }

  @Test
  void twoRequirementsThatNoModelCouldMeetAreNamed() throws IOException {
    CheckResult result =
        check(
            """
            input set: bool
            input brake: bool
            input power: bool
            output block engaged: bool = power && set && !brake
            """,
            """
            requirement ON: whenever set the cruise shall immediately satisfy engaged
            requirement OFF: whenever brake the cruise shall immediately satisfy !engaged
            requirement CAREFUL: whenever set && !brake the cruise shall immediately satisfy engaged
            """);

    assertThat(statuses(result)).containsExactly("refuted", "proved", "refuted");
    assertThat(result.requirements().values())
        .extracting(RequirementOutcome::contradicts)
        .containsExactly(List.of("OFF"), List.of("ON"), List.of());
  }

  @Test
  void aSignalThatAResponseReadsAStepLateCouldMendBothRequirements() throws IOException {
    CheckResult result =
        check(
            """
            input x: 0..5
            output block demand: int32 = x
            output block valve: int32 = 0
            """,
            """
            requirement FOLLOWS: always valve == previous(demand, initial: 0)
            requirement SHUT: always valve == 0
            """);

    assertThat(statuses(result)).containsExactly("refuted", "proved");
    assertThat(result.requirements().get("FOLLOWS").contradicts()).isEmpty();
  }

  @Test
  void theQuestionsAboutOneRequirementDoNotShareItsMemoryOrItsFaults() throws IOException {
    CheckResult result =
        check(
            """
            period 0.1
            input on: bool
            input x: 0..5
            output block lamp: bool = on
            function share(parts: int32): int32 { return 10 / parts }
            """,
            """
            requirement BOUNCE: always (!held(on, 1 s) => lamp == on)
            requirement EDGE: always (on && !preBool(true, on) => lamp)
            requirement ODD: always (duration(on) > 0.05 && duration(on) < 0.15 => !lamp)
            requirement LATE: always (on && !preBool(true, on) => eventually !lamp)
            requirement FAULT: always (share(x) > 50 => lamp)
            """);

    assertThat(statuses(result))
        .containsExactly("proved", "proved", "refuted", "refuted", "refuted");
    assertThat(result.requirements().get("FAULT").robustness()).isEmpty();
  }

  @Test
  void aPlantIsSteeredIntoANarrowBandAndTheSameWayEachTime() throws IOException {
    String requirements =
        """
        requirement BAND: !eventually[0, 20] always[0, 10] (level > 3 && level < 3.1)
        requirement SWING: always[0, 10] (level > 5 => always[0, 5] level > 0)
        """;
    CheckResult result = check(TANK, requirements);

    assertThat(statuses(result)).containsExactly("refuted", "refuted");
    RequirementOutcome band = result.requirements().get("BAND");
    List<Double> levels = levels(band);
    assertThat(levels.subList(levels.size() - 101, levels.size())).allMatch(x -> x > 3 && x < 3.1);
    assertThat(band.robustness().orElseThrow()).isBetween(-0.05, 0.0);
    assertThat(band.trace()).hasSizeLessThan(10);
    assertThat(check(TANK, requirements)).isEqualTo(result);
  }

  @Test
  void theNearestMissKeepsToTheAssumptions() throws IOException {
    Path model =
        Files.writeString(
            scratch.resolve("tank.covey"),
            TANK
                + """
                assume slow: change(inflow, initial: 0) <= 0.125
                requirement LOW: always[0, 10] level < 6.3
                """);
    RequirementOutcome low =
        new Covey().check(CheckRequest.of(model).withEffort(200)).requirements().get("LOW");

    double level = 0;
    for (int step = 1; step <= 101; step++) {
      level += 0.1 * Math.min(1, 0.125 * step) - 0.01 * level;
    }
    assertThat(low.status()).isEqualTo("undecided");
    assertThat(low.robustness().orElseThrow()).isCloseTo(6.3 - level, within(1e-6));
  }

  private static List<Double> levels(RequirementOutcome outcome) {
    List<Double> levels = new ArrayList<>();
    double level = 0;
    for (Map<String, Object> row : outcome.trace()) {
      for (int i = 0; i < number(row, "repeat"); i++) {
        level += 0.1 * (number(row, "inflow") - number(row, "drain")) - 0.01 * level;
        levels.add(level);
      }
    }
    return levels;
  }

  private static double number(Map<String, Object> row, String column) {
    return Double.parseDouble(String.valueOf(row.get(column)));
  }

  private static double steps(RequirementOutcome outcome) {
    return outcome.trace().stream().mapToDouble(row -> number(row, "repeat")).sum();
  }

  private static List<String> statuses(CheckResult result) {
    return result.requirements().values().stream().map(RequirementOutcome::status).toList();
  }

  private CheckResult check(String model, String requirements) throws IOException {
    return new Covey()
        .check(
            CheckRequest.of(Files.writeString(scratch.resolve("model.covey"), model))
                .withRequirements(
                    Files.writeString(scratch.resolve("x.requirements"), requirements))
                .withEffort(20_000));
  }
}
