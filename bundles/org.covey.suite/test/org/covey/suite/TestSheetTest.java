package org.covey.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.covey.core.machine.Domain;
import org.covey.core.machine.Type;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Status;
import org.covey.core.suite.Stimulus;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestSheetTest {
  private static final String HEAD = "repeat,flow,gain,valve,level,shown,alarm\n";

  @TempDir Path root;
  private Tank tank;

  @BeforeEach
  void start() throws IOException {
    tank = new Tank(root);
  }

  @Test
  void onlyWhatWasEditedIsWritten() throws IOException {
    String text =
        "\uFEFFMy test\r\n\r\nValve;why;flow;gain\r\n\"open\";\"two\r\nlines\"; 1 ;0,5\r\n;;;\r\nshut;=x;2;1,5\r\n\r\n";
    TestSheet sheet = tank.sheet(text);
    assertThat(sheet.columns())
        .extracting(TestSheet.Column::name)
        .containsExactly("repeat", "flow", "gain", "valve", "level", "shown", "alarm", "why");
    assertThat(tank.textOf(sheet)).isEqualTo(text);
    TestSheet edited = sheet.with(1, 1, "-2");
    assertThat(tank.textOf(edited)).isEqualTo(text.replace(";2;", ";-2;"));
    assertThat(edited.isOutdated()).isTrue();
    assertThat(edited.saved().isOutdated()).isFalse();
    assertThat(tank.textOf(sheet.with(1, 0, "3").with(1, 1, "-1..1").with(1, 4, "* for 2 then 1")))
        .contains(
            "repeat;Valve;why;flow;gain;level\r\n", "\r\n3;shut;=x;'-1..1;1,5;* for 2 then 1\r\n");
    assertThat(tank.test().steps()).isEqualTo(4);
  }

  @Test
  void aColumnForNotesIsWrittenOnceItHasOne() throws IOException {
    String text = "flow,gain,valve\n1,0,open\n2,0,open\n";
    TestSheet sheet = tank.sheet(text).withNotes();
    assertThat(tank.textOf(sheet)).isEqualTo(text);
    TestSheet noted = sheet.with(1, 7, "fast, too").with(0, 4, "1");
    assertThat(noted.problem(1, 7, tank.model.machine())).isEmpty();
    assertThat(tank.textOf(noted))
        .isEqualTo("flow,gain,valve,level,notes\n1,0,open,1,\n2,0,open,,\"fast, too\"\n");
    TestVerdict verdict =
        SuiteRunner.verdictOf(tank.folder, tank.test(), tank.model, CancellationToken.NEVER);
    assertThat(verdict.failure()).isEmpty();
    assertThat(verdict.warnings()).isEmpty();
  }

  @Test
  void undoingEveryEditGivesAGeneratedTestBackUnlessItWasDescribed() throws IOException {
    LoadedModel model = Lamp.load(root, Lamp.TEXT);
    SuiteFolder folder = new SuiteFolder(root.resolve("lamp"));
    Lamp.write(folder, model, false, Lamp.run(Lamp.idle(2), Lamp.push(1)));
    SuiteFile generated = folder.read();
    TestSheet sheet = TestSheet.read(folder, generated.tests().get(0), model.machine());
    Function<TestSheet, TestEntry> save =
        version -> {
          TestListing.save(folder, model, "t1", version, generated, CancellationToken.NEVER);
          return folder.read().tests().get(0);
        };
    assertThat(save.apply(sheet.with(0, 0, "x")).generated()).isFalse();
    assertThat(save.apply(sheet)).isEqualTo(generated.tests().get(0));
    TestListing.describe(folder, "t1", "mine now");
    assertThat(save.apply(sheet).generated()).isFalse();
  }

  @Test
  void undoingAnEditBringsBackTheFaultThatATestEndsIn() throws IOException {
    LoadedModel model =
        Lamp.load(
            root,
            "input n: 0..9\noutput q: int32 = 0\nchart C (enterAtReset) { default -> A\n state A { during: q = 9 / n } }\n");
    SuiteFolder folder = new SuiteFolder(root.resolve("division"));
    Stimulus byZero = new Stimulus(List.of(), List.of(new Hold(new long[] {0}, 1)));
    TestEntry test = TestListing.add(folder, model, "zero", byZero).tests().get(0);
    assertThat(test.fault()).isNotEmpty();
    TestSheet sheet = TestSheet.read(folder, test, model.machine());
    assertThat(TestListing.save(folder, model, "zero", sheet.with(0, 1, "3")).tests())
        .extracting(TestEntry::fault)
        .containsExactly("");
    assertThat(TestListing.save(folder, model, "zero", sheet).tests())
        .extracting(TestEntry::fault)
        .containsExactly(test.fault());
  }

  @Test
  void aRunMarksEachWrongCell() throws IOException {
    SheetRun run =
        tank.run(
            tank.sheet(
                HEAD
                    + "3,1,0,open,1,,\nuntil level == 7 within 9,2,1,open,7,3 ± 0.5,\n2,0,oops,open,,,\n1,0,0,open,,,\n"));
    assertThat(run.differences())
        .extracting(each -> tuple(each.row(), each.column(), each.step(), each.count()))
        .containsExactly(tuple(0, 4, 2L, 2L), tuple(1, 5, 5L, 1L));
    assertThat(Type.F64.decode(run.differenceAt(1, 5).orElseThrow().band().low())).isEqualTo(2.5);
    assertThat(run.failure())
        .contains(new SheetRun.Failure(2, 2, 6, "gain: 'oops' is not a number"));
    assertThat(IntStream.range(0, 4).mapToLong(run::firstStep)).containsExactly(1L, 4L, 0L, 0L);
    assertThat(LongStream.of(0, 3, 4, 5, 6).mapToInt(run::rowAt)).containsExactly(-1, 0, 1, 1, -1);
    assertThat(run.expected(0))
        .extracting(each -> tuple(each.firstStep(), each.steps(), each.value()))
        .containsExactly(tuple(1L, 3L, 1L), tuple(5L, 1L, 7L));
  }

  @Test
  void fillingKeepsRowsWholeWhereItCan() throws IOException {
    TestSheet sheet =
        tank.sheet(
            HEAD
                + "5,10,0,open,,0.1 ± 1,\n11,10,0..5,open,,,\nuntil level > 160 within 9,5,0,open,,,\n");
    assertThat(tank.textOf(tank.run(sheet).filled(row -> true, output -> true)))
        .isEqualTo(
            HEAD
                + """
                5,10,0,open,10..50,0.1 ± 1,quiet
                11,10,0..5,open,60..100 for 5 then 100..150,0..4 for 5 then 4 for 1 then 6..10,quiet for 5 then open
                until level > 160 within 9,5,0,open,165,0,open
                """);
  }

  @Test
  void fillingAndDrawingChangeNoOtherValue() throws IOException {
    Random random = new Random(1);
    List<String> flows =
        List.of("3", "-10..10", "0..7", "9 for 2 then -1 for 3", "0..5 for 4 then 2");
    List<String> gains = List.of("0.5", "0..1", "-7.3..99", "1 for 1 then 0");
    List<String> shown = List.of("", "1", "0..9 ± 2", "* for 3 then 2 ± 5%");
    for (int round = 0; round < 60; round++) {
      StringBuilder rows = new StringBuilder(HEAD);
      for (int row = 0; row < 3; row++) {
        boolean waits = random.nextInt(5) == 0;
        rows.append(
            "%s,%s,%s,open,,%s,\n"
                .formatted(
                    waits ? "until flow > 2 within 30" : 6 + random.nextInt(30),
                    flows.get(random.nextInt(flows.size())),
                    gains.get(random.nextInt(gains.size())),
                    shown.get(random.nextInt(waits ? 2 : shown.size()))));
      }
      TestSheet sheet = tank.sheet(rows.toString());
      SheetRun run = tank.run(sheet);
      SheetRun filled = tank.run(run.filled(row -> true, output -> true));
      assertThat(filled.stimulus()).as(rows.toString()).isEqualTo(run.stimulus());
      assertThat(filled.passes()).as(rows.toString()).isTrue();

      int first = random.nextInt((int) run.steps());
      long[] drawn =
          LongStream.range(0, 1 + random.nextInt(20))
              .map(i -> Type.F64.encode((double) (i * i % 50)))
              .toArray();
      SheetRun after = tank.run(sheet.withInput(1, first + 1L, drawn, run));
      List<String> wanted = new ArrayList<>(tank.values(run.stimulus(), 1));
      wanted.subList(first, Math.min(wanted.size(), first + drawn.length)).clear();
      wanted.addAll(first, LongStream.of(drawn).mapToObj(Domain.of(Type.F64)::format).toList());
      assertThat(tank.values(after.stimulus(), 1)).as(rows.toString()).isEqualTo(wanted);
      assertThat(tank.values(after.stimulus().cutTo(run.steps()), 0))
          .isEqualTo(tank.values(run.stimulus(), 0));
      assertThat(bands(after)).as(rows.toString()).isEqualTo(bands(run));
    }
  }

  @Test
  void aSlowRampThatIsDrawnFromTheLevelBeforeItIsWrittenAsOne() throws IOException {
    TestSheet sheet = tank.sheet("repeat,flow,gain,valve\n200,0,0,open\n");
    SheetRun run = tank.run(sheet);
    for (int steps = 12; steps < 150; steps += 13) {
      for (int to : new int[] {-9, 4, 10}) {
        long[] ramp =
            LongStream.range(0, steps).map(new Ramp(Type.I32, 0, to, steps)::at).toArray();
        TestSheet drawn = sheet.withInput(0, 21, ramp, run);
        assertThat(drawn.rowCount()).isOne();
        assertThat(drawn.cell(0, drawn.inputColumn(0)).split(" then ", -1)).hasSizeBetween(3, 4);
        assertThat(tank.values(tank.run(drawn).stimulus(), 0).subList(20, 20 + steps))
            .isEqualTo(LongStream.of(ramp).mapToObj(Long::toString).toList());
      }
    }
  }

  @Test
  void aRampThatIsDrawnOverSeveralRowsKeepsThemAndTheirWaits() throws IOException {
    TestSheet sheet =
        tank.sheet(
            "repeat,flow,gain,valve\n20,-9..0,0,open\nuntil flow > 2 within 30,0..10,5,open\n");
    long[] ramp =
        LongStream.range(0, 22)
            .map(new Ramp(Type.F64, Type.F64.encode(1), Type.F64.encode(2), 22)::at)
            .toArray();
    TestSheet drawn = sheet.withInput(1, 3, ramp, tank.run(sheet));
    assertThat(drawn.rowCount()).isEqualTo(2);
    assertThat(drawn.cell(0, drawn.inputColumn(1))).matches("0 for 2 then 1\\.\\.1.8095\\d*");
    assertThat(drawn.cell(1, 0)).isEqualTo("until flow > 2 within 30");
    assertThat(drawn.cell(1, drawn.inputColumn(1))).matches("1.8571\\d*\\.\\.2 for 4 then 5");
  }

  private static Map<Long, ToleranceBand> bands(SheetRun run) {
    Map<Long, ToleranceBand> bands = new HashMap<>();
    run.expected(1)
        .forEach(
            each ->
                LongStream.range(0, each.steps())
                    .forEach(i -> bands.put(each.firstStep() + i, each.band())));
    return bands;
  }

  private static long covered(SuiteFile suite) {
    return suite.goals().stream().filter(goal -> goal.status() == Status.COVERED).count();
  }

  @Test
  void coverageFollowsTheTests() throws IOException {
    long few = covered(tank.folder.read());
    TestSheet sheet = tank.sheet(HEAD + "20,10,0,open,,,* for 15 then open\n");
    long many = covered(TestListing.save(tank.folder, tank.model, "mine", sheet));
    assertThat(many).isGreaterThan(few);
    TestListing.describe(tank.folder, "mine", " Fills\nit ");
    TestListing.link(tank.folder, tank.model, "mine", List.of("R1"));
    SuiteFile twice = TestListing.duplicate(tank.folder, tank.model, "mine", "again");
    assertThat(twice.tests())
        .extracting(TestEntry::purpose, TestEntry::requirements)
        .containsExactly(tuple("Fills it", List.of("R1")), tuple("Fills it", List.of("R1")));

    SuiteFile failing = TestListing.save(tank.folder, tank.model, "mine", sheet.with(0, 6, "shut"));
    assertThat(failing.traceability().get(0).tests()).containsExactly("again");
    assertThat(covered(failing)).isEqualTo(many);
    assertThat(covered(TestListing.delete(tank.folder, tank.model, "again"))).isZero();
    assertThat(tank.folder.path().resolve("again.csv")).doesNotExist();
    assertThat(tank.test().links()).containsExactly("R1");
  }

  @Test
  void aLongTestIsSavedThoughItsMeasuringIsCancelled() throws IOException {
    TestSheet sheet = tank.sheet("repeat,flow,gain,valve\n1,0,0,open\n");
    assertThat(covered(TestListing.save(tank.folder, tank.model, "mine", sheet))).isPositive();
    AtomicInteger asked = new AtomicInteger();
    SuiteFile suite =
        TestListing.save(
            tank.folder,
            tank.model,
            "mine",
            sheet.with(0, 0, "40000000"),
            null,
            () -> asked.incrementAndGet() > 100);
    assertThat(tank.file()).content().contains("40000000,0,0,open");
    assertThat(covered(suite)).isZero();
    assertThat(asked).hasValue(101);
  }
}
