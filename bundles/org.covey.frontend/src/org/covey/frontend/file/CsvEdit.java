package org.covey.frontend.file;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies a user's CSV file with some cells changed. Its title, empty rows, other cells, separator,
 * line ends and encoding stay as they are.
 */
public final class CsvEdit {

  private CsvEdit() {}

  /** Says what becomes of each row that has any text. */
  public interface RowEditor {
    /** The cells are as they stand in the file, and may be changed in place. */
    List<List<String>> rowsFor(int line, List<String> cells);
  }

  public static void copy(Path file, OutputStream out, RowEditor editor) throws IOException {
    CsvLayout layout = CsvLayout.of(file);
    Writer text = layout.start(out);
    CsvWriter writer = layout.rowsTo(text);
    try (CsvReader<CsvRecord> reader =
        CsvInput.readerFor(layout.separator()).skipEmptyLines(false).ofCsvRecord(file)) {
      for (CsvRecord row : reader) {
        List<String> cells = new ArrayList<>(row.getFields());
        if (cells.stream().allMatch(cell -> CsvInput.clean(cell).isEmpty())) {
          writer.writeRecord(cells);
        } else {
          editor.rowsFor((int) row.getStartingLineNumber(), cells).forEach(writer::writeRecord);
        }
      }
    }
    text.flush();
  }
}
