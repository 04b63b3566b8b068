package org.covey.frontend.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.covey.core.source.Problem;
import org.covey.frontend.sheet.StreamedWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetRequirementsTest {
  @TempDir Path root;

  private RequirementDocument read(String csv) throws IOException {
    return RequirementDocument.read(Files.writeString(root.resolve("r.csv"), csv));
  }

  private static List<String> lines(RequirementDocument document) {
    return document.requirements().stream()
        .map(each -> String.join("|", each.name(), each.text(), each.formula()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ID,Text,Formula\nR-1,\"Stop, then wait.\",always !go",
        "\uFEFFReq. ID;Requirement Text (EN);FRETish\r\n\r\nR-1;Stop, then wait.;always !go\r\n;;\r\n",
        "Brake requirements\nVersion\t3\n\nformula\tDESCRIPTION\tKey\nalways !go\tStop, then wait.\t R-1",
        "No.,Requirement,Text,Formalisation\n1,R-1,\"Stop,\nthen wait.\",always !go",
        "#,Identifier,Requirement,Sentence\n1,R-1,\"Stop, then wait.\",always !go\n#,Identifier,Requirement,Sentence",
        "ID,Text,Formula,Covey verdict\nR-1,\"Stop, then wait.\",always !go,proved"
      })
  void readsHeadersAsPeopleNameThem(String csv) throws IOException {
    RequirementDocument document = read(csv);
    assertThat(lines(document)).containsExactly("R-1|Stop, then wait.|always !go");
    assertThat(document.warnings()).isEmpty();
    assertThat(document.requirements().get(0).attributes()).doesNotContainKey("Covey verdict");
  }

  @Test
  void keepsOtherColumnsAndHeadings() throws IOException {
    RequirementDocument document =
        read(
            """
            ID,Object Heading,Object Text,Type,ASIL,
            1,Brakes,,,,
            2,,This part is about stopping.,Information,,
            3,,It stops.,Requirement,C,ask Safety
            """);
    assertThat(lines(document)).containsExactly("3|It stops.|");
    assertThat(document.requirements().get(0).attributes())
        .containsExactly(
            entry("Type", "Requirement"),
            entry("ASIL", "C"),
            entry("Column F", "ask Safety"),
            entry("Section", "Brakes"));
  }

  @Test
  void saysWhatItLeavesOutOrHadToChoose() throws IOException {
    assertThat(read("ID,Requirement,Description\nA,a,long\n,b,orphan\nTotal: 1,,").warnings())
        .extracting(Problem::message)
        .containsExactly(
            "cell C1: the texts are taken from 'Description'; to take those of 'Requirement', name that column Text",
            "cell A3: this row has no id, and is left out",
            "cell A4: 'Total: 1' has no text and no formula, and is left out");
  }

  @Test
  void aRemarkThatDemandsSomethingIsNotDroppedInSilence() throws IOException {
    assertThat(read("ID,Text,Type\nA,a,\nB,The log shall be kept.,Information").warnings())
        .singleElement()
        .asString()
        .contains("cell A3: this is left out as its type is 'Information'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ID,Text/A,a/B,b/A,c | r.csv:4:1: the id 'A' is also that of the requirement at line 2",
        "ID,Formula/,always x | r.csv:2:1: cell A2: this row has a formula but no id",
        "ID,Text,text/A,a,b | r.csv:1:3: cell C1: two columns are named 'text'",
        "A,a/B,b | no row is the header of a list of requirements",
        "ID,Text | this file has no requirements"
      })
  void refusesWhatIsUnclear(String rows, String message) {
    assertThatThrownBy(() -> read(rows.replace('/', '\n'))).hasMessageContaining(message);
  }

  @Test
  void readsAWorkbookWithMergedCellsDatesAndOtherSheets() throws IOException {
    Path file = root.resolve("r.xlsx");
    // Quiets the library's logging.
    StreamedWorkbook.write(file, List.of());
    try (XSSFWorkbook book = new XSSFWorkbook();
        OutputStream out = Files.newOutputStream(file)) {
      CellUtil.createCell(book.createSheet("Cover").createRow(0), 0, "Draft");
      XSSFSheet sheet = book.createSheet("List");
      List<String> rows =
          List.of("ID,Text,Due", "Doors", "D-1,It opens.", ",It closes.", ",closes.");
      for (int r = 0; r < rows.size(); r++) {
        List<String> cells = Splitter.on(',').splitToList(rows.get(r));
        for (int c = 0; c < cells.size(); c++) {
          CellUtil.createCell(CellUtil.getRow(r, sheet), c, cells.get(c));
        }
      }
      sheet.addMergedRegion(CellRangeAddress.valueOf("A2:C2"));
      sheet.addMergedRegion(CellRangeAddress.valueOf("A3:A5"));
      CellStyle date = book.createCellStyle();
      date.setDataFormat(book.createDataFormat().getFormat("dd.mm.yyyy"));
      Cell due = sheet.getRow(2).createCell(2);
      due.setCellValue(LocalDate.of(2025, 3, 4));
      due.setCellStyle(date);
      book.write(out);
    }
    RequirementDocument document = RequirementDocument.read(file);
    assertThat(lines(document)).containsExactly("D-1|It opens. It closes. closes.|");
    assertThat(document.requirements().get(0).attributes())
        .containsExactly(entry("Due", "2025-03-04"), entry("Section", "Doors"));
    assertThat(document.warnings()).singleElement().asString().contains("'Cover' is left out");
  }
}
