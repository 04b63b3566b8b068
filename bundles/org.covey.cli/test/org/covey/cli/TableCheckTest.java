package org.covey.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.covey.api.request.Event;
import org.covey.api.request.Request;
import org.covey.api.request.Result;
import org.covey.core.criteria.Criteria;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Criterion;
import org.covey.core.machine.Machine;
import org.covey.core.suite.EngineKind;
import org.covey.core.suite.Replay;
import org.covey.core.suite.SearchOptions;
import org.covey.core.suite.TestCase;
import org.covey.core.task.CancellationToken;
import org.covey.engine.EngineProgress;
import org.covey.engine.Generator;
import org.covey.engine.check.TableCheck;
import org.covey.engine.check.TableFinding;
import org.covey.engine.check.TableFinding.Kind;
import org.covey.engine.check.TableFinding.Reachable;
import org.covey.engine.check.TableFinding.Side;
import org.covey.frontend.file.ModelSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableCheckTest {
  private static final String TANK =
      """
      input valve: {shut, open}
      output level: 0..1000 = 0
      table Tank {
        columns idle, fill, brim, never
        when valve { shut: idle, never open: fill, brim }
        when level { < 500: fill  >= 490 && != 990 && != 995: brim  == 3: never }
        then level { += 10: fill, brim }
      }
      """;

  @TempDir Path folder;

  @Test
  void aWatchedCheckThatIsOutdatedStopsBeforeItLooksAtTheTable() {
    Request request = Request.Check.previewed(new ModelSource(folder.resolve("tank.covey"), TANK));
    List<Event> events = new ArrayList<>();
    WorkerSession session = new WorkerSession(events::add);
    session.cancel();
    assertThat(session.serve(request).result()).isEqualTo(Result.Checked.of(List.of()));
    assertThat(events).isEmpty();
  }

  private List<TableFinding> check(String model, Kind kind) {
    return TableCheck.full(Models.of(folder, model), () -> false).stream()
        .filter(finding -> finding.kind() == kind)
        .toList();
  }

  @Test
  void completeAndDisjointTablesHaveNoFindings() {
    assertThat(TableCheck.full(Models.example("lateral.covey"), () -> false)).isEmpty();
    assertThat(TableCheck.full(Models.example("climate.covey"), () -> false)).isEmpty();
  }

  @Test
  void aDeepGapComesWithItsTraceAndTheRowsThatFillIt() {
    TableFinding gap = check(TANK, Kind.GAP).get(0);
    assertThat(gap.box())
        .containsExactly(
            new Side("valve", List.of("open")), new Side("level", List.of("== 990", "== 995")));
    assertThat(gap.reachable()).isEqualTo(Reachable.YES);
    assertThat(gap.trace().orElseThrow().steps()).isEqualTo(100);
    assertThat(gap.message())
        .contains(
            "valve is open, and level is 990 or 995", "level = 990", "valve = open for 100 steps");
  }

  @Test
  void anOverlapThatNoRunMeetsIsProvedSo() {
    List<TableFinding> overlaps = check(TANK, Kind.OVERLAP);
    assertThat(overlaps)
        .extracting(TableFinding::columns)
        .containsExactly(List.of("idle", "never"), List.of("fill", "brim"));
    assertThat(overlaps)
        .extracting(TableFinding::reachable)
        .containsExactly(Reachable.NO, Reachable.YES);
    assertThat(overlaps.get(0).message()).contains("level = 3", "level % 10 == 0");
  }

  @Test
  void aHiddenColumnNamesThoseThatHideIt() {
    assertThat(TableCheck.quick(Models.of(folder, TANK)))
        .filteredOn(finding -> finding.kind() == Kind.DEAD_COLUMN)
        .extracting(TableFinding::message)
        .containsExactly(
            "Column 'never' can never fire: wherever it is enabled, so is 'idle' to its left.");
  }

  @Test
  void anUpdateThatLeavesItsRangeIsFoundOnlyIfARunCanDoIt() {
    assertThat(check(TANK, Kind.FAULT)).isEmpty();
    String overflowing = TANK.replace("!= 990 && ", "");
    TableFinding fault = check(overflowing, Kind.FAULT).get(0);
    assertThat(fault.columns()).containsExactly("brim");
    assertThat(fault.at().line()).isEqualTo(7);
    assertThat(fault.message()).contains("level = 1000");
    Replay run =
        Replay.of(new Interpreter(Models.of(folder, overflowing)), fault.trace().orElseThrow());
    assertThat(run.outcome()).isInstanceOf(Outcome.Fault.class);
  }

  @Test
  void conditionsMayRelateVariables() {
    String model =
        """
        input wanted: 0..50
        input actual: 0..50
        output heat: bool = false
        table Heater {
          columns on, off, also
          when actual { < wanted - 2: on  > wanted: off  >= wanted + 40: also }
          then heat { true: on false: off, also }
        }
        """;
    assertThat(check(model, Kind.OVERLAP))
        .extracting(TableFinding::columns)
        .containsExactly(List.of("off", "also"));
    assertThat(check(model, Kind.DEAD_COLUMN))
        .extracting(TableFinding::columns)
        .containsExactly(List.of("also"));
    TableFinding gap = check(model, Kind.GAP).get(0);
    assertThat(gap.witness().get(0).value() - gap.witness().get(1).value()).isBetween(0L, 2L);
    assertThat(gap.box()).isNotEmpty();
    assertThat(TableCheck.quick(Models.of(folder, model))).isEmpty();
  }

  @Test
  void aGapBetweenDecimalBoundsIsWrittenAsTheUserWould() {
    String model =
        """
        input speed: 0.0..10.0
        output fast: bool = false
        table Speed {
          columns slow, quick
          when speed { <= 2.5: slow  >= 2.6: quick }
          then fast { false: slow true: quick }
        }
        """;
    TableFinding gap = TableCheck.quick(Models.of(folder, model)).get(0);
    assertThat(gap.box()).containsExactly(new Side("speed", List.of("> 2.5 && < 2.6")));
    assertThat(gap.witness().get(0).text()).matches("2\\.5\\d");
  }

  @ParameterizedTest
  @EnumSource(
      value = EngineKind.class,
      names = {"AUTO", "SYMBOLIC"})
  void generationFlagsOnlyTheTestsThatCannotAvoidADefect(EngineKind engine) {
    String model =
        """
        input x: 0..100
        output y: 0..2 = 0
        table T {
          columns middle, low, high
          when x { 10..20: middle  <= 30: low  > 60: high }
          then y { 0: middle 1: low 2: high }
        }
        """;
    Machine machine = Criteria.apply(Models.of(folder, model), Set.of(Criterion.COLUMN));
    List<TestCase> tests =
        Generator.generate(
                machine,
                SearchOptions.DEFAULT.withEngine(engine).withEffort(3000),
                EngineProgress.NONE,
                CancellationToken.NEVER)
            .suite()
            .tests();
    assertThat(tests).anyMatch(test -> test.replay().covered().get(0));
    for (TestCase test : tests) {
      assertThat(String.join(";", test.caveats()))
          .isEqualTo(
              test.replay().covered().get(0)
                  ? "passes through an overlap of table T, where the leftmost column fires"
                  : "");
    }
  }
}
