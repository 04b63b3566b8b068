package org.covey.frontend.sheet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.ooxml.POIXMLDocument;
import org.apache.poi.ooxml.POIXMLProperties;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.NumberToTextConverter;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.covey.core.source.InputException;
import org.covey.core.source.InputFiles;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.NumberStyle;
import org.covey.frontend.file.OwnFiles;

/** Reads the sheets of an XLSX file, with the values that its formulas had when it was saved. */
final class WorkbookReader {
  private final Path file;
  private final XSSFSheet sheet;
  private final NavigableMap<Integer, SheetCell[]> rows = new TreeMap<>();

  private WorkbookReader(Path file, XSSFSheet sheet) {
    this.file = file;
    this.sheet = sheet;
  }

  /** Log4j complains unless it is given a provider, and POI logs a damaged file's stack trace. */
  static void silenceLogging() {
    System.getProperties()
        .putIfAbsent("log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
    System.getProperties().putIfAbsent("org.apache.logging.log4j.simplelog.level", "OFF");
  }

  static List<Sheet> read(ModelSource source) {
    silenceLogging();
    byte[] bytes = source.bytes();
    checkLimits(source.path(), bytes);
    try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(bytes))) {
      return IntStream.range(0, book.getNumberOfSheets())
          .mapToObj(i -> new WorkbookReader(source.path(), book.getSheetAt(i)).read())
          .filter(sheet -> !sheet.rows().isEmpty())
          .toList();
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // POI reports a damaged file through a dozen unrelated exceptions.
      throw FileErrors.of(
          source.path(),
          "this is not an XLSX workbook that can be read; save it as .xlsx, without a password");
    }
  }

  /** POI holds a whole workbook in memory, and does not say which limit a file passes. */
  private static void checkLimits(Path file, byte[] archive) {
    ZipSecureFile.setMaxFileCount(InputFiles.MOST_ENTRIES);
    try {
      InputFiles.unpack(archive);
    } catch (IOException e) {
      // POI reads some archives that Java does not, and guards against those that swell.
      if (e instanceof InputFiles.Excess) {
        throw FileErrors.reading(file, e);
      }
    }
  }

  private Sheet read() {
    List<SheetCell> filled = new ArrayList<>();
    for (Row row : sheet) {
      row.forEach(cell -> filled.add(cell((XSSFCell) cell)));
    }
    filled.removeIf(SheetCell::isEmpty);
    int width = filled.stream().mapToInt(SheetCell::column).max().orElse(0);
    Sheet.checkSize(file, filled.stream().mapToInt(SheetCell::row).distinct().count(), width);
    for (SheetCell cell : filled) {
      rows.computeIfAbsent(cell.row(), row -> emptyRow(row, width))[cell.column() - 1] = cell;
    }
    sheet.getMergedRegions().forEach(region -> merge(region, width));
    return new Sheet(
        sheet.getSheetName(),
        NumberStyle.EITHER,
        isExport(sheet.getWorkbook().getProperties()),
        rows.values().stream().map(List::of).toList());
  }

  /** A spreadsheet that saves the file keeps its creator, and names itself as the application. */
  private static boolean isExport(POIXMLProperties properties) {
    return OwnFiles.MARK.equals(properties.getCoreProperties().getCreator())
        && POIXMLDocument.DOCUMENT_CREATOR.equals(
            properties.getExtendedProperties().getApplication());
  }

  private SheetCell[] emptyRow(int row, int width) {
    return SheetCell.row(file, sheet.getSheetName(), row, width, column -> "")
        .toArray(SheetCell[]::new);
  }

  private void merge(CellRangeAddress region, int width) {
    SheetCell[] top = rows.get(region.getFirstRow() + 1);
    if (top != null && region.getFirstColumn() < width) {
      SheetCell first = top[region.getFirstColumn()];
      for (SheetCell[] row :
          rows.subMap(region.getFirstRow() + 1, region.getLastRow() + 2).values()) {
        Arrays.fill(
            row, region.getFirstColumn(), Math.min(region.getLastColumn() + 1, width), first);
      }
    }
  }

  private SheetCell cell(XSSFCell cell) {
    SheetCell blank =
        SheetCell.of(
            file, sheet.getSheetName(), cell.getRowIndex() + 1, cell.getColumnIndex() + 1, "");
    boolean isFormula = cell.getCellType() == CellType.FORMULA;
    CellType type = isFormula ? cell.getCachedFormulaResultType() : cell.getCellType();
    if (isFormula
        && type != CellType.STRING
        && Objects.requireNonNullElse(cell.getRawValue(), "").isEmpty()) {
      return blank.withFlaw(
          "this formula has no saved value; open the file in a spreadsheet and save it again");
    }
    if (isFormula && cell.getCellFormula().matches("-[\\d.]+ ?- ?-?[\\d.]+")) {
      return blank.withFlaw(
          "the spreadsheet took '%s' for a subtraction; format the cell as text, and write a range as -10..5"
              .formatted(cell.getCellFormula()));
    }
    return switch (type) {
      case STRING -> blank.withText(CsvInput.clean(cell.getStringCellValue()));
      case BOOLEAN -> blank.withText(Boolean.toString(cell.getBooleanCellValue()));
      case NUMERIC ->
          DateUtil.isCellDateFormatted(cell)
              ? blank
                  .withText(date(cell))
                  .withFlaw(
                      "the spreadsheet took this for a date; format the cell as text and type it again, a range as 1..5")
              : blank.withText(number(cell));
      case ERROR ->
          blank.withFlaw(
              "its formula gives "
                  + cell.getErrorCellString()
                  + "; to keep it as text, type an apostrophe first");
      default -> blank;
    };
  }

  private static String date(XSSFCell cell) {
    return StringUtils.removeEnd(cell.getLocalDateTimeCellValue().toString(), "T00:00");
  }

  /** One that was typed as 15% is stored as 0.15, and which is meant depends on its variable. */
  private static String number(XSSFCell cell) {
    String text = NumberToTextConverter.toText(cell.getNumericCellValue());
    String format = Objects.requireNonNullElse(cell.getCellStyle().getDataFormatString(), "");
    return format.replaceAll("\"[^\"]*\"|\\\\.", "").contains("%")
        ? new BigDecimal(text).movePointRight(2).toPlainString() + "%"
        : text;
  }
}
