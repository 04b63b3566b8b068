package org.covey.frontend.sheet;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.FileErrors;
import org.covey.frontend.file.ModelSource;
import org.covey.frontend.file.NumberStyle;

/**
 * The rows of a sheet that have any text, all of one length.
 *
 * @param isExport whether it is known to be just as Covey wrote it
 */
public record Sheet(
    String name, NumberStyle numbers, boolean isExport, List<List<SheetCell>> rows) {
  static final int MOST_CELLS = 4_000_000;

  /** Reads a {@code .csv} or {@code .xlsx} file. */
  public static List<Sheet> read(ModelSource source) {
    return source.extension().equals("xlsx")
        ? WorkbookReader.read(source)
        : List.of(readCsv(source));
  }

  static Sheet readCsv(ModelSource source) {
    byte[] bytes = source.bytes();
    try (CsvInput csv = CsvInput.open(source.path(), () -> new ByteArrayInputStream(bytes))) {
      List<CsvInput.Row> lines = new ArrayList<>();
      int width = 0;
      for (CsvInput.Row line = csv.next(); line != null; line = csv.next()) {
        lines.add(line);
        width = Math.max(width, line.cells().size());
        checkSize(source.path(), lines.size(), width);
      }
      List<List<SheetCell>> rows = new ArrayList<>();
      for (CsvInput.Row line : lines) {
        rows.add(SheetCell.row(source.path(), "", line.line(), width, line::cell));
      }
      return new Sheet(source.baseName(), csv.numberStyle(), false, rows);
    }
  }

  static void checkSize(Path file, long rows, long columns) {
    if (rows * columns > MOST_CELLS) {
      throw FileErrors.of(file, "a sheet may have at most " + MOST_CELLS + " cells");
    }
  }

  /** The columns that have any text, as rows. */
  static List<List<SheetCell>> transposed(List<List<SheetCell>> rows) {
    return IntStream.range(0, rows.isEmpty() ? 0 : rows.get(0).size())
        .mapToObj(i -> rows.stream().map(row -> row.get(i)).toList())
        .filter(column -> !column.stream().allMatch(SheetCell::isEmpty))
        .toList();
  }
}
