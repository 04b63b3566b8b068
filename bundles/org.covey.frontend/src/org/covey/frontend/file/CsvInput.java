package org.covey.frontend.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.covey.core.source.InputException;
import org.covey.core.source.Location;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a CSV file as spreadsheets save them, with commas, semicolons or tabs. */
public final class CsvInput implements AutoCloseable {
  private static final int SAMPLED_ROWS = 200;
  private static final Pattern SPACE = Pattern.compile("[\\h\\v]+");

  private final Path file;
  private final FileErrors.Access<InputStream> source;
  private final char separator;
  private final NumberStyle numberStyle;
  private final CsvReader<CsvRecord> reader;
  private final Iterator<CsvRecord> records;

  /** A row that is not empty, its cells trimmed. */
  public record Row(int line, List<String> cells) {
    /** Empty past the row's end. */
    public String cell(int index) {
      return index < cells.size() ? cells.get(index) : "";
    }
  }

  private CsvInput(
      Path file, FileErrors.Access<InputStream> source, char separator, NumberStyle numberStyle) {
    this.file = file;
    this.source = source;
    this.separator = separator;
    this.numberStyle = numberStyle;
    reader = FileErrors.read(file, () -> readerFor(separator).ofCsvRecord(source.run()));
    records = reader.iterator();
  }

  static CsvReader.CsvReaderBuilder readerFor(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .detectBomHeader(true)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .allowExtraCharsAfterClosingQuote(true);
  }

  public static CsvInput open(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      // A pipe can be read only once.
      byte[] bytes = ModelSource.of(file).bytes();
      return open(file, () -> new ByteArrayInputStream(bytes));
    }
    return open(file, () -> Files.newInputStream(file));
  }

  /**
   * The separator is the one that splits the most of the first rows; a comma loses a tie. The
   * source opens the bytes afresh at each call.
   */
  public static CsvInput open(Path file, FileErrors.Access<InputStream> source) {
    char best = ',';
    List<Row> split = List.of();
    for (char separator : new char[] {'\t', ';', ','}) {
      try (CsvInput sample = new CsvInput(file, source, separator, NumberStyle.POINT)) {
        List<Row> rows =
            Stream.generate(sample::next)
                .takeWhile(Objects::nonNull)
                .limit(SAMPLED_ROWS)
                .filter(row -> row.cells().size() > 1)
                .toList();
        if (rows.size() > split.size()) {
          best = separator;
          split = rows;
        }
      }
    }
    return new CsvInput(
        file,
        source,
        best,
        NumberStyle.of(best, split.stream().flatMap(row -> row.cells().stream()).toList()));
  }

  /** The same from its start, even if the file is a pipe. */
  public CsvInput again() {
    return new CsvInput(file, source, separator, numberStyle);
  }

  public Path file() {
    return file;
  }

  char separator() {
    return separator;
  }

  public NumberStyle numberStyle() {
    return numberStyle;
  }

  /** The next row that has any text, or null at the end. */
  public @Nullable Row next() {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        String[] cells = new String[record.getFieldCount()];
        boolean hasText = false;
        for (int i = 0; i < cells.length; i++) {
          cells[i] = clean(record.getField(i));
          hasText |= !cells[i].isEmpty();
        }
        if (hasText) {
          return decoded(new Row((int) record.getStartingLineNumber(), List.of(cells)));
        }
      }
      return null;
    } catch (UncheckedIOException e) {
      throw FileErrors.reading(file, Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw FileErrors.of(
          file,
          "this is not CSV: a quotation mark is never closed, or a row has more than 16384 cells");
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
    String text = tidy(cell);
    return text.startsWith("'") && CsvOutput.looksLikeFormula(text.substring(1))
        ? text.substring(1)
        : text;
  }

  /** With single plain spaces, and with accents stored in one way. */
  public static String tidy(String text) {
    return isOnePlainWord(text)
        ? text
        : Normalizer.normalize(SPACE.matcher(text).replaceAll(" ").strip(), Normalizer.Form.NFC);
  }

  /** A long test has millions of cells, nearly all of this kind. */
  private static boolean isOnePlainWord(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) <= ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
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
