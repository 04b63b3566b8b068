package org.covey.ui.look;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.util.List;
import org.covey.frontend.file.CsvInput;
import org.covey.frontend.file.CsvOutput;
import org.covey.language.edit.EditRefusal;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;

/** Exchanges cells with spreadsheets, as text with tabs. */
public final class SheetClipboard {
  private SheetClipboard() {}

  public static void put(List<List<String>> rows) {
    if (rows.isEmpty() || rows.get(0).isEmpty()) {
      return;
    }
    Clipboard clipboard = new Clipboard(Ui.shell().getDisplay());
    clipboard.setContents(
        new Object[] {CsvOutput.tabSeparated(rows)}, new Transfer[] {TextTransfer.getInstance()});
    clipboard.dispose();
  }

  public static String text() {
    Clipboard clipboard = new Clipboard(Ui.shell().getDisplay());
    Object contents = clipboard.getContents(TextTransfer.getInstance());
    clipboard.dispose();
    return contents instanceof String text ? text : "";
  }

  /** Empty lines count, for they stand for empty cells. */
  public static List<List<String>> cellsOf(String text) {
    try {
      return CsvReader.builder()
          .fieldSeparator('\t')
          .skipEmptyLines(false)
          .allowExtraFields(true)
          .allowMissingFields(true)
          .allowExtraCharsAfterClosingQuote(true)
          .ofCsvRecord(text)
          .stream()
          .map(row -> row.getFields().stream().map(CsvInput::clean).toList())
          .toList();
    } catch (CsvParseException e) {
      throw new EditRefusal("The clipboard does not hold a spreadsheet's cells.");
    }
  }
}
