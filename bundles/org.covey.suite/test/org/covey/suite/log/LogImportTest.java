package org.covey.suite.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.log.LogTiming;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestListing;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogImportTest {
  private static final String MODEL =
      """
      period 0.1
      input speed: 0..200
      input gear: {park, drive}
      input event horn
      output third: double = 0
      output fast: bool = false
      task Show { third = double(speed) / 3; fast = speed > 100 }
      """;

  @TempDir Path root;
  private LoadedModel model;
  private SuiteFolder folder;
  private LogImport.Added added;

  @BeforeEach
  void load() throws IOException {
    model =
        ModelLoader.load(
            ModelSource.of(Files.writeString(root.resolve("m.covey"), MODEL)), ModelOptions.NONE);
    folder = new SuiteFolder(root.resolve("suite"));
  }

  private LogProposal propose(String log) throws IOException {
    return LogProposal.toReview(
        Files.writeString(root.resolve("log.csv"), log), model.machine(), folder);
  }

  /** The rows of the test. The log need not have the gear and the horn. */
  private List<String> add(String log, UnaryOperator<LogMapping> change) throws IOException {
    LogMapping mapping = change.apply(propose(log).mapping());
    for (SignalSource source :
        List.of(SignalSource.none("gear").heldAt("park"), SignalSource.none("horn").heldAt("0"))) {
      mapping =
          mapping.sourceOf(source.signal()).isGiven() ? mapping : mapping.with(List.of(source));
    }
    String name = TestListing.freeName(folder.exists() ? folder.read() : null, "log");
    added = LogImport.add(folder, model, root.resolve("log.csv"), name, mapping, false);
    return Files.readAllLines(folder.fileOf(added.verdict().entry())).stream().skip(1).toList();
  }

  private List<String> add(String log) throws IOException {
    return add(log, UnaryOperator.identity());
  }

  @Test
  void thirtySecondsTakeThirtySecondsAtAnyRate() throws IOException {
    for (int millis : new int[] {10, 100, 1000, 7}) {
      StringBuilder log = new StringBuilder("time_ms,speed\n");
      for (int time = 0; time <= 30_000; time += millis) {
        log.append(5000 + time).append(time < 10_000 ? ",1\n" : ",2\n");
      }
      // At 7 ms the row nearest to 10 s is the one at 10.003 s.
      assertThat(add(log.toString()))
          .as("%s ms", millis)
          .containsExactly("100,1,park,0,,", "201,2,park,0,,");
    }
  }

  @Test
  void anOutputIsCheckedWhereItWasRecordedAndWithinTheLogsRounding() throws IOException {
    assertThat(
            add(
                "Test drive\nt;Speed [km/h];horn;third;fast\n0;10;0;3,33;off\n0,31;110;1;36,67;on\n0,45;;;;on\n0,6;200;0;66,6;\n"))
        .containsExactly(
            "1,10,park,0,3.33 +- 0.005,0",
            "2,10,park,0,,",
            "1,110,park,1,36.67 +- 0.005,1",
            "1,110,park,0,,",
            "1,110,park,0,,1",
            "1,200,park,0,66.6 +- 0.005,");
    assertThat(added.verdict().failure().orElseThrow().message())
        .startsWith("step 7: third is 66.66");
  }

  @Test
  void slackSparesTheStepsAroundAChange() throws IOException {
    String late = "time,speed,fast\n0,0,0\n0.1,0,0\n0.2,150,0\n0.3,150,1\n0.4,150,1\n0.5,150,1\n";
    add(late);
    assertThat(added.verdict().failure()).isPresent();
    assertThat(add(late, old -> new LogMapping(old.timing(), null, 1, old.signals())))
        .containsExactly("2,0,park,0,,0", "2,150,park,0,,", "2,150,park,0,,1");
    assertThat(added.verdict().failure()).isEmpty();
  }

  @Test
  void aFreeColumnWithAPortsLabelIsGuessed() throws IOException {
    LogProposal proposal = propose("time,Lever position,pace,fast\n0,0,0,0\n0.1,0,0,0\n");
    Map<String, String> labels = Map.of("gear", "lever_position", "speed", "fast", "fast", "pace");
    assertThat(proposal.withLabels(labels).guesses())
        .containsExactly(Map.entry("gear", "Lever position"));
  }

  @Test
  void aMappingIsRememberedButNotForAnotherUnit() throws IOException {
    String first = "clock,Vehicle speed [m/s],lever\n0,10,0\n200,20.1,3\n";
    assertThat(propose(first).guesses()).containsExactly(Map.entry("speed", "Vehicle speed [m/s]"));
    List<SignalSource> sources =
        List.of(
            SignalSource.none("speed").from("Vehicle speed [m/s]").convertedBy("3.6"),
            SignalSource.none("gear").from("lever").convertedBy("0: park, 3: drive"));
    assertThat(add(first, old -> old.with(sources).withTiming(new LogTiming("clock", "ms"))))
        .containsExactly("2,36,park,0,,", "1,72,drive,0,,");
    assertThat(added.warnings()).anyMatch(each -> each.message().contains("rounded"));

    assertThat(add("LEVER,vehicle_speed,Clock [s],fast\n3.0,5,0,0\nPark,5,0.1,0\n"))
        .containsExactly("1,18,drive,0,,0", "1,18,park,0,,0");
    LogProposal other = propose("clock,Vehicle speed [km/h],lever\n0,10,0\n");
    assertThat(other.mapping().sourceOf("speed").column()).isNotEqualTo("Vehicle speed [km/h]");
  }

  @Test
  void aDoubtAboutTheTimesIsLeftToWhoeverReviews() throws IOException {
    LogProposal proposal = propose("timestamp,elapsed,speed\n5,0,1\n");
    assertThat(proposal.timeHeading()).isEqualTo("timestamp");
    assertThat(proposal.warnings()).singleElement().asString().contains("could both hold the time");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          time,speed,gear/0,1,park/0.01,201,park/0.1,1,park | log.csv:3:2: speed: 201 is outside 0..200
          time,speed,gear/0,1,1                              | log.csv:2:3: gear: '1' is not one of park
          time,speed,gear/1,1,park/0,1,park                  | log.csv:3:1: the time goes back
          time,speed,gear/0,,park                            | log.csv:1:2: this column is empty
          time,speed,gear/0,1,park/2e9,1,park                | log.csv:3:1: this is over 1000000000 steps
          time,velocity,gear/0,1,park                        | no column is mapped to the input speed
          """)
  void aLogThatCannotBeATestAddsNothing(String log, String why) {
    assertThatThrownBy(() -> add(log.replace('/', '\n'))).hasMessageContaining(why);
    assertThat(folder.suiteFile()).doesNotExist();
    assertThat(folder.path().resolve(LogMapping.FILE)).doesNotExist();
  }

  @Test
  void aRowOfUnitsCountsAsTheHeadingsDo() throws IOException {
    SignalSource speed = SignalSource.none("speed").from("v [m/s]").convertedBy("3.6");
    String first = "time,v\ns,m/s\n0,10\n200,20\n";
    assertThat(add(first, old -> old.with(List.of(speed)).withTiming(new LogTiming("", "ms"))))
        .containsExactly("2,36,park,0,,", "1,72,park,0,,");
    assertThat(add(first)).containsExactly("2,36,park,0,,", "1,72,park,0,,");
    assertThat(add("time,v\n[min],(m/s)\n0,10\n1,20\n"))
        .containsExactly("600,36,park,0,,", "1,72,park,0,,");
    for (String unit : List.of("km/h", "1", "-")) {
      assertThatThrownBy(() -> add("time,v\ns," + unit + "\n0,10\n"))
          .hasMessageContaining("no column is mapped to the input speed");
    }
  }

  @Test
  void oneLogWithAnotherUnitDoesNotLeaveAnOutputUncheckedForGood() throws IOException {
    String usual = "speed,third [m/s]\n3,1\n";
    add(usual);
    assertThat(add("speed,third [km/h]\n3,3.6\n")).containsExactly("1,3,park,0,,");
    assertThat(add(usual)).containsExactly("1,3,park,0,1,");
  }
}
