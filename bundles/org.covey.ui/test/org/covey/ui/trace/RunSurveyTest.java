package org.covey.ui.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Type;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.language.load.Language;
import org.covey.suite.SuiteFolder;
import org.covey.suite.Tolerance;
import org.covey.suite.recording.SignalValue;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.plot.PlotContent;
import org.covey.ui.plot.PlotSummary;
import org.covey.ui.trace.Envelope.Track;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunSurveyTest {
  private static final Machine SUM =
      machine("input x: 0..9 output sum: int64", "sum += 90 / (9 - x)");
  private static final RunPair.Rules EXACT =
      new RunPair.Rules(false, true, Tolerance.NONE, Set.of());

  private static Machine machine(String signals, String action) {
    String text =
        signals + " chart C (enterAtReset) { default -> A state A { during: " + action + " } }";
    return Language.lower(Language.parse("m.covey", text)).machine().orElseThrow();
  }

  /** The numbers are each value of the one input, followed by its steps. */
  private static ModelRun run(Machine machine, long... holds) {
    return new ModelRun(
        "run",
        machine,
        new Stimulus(
            List.of(),
            IntStream.range(0, holds.length / 2)
                .mapToObj(i -> new Hold(new long[] {holds[2 * i]}, holds[2 * i + 1]))
                .toList()));
  }

  private static StoredRun stored(Domain domain, String period, long... values) {
    SignalChanges changes = new SignalChanges();
    for (int i = 0; i < values.length; i++) {
      changes.set(i + 1L, SignalValue.of(values[i]));
    }
    return new StoredRun(
        "stored",
        List.of(new TracedSignal("y", TracedSignal.Kind.OUTPUT, domain)),
        List.of(changes),
        values.length,
        Optional.of(new BigDecimal(period)));
  }

  private static RunSurvey finished(RunSurvey survey, StepWindow window) {
    boolean isDone = false;
    while (!isDone) {
      isDone = survey.advance(window, CancellationToken.NEVER);
    }
    return survey;
  }

  private static RunSurvey survey(SignalRun run, SignalRun reference, RunPair.Rules rules) {
    RunPair pair = new RunPair(run, Optional.of(reference), rules);
    return finished(new RunSurvey(pair, null), StepWindow.whole(pair.length()));
  }

  @Test
  void aPulseOfOneStepShowsInALongRunAndZoomingGivesItsTrueSteps() {
    RunSurvey survey = survey(run(SUM, 0, 100_000, 7, 1, 0, 100_000), run(SUM, 0, 200_001), EXACT);
    Envelope whole = survey.picture(0).whole();
    assertThat(whole.bucketOf(whole.last())).isLessThan(2048);
    assertThat(IntStream.rangeClosed(0, whole.bucketOf(whole.last())))
        .filteredOn(bucket -> whole.high(bucket, 0, Track.RUN) == 7 && whole.differs(bucket, 0))
        .containsExactly(whole.bucketOf(100_001));
    assertThat(survey.difference(0, true, List.of(0, 1))).hasValue(100_001);

    StepWindow window = new StepWindow(99_990, 100_010);
    SurveyPicture picture = finished(survey, window).picture(100_001);
    Envelope near = picture.envelopeFor(window);
    assertThat(near.width()).isOne();
    assertThat(near.low(near.bucketOf(100_000), 1, Track.RUN)).isEqualTo(1_000_000);
    assertThat(picture.readout(1))
        .isEqualTo(new LaneReadout("1000045", "1000010", "+35", "", true));
  }

  @Test
  void theJumpsVisitEveryStepInWhichADifferenceBeginsAndNoOther() {
    Random random = new Random(1);
    long[] values = new long[9000];
    List<Long> beginnings = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      long before = i == 0 ? 0 : values[i - 1];
      values[i] = i == 0 || random.nextInt(i % 1000 < 50 ? 2 : 300) == 0 ? 1 - before : before;
      if (values[i] > before) {
        beginnings.add(i + 1L);
      }
    }
    Domain bool = Domain.of(Type.BOOL);
    RunSurvey survey = survey(stored(bool, "1", values), stored(bool, "1", new long[9000]), EXACT);
    for (boolean forwards : new boolean[] {true, false}) {
      List<Long> visited = new ArrayList<>();
      for (OptionalLong at = survey.difference(forwards ? 0 : 9001, forwards, List.of(0));
          at.isPresent();
          at = survey.difference(at.getAsLong(), forwards, List.of(0))) {
        visited.add(forwards ? visited.size() : 0, at.getAsLong());
      }
      assertThat(visited).isEqualTo(beginnings);
    }
  }

  @Test
  void runsOfTwoPeriodsAreAlignedByTimeOrByStep() {
    Domain whole = Domain.of(Type.I32);
    SignalRun fine = stored(whole, "0.1", 1, 1, 1, 2, 2, 2, 3, 3, 4);
    SignalRun coarse = stored(whole, "0.3", 1, 2, 3, 3);
    SurveyPicture byTime = survey(fine, coarse, EXACT).picture(0);
    assertThat(byTime.whole().firstDifference(0)).isEqualTo(9);
    assertThat(byTime.pair().length()).isEqualTo(12);
    RunPair.Rules byStep = new RunPair.Rules(false, false, Tolerance.NONE, Set.of());
    assertThat(survey(fine, coarse, byStep).picture(0).whole().firstDifference(0)).isEqualTo(2);
  }

  @Test
  void labelsAreMatchedByTheirWordsAndNumbersExactlyOrWithinTheTolerance() {
    SignalRun before = stored(Domain.labelled(List.of("Off", "On")), "1", 0, 1, 1);
    SignalRun after = stored(Domain.labelled(List.of("Idle", "Off", "On")), "1", 1, 2, 0);
    assertThat(survey(after, before, EXACT).picture(0).whole().firstDifference(0)).isEqualTo(3);

    Domain wide = Domain.of(Type.I64);
    SignalRun large = stored(wide, "1", 1L << 60, 100, 100);
    SignalRun near = stored(wide, "1", (1L << 60) + 1, 102, 103);
    assertThat(survey(near, large, EXACT).picture(0).whole().firstDifference(0)).isOne();
    RunPair.Rules loose = new RunPair.Rules(false, true, Tolerance.parse("2%"), Set.of());
    assertThat(survey(near, large, loose).picture(2))
        .satisfies(picture -> assertThat(picture.whole().firstDifference(0)).isEqualTo(3))
        .extracting(picture -> picture.readout(0))
        .isEqualTo(new LaneReadout("102", "100", "+2", "98..102", false));
  }

  @Test
  void signalsAreMatchedByNameAcrossAnEditOfTheModel() {
    Machine edited =
        machine("input x: 0..9 output extra: bool output sum: int64", "sum += x < 3 ? 10 : 0");
    SurveyPicture picture = survey(run(edited, 0, 4, 3, 2), run(SUM, 0, 4, 3, 2), EXACT).picture(0);
    assertThat(picture.pair().lanes()).extracting(Lane::name).containsExactly("x", "extra", "sum");
    assertThat(picture.differing()).containsExactly(2);
    assertThat(picture.whole().firstDifference(2)).isEqualTo(5);
  }

  @Test
  void aRunThatGrowsIsNotSurveyedAgainButOneThatBranchesIs() {
    RunPair first = new RunPair(run(SUM, 0, 5000), Optional.empty(), EXACT);
    RunSurvey survey = finished(new RunSurvey(first, null), StepWindow.whole(5000));
    RunPair branch = new RunPair(run(SUM, 0, 4999, 8, 2), Optional.empty(), EXACT);
    assertThat(new RunSurvey(branch, survey).picture(0).whole().last()).isZero();

    RunSurvey longer =
        new RunSurvey(new RunPair(run(SUM, 0, 5000, 8, 1), Optional.empty(), EXACT), survey);
    assertThat(longer.picture(0).whole().last()).isEqualTo(5000);
    assertThat(finished(longer, StepWindow.whole(5001)).picture(5001).readout(1).value())
        .isEqualTo("50090");
  }

  @Test
  void aLogIsResampledAndItsOutputsCountOnlyWhereItRecordsThem(@TempDir Path folder)
      throws IOException {
    Machine timed = machine("period 0.1 input x: 0..9 output sum: int64", "sum += x");
    Path log =
        Files.writeString(
            folder.resolve("a.csv"), "time [ms],Sum,note\n0,2,a\n300,8,b\n500,13,c\n");
    SignalRun logged = LoggedRun.read(log, timed, new SuiteFolder(folder)).run();
    RunSurvey survey = survey(run(timed, 2, 6), logged, EXACT);
    assertThat(survey.picture(0).differing()).containsExactly(1);
    assertThat(survey.picture(0).whole().firstDifference(1)).isEqualTo(6);
    assertThat(survey.picture(5).readout(1)).isEqualTo(new LaneReadout("10", "8", "+2", "", false));
  }

  @Test
  void aPlottedLogDiffersFromAnotherWhoseRowsFallInOtherStepsButNotFromItsModel(
      @TempDir Path folder) throws IOException {
    Machine timed = machine("period 0.1 input x: 0..9 output sum: int64", "sum += x");
    SuiteFolder suite = new SuiteFolder(folder);
    Path first = Files.writeString(folder.resolve("a.csv"), "time,sum\n0,2\n0.3,8\n0.6,14\n");
    Path second = Files.writeString(folder.resolve("b.csv"), "time,sum\n0,2\n0.2,2\n0.5,9\n");
    SignalRun plotted = LoggedRun.read(first, timed, suite).run();
    SignalRun other = LoggedRun.read(second, timed, suite).run();

    assertThat(survey(plotted, other, EXACT).picture(0).whole().firstDifference(0)).isEqualTo(6);
    assertThat(survey(plotted, run(timed, 2, 7), EXACT).picture(0).differing()).isEmpty();
  }

  @Test
  void theSummarySaysWhatWasNotCompared() {
    Machine edited = machine("input x: 0..9 output total: int64", "total += x");
    SurveyPicture picture = survey(run(edited, 0, 2, 9, 3), run(SUM, 0, 2, 9, 3), EXACT).picture(0);

    assertThat(
            PlotSummary.of(
                new PlotContent(picture, List.of(), SignalFilter.USUAL, Optional.empty(), false),
                ""))
        .contains("no difference; 2 outputs in one run only; the baseline ends in step 3: ");
  }

  @Test
  void aSignalChangesEvenWhereItsCurveCannotShowIt() {
    Domain real = Domain.of(Type.F64);
    assertThat(
            List.of(
                stored(real, "1", 0, Type.F64.encode(Double.NaN)),
                stored(real, "1", 0, Type.F64.encode(Double.POSITIVE_INFINITY)),
                stored(Domain.of(Type.I64), "1", 1L << 60, (1L << 60) + 1),
                stored(real, "1", 0, 0)))
        .map(run -> survey(run, run, EXACT).picture(0).changing().get(0))
        .containsExactly(true, true, true, false);
  }

  @Test
  void aFaultEndsTheRunAndLeavesItsOutputsBlank() {
    SurveyPicture picture = survey(run(SUM, 0, 2, 9, 3), run(SUM, 0, 5), EXACT).picture(3);
    assertThat(picture.ending()).startsWith("step 3: ").contains("zero");
    assertThat(picture.readout(0).value()).isEqualTo("9");
    assertThat(picture.readout(1)).isEqualTo(new LaneReadout("", "30", "", "", false));
  }
}
