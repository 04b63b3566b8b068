package org.covey.exchange.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a CSV file as spreadsheets save them, with commas, semicolons or tabs. */
public final class CsvInput implements AutoCloseable {
  private static final int SAMPLED_ROWS = 200;
  private static final Pattern SPACE = Pattern.compile("\\h");

  private final Path file;
  private final char separator;
  private final CsvReader<CsvRecord> reader;
  private final Iterator<CsvRecord> records;

  /** Opens the bytes afresh at each call. */
  public interface Source {
    InputStream open() throws IOException;
  }

  /** A row that is not empty, its cells trimmed. */
  public record Row(int line, List<String> cells) {
    /** Empty past the row's end. */
    public String cell(int index) {
      return index < cells.size() ? cells.get(index) : "";
    }
  }

  private CsvInput(Path file, Source source, char separator) {
    this.file = file;
    this.separator = separator;
    try {
      reader =
          CsvReader.builder()
              .fieldSeparator(separator)
              .detectBomHeader(true)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .allowExtraCharsAfterClosingQuote(true)
              .ofCsvRecord(source.open());
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    } catch (UncheckedIOException e) {
      throw FileErrors.reading(file, Objects.requireNonNull(e.getCause()));
    }
    records = reader.iterator();
  }

  public static CsvInput open(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      // A pipe can be read only once.
      try {
        byte[] bytes = Files.readAllBytes(file);
        return open(file, () -> new ByteArrayInputStream(bytes));
      } catch (IOException e) {
        throw FileErrors.reading(file, e);
      }
    }
    return open(file, () -> Files.newInputStream(file));
  }

  /** The separator is the one that splits the most rows, and among those the first. */
  public static CsvInput open(Path file, Source source) {
    char best = ',';
    int most = 0;
    for (char separator : new char[] {'\t', ';', ','}) {
      try (CsvInput sample = new CsvInput(file, source, separator)) {
        int split = sample.countSplitRows();
        if (split > most) {
          best = separator;
          most = split;
        }
      }
    }
    return new CsvInput(file, source, best);
  }

  private int countSplitRows() {
    int split = 0;
    for (int i = 0; i < SAMPLED_ROWS; i++) {
      Row row = next();
      if (row == null) {
        break;
      }
      split += row.cells().size() > 1 ? 1 : 0;
    }
    return split;
  }

  public NumberStyle numberStyle() {
    return separator == ','
        ? NumberStyle.POINT
        : separator == ';' ? NumberStyle.COMMA : NumberStyle.EITHER;
  }

  /** The next row that has any text, or null at the end. */
  public @Nullable Row next() {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        Row row =
            new Row(
                (int) record.getStartingLineNumber(),
                record.getFields().stream().map(CsvInput::clean).toList());
        if (row.cells().stream().anyMatch(cell -> !cell.isEmpty())) {
          return decoded(row);
        }
      }
      return null;
    } catch (UncheckedIOException e) {
      throw FileErrors.reading(file, Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw FileErrors.of(file, "this is not CSV, or a quotation mark is never closed");
    }
  }

  private Row decoded(Row row) {
    for (int i = 0; i < row.cells().size(); i++) {
      if (row.cell(i).indexOf('\uFFFD') >= 0 || row.cell(i).indexOf(0) >= 0) {
        throw new InputException(at(row, i), "this is not UTF-8 text; save the file as CSV UTF-8");
      }
    }
    return row;
  }

  /**
   * Without the spaces around it, and without the apostrophe that keeps it from being a formula.
   */
  public static String clean(String cell) {
    String text = SPACE.matcher(cell).replaceAll(" ").strip();
    return text.startsWith("'") && CsvOutput.looksLikeFormula(text.substring(1))
        ? text.substring(1)
        : text;
  }

  public Location at(Row row, int index) {
    return Location.of(file.toString(), row.line(), index + 1);
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    }
  }
}
