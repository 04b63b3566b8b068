package org.covey.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.covey.core.source.InputException;
import org.covey.frontend.file.OwnFiles;
import org.covey.frontend.sheet.StreamedWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteWorkbookTest {
  @TempDir Path folder;

  @Test
  void holdsTheResultTheMatrixAndEachTest() throws IOException {
    Map<String, ?> states = Map.of("settings", Map.of("criteria", List.of("state")));
    HandSuite suite = new HandSuite(folder, "door.covey", HandSuite.DOOR);
    try (Workbook book =
        export(suite.add("s", states, "repeat,push,opened\n2,0,\n1,1,1\n", "push,opened\n0,5\n"))) {
      assertThat(book)
          .extracting(Sheet::getSheetName)
          .containsExactly("Summary", "Tests", "Matrix", "Requirements", "t1", "t2");
      assertThat(cells(book, "Summary", 0)).containsExactly("Result", "failed: 1 test failed");
      assertThat(cells(book, "Matrix", 2))
          .containsExactly("state", "Open", "covered", "door.covey", 6.0, 3.0);
      assertThat(cells(book, "t1", 1)).containsExactly("step", "repeat", "push", "opened");
      assertThat(cells(book, "t1", 2)).containsExactly(1.0, 2.0, 0.0);
      assertThat(cells(book, "t1", 3)).containsExactly(3.0, 1.0, 1.0, 1.0);
    }
    assertThat(OwnFiles.isMarked(file())).isTrue();
  }

  @Test
  void textIsNeverAFormulaAndLongNumbersKeepTheirDigits() throws IOException {
    String text = HandSuite.DOOR + "input '=A1': {'=1+1', b}\ninput big: int64\n";
    String test = "push,=A1,big,note\n0,=1+1,9007199254740993,@SUM(A1)_x0041_\n";
    try (Workbook book = export(new HandSuite(folder, "door.covey", text).add("s", test))) {
      assertThat(cells(book, "t1", 1)).contains("=A1");
      assertThat(cells(book, "t1", 2))
          .containsExactly(1.0, 1.0, 0.0, "=1+1", "9007199254740993", "@SUM(A1)_x0041_");
    }
  }

  @Test
  void sheetsGetNamesThatExcelAllows() {
    String wordy = "a test with a name that goes on for too long";
    assertThat(
            StreamedWorkbook.sheetNames(
                List.of("Tests", "tests", "a/b?", "'q'", "history", wordy, wordy)))
        .containsExactly(
            "Tests",
            "tests 2",
            "a b ",
            " q ",
            "history 2",
            "a test with a name that goes on",
            "a test with a name that goes  2");
  }

  @Test
  void aSheetPastExcelsLimitsIsRefusedAndTheOldFileStays() throws IOException {
    Files.writeString(file(), "old");
    assertThatThrownBy(
            () -> write(rows -> IntStream.rangeClosed(0, 1 << 20).forEach(i -> rows.add())))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("the sheet 't1' would have more than the 1,048,576 rows");
    assertThatThrownBy(() -> write(rows -> rows.add(Collections.nCopies(16_385, 1), false)))
        .hasMessageContaining("16,384 columns");
    assertThat(file()).hasContent("old");
  }

  @Test
  void aThousandTestsGetAThousandSheets() throws IOException {
    StreamedWorkbook.write(
        file(),
        Collections.nCopies(1001, new StreamedWorkbook.Page("t", 0, 0, rows -> rows.add(1))));
    try (ZipFile zip = new ZipFile(file().toFile())) {
      assertThat(zip.getEntry("xl/worksheets/sheet1001.xml")).isNotNull();
    }
  }

  private void write(Consumer<StreamedWorkbook.Rows> content) {
    StreamedWorkbook.write(file(), List.of(new StreamedWorkbook.Page("t1", 0, 0, content)));
  }

  private Path file() {
    return folder.resolve("suite.xlsx");
  }

  private Workbook export(HandSuite suite) throws IOException {
    SuiteWorkbook.write(file(), suite.replay());
    return new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file())));
  }

  private static List<Object> cells(Workbook book, String sheet, int index) {
    Row row = book.getSheet(sheet).getRow(index);
    List<Object> cells = new ArrayList<>();
    for (Cell cell : row) {
      assertThat(cell.getCellType()).isNotEqualTo(CellType.FORMULA);
      cells.add(
          cell.getCellType() == CellType.NUMERIC
              ? cell.getNumericCellValue()
              : cell.getStringCellValue());
    }
    return cells;
  }

  @Test
  void aRequirementsRowHasItsVerdictItsLinksAndItsOwnColumns() throws IOException {
    String text =
        HandSuite.DOOR
            + "tag Open @D-1\nrequirement D-1 \"=It stays shut.\" (ASIL = \"B\"): always (opened == 0)\n";
    try (Workbook book =
        export(new HandSuite(folder, "door.covey", text).add("s", "push\n0\n", "push\n1\n"))) {
      assertThat(cells(book, "Requirements", 0))
          .containsExactly("Requirement", "Standing", "Kind", "Goal or claim", "Status", "Tests");
      assertThat(cells(book, "Requirements", 1))
          .containsExactly("D-1", "failed", "state", "Open", "covered", "t2");
      assertThat(cells(book, "Unlinked", 1)).startsWith("state");
      assertThat(cells(book, "Verdicts", 0)).endsWith("Elements", "ASIL");
      assertThat(cells(book, "Verdicts", 1))
          .startsWith("D-1", "=It stays shut.", "always (opened == 0)", "failed")
          .endsWith(
              "refuted", "It is violated in step 1.", "1 x push = 1", "t1, t2", "t2", "Open", "B");
    }
  }
}
