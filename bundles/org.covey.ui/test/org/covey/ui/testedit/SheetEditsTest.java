package org.covey.ui.testedit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.covey.core.machine.Machine;
import org.covey.core.task.CancellationToken;
import org.covey.frontend.LoadedModel;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.ModelOptions;
import org.covey.frontend.file.CsvOutput;
import org.covey.frontend.file.ModelSource;
import org.covey.suite.SheetRun;
import org.covey.suite.SuiteFolder;
import org.covey.suite.TestEntry;
import org.covey.suite.TestListing;
import org.covey.suite.TestSheet;
import org.covey.ui.look.SheetClipboard;
import org.covey.ui.look.SignalFilter;
import org.covey.ui.testdraft.SheetSurvey;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The grid's commands, without the grid. */
class SheetEditsTest {
  private static final String MODEL =
      """
      period 0.5
      input level: 0..100
      input mode: {idle, filling, flushing}
      input open: bool
      output high: bool
      output echo: 0..100
      chart Tank (enterAtReset) {
        default -> Watch
        state Watch { during: high = level > 50; echo = level }
      }
      """;
  private static final List<Integer> ALL = List.of(0, 1, 2, 3, 4, 5);

  private Machine machine;
  private TestSheet sheet;

  @BeforeEach
  void readATest(@TempDir Path temporary) throws IOException {
    Path file = Files.writeString(temporary.resolve("tank.covey"), MODEL);
    LoadedModel model = ModelLoader.load(ModelSource.of(file), ModelOptions.NONE);
    machine = model.machine();
    SuiteFolder folder = SuiteFolder.besides(file);
    TestEntry test = TestListing.create(folder, model, "mine").tests().get(0);
    Files.writeString(
        folder.fileOf(test),
        "repeat,level,mode,open,high,echo\n1,10,idle,1,0,10\n3,20..60,idle,1,,\n2,70,idle,1,0,70\n");
    sheet = TestSheet.read(folder, test, machine);
  }

  private SheetEdits edits(List<Integer> shown) {
    return new SheetEdits(sheet, machine, shown);
  }

  private static List<String> lines(TestSheet edited) {
    return IntStream.range(0, edited.rowCount())
        .mapToObj(row -> String.join(",", edited.row(row)))
        .toList();
  }

  private TestSheet paste(List<Integer> shown, StepSelection range, String text) {
    return edits(shown)
        .pasted(
            range, SheetClipboard.cellsOf(text), name -> name.equals("echo") ? "Measured" : name);
  }

  private SheetSurvey survey(TestSheet of) {
    return new SheetSurvey(
        of, machine.period(), Optional.of(SheetRun.of(of, machine, CancellationToken.NEVER)));
  }

  @Test
  void typingBelowTheLastRowGoesOnFromItAndCompletesALabel() {
    assertThat(lines(edits(ALL).typed(StepSelection.at(3, 2), " FL")))
        .endsWith("1,70,flushing,1,,");
    assertThat(edits(ALL).typed(StepSelection.at(0, 2), "f").cell(0, 2)).isEqualTo("f");
    assertThat(edits(ALL).nextChoice(0, 3)).contains("0");
  }

  @Test
  void aBlockGoesToTheColumnsThatAreShownAndGrowsTheTest() {
    assertThat(lines(paste(List.of(0, 1, 5), StepSelection.at(2, 1), "5\t6\r\n7\t8\r\n")))
        .endsWith("2,5,idle,1,0,6", "1,7,idle,1,,8");
    assertThat(lines(paste(ALL, new StepSelection(2, 5, 1, 4), "*\n")))
        .endsWith("3,20..60,idle,1,*,*", "2,70,idle,1,*,*");
    assertThatThrownBy(() -> paste(ALL, StepSelection.at(0, 5), "1\t2"))
        .hasMessageContaining("has 2 columns");
  }

  @Test
  void underAHeaderCellsGoByNameWhereverTheCursorIs() {
    assertThat(
            lines(
                paste(
                    List.of(0, 1),
                    StepSelection.at(0, 1),
                    "My test\t\t\n\nStep\tmeasured\tOPEN \n1\t9\t0\n")))
        .startsWith("1,10,idle,0,0,9", "3,20..60,idle,1,,");
    assertThatThrownBy(() -> paste(ALL, StepSelection.at(0, 0), "level\tlevle\n1\t2\n"))
        .hasMessageContaining("no column 'levle'");
  }

  @Test
  void allOfATestIsCopiedWithItsHeaderAndPastesBackTheSame() {
    List<List<String>> copied = SheetEdits.copy(sheet, ALL, new StepSelection(0, 0, 3, 5));
    assertThat(copied.get(0)).containsExactly("repeat", "level", "mode", "open", "high", "echo");
    TestSheet whole = sheet;
    sheet = edits(ALL).withoutRows(new StepSelection(0, 0, 3, 5));
    assertThat(sheet.rowCount()).isZero();
    assertThat(lines(paste(ALL, StepSelection.at(0, 2), CsvOutput.tabSeparated(copied))))
        .isEqualTo(lines(whole));
  }

  @Test
  void rowsThatAreCutTakeTheirHiddenCellsAlong() {
    List<Integer> shown = List.of(0, 2);
    StepSelection first = new StepSelection(0, 0, 0, 1);
    String cut = CsvOutput.tabSeparated(SheetEdits.copyRows(sheet, first));
    sheet = edits(shown).withoutRows(first);
    assertThat(lines(paste(shown, StepSelection.at(2, 0), cut))).endsWith("1,10,idle,1,0,10");
  }

  @Test
  void rowsAreClearedFilledMovedAndInserted() {
    assertThat(lines(edits(ALL).cleared(new StepSelection(2, 1, 3, 5))))
        .hasSize(3)
        .endsWith("2,60,idle,1,,");
    assertThat(lines(edits(ALL).filledDown(new StepSelection(0, 5, 2, 5))))
        .allMatch(line -> line.endsWith(",10"));
    assertThat(lines(edits(ALL).moved(new StepSelection(0, 0, 1, 0), 1)))
        .extracting(line -> line.charAt(0))
        .containsExactly('2', '1', '3');
    assertThat(edits(ALL).canMove(StepSelection.at(2, 0), 1)).isFalse();
    assertThat(edits(ALL).canMove(StepSelection.at(3, 0), -1)).isFalse();
    assertThat(lines(edits(ALL).inserted(2, 1)).get(2)).isEqualTo("1,60,idle,1,,");
    assertThat(lines(edits(ALL).duplicated(StepSelection.at(0, 3))))
        .startsWith("1,10,idle,1,0,10", "1,10,idle,1,0,10");
  }

  @ParameterizedTest
  @CsvSource({
    "RAMP, 1, 0|100|2 s, '2 s,0..100,idle,1,0,10'",
    "PULSE, 3, 0|2|1||5, '5,10,idle,0 for 2 then 1,0,10'",
    "PULSE, 3, 0|2|1|1|6, '6,10,idle,0 for 2 then 1 for 1,0,10'",
    "UNTIL, 0, echo == 10|3, 'until echo == 10 within 3,10,idle,1,0,10'",
    "EXPECT, 5, 11|10%, '1,10,idle,1,0,11 +- 10%'"
  })
  void aFormWritesWhatCanBeRead(CellForm form, int column, String answers, String row) {
    List<String> given = Splitter.on('|').splitToList(answers);
    assertThat(form.fields(edits(ALL), 0, column)).hasSameSizeAs(given);
    TestSheet written = edits(ALL).with(form.cells(0, column, given));
    assertThat(lines(written)).startsWith(row);
    assertThat(ALL).allMatch(each -> written.problem(0, each, machine).isEmpty());
  }

  @Test
  void aColumnThatNeverChangesIsHiddenUnlessItIsWrongAndNoEditHidesOne() {
    ColumnChoice choice = new ColumnChoice(false);
    assertThat(choice.shown(survey(sheet), SignalFilter.USUAL)).containsExactly(0, 1, 4, 5);
    TestSheet steady =
        edits(ALL).filledDown(new StepSelection(0, 1, 2, 4)).with(0, 3, "0").with(2, 5, "10");
    assertThat(choice.shown(survey(steady), SignalFilter.USUAL)).containsExactly(0, 1, 3, 4, 5);
    assertThat(new ColumnChoice(false).shown(survey(steady), SignalFilter.USUAL))
        .containsExactly(0, 3, 5);
    assertThat(new ColumnChoice(true).shown(survey(steady), SignalFilter.USUAL))
        .containsExactly(0, 3, 4, 5);
    TestSheet wrong = steady.with(0, 4, "1").with(1, 4, "1").with(2, 4, "1");
    assertThat(
            new ColumnChoice(false).shown(survey(wrong), SignalFilter.USUAL.withPinToggled("mode")))
        .containsExactly(0, 2, 3, 4, 5);
  }

  @Test
  void rowsKnowTheirStepsUpToABadCount() {
    SheetSurvey good = survey(sheet);
    assertThat(IntStream.of(1, 2, 4, 5, 99).map(good::rowOf)).containsExactly(0, 1, 1, 2, 2);
    SheetSurvey bad = survey(sheet.with(1, 0, "often"));
    assertThat(IntStream.range(0, 3).mapToLong(bad::firstStep)).containsExactly(1L, 2L, 0L);
  }

  @Test
  void manyInputsLeaveTheOutputsTheirRoom() {
    List<Integer> inputs = Collections.nCopies(500, 10);
    assertThat(ColumnPane.share(inputs, List.of(12, 12), 100)).isEqualTo(76);
    assertThat(ColumnPane.share(inputs, inputs, 100)).isEqualTo(50);
    ColumnPane pane = new ColumnPane(1, inputs, 2, 56, 0).revealing(500);
    assertThat(pane.inSight()).isEqualTo(Map.of(1, 11, 2, 11, 498, 12, 499, 11, 500, 11));
    assertThat(pane.revealing(7).inSight()).containsOnlyKeys(1, 2, 7, 8, 9);
    assertThat(new ColumnPane(1, inputs, 500, 56, 0).revealing(300).inSight()).containsKey(300);
  }
}
