package org.covey.ui.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.covey.api.request.BindingChoice;
import org.covey.api.request.ExternalCommand;
import org.covey.api.request.GoalChoice;
import org.covey.api.request.Request;
import org.covey.api.usecase.UseCaseRunner;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestListing;
import org.covey.suite.Tolerance;
import org.covey.suite.recording.RecordingFile;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The model gives 2, 4, 6 and 8; the plot of an implementation must show its values instead. */
class RecordedRunsTest {
  @TempDir private Path folder;
  private Path model;

  @BeforeEach
  void writeSuite() throws IOException {
    model =
        Files.writeString(
            folder.resolve("m.covey"),
            "input x: 0..9 output sum: int32 chart C (enterAtReset) { default -> A state A { during: sum += x } }");
    TestListing.add(
        SuiteFolder.besides(model),
        ModelLoader.load(ModelSource.of(model), ModelOptions.NONE),
        "t",
        new Stimulus(List.of(), List.of(new Hold(new long[] {2}, 4))));
  }

  private RunSurvey run(Path subject, @Nullable ExternalCommand command, String... tolerances) {
    Path recordings = folder.resolve("recordings");
    Request.Run run =
        new Request.Run(
            ModelSource.of(subject),
            ModelOptions.NONE,
            SuiteFolder.besides(model).path(),
            false,
            new BindingChoice(null, List.of(tolerances)),
            command,
            GoalChoice.NONE,
            null,
            null,
            null,
            false);
    new UseCaseRunner(event -> {}, CancellationToken.NEVER, () -> Duration.ZERO)
        .run(new Request.RecordedRun(run, recordings));
    RecordedRuns runs = RecordedRuns.read(RecordingFile.of(recordings, "t"));
    RunSurvey survey =
        new RunSurvey(
            new RunPair(
                runs.actual("actual"),
                Optional.of(runs.expected("expected")),
                new RunPair.Rules(true, true, Tolerance.NONE, Set.of())),
            null);
    survey.advance(StepWindow.whole(4), CancellationToken.NEVER);
    return survey;
  }

  @Test
  void boundCodeIsPlottedInTheModelsUnitsPastItsFirstFailure() throws IOException {
    Path code =
        Files.writeString(
            folder.resolve("code.c"), "int x, halves; void step(void) { halves += 2 * x + 1; }");
    Files.writeString(
        folder.resolve("code.binding.json"),
        """
        {"format": 1, "step": "step()", "inputs": {"x": "x"},
         "outputs": {"sum": {"c": "halves", "factor": "1/2", "tolerance": 1}}}
        """);
    RunSurvey survey = run(code, null);
    assertThat(survey.picture(1).readout(0).value()).isEqualTo("2");
    assertThat(survey.picture(1).readout(1))
        .isEqualTo(new LaneReadout("2.5", "2", "+0.5", "1..3", false));
    assertThat(survey.picture(4).whole().firstDifference(1)).isEqualTo(3);
    assertThat(survey.picture(4).readout(1))
        .isEqualTo(new LaneReadout("10", "8", "+2", "7..9", true));
  }

  @Test
  void aCommandsAnswersArePlottedAsFarAsTheyGo() {
    String line = "printf 'sum\\n9\\n5\\nbroken\\n'; cat >/dev/null";
    RunSurvey survey = run(model, new ExternalCommand(line, null, List.of(), folder), "sum=1");
    assertThat(LongStream.rangeClosed(1, 4).mapToObj(step -> survey.picture(step).readout(1)))
        .containsExactly(
            new LaneReadout("9", "2", "+7", "1..3", true),
            new LaneReadout("5", "4", "+1", "3..5", false),
            new LaneReadout("no such value", "6", "", "5..7", true),
            LaneReadout.NONE);
  }
}
