package org.covey.frontend.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.covey.core.interpret.Interpreter;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.covey.frontend.ModelLoader;
import org.covey.frontend.file.ModelSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbookTest {
  @TempDir Path root;
  private XSSFWorkbook book;

  @BeforeEach
  void startABook() {
    WorkbookReader.silenceLogging();
    book = new XSSFWorkbook();
  }

  private XSSFSheet sheet(String name, String csv, String... merged) {
    XSSFSheet sheet = book.createSheet(name);
    List<String> lines = csv.lines().toList();
    for (int row = 0; row < lines.size(); row++) {
      String[] cells = lines.get(row).split(",");
      for (int column = 0; column < cells.length; column++) {
        CellUtil.getCell(CellUtil.getRow(row, sheet), column).setCellValue(cells[column]);
      }
    }
    Arrays.stream(merged).map(CellRangeAddress::valueOf).forEach(sheet::addMergedRegion);
    return sheet;
  }

  private static XSSFCell cell(XSSFSheet sheet, String name) {
    CellReference at = new CellReference(name);
    XSSFCell cell = (XSSFCell) CellUtil.getCell(CellUtil.getRow(at.getRow(), sheet), at.getCol());
    cell.setBlank();
    return cell;
  }

  private ModelSource saved() throws IOException {
    Path file = root.resolve("book.xlsx");
    try (OutputStream out = Files.newOutputStream(file)) {
      book.write(out);
    }
    return ModelSource.of(file);
  }

  @Test
  void mergedCellsStandForEveryPlaceThatTheyCover() throws IOException {
    String csv = "Title\n" + SheetLayoutTest.CLEAN.replace("temperature,,,,\n", "temperature");
    sheet("Heater", csv, "A1:E1", "A3:E3", "A6:E6", "A7:A9", "A10:B10", "A11:E11", "C12:D12");
    assertThat(SheetLayoutTest.meaning(saved()))
        .isEqualTo(
            SheetLayoutTest.meaning(
                SheetLayoutTest.CLEAN.replace("keep warm,x,", "keep warm,x,x")));
  }

  @Test
  void rulesInRowsMayStandUnderMergedHeadings() throws IOException {
    sheet(
        "Door",
        ",Inputs,,Outputs\n,key,door,door\nopen,turned,shut,ajar\nclose,,ajar,shut\nwait,still,,",
        "B1:C1",
        "B3:B4");
    assertThat(SheetLayoutTest.meaning(saved()))
        .contains(
            "table Door { columns open, close, wait when key { turned: open, close still: wait } when door { shut: open ajar: close } then door { ajar: open shut: close } }");
  }

  @Test
  void aFormulaGivesItsSavedValue() throws IOException {
    XSSFSheet sheet = sheet("Heater", SheetLayoutTest.CLEAN);
    cell(sheet, "B9").setCellFormula("\">= \"&5*5");
    cell(sheet, "E9").setCellFormula("3-2");
    cell(sheet, "C7").setCellValue(1.0);
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
    assertThat(SheetLayoutTest.meaning(saved()))
        .isEqualTo(SheetLayoutTest.meaning(SheetLayoutTest.CLEAN));
  }

  @Test
  void aCellWithoutAUsableValueIsNamed() {
    XSSFSheet sheet = sheet("Heater", SheetLayoutTest.CLEAN);
    cell(sheet, "E9").setCellFormula("3-2");
    assertThatThrownBy(() -> ModelLoader.parse(saved()))
        .hasMessageContaining("cell Heater!E9: this formula has no saved value");
    cell(sheet, "B8").setCellErrorValue(FormulaError.NAME);
    assertThatThrownBy(() -> ModelLoader.parse(saved()))
        .hasMessageContaining("cell Heater!B8: its formula gives #NAME?");
    XSSFCell date = cell(sheet, "B7");
    date.setCellValue(45000);
    CellUtil.setCellStyleProperty(
        date,
        org.apache.poi.ss.usermodel.CellPropertyType.DATA_FORMAT,
        book.createDataFormat().getFormat("d-mmm"));
    assertThatThrownBy(() -> ModelLoader.parse(saved()))
        .hasMessageContaining("cell Heater!B7: the spreadsheet took this for a date");
  }

  @Test
  void whatTheSpreadsheetMadeOfATypedValueIsNotTakenOnTrust() throws IOException {
    XSSFSheet sheet =
        sheet("T", "Variables\nload,0..100\nout,0..1,0\nT,Inputs,Outputs\nRule,load,out\nr,-,1");
    XSSFCell typed = cell(sheet, "B6");
    typed.setCellValue(0.15);
    CellUtil.setCellStyleProperty(
        typed,
        org.apache.poi.ss.usermodel.CellPropertyType.DATA_FORMAT,
        book.createDataFormat().getFormat("0%"));
    assertThat(TypedSheet.results(saved(), "0 15")).isEqualTo("0 1");

    typed.setCellFormula("-10-5");
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
    assertThatThrownBy(() -> ModelLoader.parse(saved()))
        .hasMessageContaining("cell T!B6: the spreadsheet took '-10-5' for a subtraction");
  }

  @Test
  void aConstantThatIsShownAsAPercentageIsItsShare() throws IOException {
    XSSFSheet sheet =
        sheet(
            "T",
            "Variables\nlimit,,1,const\nload,0.0..1.0\nout,0..1,0\nT,Inputs,Outputs\nRule,load,out\nr,> limit,1");
    XSSFCell typed = cell(sheet, "C2");
    typed.setCellValue(0.15);
    CellUtil.setCellStyleProperty(
        typed,
        org.apache.poi.ss.usermodel.CellPropertyType.DATA_FORMAT,
        book.createDataFormat().getFormat("0%"));
    assertThat(TypedSheet.results(saved(), "0.15 0.16")).isEqualTo("0 1");
  }

  @Test
  void sheetsShareVariablesAndCallOneAnother() throws IOException {
    sheet("Read me", "Some words");
    sheet("Data", "Variables\ncount,0..9,0");
    sheet("Main", ",,go\nInputs\ncount,< 9,x\nCalls\n,step up,x");
    XSSFSheet sub = sheet("Step up", ",,add\nOutputs\nCount,+= 1,x");
    ModelLoader.Parsed parsed = ModelLoader.parse(saved());
    assertThat(parsed.warnings())
        .singleElement()
        .asString()
        .contains("'Read me' has no Inputs or Outputs");
    Interpreter interpreter = new Interpreter(parsed.machine());
    Replay.of(interpreter, new Stimulus(List.of(), List.of(new Hold(new long[0], 3))));
    assertThat(interpreter.outputs()).containsExactly(3);
    cell(sub, "B3").setCellValue("+= stride");
    assertThatThrownBy(() -> ModelLoader.parse(saved()))
        .hasMessageContaining("book.xlsx:3:2: cell Step up!B3:");
  }

  @Test
  void whatIsNoWorkbookIsRefused() {
    assertThatThrownBy(() -> ModelLoader.parse(new ModelSource(Path.of("a.xlsx"), "text")))
        .hasMessageStartingWith("a.xlsx:1:1: this is not an XLSX workbook");
  }
}
