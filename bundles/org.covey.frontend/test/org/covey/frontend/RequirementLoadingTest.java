package org.covey.frontend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.covey.core.criteria.Criteria;
import org.covey.core.criteria.McdcIndependence;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Variable;
import org.covey.core.monitor.RequirementResult;
import org.covey.core.monitor.RequirementWatch;
import org.covey.core.suite.InvariantWatch;
import org.covey.core.suite.Violation;
import org.covey.frontend.file.ModelSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Requirements beside each kind of model. */
class RequirementLoadingTest {
  private static final String CHART =
      """
      period 0.5
      input u: 0..9
      output y: int32
      chart C (enterAtReset) {
        local n: int32
        default -> Low
        state Low { -> High : [u > 5] }
        state High { during: n++; y = n }
      }
      """;

  private static final String MDL =
      """
      Model { Name "m" Solver "FixedStepDiscrete" FixedStep "1" System { Name "m"
        Block { BlockType Inport Name "u" OutDataTypeStr "int32" }
        Block { BlockType Gain Name "Pair" Gain "[2 3]" }
        Block { BlockType Terminator Name "End" }
        Block { BlockType DataTypeConversion Name "Fixed" OutDataTypeStr "fixdt(1,16,4)" }
        Block { BlockType SubSystem Name "Sub" Ports [1, 1, 1] System { Name "Sub"
          Block { BlockType Inport Name "In" }
          Block { BlockType EnablePort Name "Enable" }
          Block { BlockType Gain Name "Twice" Gain "2" }
          Block { BlockType Bias Name "Plus" Bias "1" }
          Block { BlockType Outport Name "Out" }
          Line { SrcBlock "In" SrcPort 1 DstBlock "Twice" DstPort 1 }
          Line { SrcBlock "Twice" SrcPort 1 DstBlock "Plus" DstPort 1 }
          Line { SrcBlock "Plus" SrcPort 1 DstBlock "Out" DstPort 1 } } }
        Block { BlockType Outport Name "y" }
        Line { SrcBlock "u" SrcPort 1 Branch { DstBlock "Sub" DstPort 1 }
          Branch { DstBlock "Sub" DstPort enable } Branch { DstBlock "Pair" DstPort 1 }
          Branch { DstBlock "Fixed" DstPort 1 } }
        Line { Name "both" SrcBlock "Pair" SrcPort 1 DstBlock "End" DstPort 1 }
        Line { SrcBlock "Sub" SrcPort 1 DstBlock "y" DstPort 1 } } }
      """
          .replaceAll("(\\{|\"[^\"]*\"|]|(?<=BlockType |Port )\\w+|}) ", "$1\n");

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static LoadedModel load(Path model, String... files) {
    return ModelLoader.load(
        ModelSource.of(model), ModelOptions.NONE.withRequirements(List.of(files)));
  }

  /** The step in which each formal requirement is violated, or 0. */
  private static List<Long> violations(Machine machine, long... inputs) {
    RequirementWatch watch = new RequirementWatch(machine, machine.specification().stated());
    watch.reset(new long[machine.presets().size()]);
    LongStream.of(inputs).forEach(input -> watch.step(new long[] {input}));
    return watch.results().stream().map(RequirementResult::step).toList();
  }

  private static List<String> shapeOf(Machine machine) {
    Machine covered =
        Criteria.apply(
            machine,
            EnumSet.of(Criterion.STATE, Criterion.DECISION, Criterion.BLOCK),
            McdcIndependence.MASKING,
            Map.of());
    return Stream.concat(
            covered.goals().stream().map(Goal::id),
            machine.layout().variables().stream().map(Variable::name))
        .toList();
  }

  @Test
  void filesOfSeveralFormatsJoinAChartAndLeaveItAlone() throws IOException {
    Path model = write("m.covey", CHART);
    write("texts.csv", "ID,Text,ASIL\nR-1,It counts soon.,B\nR-3,It is cheap.,QM\n");
    write(
        "more.requirements",
        """
        requirement R-1: in High mode the chart shall within 1 second satisfy n > twice(one)
        define one = 1
        requirement R-2 "Two lines":
          always (in(Low) // a remark
            => C.n == 0)
        function twice(x: int32): int32 { if x > 0 { return 2 * x } return 0 }
        function unused(x: int32): int32 { return x > 0 ? 1 : 2 }
        """);
    LoadedModel loaded = load(model, "texts.csv", "more.requirements");
    assertThat(loaded.machine().specification().stated())
        .extracting(
            each ->
                each.name() + "|" + each.text() + "|" + each.attributes() + "|" + each.isFormal())
        .containsExactly(
            "R-1|It counts soon.|{ASIL=B}|true",
            "R-3|It is cheap.|{ASIL=QM}|false",
            "R-2|Two lines|{}|true");
    assertThat(violations(loaded.machine(), 0, 9, 0, 0, 0)).containsExactly(4L, 0L);
    assertThat(shapeOf(loaded.machine())).isEqualTo(shapeOf(load(model).machine()));
    assertThat(loaded.machine().mutants().goals())
        .isEqualTo(load(model).machine().mutants().goals());
    assertThat(loaded.others()).containsOnlyKeys("texts.csv", "more.requirements");
  }

  @Test
  void invariantsAndAssumptionsRememberThePast() throws IOException {
    String claims =
        """
        assume armed: u == 9 => once[0, 1] u == 1
        invariant brief: !persisted(2, u > 0)
        invariant caused: High => (u != 0) since u == 9
        """;
    Machine machine = load(write("m.covey", CHART + claims)).machine();
    InvariantWatch watch = new InvariantWatch(machine, machine.specification().monitors());
    watch.reset(new long[0]);
    LongStream.of(0, 1, 2, 9, 0)
        .forEach(u -> assertThat(watch.step(new long[] {u})).isEqualTo(Outcome.RUNNING));
    assertThat(watch.violations()).extracting(Violation::step).containsExactly(4L, 5L);
    assertThat(watch.violations().get(0).values()).containsExactly("u = 9");
    assertThat(watch.step(new long[] {9})).isInstanceOf(Outcome.Excluded.class);
  }

  @Test
  void aFormulaInASpreadsheetIsRefusedAtItsCell() throws IOException {
    Path model = write("m.covey", CHART);
    write(
        "r.csv",
        "ID,Text,Formula\nA,a,always (u < 10)\nB,b,\"always (v < 10)\nassume x: u > 3\"\n");
    assertThatThrownBy(() -> load(model, "r.csv"))
        .hasMessageContaining("r.csv:3:3: did not expect 'assume'");
  }

  @Test
  void aControllerInCAndATableHaveThemToo() throws IOException {
    Path code = write("m.c", "static int sum;\nint step(int u) { sum += u; return sum > 5; }\n");
    write(
        "m.c.requirements",
        "period 0.1\nrequirement R: upon sum > 3 the C shall within 0.1 s satisfy result == 1\n");
    assertThat(violations(load(code).machine(), 2, 2, 1, 1)).containsExactly(3L);
    Path table = write("t.csv", ",,1,2\nInputs\nu,a,x,\n,b,,x\nOutputs\ny,c,x,\n,d,,x\n");
    write("t.csv.requirements", "requirement R: always !persisted(1, y == d)\n");
    assertThat(violations(load(table).machine(), 1, 0, 1, 1)).containsExactly(4L);
  }

  @Test
  void signalsInsideSimulinkHaveNamesThatChangeNoGoal() throws IOException {
    Path model = write("m.mdl", MDL);
    write(
        "r.requirements",
        """
        requirement Held: always (u < 0 => 'Sub/Twice' == 8 && Plus == 9)
        requirement Inner: always (Twice < 10)
        requirement Vector: always (both[0] == 2 * u && Pair[1] != 15)
        requirement Scaled: always ('/Fixed' == u)
        """);
    Machine machine = load(model, "r.requirements").machine();
    assertThat(violations(machine, 4, -1, 5)).containsExactly(0L, 3L, 3L, 0L);
    assertThat(shapeOf(machine)).isEqualTo(shapeOf(load(model).machine()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          requirement R: upon u > 1 the C shall within 2 satisfy y > 0 # 1:48 # expected a unit
          requirement R: upon u > 1 the C shall soon satisfy y > 0     # 1:39 # expected a timing
          requirement R: upon u > 1 the C always satisfy y > 0         # 1:33 # expected 'shall'
          requirement R: the C shall always satisfy uu > 0             # 1:43 # did you mean 'u'
          requirement R: in Hihg mode the C shall always satisfy u > 0 # 1:19 # did you mean 'High'
          requirement R: the C shall always satisfy u                  # 1:43 # must be a bool
          requirement R: the C shall always satisfy Low => High => Low # 1:55 # add brackets
          requirement R: the C shall with probability > 0.9 satisfy Low # 1:28 # probability
          requirement R: always (1 < u < 3)                            # 1:30 # no chain
          requirement R: always[3, 2] Low                              # 1:23 # lower bound comes first
          requirement R: always[0, u] Low                              # 1:26 # constant
          requirement R: always persisted(0.5, Low)                    # 1:33 # counts ticks
          requirement R: always ((eventually Low ? 1 : 0) > 0)         # 1:25 # looks ahead
          requirement R: always (Low => eventually[1 h, 1 h] High)     # 1:13 # R cannot be monitored
          requirement R: always (always Low || always High)            # 1:13 # give it a bound
          invariant i: Low => eventually High                          # 1:14 # looks ahead
          define d = d + 1                                             # 1:12 # defined by itself
          requirement R: Low                                           # 1:16 # first step alone
          requirement R: always Low => High                            # 1:16 # always takes only this
          requirement R                                                # 1:1  # at the top level
          """)
  void problemsAreReportedAtTheirPlace(String line, String place, String words) {
    ModelSource model = new ModelSource(folder.resolve("m.covey"), CHART);
    assertThat(RequirementDraft.check(Optional.of(model), Map.of("r", line)).problems())
        .first()
        .asString()
        .startsWith("r:" + place + ": ")
        .contains(words);
  }

  @Test
  void definitionsThatDoubleAreRefusedQuickly() {
    String doubling =
        IntStream.range(0, 40)
            .mapToObj(i -> "define d%d = d%d && d%<d\n".formatted(i + 1, i))
            .collect(Collectors.joining("", "define all = d40\ndefine d0 = Low\n", ""));
    ModelSource model = new ModelSource(folder.resolve("m.covey"), CHART);
    assertThat(RequirementDraft.check(Optional.of(model), Map.of("r", doubling)).problems())
        .first()
        .asString()
        .contains("simplify it");
  }
}
